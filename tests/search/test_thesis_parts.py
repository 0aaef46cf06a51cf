"""The parts of AML, against the thesis's tables and equations."""

import copy

import numpy as np
import pytest
import torch
from support.devices import CUDA

from leniarium.lenia import cores
from leniarium.lenia.pattern import Pattern, to_cells
from leniarium.observe.centring import profiles_of
from leniarium.search.archives import Cvt
from leniarium.search.archives.tessellation import tessellate
from leniarium.search.breeding import seeded
from leniarium.search.descriptors import PictureVae, picture_vae
from leniarium.search.evaluation import appraise, evaluate
from leniarium.search.fitness import MovementFitness
from leniarium.search.fitness.life import Life
from leniarium.search.individual import Candidate, fingerprints_of
from leniarium.search.presets import load_settings
from leniarium.search.pretraining import Lessons
from leniarium.search.report import Batch
from leniarium.search.samplers import NoiseSampler
from leniarium.search.variation import ThesisVariation


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def parent():
    genome = NoiseSampler().sample(np.random.default_rng(0), 32)
    return appraise(Pattern(genome.rule, to_cells(genome.start)))


def test_mutation_has_the_rates_and_ranges_of_table_3_4(parent, rng):
    with seeded(rng):
        children = [ThesisVariation().vary(parent, parent, rng) for _ in range(10_000)]
    kernels = [child.rule.kernels[0] for child in children]
    assert {child.rule.R for child in children} == set(range(1, 21))
    assert {child.rule.T for child in children} == set(range(2, 11))
    assert np.mean([child.rule.R != 17 for child in children]) == pytest.approx(0.5 * 19 / 20, abs=0.02)
    assert np.mean([kernel.mu != 0.15 for kernel in kernels]) == pytest.approx(0.005, abs=0.002)
    assert np.mean([kernel.sigma != 0.015 for kernel in kernels]) == pytest.approx(0.01, abs=0.003)
    assert np.mean([child.start is not parent.start for child in children]) == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize(
    ("places", "low", "high"), [((9, 9, 9), 0, 25), ((5, 15, 25), 90, 90), ((5, 7, 25), 0, 100)]
)
def test_movement_fitness_follows_table_3_1(parent, rng, places, low, high):
    worlds = np.zeros((3, 1, 32, 32), np.float32)
    worlds[range(3), 0, 4, places] = 1
    scores = [
        MovementFitness().score(
            Life(parent.rule, parent.statistics, None, tuple(map(profiles_of, worlds))), rng
        )
        for _ in range(500)
    ]
    assert (min(scores), max(scores)) == pytest.approx((low, high), abs=1)


def test_the_dead_score_minus_100_and_an_empty_kernel_is_dropped_as_dead(parent):
    rules = parent.rule, parent.rule.model_copy(update={"R": 1})
    blank = np.zeros((1, 32, 32), np.uint8)
    candidates = [Candidate(key=key, generation=0, rule=rule, start=blank) for key, rule in enumerate(rules)]
    outcome = evaluate(
        load_settings("thesis-1"), Batch(seed=0, candidates=candidates, known=fingerprints_of([]))
    )
    assert [(one.category, one.fitness) for one in outcome.individuals] == [("dead", -100)]


def test_a_cell_keeps_the_fittest_and_a_tie_goes_to_the_newcomer(parent):
    archive = Cvt(cells=2).build(0)
    archive.centroids = np.array([[0, 0], [9, 9]], np.float32)
    offers = [parent.model_copy(update={"key": key, "fitness": f}) for key, f in enumerate((5, 4, 5, 1))]
    archive.insert(offers, np.array([[0, 1], [1, 0], [1, 1], [8, 8]], np.float32))
    assert {key: at.cell for key, at in archive.placements.items()} == {2: 0, 3: 1}
    archive.rebuild(np.array([[9, 8], [8, 9]], np.float32))
    assert {key: at.cell for key, at in archive.placements.items()} == {2: 1}


def test_centroids_lie_where_the_descriptors_do(rng):
    points = (rng.normal(size=(300, 8)) * [5, 1, *[0.001] * 6] + 40).astype(np.float32)
    centroids = tessellate(points, 200, rng)
    assert centroids.shape == (200, 8)
    assert centroids.mean(axis=0) == pytest.approx(points.mean(axis=0), abs=1)
    assert centroids.std(axis=0) == pytest.approx(points.std(axis=0), rel=0.4, abs=0.001)


def test_training_in_shards_gives_the_loss_and_gradients_of_equation_3_2(rng):
    model = PictureVae(bfloat16=False).build(128, 0, "cpu")
    network, pictures = copy.deepcopy(model.network), rng.random((45, 128, 128), np.float32)
    points, loss = model.train(pictures, np.random.default_rng(1))

    seen = torch.from_numpy(pictures)[:, None]
    mean, log_variance = network["encoder"](network["down"](seen)).chunk(2, dim=1)
    noise = torch.from_numpy(np.random.default_rng(1).standard_normal((45, 8), np.float32))
    recalled = network["up"](network["decoder"](mean + noise * log_variance.exp().sqrt())).sigmoid()
    accuracy = (seen * recalled.log() + (1 - seen) * (1 - recalled).log()).sum() / 45
    divergence = (log_variance.exp() + mean**2 - log_variance - 1).sum(dim=0) / (2 * 45)
    expected = -accuracy + 5 * (divergence.sum() + divergence.var())
    expected.backward()

    assert loss == pytest.approx(expected.item(), rel=1e-4)
    assert np.allclose(points, mean.detach(), atol=1e-5)
    for ours, theirs in zip(model.network.parameters(), network.parameters(), strict=True):
        assert (ours.grad - theirs.grad).norm() < 5e-3 * theirs.grad.norm()


@pytest.mark.parametrize("place", ["cpu", pytest.param("cuda", marks=CUDA)])
def test_a_vae_that_runs_out_of_memory_takes_the_same_step_in_smaller_shards(monkeypatch, rng, parent, place):
    def exhaust(layer, inputs):
        sizes.append(len(inputs[0]))
        if sizes[-1] > room:
            raise torch.OutOfMemoryError("CUDA out of memory")

    monkeypatch.setattr(picture_vae, "_SHARD_CELLS", 2 * 32**2)
    monkeypatch.setitem(picture_vae._BULK, place, 8)
    roomy, cramped = (PictureVae(bfloat16=False).build(32, 0, place) for _ in range(2))
    pictures, sizes, room = rng.random((16, 32, 32), np.float32), [], 5
    cramped.network["up"].register_forward_pre_hook(exhaust)
    (_, loss), (_, same) = (model.train(pictures, np.random.default_rng(1)) for model in (roomy, cramped))
    assert (sizes[0], sizes[-4:]) == (16, [4] * 4)
    assert same == pytest.approx(loss, rel=1e-3)
    for ours, theirs in zip(cramped.network.parameters(), roomy.network.parameters(), strict=True):
        assert (ours.grad - theirs.grad).norm() < 5e-3 * theirs.grad.norm()

    room = 3
    cramped.network["down"].register_forward_pre_hook(exhaust)
    assert np.allclose(cramped.describe([parent] * 5), roomy.describe([parent] * 5), atol=1e-3)
    room = 1
    with pytest.raises(MemoryError, match="smallest batch"):
        cramped.train(pictures, rng)


def test_training_in_float32_gives_the_same_bits_on_one_core_and_on_several(monkeypatch):
    def trained(count):
        monkeypatch.setattr(cores, "count_cores", lambda: count)
        model, rng = PictureVae(bfloat16=False).build(64, 0, "cpu"), np.random.default_rng(0)
        for pictures in (7, 29, 7, 87):
            model.train(rng.random((pictures, 64, 64), np.float32), rng)
        return {name: array.tobytes() for name, array in model.state().items()}

    alone, together = trained(1), trained(3)
    assert [name for name in alone if alone[name] != together[name]] == []


def test_an_epoch_shows_every_animal_in_four_placements(shared_data):
    lessons = Lessons(64, 1, 0)
    pictures = np.concatenate([lessons.batch(number) for number in range(lessons.count)])
    assert pictures.shape == (4 * 548, 64, 64)
    assert pictures.any(axis=(1, 2)).all()
