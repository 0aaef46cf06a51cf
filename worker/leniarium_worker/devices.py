"""Which device a worker computes on."""

import re

from leniarium.errors import InputError


def check_device_name(name: str) -> None:
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d{1,3})?", name):
        raise InputError(f"--device must be auto, cpu, cuda, cuda:N or mps, got {name!r}")


def resolve_device(name: str) -> str:
    """The device that `name` stands for on this machine."""
    check_device_name(name)
    if name == "cpu":
        return name
    import torch

    cards = torch.cuda.device_count()
    if name == "auto":
        return "cuda" if cards else "cpu"
    if not (torch.backends.mps.is_available() if name == "mps" else int(name.partition(":")[2] or 0) < cards):
        raise InputError(f"PyTorch finds no device {name} on this machine; use --device cpu")
    return name


def kind_of(device: str) -> str:
    """Only devices of one kind round alike, and so may share a run's evaluations."""
    return device.partition(":")[0]
