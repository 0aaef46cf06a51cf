"""A descriptor's trained weights, taken from one run for another to start from."""

from pydantic import SkipValidation
from safetensors import SafetensorError

from leniarium.errors import InputError
from leniarium.search.descriptors.model import Arrays
from leniarium.search.individual import Record
from leniarium.search.packing import pack, unpack
from leniarium.search.settings import Settings
from leniarium.search.state import State

_DAMAGE = SafetensorError, KeyError, ValueError, TypeError


class _Weights(Record):
    network: dict[str, str | int]
    """The settings that decide its shape."""
    arrays: SkipValidation[Arrays]


def weights_of(settings: Settings, checkpoint: bytes) -> bytes:
    """The network in a run's checkpoint, without its optimiser, as a safetensors file."""
    try:
        state = unpack(State, checkpoint)
        arrays = {name: array for name, array in dict(state.model).items() if name.startswith("weights/")}
    except _DAMAGE:
        raise InputError("its checkpoint cannot be read") from None
    if not arrays or not settings.network:
        kind = "own" if "descriptor" in state.own else settings.descriptor.kind
        raise InputError(f"its descriptor, {kind}, has no trained weights")
    return pack(_Weights(network=settings.network, arrays=arrays))


def read_weights(settings: Settings, weights: bytes) -> Arrays:
    """What `Model.load` takes. Weights of another shape than these settings give are refused."""
    try:
        found = unpack(_Weights, weights)
    except _DAMAGE:
        raise InputError("these are not a descriptor's weights, as `Result.weights` gives them") from None
    if not settings.network:
        raise InputError(f"descriptor.kind = {settings.descriptor.kind} has no weights to start from")
    for name, wanted in settings.network.items():
        if (trained := found.network.get(name)) != wanted:
            raise InputError(f"the weights were trained with {name} = {trained}, and this run has {wanted}")
    return found.arrays
