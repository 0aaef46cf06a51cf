"""The devices that tests run on. Without a card, the batched engines run on PyTorch's CPU device."""

import pytest

from leniarium.lenia.devices import count_cards

HAS_CARD = count_cards() > 0
CUDA = [pytest.mark.gpu, pytest.mark.skipif(not HAS_CARD, reason="needs CUDA")]
ON_CARD = [pytest.param(name, marks=CUDA) for name in ("cuda", "cuda+inductor", "cuda+triton")]
BATCHED = ["cpu+reference", *ON_CARD]


@pytest.fixture(params=[ON_CARD[-1] if HAS_CARD else "cpu+triton"])
def triton_device(request, monkeypatch):
    """Triton on the card, or else in its interpreter."""
    pytest.importorskip("triton")
    if not HAS_CARD:
        monkeypatch.setenv("TRITON_INTERPRET", "1")
    return request.param
