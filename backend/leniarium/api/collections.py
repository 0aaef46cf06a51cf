"""The patterns that need no run: the starter collection, and Chan's catalogue."""

import hashlib
import logging
import threading
import time
from typing import Literal

import numpy as np

from leniarium import __version__
from leniarium.api.disk_cache import DiskCache
from leniarium.api.schemas.individuals import CollectionEntry
from leniarium.lenia.catalogue import CatalogueUnavailable, load_catalogue
from leniarium.lenia.pattern import Pattern
from leniarium.observe.census import verify_all
from leniarium.search.starters import starter_patterns
from leniarium.store.lifecycle import NotFoundError
from leniarium.store.vectors import Ids, Vectors

Collection = Literal["starters", "catalogue"]
RETRY_SECONDS = 30.0  # a failed download is slow

log = logging.getLogger(__name__)


class Collections:
    def __init__(self, disk: DiskCache) -> None:
        self._disk = disk
        self._loading, self._measuring = threading.Lock(), threading.Lock()
        self._catalogue: list[Pattern] = []
        self._retry_at = 0.0
        self._fingerprints: tuple[Ids, Vectors] | None = None

    def patterns(self, collection: Collection) -> list[Pattern]:
        return starter_patterns() if collection == "starters" else self._load_catalogue()

    def pattern(self, collection: Collection, index: int) -> Pattern:
        patterns = self.patterns(collection)
        if not 0 <= index < len(patterns):
            raise NotFoundError(f"there is no entry {index} in the {collection}, which has {len(patterns)}")
        return patterns[index]

    def entry(self, collection: Collection, index: int) -> CollectionEntry:
        pattern = self.pattern(collection, index)
        return CollectionEntry(index=index, name=pattern.name, code=pattern.code, rule=pattern.rule)

    def catalogue_fingerprints(self) -> tuple[Ids, Vectors]:
        """The indices and fingerprints of its lasting animals. Measuring them takes seconds, once."""
        patterns = self._load_catalogue()
        with self._measuring:
            if self._fingerprints is None:
                name = f"catalogue-{_digest(patterns)}"
                if (saved := self._disk.load(name)) is None:
                    verdicts = enumerate(verify_all(patterns))
                    found = {i: one.fingerprint for i, one in verdicts if one.fingerprint is not None}
                    saved = {"indices": np.array(list(found)), "fingerprints": np.array(list(found.values()))}
                    self._disk.save(name, saved)
                self._fingerprints = saved["indices"], saved["fingerprints"]
            return self._fingerprints

    def _load_catalogue(self) -> list[Pattern]:
        with self._loading:
            if not self._catalogue and time.monotonic() >= self._retry_at:
                try:
                    self._catalogue = load_catalogue()
                except CatalogueUnavailable as error:
                    log.warning("%s", error)
                    self._retry_at = time.monotonic() + RETRY_SECONDS
            if not self._catalogue:
                raise CatalogueUnavailable("it could not be loaded")
            return self._catalogue


def _digest(patterns: list[Pattern]) -> str:
    """Of all that the fingerprints depend on. A few of them stand for the way that they are measured."""
    samples = [verdict.fingerprint for verdict in verify_all(patterns[:2]) if verdict.fingerprint is not None]
    digest = hashlib.sha256(__version__.encode() + np.array(samples).tobytes())
    for pattern in patterns:
        digest.update(pattern.rule.model_dump_json().encode() + pattern.cells.tobytes())
    return digest.hexdigest()[:16]
