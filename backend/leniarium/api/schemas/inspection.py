"""What can be found out about one individual."""

from typing import Literal

from pydantic import Field

from leniarium.api.schemas.base import Body, DataUrl, Name, Reply
from leniarium.api.schemas.individuals import Card, CollectionEntry
from leniarium.lenia.rule import Rule
from leniarium.observe.measurements import Category


class KernelCurves(Reply):
    r: list[float] = Field(description="Distance from the centre, in R.")
    height: list[float]
    u: list[float] = Field(description="Potential.")
    growth: list[float]


class Track(Reply):
    """Columns of equal length."""

    step: list[int]
    mass: list[float] = Field(description="The mean cell of the world.")
    x: list[float] = Field(description="The centre, in cells, not wrapped at the world's edge.")
    y: list[float]


class Frames(Track):
    """A stretch of an individual's life, with a row of each column for each frame."""

    shape: tuple[int, int, int, int] = Field(description="Frames, channels, height, width.")
    cells: str = Field(description="Bytes from 0 to 255 in that shape, compressed with zlib, in base 64.")
    span: int = Field(description="The cells of the world along a side of a frame.")


class Reconstruction(Reply):
    picture: DataUrl
    reconstruction: DataUrl
    error: float = Field(description="The mean squared difference.")


class Neighbour(Reply):
    card: Card
    distance: float


class Neighbours(Reply):
    space: Literal["descriptor", "fingerprint", "none"] = Field(description="Where distances are measured.")
    items: list[Neighbour]


class Change(Reply):
    field: str = Field(description='Such as "mu", or "kernel 2 rings".')
    before: str
    after: str


class Ancestor(Reply):
    card: Card
    parents: list[int] = Field(description="The line follows the first.")
    changes: list[Change] = Field(description="How its rule differs from its first parent's.")


class Lineage(Reply):
    items: list[Ancestor] = Field(description="The individual itself, then its parent, and so on.")
    complete: bool = Field(description="Whether the line reaches one that has no parent.")


class Likeness(Reply):
    distance: float = Field(description="Between fingerprints, as a multiple of the radius of a form.")
    same_form: bool


class CatalogueMatch(Likeness):
    entry: CollectionEntry


class RunMatch(Likeness):
    card: Card
    run_name: str


class Novelty(Reply):
    verdict: Literal["known", "seen", "close", "new", "unknown"] = Field(
        description="known: in the catalogue. seen: in another run. close: near one of those. "
        "unknown: it has no form to compare, or the catalogue is absent."
    )
    message: str
    catalogue_problem: str | None = Field(description="Set when the catalogue is absent: how to get it.")
    catalogue: list[CatalogueMatch]
    runs: list[RunMatch]


class RuleEdit(Body):
    rule: Rule


class NewVariant(RuleEdit):
    name: Name = ""


class Preview(Reply):
    frames: Frames
    category: Category = Field(alias="class", description="At the end of the preview.")
    curves: list[KernelCurves]


class SurvivalMap(Reply):
    mu: list[float]
    sigma: list[float]
    steps: int
    outcomes: list[list[Category]] = Field(description="The class after `steps`, as [sigma][mu].")
