"""`leniarium simulate`: run one pattern of a file, and save what happens."""

import io
import warnings
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leniarium.cli.outputs import check_output
from leniarium.errors import InputError
from leniarium.limits import MAX_FILM_CELLS, MAX_FILM_FRAMES, MAX_STEPS, MAX_WORLD

if TYPE_CHECKING:
    from leniarium.lenia.pattern import Cells, Pattern

_SUFFIXES = (".webp", ".gif", ".npz")
_USUAL_SIZE = 256


def simulate(
    file: Annotated[
        Path, typer.Argument(help="Chan's JSON, lines of his web version, or a CSV or .npy grid.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="An animation (.webp, .gif) or arrays (.npz).")],
    name: Annotated[
        str | None, typer.Option(help="The pattern's name, code or number in the file. Default: the first.")
    ] = None,
    steps: Annotated[int, typer.Option(min=0, max=MAX_STEPS, help="Steps to run.")] = 200,
    size: Annotated[
        int | None,
        typer.Option(
            min=1, max=MAX_WORLD, help="The world's side. Default: 256, or more if the pattern needs it."
        ),
    ] = None,
    rule: Annotated[
        str | None,
        typer.Option(
            help="The rule to run under, such as 'R=13 T=10 b=1 m=0.15 s=0.015'. Default: the file's."
        ),
    ] = None,
    every: Annotated[int, typer.Option(min=1, help="Steps between frames. It is raised for a long run.")] = 1,
    pixels: Annotated[
        int | None, typer.Option(min=1, max=MAX_WORLD, help="An animation's side. Default: one pixel a cell.")
    ] = None,
) -> None:
    """Run a pattern, and save it as an animation or as arrays."""
    suffix = out.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(f"--out must end in {', '.join(_SUFFIXES)}, got {out.name!r}")
    check_output(out, suffix)

    from leniarium.lenia.files import replace_file

    pattern = _load(file, name, rule)
    size = size or _size_for(pattern)
    frame_cells = pattern.rule.channels * max(size, pixels or 0) ** 2
    intervals = max(1, min(MAX_FILM_FRAMES, MAX_FILM_CELLS // frame_cells) - 1)
    if steps > every * intervals:
        every = -(-steps // intervals)
        _tell(f"Keeping one frame in {every}, to stay within {intervals + 1} frames.")

    moments = [*range(0, steps, every), steps]
    frames = _film(pattern, steps, size, every)
    replace_file(out, _encode(frames, moments, suffix, pixels))
    typer.echo(f"Wrote {out}: {len(frames)} frames of {steps} steps in a world of {size} × {size}.")
    if not frames[-1].any():
        _tell("The world is empty at the end.")


def _tell(message: str) -> None:
    typer.echo(message, err=True)


def _load(file: Path, name: str | None, rule_text: str | None) -> "Pattern":
    from leniarium.lenia.formats import parse_rule, read_patterns

    rule = None if rule_text is None else parse_rule(rule_text)
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always", UserWarning)
        patterns = read_patterns(file, rule=rule)
    for notice in notices:
        _tell(f"{notice.message} Give another with --rule.")
    if not patterns:
        raise InputError(f"{file} holds no patterns")

    numbers = list(range(1, len(patterns) + 1)) if name is None else _find(patterns, name)
    pattern = patterns[numbers[0] - 1]
    if name is None and len(numbers) > 1:
        title = f", {pattern.name!r}" if pattern.name else ""
        _tell(f"Running the first of {len(patterns)} patterns{title}. --name takes a name, code or number.")
    elif len(numbers) > 1:
        listed = ", ".join(map(str, numbers[:10])) + (", …" if len(numbers) > 10 else "")
        _tell(f"Patterns {listed} match {name!r}. Running the first; choose by number with --name.")
    return replace(pattern, rule=rule or pattern.rule)


def _find(patterns: "list[Pattern]", wanted: str) -> list[int]:
    """The numbers, from 1, of the patterns that match in the most exact way that any does."""
    wanted = wanted.strip()
    names = [pattern.name.strip() for pattern in patterns]
    codes = [pattern.code.strip().removeprefix("~") for pattern in patterns]
    for keys, key in (
        (names, wanted),
        (codes, wanted.removeprefix("~")),
        (map(str, range(1, len(patterns) + 1)), wanted),
        (map(str.casefold, names), wanted.casefold()),
    ):
        if numbers := [number for number, candidate in enumerate(keys, 1) if candidate == key]:
            return numbers
    known = [key for key in dict.fromkeys(names + codes) if key]
    near = [key for key in known if wanted.casefold() in key.casefold()][:3] or get_close_matches(
        wanted, known
    )
    hint = f"; the nearest are {', '.join(map(repr, near))}" if near else ""
    raise InputError(f"none of the {len(patterns)} patterns has the name, code or number {wanted!r}{hint}")


def _size_for(pattern: "Pattern") -> int:
    needed = max(*pattern.cells.shape[1:], int(2 * pattern.rule.reach) + 1)
    return max(_USUAL_SIZE, 1 << (needed - 1).bit_length())


def _film(pattern: "Pattern", steps: int, size: int, every: int) -> "Cells":
    """`film` with a progress bar."""
    from rich.console import Console
    from rich.progress import Progress

    from leniarium.lenia.simulation import film

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Simulating", total=steps)
        return film(pattern, steps, size, every, lambda taken: progress.advance(task, taken))


def _encode(frames: "Cells", moments: list[int], suffix: str, pixels: int | None) -> bytes:
    import numpy as np

    from leniarium.lenia.rendering import render_animation

    if suffix != ".npz":
        return render_animation(frames, "gif" if suffix == ".gif" else "webp", pixels)
    buffer = io.BytesIO()
    np.savez_compressed(buffer, frames=frames, steps=moments)
    return buffer.getvalue()
