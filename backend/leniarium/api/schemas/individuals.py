"""Individuals, and lists of them."""

from pydantic import Field

from leniarium.api.schemas.base import Body, Name, Note, Reply
from leniarium.lenia.rule import Rule
from leniarium.limits import MAX_SELECTION
from leniarium.observe.measurements import Behaviour, Category, Statistics
from leniarium.store.models import Label


class Card(Reply):
    """An individual, as lists show it."""

    individual_id: int
    run_id: int | None
    cell: int | None = Field(description="Its cell, if it is an elite that has one.")
    generation: int
    origin: str = Field(description="The operator that made it.")
    fitness: float
    category: Category = Field(alias="class", description="The automatic class.")
    label: Label | None = Field(description="A person's.")
    name: str
    starred: bool
    statistics: Statistics
    behaviour: Behaviour | None = Field(description="Null unless it is a verified lasting animal.")
    rejection: str | None = Field(description="Why the search turned it down.")
    form_size: int | None = Field(None, description="In a folded list, how many it stands for.")


class CardPage(Reply):
    items: list[Card]
    next: str | None = Field(description="The cursor of the next page; null on the last.")
    total: int | None = Field(description="How many match. Only the first page counts them.")


class Individual(Card):
    id: int
    note: str
    code: str
    rule: Rule
    size: int = Field(description="The side of its world.")
    steps: int = Field(description="The steps that it was evaluated for.")
    parents: list[int]
    elite: bool = Field(description="Whether it is in its run's archive now.")
    in_library: bool


class IndividualEdit(Body):
    """A field that is left out stays as it is."""

    name: Name | None = None
    note: Note | None = None
    starred: bool | None = Field(None, strict=True)


class Addition(Reply):
    """What was put in the library."""

    items: list[Card] = Field(description="One for each pattern, in order.")
    added: int = Field(description="How many were not there before.")


class CollectionEntry(Reply):
    index: int
    name: str
    code: str
    rule: Rule


class CollectionChoice(Body):
    indices: list[int] | None = Field(None, max_length=MAX_SELECTION, description="Left out, all of them.")
