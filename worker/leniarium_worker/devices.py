"""Which device each worker computes on."""

import subprocess
import sys
from functools import cache

from leniarium.lenia import devices

_COUNT = "from leniarium.lenia.devices import count_cards; print(count_cards())"


def check_device_name(name: str) -> None:
    devices.split_device(name)


def take_device(name: str) -> str:
    """The device that `name` stands for, as a worker reports it. Call it in the thread that computes.

    Adam and autocast consult a thread's current card, wherever their tensors are. That would be card 0.
    """
    device = devices.resolve_device(name)
    if device.place.startswith("cuda:"):
        import torch

        torch.cuda.set_device(device.place)
    return str(device)


def kind_of(device: str) -> str:
    """Only devices of one kind, with one engine, round alike, and so may share a run's evaluations."""
    place, plus, engine = device.partition("+")
    return place.partition(":")[0] + plus + engine


@cache
def count_cards_apart() -> int:
    """Asked of another process, so that this one need not hold PyTorch and CUDA. 0 if that fails."""
    if not devices.has_cuda_driver():
        return 0
    answer = subprocess.run([sys.executable, "-P", "-c", _COUNT], stdout=subprocess.PIPE, check=False)
    return 0 if answer.returncode else int(answer.stdout.split()[-1])


def deal_devices(name: str, workers: int | None, cards: int) -> list[str]:
    """Each local worker's device. Unless `name` picks a card they are dealt out, by default one each."""
    place, plus, engine = name.partition("+")
    hands = [f"cuda:{card}{plus}{engine}" for card in range(cards) if place in ("auto", "cuda")] or [name]
    return [hands[worker % len(hands)] for worker in range(len(hands) if workers is None else workers)]
