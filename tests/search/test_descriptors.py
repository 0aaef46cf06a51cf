"""PCA, the autoencoder, handcrafted statistics, and trained weights."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from support.runs import TINY_THESIS, made_up

import leniarium
from leniarium.errors import InputError
from leniarium.lenia.pattern import to_grid
from leniarium.observe.forms import FINGERPRINT_SIZE
from leniarium.observe.statistics import measure
from leniarium.search.aml import Search
from leniarium.search.descriptors import Autoencoder, Measures, Pca
from leniarium.search.individual import fingerprints_of
from leniarium.search.morphology import morphology_of
from leniarium.search.presets import load_settings

AURORA = {"population": 12, "size": 48, "steps": 20, "warmup.generations": 0, "rebuilds": [2]}


@pytest.fixture(scope="module")
def crowd():
    """Its fingerprints lie in three dimensions."""
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(200, 3)) * [3, 2, 1] @ rng.normal(size=(3, FINGERPRINT_SIZE)) / 30 + 0.3
    return [made_up(key, fingerprint=row) for key, row in enumerate(rows.astype(np.float32))]


@pytest.fixture(scope="module")
def trained():
    return leniarium.explore("thesis-1", 1, overrides=TINY_THESIS | {"generations": 20}, device="cpu")


def test_pca_gives_the_components_that_scikit_learn_does(crowd):
    model, rows = Pca(reads="fingerprints", latents=2).build(64, 0, "cpu"), fingerprints_of(crowd)
    points, loss = model.learn(crowd, [], None)
    reference = PCA(2, svd_solver="full").fit(rows)
    assert np.abs(points) == pytest.approx(np.abs(reference.transform(rows)), abs=1e-3)
    assert loss == pytest.approx(reference.noise_variance_ * (FINGERPRINT_SIZE - 2), rel=0.01)


def test_the_autoencoder_learns_to_pass_what_it_reads_through_its_latents(crowd):
    model = Autoencoder(reads="fingerprints", latents=3).build(64, 0, "cpu")
    _, loss = model.learn(crowd, [], np.random.default_rng(0))
    assert loss < 0.05 * fingerprints_of(crowd).var(axis=0).sum()


@pytest.mark.parametrize("kind", ["autoencoder", "pca"])
def test_a_reduction_trains_on_the_first_generation_and_at_rebuilds_only(kind):
    changes = {"descriptor.kind": kind, "archive": {"kind": "unstructured", "refresh": 0}}
    search = Search(load_settings("thesis-1", AURORA | changes), 1)
    losses = [search.play().progress.loss for _ in range(4)]
    assert losses[0] == losses[1] != losses[2] == losses[3]
    elites = list(search.archive.elites.values())
    assert search.archive.points(search.archive.elites) == pytest.approx(
        search.learner.describe(elites), abs=1e-4
    )
    assert [picture.shape for picture in search.reconstruct(elites[0])] == [(32, 32)] * 2


def test_statistics_are_on_their_stated_scales_and_have_no_reconstruction():
    world = np.zeros((1, 100, 100), np.float32)
    world[:, 10:20, 10:20] = 0.5
    one = made_up(
        0, statistics=measure(np.roll(world, 1, axis=2), world), body=to_grid(world[:, 10:20, 10:20])
    )
    model = Measures(measures=("volume", "density", "speed", "complexity", "mass")).build(100, 0, "cpu")
    assert model.describe([one])[0] == pytest.approx(
        [0.5, 0.5, 10 / 13, 0, 1 + np.log10(0.005) / 4], abs=1e-4
    )
    with pytest.raises(InputError, match="handcrafted"):
        model.reconstruct(one)


def test_a_search_starts_from_another_ones_weights(trained):
    settings = trained.settings
    source = Search.restore(settings, 1, trained.checkpoint, trained.elites, device="cpu")
    heir, novice = (
        Search(settings, 2, device="cpu", weights=trained.weights),
        Search(settings, 2, device="cpu"),
    )
    assert np.array_equal(heir.learner.describe(trained.elites), source.learner.describe(trained.elites))
    assert heir.play().progress.loss < 0.9 * novice.play().progress.loss


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"size": 32}, "trained with size = 64, and this run has 32"),
        ({"descriptor.latents": 4}, "descriptor.latents = 8, and this run has 4"),
        ({"descriptor.kind": "autoencoder"}, "descriptor.kind = picture-vae"),
        ({"descriptor.kind": "pca"}, "pca has no weights"),
    ],
)
def test_weights_of_another_shape_are_refused(trained, changes, reason):
    with pytest.raises(InputError, match=reason):
        Search(load_settings("thesis-1", TINY_THESIS | changes), 1, weights=trained.weights)


def test_what_is_not_weights_is_refused(trained):
    for weights in (b"", b"junk", trained.checkpoint, trained.weights[:-9], "weights.safetensors"):
        with pytest.raises(InputError, match="not a descriptor's weights"):
            Search(trained.settings, 1, weights=weights)
    with pytest.raises(InputError, match="weights were not given"):
        leniarium.explore("thesis-1", overrides=TINY_THESIS | {"weights_from": 3})


def test_an_empty_channel_leaves_a_bodys_morphology_as_it_was():
    alone = made_up(0, body=np.full((1, 16, 16), 200, np.uint8))
    beside = made_up(0, body=np.concatenate([0 * alone.body, alone.body]))
    first, second = morphology_of([alone, beside])
    assert first[1] > 0
    assert np.array_equal(first, second)
