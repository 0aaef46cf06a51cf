"""One suite for every engine: Chan's trajectories, and the definition of Lenia written out cell by cell."""

import itertools
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.devices import BATCHED

from leniarium import Kernel, Pattern, Rule, read_patterns, simulate
from leniarium.errors import InputError
from leniarium.lenia.engines.cpu.life import Fate
from leniarium.lenia.engines.cpu.plans import LENGTHS
from leniarium.lenia.engines.cpu.vectors import LANES
from leniarium.lenia.engines.cpu.world import start_world
from leniarium.lenia.kernels import growth_curve, is_empty, kernel_profile
from leniarium.lenia.pattern import place
from leniarium.lenia.simulation import film

ENGINES = [pytest.param("cpu", id="compiled"), *BATCHED]
MOMENTS = (0, 1, 10, 50)
RULE = Rule(R=13, T=10, kernels=[Kernel(mu=0.15, sigma=0.03)])


@pytest.fixture(scope="module")
def catalogue(shared_data):
    return read_patterns(shared_data / "chan" / "animals.json")


def by_definition(pattern, steps, size):
    """In float64, with the kernel laid out over the whole torus."""
    rule, world = pattern.rule, place(pattern.cells, size).astype(float)
    offsets = np.minimum(np.arange(size), size - np.arange(size)) / rule.R
    shells = [kernel_profile(k, np.sqrt(offsets[:, None] ** 2 + offsets**2)) for k in rule.kernels]
    for _ in range(steps):
        growth, weight = np.zeros_like(world), np.zeros((len(world), 1, 1))
        for k, shell in zip(rule.kernels, shells, strict=True):
            u = np.fft.ifft2(np.fft.fft2(world[k.source]) * np.fft.fft2(shell / (shell.sum() or 1))).real
            growth[k.target] += k.weight * growth_curve(rule.growth, k.mu, k.sigma, u)
            weight[k.target] += k.weight
        world = np.clip(world + growth / np.where(weight, weight, 1) / rule.T, 0, 1)
    return world


def noise(*shape, seed=0):
    return np.random.default_rng(seed).random(shape, np.float32)


@pytest.fixture(scope="module")
def trajectories(shared_data):
    """By name: a rule, and its world in Chan's simulator after each of `MOMENTS`."""
    trajectories = dict(np.load(shared_data / "reference" / "trajectories.npz"))
    files = {
        name: read_patterns(shared_data / "chan" / f"{name}.json")
        for name in ("animals", "found-212", "found-231")
    }
    places = [key.rsplit("_", 1) for key in trajectories]
    return {
        key: (files[name][int(index)].rule, frames)
        for (name, index), (key, frames) in zip(places, trajectories.items(), strict=True)
    }


def follow_chan(trajectories, engine, size=256, moments=MOMENTS):
    """A smaller world is the middle of Chan's."""
    middle = slice(128 - size // 2, 128 + size // 2)
    cases = {key: (rule, frames[..., middle, middle]) for key, (rule, frames) in trajectories.items()}
    for frame, steps in enumerate(moments):
        worlds = simulate(
            [Pattern(rule, frames[0]) for rule, frames in cases.values()], steps, size, device=engine
        )
        for (key, (_, frames)), world in zip(cases.items(), worlds, strict=True):
            assert world.dtype == np.float32
            assert np.abs(world - frames[frame]).max() < 1e-4, f"{key} at step {steps}"


def small_cases(trajectories, size):
    """For each growth function, the first classic trajectory that a world of this size has room for."""
    cases = {}
    for key, (rule, frames) in trajectories.items():
        farthest = np.abs(np.argwhere(frames.any(axis=(0, 1))) - 127.5).max()
        if len(rule.kernels) == 1 and farthest + rule.reach < size / 2:
            cases.setdefault(rule.growth, key)
    return {key: trajectories[key] for key in cases.values()}


@pytest.mark.parametrize("engine", ENGINES)
def test_every_frame_is_within_1e_4_of_chans_simulator(trajectories, engine):
    assert len(trajectories) == 26
    follow_chan(trajectories, engine)


@pytest.mark.parametrize(("size", "moments"), [(128, MOMENTS), (256, MOMENTS[:3])])
def test_triton_follows_chans_simulator_under_every_growth(trajectories, triton_device, size, moments):
    cases = small_cases(trajectories, size)
    assert len(cases) >= (3 if size == 256 else 2)
    follow_chan(cases, triton_device, size, moments)


@pytest.mark.parametrize("size", [32, 48, 64, 128, 256])
def test_triton_or_its_fallback_follows_the_definition_in_full_worlds(triton_device, size):
    rules = RULE, Rule(R=200, T=5, growth="gaussian", kernels=[Kernel(mu=0.5, sigma=0.1, rings=[1, 0.5])])
    patterns = [Pattern(rule, scale * noise(1, size, size)) for rule in rules for scale in (0.3, 1)]
    for pattern, world in zip(patterns, simulate(patterns, 2, size, device=triton_device), strict=True):
        assert np.abs(world - by_definition(pattern, 2, size)).max() < 1e-5


@pytest.mark.skipif(not shutil.which("g++"), reason="PyTorch's compiler needs g++ on a CPU")
def test_inductor_follows_chans_simulator(trajectories):
    follow_chan(dict(itertools.islice(small_cases(trajectories, 128).items(), 1)), "cpu+inductor", 128)


kernels = st.builds(
    Kernel,
    rings=st.lists(st.sampled_from([0, 0.25, 0.5, 1]), min_size=1, max_size=4).filter(any),
    mu=st.floats(0, 0.5),
    sigma=st.floats(0.03, 0.2),
    core=st.sampled_from(["polynomial", "exponential", "step", "life"]),
    weight=st.sampled_from([0, 0.5, 1]),
    radius=st.sampled_from([0.6, 1, 1.3]),
    source=st.integers(0, 2),
    target=st.integers(0, 2),
)
rules = st.builds(
    Rule,
    R=st.sampled_from([3, 7.5, 13, 40]),
    T=st.sampled_from([5, 10]),
    growth=st.sampled_from(["polynomial", "gaussian"]),
    kernels=st.lists(kernels, min_size=1, max_size=4),
).filter(lambda rule: not is_empty(rule))


@pytest.mark.parametrize("engine", ENGINES)
@given(rules, st.integers(8, 150), st.floats(0.05, 1), st.floats(0.05, 1))
def test_any_rule_in_any_world_follows_the_definition(engine, rule, size, height, width):
    pattern = Pattern(
        rule, 0.6 * noise(rule.channels, 1 + int(height * (size - 1)), 1 + int(width * (size - 1)))
    )
    (world,) = simulate([pattern], 6, size, device=engine)
    assert np.abs(world - by_definition(pattern, 6, size)).max() < 1e-4


@pytest.mark.parametrize("size", [*LENGTHS[LENGTHS <= 1280].tolist(), 2047])
def test_every_transform_length_follows_the_definition(size):
    pattern = Pattern(RULE, 0.3 * noise(1, size, size))
    assert np.abs(simulate([pattern], 1, size)[0] - by_definition(pattern, 1, size)).max() < 1e-5


@pytest.mark.parametrize("size", [64, 100, 128])
def test_a_glider_crosses_the_edge_of_the_world_as_it_would_with_no_window(catalogue, size):
    (world,) = simulate(catalogue[:1], 150, size)
    assert np.abs(world - by_definition(catalogue[0], 150, size)).max() < 2e-3


@pytest.mark.parametrize("size", [160, 200])
def test_a_window_widens_with_a_patch_that_spreads(size):
    pattern = Pattern(
        RULE.model_copy(update={"T": 3, "kernels": (Kernel(mu=0.15, sigma=0.06),)}), noise(1, 12, 30)
    )
    worlds = film(pattern, 45, size)
    assert (worlds[-1] > 0).any(axis=(0, 1)).mean() > 0.9
    # It is chaotic, so each step is checked from the engine's own world before it.
    for before, after in itertools.pairwise(worlds):
        assert np.abs(after - by_definition(Pattern(pattern.rule, before), 1, size)).max() < 1e-5


def test_gliders_that_part_keep_their_places(catalogue):
    orbium = catalogue[0].cells
    cells = np.zeros((1, 60, 60), np.float32)
    cells[:, :20, :20], cells[:, 40:, 40:] = orbium[:, ::-1, ::-1], orbium
    pair = Pattern(catalogue[0].rule, cells)
    (world,) = simulate([pair], 120, 256)
    assert world.sum() == pytest.approx(2 * orbium.sum(), rel=0.1)
    assert np.abs(world - by_definition(pair, 120, 256)).max() < 2e-3


def test_the_result_does_not_depend_on_how_steps_are_split(catalogue):
    for pattern in catalogue[::60]:
        assert np.array_equal(film(pattern, 91, 256, every=7)[-1], simulate([pattern], 91)[0])


def test_a_film_ends_on_its_last_step_and_can_be_stopped_between_bursts():
    pattern, taken = Pattern(RULE, 0.3 * noise(1, 64, 64)), []
    frames = film(pattern, 10, 64, every=4, on_steps=taken.append)
    assert (len(frames), taken) == (4, [4, 4, 2])
    assert np.array_equal(frames[-1], simulate([pattern], 10, 64)[0])

    def interrupt(steps):
        raise KeyboardInterrupt(steps)

    with pytest.raises(KeyboardInterrupt) as heard:
        film(pattern, 10**6, 2048, every=10**6, on_steps=interrupt)
    assert heard.value.args[0] < 1000


@pytest.mark.parametrize(
    ("mu", "sigma", "fate", "cell"), [(0.9, 0.01, Fate.DEAD, 0), (0.5, 1.0, Fate.FROZEN, 1)]
)
def test_a_world_that_can_no_longer_change_is_not_stepped(mu, sigma, fate, cell):
    world = start_world(Rule(R=8, T=10, kernels=[Kernel(mu=mu, sigma=sigma)]), 0.5 * noise(1, 20, 20), 64)
    world.advance(10_000)
    assert (world.fate, world.age < 40) == (fate, True)
    assert (world.cells() == cell).all()


def test_a_pattern_starts_in_the_middle_and_an_empty_one_stays_empty():
    cells = noise(1, 5, 8)
    assert np.array_equal(simulate([Pattern(RULE, cells)], 0, 33)[0][:, 14:19, 12:20], cells)
    assert not simulate([Pattern(RULE, np.zeros((1, 0, 0)))], 3, 32)[0].any()


@pytest.mark.parametrize(
    ("pattern", "options", "cause"),
    [
        (Pattern(RULE, noise(1, 40, 40), "Wide"), {"size": 32}, "Wide.*does not fit"),
        (Pattern(RULE.model_copy(update={"R": 1}), noise(1, 4, 4)), {}, "kernel is empty"),
        (Pattern(RULE, noise(1, 4, 4)), {"steps": -1}, "steps"),
        (Pattern(RULE, noise(1, 4, 4)), {"size": 10**6}, "size"),
        (Pattern(RULE, noise(1, 4, 4)), {"engine": "warp"}, "warp"),
        ("animals.json", {}, "read_patterns"),
    ],
)
def test_bad_input_is_refused_with_its_cause(pattern, options, cause):
    with pytest.raises(InputError, match=cause):
        simulate([pattern], **options)


def test_the_engine_is_right_with_narrow_vectors(shared_data, tmp_path):
    """Where this machine has AVX-512, the engine is compiled again for AVX2."""
    avx2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma"}
    check = (
        "import pytest, sys; from leniarium.lenia.engines.cpu.vectors import LANES; assert LANES == 8; "
        f"sys.exit(pytest.main(['-q', {__file__!r}, '-k', 'compiled or glider or spreads']))"
    )
    environment = os.environ | ({} if LANES == 8 else avx2 | {"NUMBA_CACHE_DIR": str(tmp_path)})
    result = subprocess.run([sys.executable, "-c", check], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
