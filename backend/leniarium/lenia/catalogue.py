"""Bert Chan's catalogue of animals, which is fetched on first need and is not shipped."""

import os
from pathlib import Path

from leniarium.errors import InputError
from leniarium.lenia.formats import read_patterns
from leniarium.lenia.pattern import Pattern

COMMIT = "adfc542939266de7f4bb7ebb552e8499701ee107"
URL = f"https://raw.githubusercontent.com/Chakazul/Lenia/{COMMIT}/Python/animals.json"
SHA256 = "09cf0a831c1ef8a73ebfaa9126257fbe076108362b706a98d88650ca9848d206"
TIMEOUT = 5.0  # seconds without an answer


class CatalogueUnavailable(InputError):
    """The catalogue could not be had. The message says how to get it."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Chan's catalogue is not available: {cause}. "
            f"Download {URL} and set LENIARIUM_CATALOGUE to the file's path."
        )


def load_catalogue() -> list[Pattern]:
    """The patterns of the file that LENIARIUM_CATALOGUE names, or else of the cached download."""
    local = os.environ.get("LENIARIUM_CATALOGUE")
    path = Path(local).expanduser() if local else fetch_catalogue()
    try:
        patterns = read_patterns(path)
    except InputError as error:
        raise CatalogueUnavailable(str(error)) from error
    if not patterns:
        raise CatalogueUnavailable(f"{path} holds no patterns")
    return patterns


def fetch_catalogue(url: str = URL, folder: Path | None = None, timeout: float = TIMEOUT) -> Path:
    """Download the catalogue into the user's cache, unless it is there, and check its hash."""
    import pooch

    try:
        path = pooch.retrieve(
            url,
            known_hash=f"sha256:{SHA256}",
            fname="animals.json",
            path=folder or pooch.os_cache("leniarium"),
            downloader=pooch.HTTPDownloader(timeout=timeout),
        )
    except OSError as error:
        raise CatalogueUnavailable(f"the download failed ({type(error).__name__})") from error
    except ValueError as error:
        raise CatalogueUnavailable("the download is not the expected file") from error
    return Path(path)
