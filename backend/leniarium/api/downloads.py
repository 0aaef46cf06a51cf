"""Elites as files, in which users' text stays text."""

import codecs
import csv
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from fastapi.responses import StreamingResponse
from numpy.lib.format import write_array_header_1_0
from sqlalchemy import Row

from leniarium.analysis.spreadsheets import inert
from leniarium.lenia.pattern import Grid

Rows = Sequence[Row[*tuple[Any, ...]]]


def attachment(name: str, fallback: str, suffix: str) -> dict[str, str]:
    """The header that names a download. Only letters, digits and hyphens of either text reach it."""
    stem = _stem(name) or _stem(fallback)
    plain = stem if stem.isascii() else _stem(fallback.encode("ascii", "replace").decode())
    names = f"filename=\"{plain}{suffix}\"; filename*=UTF-8''{quote(stem)}{suffix}"
    return {"Content-Disposition": f"attachment; {names}"}


def _stem(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text))[:60]


def spooled(
    write: Callable[[IO[bytes]], object], headers: Mapping[str, str], media_type: str
) -> StreamingResponse:
    """Written to disk first, so that a slow reader holds neither memory nor a transaction."""
    file = TemporaryFile()  # noqa: SIM115, since the response closes it

    def drain() -> Iterator[bytes]:
        with file:
            file.seek(0)
            while chunk := file.read(1 << 20):
                yield chunk

    write(file)
    return StreamingResponse(drain(), 200, {**headers, "Content-Length": str(file.tell())}, media_type)


def write_csv(file: IO[bytes], rows: Rows, provenance: Mapping[str, Any]) -> None:
    """Every row records where it came from, so that it still does once the sheet is sorted or cut."""
    origin = {key: _json(value) if isinstance(value, dict) else value for key, value in provenance.items()}
    writer = csv.writer(codecs.getwriter("utf-8")(file))
    writer.writerow([*_COLUMNS, *origin])
    writer.writerows([*map(inert, _values(row)), *origin.values()] for row in rows)


def write_npz(
    file: IO[bytes],
    rows: Rows,
    shapes: Sequence[tuple[int, ...]],
    bodies: Iterable[Grid],
    provenance: Mapping[str, Any],
) -> None:
    """Body i is `cells[offsets[i] : offsets[i + 1]].reshape(shapes[i]) / 255`."""
    columns = zip(*map(_values, rows), strict=True) if rows else [()] * len(_COLUMNS)
    arrays: dict[str, Any] = {
        name: np.array([_ABSENT[kind] if value is None else value for value in column], kind)
        for (name, kind), column in zip(_COLUMNS.items(), columns, strict=True)
        if name != "note"  # every string of an array is as wide as its widest
    }
    offsets = np.cumsum([0, *map(math.prod, shapes)])
    arrays |= {
        "offsets": offsets,
        "shapes": np.array(shapes, np.int64).reshape(-1, 3),
        "provenance": np.array(_json(provenance)),
    }
    # `savez_compressed` cannot be told to compress lightly, and takes several times as long.
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
        # A body at a time, since all of them may not fit in memory.
        with archive.open("cells.npy", "w", force_zip64=True) as member:
            header = {"descr": "|u1", "fortran_order": False, "shape": (int(offsets[-1]),)}
            write_array_header_1_0(member, header)
            member.writelines(body.tobytes() for body in bodies)


_ABSENT = {int: -1, float: np.nan, str: ""}
_COLUMNS: dict[str, type] = {
    "individual_id": int, "cell": int, "generation": int, "fitness": float,
    "class": str, "label": str, "name": str, "note": str, "starred": bool,
    "mass": float, "volume": float, "density": float, "asymmetry": float,
    "behaviour": str, "speed": float, "period": float, "symmetry": int, "radius": float,
    "R": float, "T": float, "mu": float, "sigma": float, "rule": str,
}  # fmt: skip


def _values(row: Row[*tuple[Any, ...]]) -> list[Any]:
    """In the order of `_COLUMNS`."""
    record = row.record
    rule, behaviour = record["rule"], record["behaviour"] or {}
    return [
        row.id, row.cell, record["generation"], record["fitness"],
        record["category"], row.label, row.name, row.note, row.starred,
        *(record["statistics"][name] for name in ("mass", "volume", "density", "asymmetry")),
        *(behaviour.get(name) for name in ("name", "speed", "period", "symmetry", "radius")),
        rule["R"], rule["T"], rule["kernels"][0]["mu"], rule["kernels"][0]["sigma"], _json(rule),
    ]  # fmt: skip


_json = json.JSONEncoder(separators=(",", ":")).encode
