"""What the batched engines do beyond stepping rightly, which `test_engines` checks."""

import json
import os
import subprocess
import sys
import weakref

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support.devices import BATCHED, HAS_CARD

from leniarium import Kernel, Pattern, Rule, read_patterns, simulate
from leniarium.errors import InputError
from leniarium.lenia.devices import resolve_device
from leniarium.lenia.engines.cpu.life import Fate
from leniarium.lenia.engines.cpu.world import start_world
from leniarium.lenia.engines.device.batching import over_worlds
from leniarium.lenia.engines.device.boxes import boxes_of
from leniarium.lenia.engines.device.calibration import PROBE, shortfall
from leniarium.lenia.engines.device.lockstep import in_lockstep, on_a_core, side_by_side, together
from leniarium.lenia.engines.device.memory import in_batches
from leniarium.observe.device.stage import DeviceStage

H100_SHARED_BYTES = 227 << 10

COMPILE = """
import json, triton
from triton.backends.compiler import GPUTarget
from leniarium.lenia.engines.device.fused import LAUNCHES, STAGES

for (size, launch), growth in zip(LAUNCHES.items(), ("step", "gaussian", "polynomial", "polynomial")):
    names, special = launch.program.arg_names, {"steps": "i32", "matrices": "*fp16"}
    types = {name: "constexpr" if name.isupper() else special.get(name, "*fp32") for name in names}
    aligned = {(i,): [["tt.divisibility", 16]] for i, name in enumerate(names) if "*" in types[name]}
    source = triton.compiler.ASTSource(launch.program, types, {"SIZE": size, "GROWTH": growth}, aligned)
    options = {"num_warps": launch.warps, "num_stages": STAGES}
    built = triton.compile(source, GPUTarget("cuda", 90, 32), options)
    print(json.dumps([size, built.metadata.shared, launch.shared_bytes, "wgmma" in built.asm["ptx"]]))
"""


@pytest.fixture(scope="module")
def catalogue(shared_data):
    return read_patterns(shared_data / "chan" / "animals.json")


def rule_of(mu, sigma, R=8, T=10):
    return Rule(R=R, T=T, kernels=[Kernel(mu=mu, sigma=sigma)])


def noise(*shape):
    return np.random.default_rng(0).random(shape, np.float32)


def test_the_triton_programs_compile_for_an_h100_and_fit_its_shared_memory(tmp_path):
    pytest.importorskip("triton")
    environment = os.environ | {"TRITON_INTERPRET": "0", "TRITON_CACHE_DIR": str(tmp_path)}
    result = subprocess.run([sys.executable, "-c", COMPILE], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    builds = [json.loads(line) for line in result.stdout.splitlines()]
    assert {128, 256} <= {size for size, *_, on_tensor_cores in builds if on_tensor_cores}
    for size, taken, declared, _ in builds:
        assert taken <= declared <= H100_SHARED_BYTES, size


@pytest.mark.parametrize("size", [64, 256])
def test_calibration_measures_how_far_potentials_fall_short(triton_device, size):
    from leniarium.lenia.engines.device.fused import FusedEngine, gain_for

    place = resolve_device(triton_device).place
    gain = gain_for(size, place)
    assert gain == pytest.approx(1, abs=2e-6)
    short = FusedEngine(size, PROBE.growth, gain * (1 - 3e-6))
    assert shortfall(short, size, place) == pytest.approx(3e-6, abs=1e-7)


@pytest.mark.parametrize("device", BATCHED)
def test_finished_worlds_leave_the_batch_and_keep_their_cells(device):
    rules = rule_of(0.9, 0.01), rule_of(0.15, 0.03), rule_of(0.5, 1.0)
    patterns = [Pattern(rule, 0.3 * noise(1, 32, 32)) for rule in rules]

    def run(worlds, rows):
        worlds.advance(60)
        return [(row in worlds.rows, cells.cpu().numpy()) for row, cells in enumerate(worlds.cells)]

    results = over_worlds(run, [(one.rule, one.cells) for one in patterns], 32, resolve_device(device))
    assert [stepped for stepped, _ in results] == [False, True, False]
    assert (results[0][1] == 0).all() and (results[2][1] == 1).all()
    assert np.array_equal(results[1][1], simulate(patterns[1:2], 60, 32, device=device)[0])


@pytest.mark.parametrize("device", BATCHED)
def test_a_world_is_the_same_to_the_bit_whatever_shares_its_batch(shared_data, catalogue, device):
    mixed = [*catalogue[:40:8], *read_patterns(shared_data / "chan" / "found-212.json")[:2]]
    together = simulate(mixed, 20, 128, device=device)
    for pattern, world in zip(mixed, together, strict=True):
        assert np.array_equal(simulate([pattern], 20, 128, device=device)[0], world)


@pytest.mark.parametrize("device", BATCHED)
def test_a_batch_shrinks_when_memory_runs_out(device):
    sizes = []

    def work(batch):
        sizes.append(len(batch))
        torch.empty(2**60 if len(batch) > 3 else 1, dtype=torch.uint8, device=resolve_device(device).place)
        return [2 * item for item in batch]

    assert in_batches(work, range(20), 12) == list(range(0, 40, 2))
    assert sizes == [12, 6, 3, 3, 3, 3, 3, 3, 2]


def test_a_lack_of_memory_for_one_world_and_any_other_fault_are_raised():
    with pytest.raises(MemoryError, match="the smallest batch"):
        in_batches(lambda batch: torch.empty(2**60, dtype=torch.uint8), range(4), 4)
    with pytest.raises(RuntimeError, match="size"):
        in_batches(lambda batch: torch.ones(2) + torch.ones(3), range(4), 4)


def test_calls_that_were_waiting_when_memory_ran_out_hold_no_tensors_in_the_second_try():
    held, alive = [], []

    class Greedy:
        length = 1

        def __call__(self, items):
            alive.append(sum(tensor() is not None for tensor in held))
            torch.empty(2**60 if len(items) > 2 else 1, dtype=torch.uint8)
            return items

    greedy = Greedy()

    def call(number):
        held.append(weakref.ref(tensor := torch.tensor(number)))
        return side_by_side(lambda item: int(together(greedy, item)), [tensor])[0]

    assert in_batches(lambda batch: in_lockstep(call, batch), range(4), 4) == [0, 1, 2, 3]
    assert alive == [4, 2, 2]


@given(st.integers(0, 23), st.integers(0, 23), st.integers(1, 11), st.integers(1, 11))
def test_a_box_is_found_across_the_edge_of_the_world(top, left, height, width):
    world = np.zeros((2, 24, 24), np.float32)
    world[0, 0, 0] = world[1, height - 1, width - 1] = 0.01
    corner, extent = boxes_of(torch.from_numpy(np.roll(world, (top, left), (1, 2))))
    assert (corner.tolist(), extent.tolist()) == ([top, left], [height, width])


def test_calls_in_lockstep_share_batches_and_keep_their_order():
    class Doubling:
        length, batches = 1, []

        def __call__(self, items):
            self.batches.append(items)
            return [2 * item for item in items]

    doubling = Doubling()

    def call(number):
        if number % 2:
            return on_a_core(lambda: -number)
        return side_by_side(lambda item: together(doubling, item), [together(doubling, number), 100])

    assert in_lockstep(call, range(4)) == [[0, 200], -1, [8, 200], -3]
    assert doubling.batches == [[0, 2], [0, 100, 4, 100]]


@pytest.mark.parametrize("device", BATCHED)
def test_a_window_widens_and_ends_as_the_compiled_engines_world_does(catalogue, device):
    swelling = Pattern(rule_of(0.5, 0.35, R=20, T=2), np.ones((1, 24, 30), np.float32))
    cases = [
        (catalogue[0], 60),
        (swelling, 256),
        (swelling, 80),
        (Pattern(rule_of(0.9, 0.01), noise(1, 9, 9)), 60),
    ]
    stage = DeviceStage(resolve_device(device))

    def live(start, case):
        pattern, limit = case
        world = start(pattern.rule, pattern.cells, 256, limit)
        world.advance(5)
        world.advance(25 if pattern is swelling else 150)
        return world.fate, world.cells()

    results = stage.run(lambda case: live(stage.start, case), cases, 256)
    assert [fate for fate, _ in results] == [Fate.ALIVE, Fate.ALIVE, Fate.SPREAD, Fate.DEAD]
    assert results[1][1].any(axis=(0, 1)).sum() > 128
    for case, (fate, cells) in zip(cases, results, strict=True):
        expected_fate, expected = live(start_world, case)
        assert fate == expected_fate
        assert fate == Fate.SPREAD or np.abs(cells - expected).max() < 2e-3


def test_auto_takes_a_card_where_there_is_one_and_never_triton():
    assert resolve_device("auto") == (("cuda", "reference") if HAS_CARD else ("cpu", "compiled"))
    assert [str(resolve_device(name)) for name in ("cpu+compiled", "cpu+reference")] == [
        "cpu",
        "cpu+reference",
    ]


def test_a_card_is_looked_for_among_those_that_the_caller_has_counted():
    assert resolve_device("auto", cards=lambda: 2) == ("cuda", "reference")
    assert resolve_device("cuda:1+inductor", cards=lambda: 2) == ("cuda:1", "inductor")
    with pytest.raises(InputError, match="finds no device cuda:2"):
        resolve_device("cuda:2", cards=lambda: 2)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("abacus", "abacus"),
        ("cuda+warp", "triton"),
        ("cuda:01", "cuda:N"),
        (0, "got 0"),
        ("cuda:999", "finds no"),
    ],
)
def test_a_device_that_is_misspelt_or_absent_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        resolve_device(name)


def test_triton_on_a_cpu_asks_for_its_interpreter(monkeypatch):
    pytest.importorskip("triton")
    monkeypatch.delenv("TRITON_INTERPRET", raising=False)
    with pytest.raises(InputError, match="TRITON_INTERPRET"):
        resolve_device("cpu+triton")
