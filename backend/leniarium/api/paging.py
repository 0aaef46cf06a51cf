"""From a list's query parameters to one page of it."""

import base64
import math
from collections import Counter
from typing import Annotated, get_args

from pydantic import Field, FiniteFloat, TypeAdapter
from sqlalchemy.orm import Session

from leniarium.api.archives import Archives
from leniarium.api.cards import cards
from leniarium.api.schemas.individuals import CardPage
from leniarium.api.schemas.queries import Filters, Listing, Measure
from leniarium.errors import InputError
from leniarium.limits import MAX_ID
from leniarium.store.listing import Place, Selection, Shelf, count, places

_CURSOR = TypeAdapter(tuple[str, FiniteFloat, Annotated[int, Field(ge=0, le=MAX_ID)]])


def write_cursor(order: str, place: Place) -> str:
    return base64.urlsafe_b64encode(_CURSOR.dump_json((order, *place))).decode().rstrip("=")


def read_cursor(order: str, cursor: str) -> Place:
    try:
        its_order, value, last_id = _CURSOR.validate_json(base64.urlsafe_b64decode(cursor + "=="))
    except ValueError:
        raise InputError(
            "the cursor is not one that this server gave; use the `next` of the page before"
        ) from None
    if its_order != order:
        raise InputError("the cursor belongs to a list in another order; start again without it")
    return value, last_id


def selection_of(session: Session, archives: Archives, shelf: Shelf, filters: Filters) -> Selection:
    return Selection(
        shelf,
        labels=tuple(None if label == "none" else label for label in filters.label),
        categories=tuple(filters.category),
        behaviours=tuple(filters.behaviour),
        starred=filters.starred,
        disagreeing=filters.disagreeing,
        cell=filters.cell,
        ranges=tuple(map(_read_range, filters.range)),
        ids=None if filters.form is None else archives.form_of(session, shelf, filters.form),
    )


def page_of(session: Session, archives: Archives, shelf: Shelf, listing: Listing) -> CardPage:
    selection = selection_of(session, archives, shelf, listing)
    order, descending = f"{listing.sort} {listing.order}", listing.order == "desc"
    after = read_cursor(order, listing.cursor) if listing.cursor else None
    sizes: dict[int, int] = {}
    if listing.fold:
        found, sizes = _fold(
            places(session, selection, listing.sort, descending), archives.forms(session, shelf)
        )
        total = None if after else len(found)
        found = [place for place in found if after is None or place > after]
    else:
        found = places(session, selection, listing.sort, descending, after, listing.limit + 1)
        total = None if after else len(found) if len(found) <= listing.limit else count(session, selection)
    shown = found[: listing.limit]
    items = list(cards(session, [one for _, one in shown], shelf.run_id).values())
    for item in items:
        item.form_size = sizes.get(item.individual_id)
    return CardPage(
        items=items, next=write_cursor(order, shown[-1]) if len(found) > len(shown) else None, total=total
    )


def _fold(found: list[Place], forms: dict[int, int]) -> tuple[list[Place], dict[int, int]]:
    """The first of each form, and by its id how many it stands for."""
    firsts: dict[int, Place] = {}
    for place in found:
        firsts.setdefault(forms.get(place[1], place[1]), place)
    members = Counter(forms.get(one, one) for _, one in found)
    return list(firsts.values()), {place[1]: members[form] for form, place in firsts.items()}


def _read_range(text: str) -> tuple[str, float, float]:
    try:
        measure, low, high = text.split(":")
        bounds = float(low or "-inf"), float(high or "inf")
    except ValueError:
        raise InputError(f"range: expected MEASURE:LOW:HIGH, such as speed:0.02:, got {text!r}") from None
    if measure not in get_args(Measure):
        raise InputError(
            f"range: there is no measure {measure!r}; choose from {', '.join(get_args(Measure))}"
        )
    if any(map(math.isnan, bounds)):
        raise InputError(f"range: a bound must be a number, got {text!r}")
    return measure, *bounds
