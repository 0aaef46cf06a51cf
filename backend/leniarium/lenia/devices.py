"""Where work is done, and by which engine. A device is named as `cpu`, `cuda:1` or `cuda+triton`."""

import ctypes
import re
from collections.abc import Callable
from importlib.util import find_spec
from typing import Literal, NamedTuple, cast, get_args

from leniarium.errors import InputError

EngineName = Literal["compiled", "reference", "inductor", "triton"]
ENGINES: tuple[EngineName, ...] = get_args(EngineName)

_NAME = re.compile(rf"(auto|cpu|mps|cuda(?::(?:0|[1-9][0-9]{{0,2}}))?)(?:\+({'|'.join(ENGINES)}))?")


class Device(NamedTuple):
    place: str
    """As PyTorch names it."""
    engine: EngineName

    def __str__(self) -> str:
        return self.place if self.engine == _usual_engine(self.place) else f"{self.place}+{self.engine}"

    @property
    def batched(self) -> bool:
        """Whether worlds are stepped together on `place`, and not one by one on the CPU's cores."""
        return self.engine != "compiled"


def _usual_engine(place: str) -> EngineName:
    return "reference" if place.startswith("cuda") else "compiled"


def split_device(name: str) -> tuple[str, EngineName | None]:
    """The place and the engine that a name spells out. It does not ask what this machine has."""
    if not (match := isinstance(name, str) and _NAME.fullmatch(name)):
        raise InputError(
            "a device is auto, cpu, cuda, cuda:N or mps, and may end in "
            f"+{', +'.join(ENGINES[:-1])} or +{ENGINES[-1]}; got {name!r}"
        )
    return match[1], cast(EngineName | None, match[2])


def has_cuda_driver() -> bool:
    """Without one there is no card, and no need to load PyTorch to ask."""
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    return True


def count_cards() -> int:
    if not has_cuda_driver():
        return 0
    import torch

    return torch.cuda.device_count() if torch.cuda.is_available() else 0


def resolve_device(name: str, cards: Callable[[], int] = count_cards) -> Device:
    """The device that `name` stands for on this machine."""
    place, engine = split_device(name)
    if place == "auto":
        place = "cuda" if cards() else "cpu"
    if not _exists(place, cards):
        raise InputError(f"PyTorch finds no device {place} on this machine; use cpu")
    if place == "mps" and engine not in (None, "compiled"):
        raise InputError(f"the {engine} engine needs float64, which mps lacks; use mps alone, or cpu")
    if engine == "triton":
        _check_triton(place)
    return Device(place, engine or _usual_engine(place))


def _exists(place: str, cards: Callable[[], int]) -> bool:
    if place == "mps":
        import torch

        return torch.backends.mps.is_available()
    return place == "cpu" or int(place.partition(":")[2] or 0) < cards()


def _check_triton(place: str) -> None:
    if not find_spec("triton"):
        raise InputError("the triton engine needs Triton, which comes with PyTorch's CUDA builds for Linux")
    from triton import knobs

    if place == "cpu" and not knobs.runtime.interpret:
        raise InputError("the triton engine needs a CUDA device, or TRITON_INTERPRET=1 to be interpreted")
