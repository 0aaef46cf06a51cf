"""Labels, and a model's suggestions."""

from pydantic import Field

from leniarium.api.schemas.base import Body, Id, Reply
from leniarium.api.schemas.individuals import Card
from leniarium.limits import MAX_SELECTION
from leniarium.observe.measurements import Category
from leniarium.store.models import Label


class NewLabel(Body):
    label: Label


class Labelling(Body):
    individual_id: Id
    label: Label | None = Field(description="Null clears it.")


class Labellings(Body):
    changes: list[Labelling] = Field(max_length=MAX_SELECTION)


class Relabelled(Reply):
    undo: list[Labelling] = Field(description="The labels as they were. Send them as `changes` to undo.")


class Suggestion(Reply):
    label: Category
    confidence: float = Field(description="The model's probability for it.")


class SuggestedCard(Card):
    suggestion: Suggestion | None = Field(description="A model's guess. It is never stored.")


class Classifier(Reply):
    trained: bool
    message: str = Field(description="Its state, in words for a person.")
    examples: int = Field(description="The labels that it learnt from. Unsure ones do not count.")
    accuracy: float | None = Field(description="On labels held out of training.")
    majority_accuracy: float | None = Field(description="Of always guessing the commonest label.")
    automatic_accuracy: float | None = Field(description="Of the automatic class, on the same labels.")


class LabelQueue(Reply):
    classifier: Classifier
    items: list[SuggestedCard] = Field(description="Those with no label, the least sure first.")
    unlabelled: int
    suggested: dict[str, int] = Field(description="How many of the unlabelled get each suggestion.")


class AgreementCell(Reply):
    category: Category = Field(alias="class")
    label: Label
    count: int


class Agreement(Reply):
    """List the individuals that disagree with `disagreeing=true` on the archive."""

    classes: dict[str, int] = Field(description="Elites in each automatic class.")
    labels: dict[str, int] = Field(description="Elites with each label.")
    unlabelled: int
    table: list[AgreementCell]
    disagreements: int = Field(description="Labels, other than unsure, that differ from the class.")
