"""Lesson 10's worked answers by another route, and its empirical claims over many seeds."""

import re
from itertools import compress

import numpy as np
import pytest
import sympy as sp
from helpers.notes.tools.build.notes import Note
from pytest import approx

from helpers import datasets, exercises, models
from helpers.models import mlp
from tests.lessons.notes import ROOT

X = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
Y = np.array([[0.0], [1.0], [1.0], [0.0]])


def accepted(name, value):
    return exercises.lesson(10).answer(name, value).passed


def shown(passage):
    """Whether both editions have this passage, which the test makes from its own numbers."""
    texts = (Note(ROOT, 10, language).path.read_text(encoding="utf-8") for language in ("en", "zh"))
    return all(passage in text.replace("−", "-") for text in texts)


def trained(weights, rate=2.0, steps=1000):
    for _step in range(steps):
        weights = weights - rate * mlp.pack(mlp.gradient(mlp.unpack(weights, 2), X, Y)) / 4
    return weights


def mean_losses(weights):
    return mlp.loss(mlp.forward(mlp.unpack(weights, 2), X)[1], Y) / 4


def digit_errors(seed, labels_of, fit_linear):
    digits = datasets.load("digits")
    pixels, y = digits.X / 16, labels_of(digits.y)
    train, test = np.split(np.random.default_rng(seed).permutation(len(y)), [1200])
    linear = fit_linear(pixels[train], y[train], l2=0.1)
    network = models.fit_mlp(pixels[train], y[train], hidden=32, step=2, max_steps=300)
    return [np.sum(fit.predict(pixels[test]) != y[test]) for fit in (linear, network)]


def test_the_worked_forward_and_backward_pass():
    network = mlp.unpack(np.array([-1.5, 0.5, 1, 0.5, 1, -1, 3, -2, -1]), 2)
    x, y = np.array([[1.0, 2.0]]), np.ones((1, 1))
    H, Z = mlp.forward(network, x)
    assert all(shown(f"{value:.3f}") for value in [*H[0], *Z[0], mlp.loss(Z, y)])
    W, _b, V, c = mlp.gradient(network, x, y)
    assert all(shown(f"| {one:.3f} | {two:.3f} |") for one, two in [*W.T, *V])
    assert shown(f"p - y$ | {c.item():.3f} |")


@pytest.mark.slow
def test_use_it():
    linear, network = digit_errors(0, lambda digit: digit % 2, models.fit_logistic)
    assert [linear, network] == approx([51, 22], abs=1)
    assert accepted("odd_or_even", 100 * network / 597)


def test_problem_3_the_count():
    layers = [np.ones((units, inputs + 1)) for inputs, units in [(100, 20), (20, 10), (10, 3)]]
    assert accepted("parameters", sum(layer.size for layer in layers))


def test_problems_1_and_2_a_relu_network():
    first, second = sp.symbols("W11 W22", real=True)
    z = 2 * sp.Max(0, 2 * first - 2 - 1) + sp.Max(0, 6 - second - 2) / 2 - 1
    p, here = 1 / (1 + sp.exp(-z)), {first: 1, second: 1}
    loss = -sp.log(1 - p)
    assert accepted("relu_forward", float(p.subs(here)))
    assert accepted("relu_backward", float(loss.diff(second).subs(here)))
    assert loss.diff(first).subs(here) == 0


def test_problem_4_a_triangle():
    text = Note(ROOT, 10).path.read_text(encoding="utf-8")
    formula = re.search(r"\$z = (\\max.*?)\$", text)[1]
    code = re.sub(r"(\d)\\", r"\1 * \\", formula).replace(r"\max", "maximum")
    x = np.linspace(-2, 4, 25)
    z = eval(code, {"maximum": np.maximum, "x": x})
    assert z == approx(np.interp(x, [0, 1, 2], [0, 1, 0]))


def test_problem_5_tanh_units_as_sigmoid_units():
    W, b, V, c = mlp.unpack(np.random.default_rng(0).normal(size=13), 2)
    same = mlp.Network(2 * W, 2 * b, 2 * V, c - V.sum())
    assert mlp.forward(same, X)[1] == approx(np.tanh(X @ W.T + b) @ V.T + c)


def test_problem_6_the_two_levels():
    assert mean_losses(trained(np.zeros(9), steps=5)) == approx(0.693, abs=5e-4)
    assert mean_losses(trained(np.full(9, 0.5))) == approx(0.477, abs=0.01)
    assert 3 * models.entropy([1 / 3, 2 / 3]) / 4 == approx(0.477, abs=5e-4)


def test_problem_7_five_layers_at_their_steepest():
    h = x = sp.Symbol("x")
    for _layer in range(5):
        h = 1 / (1 + sp.exp(-(2 * h - 1)))
    assert accepted("five_layers", float(h.diff(x).subs(x, 0.5)))


def test_problem_8_what_is_true():
    rng = np.random.default_rng(0)
    network = W, b, V, c = mlp.unpack(rng.normal(size=9), 2)
    H, Z = mlp.forward(network, X)
    one_pass_is_enough = mlp.pack(mlp.backward(network, X, Y, H, Z)).size == 9
    linear = X
    for layer in rng.normal(size=(4, 3, 2)):
        linear = linear @ layer[:2] + layer[2]
    flat = np.allclose(linear[0] + linear[3], linear[1] + linear[2])
    swapped = mlp.forward(mlp.Network(W[::-1], b[::-1], V[:, ::-1], c), X)[1]
    from_zero = trained(np.zeros(9), steps=20)
    equal = np.array_equal(*mlp.unpack(from_zero, 2).W)
    truths = [not one_pass_is_enough, flat, from_zero.any(), np.allclose(swapped, Z), equal]
    assert accepted("true_of_networks", "".join(compress("ABCDE", truths)))


def test_problem_9_two_hidden_layers_by_finite_differences():
    lower, upper = np.array([[1.0, 1], [1, -1], [-1, 1]]), np.array([[1.0, 2, -1], [1, -1, -2]])

    def loss(lower=lower, upper=upper, shift=0):
        z = [1, -3] @ np.maximum(0, upper @ np.maximum(0, lower @ [1, 2] + shift))
        return np.logaddexp(0, -z)

    def derivatives(name, at):
        steps = 1e-6 * np.eye(at.size).reshape(-1, *at.shape)
        rises = [loss(**{name: at + step}) - loss(**{name: at - step}) for step in steps]
        return np.reshape(rises, at.shape) / 2e-6

    errors = derivatives("shift", np.zeros(3))
    of_lower, of_upper = derivatives("lower", lower), derivatives("upper", upper)
    for name, value, passage in [
        ("two_layers_loss", loss(), r"-\log p = {:.3f}$"),
        ("two_layers_upper_gradient", of_upper[1, 0], r"\\ {:.2f} & 0 &"),
        ("two_layers_errors", tuple(errors), r"{0[0]:.2f} \\ {0[1]:.0f} \\ {0[2]:.2f}"),
        ("two_layers_step", (lower - 0.1 * of_lower)[2, 1], "1 + 0.731 = {:.3f}$"),
    ]:
        assert accepted(name, value) and shown(passage.format(value))
    assert not of_lower[1].any() and not of_upper[:, 1].any()
    assert approx(of_lower) == errors[None].T @ [[1, 2]]
    assert shown(r"- C. $\Delta^{(1)\top}X$") and accepted("two_layers_batch", "C")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rate", "scale", "width", "count"),
    [(2, 1, 2, 138), (0.1, 1, 2, 0), (2, 0.1, 2, 10), (2, 10, 2, 30), (2, 1, 3, 191)],
)
def test_other_seeds_give_similar_counts(rate, scale, width, count):
    starts = scale * np.random.default_rng(99).normal(size=(800, 4 * width + 1))
    assert 200 * np.mean(mean_losses(trained(starts, rate)) < 0.1) == approx(count, abs=12)


@pytest.mark.slow
def test_most_failures_are_saturated_at_two_corners_and_stay_stuck():
    weights = trained(np.random.default_rng(0).normal(size=(200, 9)))
    assert weights[0] == approx([3.8, -8.2, 5.8, 8.8, -2.4, -1.9, 6.8, 6.7, -6.7], abs=0.051)
    failed = weights[mean_losses(weights) >= 0.1]
    H, Z = mlp.forward(mlp.unpack(failed, 2), X)
    undecided_and_saturated = (np.abs(Z[..., 0]) < 0.1) & np.all(H * (1 - H) < 0.01, axis=-1)
    assert np.mean(undecided_and_saturated.sum(axis=1) == 2) > 0.7
    assert np.mean(mean_losses(trained(failed, steps=9000)) < 0.1) < 0.1


@pytest.mark.slow
def test_on_the_digits_the_network_gains_a_little_and_sometimes_loses():
    errors = np.array([digit_errors(seed, np.asarray, models.fit_softmax) for seed in range(5)])
    gains = errors[:, 0] - errors[:, 1]
    assert errors[0] == approx([13, 11], abs=1)
    assert 0 < gains.mean() < 5 and gains.min() < 0
