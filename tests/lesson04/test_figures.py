import subprocess
import sys

import numpy as np
import pytest
from helpers.notes.lesson04.figures._hulls import convex_hull, dividing_line
from helpers.notes.lesson04.figures._training import two_gaussian_classes
from helpers.notes.lesson04.figures.separation_gap import two_groups
from scipy.optimize import minimize, minimize_scalar
from scipy.spatial import ConvexHull
from scipy.special import expit, log_expit

from helpers import datasets, figures
from helpers.models.fitting.separation import separate
from tests.figures.driver import Driver


def drawn_margins(driver):
    """Each point's signed distance from the drawn boundary, with the sides taken from the shade."""
    start, end = driver.line("boundary")
    normal = (end - start)[::-1] * [1, -1] / np.linalg.norm(end - start)
    shade = driver.artist("probability")
    distances = (shade.points - start) @ normal
    side = np.sign(distances @ (shade.values - 0.5))
    assert np.allclose(shade.values, expit(driver.state.k * side * distances))
    zeros, ones = ((driver.line(name) - start) @ normal for name in ("class 0", "class 1"))
    return side * np.append(-zeros, ones)


def loss_along(k, margins, l2):
    return -log_expit(k * margins).sum() + l2 * k**2 / 2


def test_the_loss_curve_and_its_minimum_belong_to_the_drawn_line():
    driver = Driver(figures.separation_gap())
    for _event in driver.sweep():
        k, l2 = driver.state.k, driver.state.l2
        if k == 0:
            assert driver.number("loss") == pytest.approx(12 * np.log(2), abs=0.001)
            continue
        margins = drawn_margins(driver)
        assert driver.number("loss") == pytest.approx(loss_along(k, margins, 0), abs=0.001)
        assert driver.number("smallest margin") == pytest.approx(k * margins.min(), abs=0.006)
        for name, strength in [("loss", 0), ("loss + penalty", l2)]:
            scales, losses = driver.line(name).T
            assert np.allclose(losses, [loss_along(s, margins, strength) for s in scales])
        if l2 == 0 and margins.min() > -1e-9:
            assert driver.readout["minimum at k"] == "none" and not len(driver.line("minimum"))
        else:
            best = minimize_scalar(loss_along, bounds=(0, 50), args=(margins, l2))
            assert driver.line("minimum")[0] == pytest.approx([best.x, best.fun], abs=0.001)


@pytest.mark.parametrize("height", [-0.8, 0.0, 0.37])
def test_a_drag_across_the_gap_meets_all_three_verdicts(height):
    driver = Driver(figures.separation_gap())
    for x, verdict in [(-0.5, "Separated"), (-0.6, "Quasi"), (-0.8, "Quasi"), (-0.9, "Overlap")]:
        driver.move(0, x, height)
        assert driver.verdict.startswith(verdict)
        if verdict == "Quasi":
            assert driver.line("loss")[-1, 1] == pytest.approx(3 * np.log(2), abs=0.001)


@pytest.mark.parametrize("angle", [0.3, 1.1, 2.5, 4.0])
def test_the_middle_case_survives_rounding_on_a_slanted_edge(angle):
    table = two_groups()
    turn = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    driver = Driver(figures.separation_gap((table.X @ turn, table.y), "touching"))
    assert driver.verdict.startswith("Quasi")


def test_a_ten_times_weaker_penalty_moves_the_minimum_a_few_units():
    driver, places = Driver(figures.separation_gap(scene="penalised")), []
    for l2 in [1, 0.1, 0.01, 0.001]:
        driver.set("l2", l2)
        places.append(driver.line("minimum")[0, 0])
    assert all(1 < gap < 4 for gap in np.diff(places))


@pytest.mark.parametrize("seed", range(5))
def test_outlines_are_convex_hulls(seed):
    points = np.random.default_rng(seed).normal(size=(60, 2)).round(1)
    corners = convex_hull(points)
    assert ConvexHull(corners).volume == pytest.approx(ConvexHull(points).volume)
    x, y = corners.T  # in order, if the shoelace formula gives the same area
    assert (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 == pytest.approx(ConvexHull(points).volume)


@pytest.mark.parametrize("kind", ["grid", "turned grid", "one line", "clouds"])
def test_the_planar_verdict_is_the_linear_programmes(kind):
    rng, seen = np.random.default_rng(0), set()
    for _trial in range(120):
        y = np.repeat([0, 1], rng.integers(1, 6, size=2))
        X = rng.integers(3, size=(len(y), 2)) + np.outer(y, rng.integers(-2, 3, size=2)) * 1.0
        if kind == "clouds":
            X += rng.normal(size=X.shape)
        if kind == "one line":
            X[:, 1] = 1
        verdict = separate(X, y)[0]
        if kind != "grid":  # rounding now blurs every tie
            angle = rng.choice([np.pi / 2, rng.uniform(0, 7)])
            X = X @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
        found, line = dividing_line(convex_hull(X[y == 0]), convex_hull(X[y == 1]))
        assert found == verdict and (line is None) == (verdict == "none")
        seen.add(verdict)
        if line is not None:
            margins = (2 * y - 1) * (X @ line[:2] + line[2]) / np.hypot(*line[:2])
            assert margins.min() > (1e-9 if verdict == "complete" else -1e-9)
            assert margins.max() > 1e-9
            assert margins[y == 0].min() == pytest.approx(margins[y == 1].min(), abs=1e-9)
    assert seen >= {"none", "complete"} and ("quasi" in seen) == (kind != "clouds")


@pytest.mark.slow
def test_the_main_figure_opens_without_scipy():
    code = (
        "import sys; from helpers import figures\n"
        "for scene in ['apart', 'touching', 'across']: figures.separation_gap(scene=scene)\n"
        "sys.exit('scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def own_data():
    X = np.random.default_rng(0).normal(size=(20_000, 2))
    noisy = X[:, 0] + X[::-1, 1] > 0
    columns = ["bill_depth_mm", "flipper_length_mm"]
    return [
        (datasets.load("penguins", features=columns, classes=["Adelie", "Gentoo"]), "Separated"),
        ((X * [5000, 0.001], noisy), "Overlapping"),
        ((X[:50] * [1, 0], X[:50, 0] > 0), "Separated"),
        ((np.ones((6, 2)), [0, 1, 0, 1, 0, 1]), "Overlapping"),
        (([[0, 0], [1, 1]], ["a", "b"]), "Separated"),
    ]


@pytest.mark.parametrize(("data", "verdict"), own_data())
def test_own_data(data, verdict):
    driver = Driver(figures.separation_gap(data))
    assert driver.verdict.startswith(verdict)
    for scene in driver.figure.scenes:
        driver.do({"type": "scene", "name": scene})
        driver.move(0, 0.5, 1.5)
        assert np.isfinite(driver.line("loss")).all()


def samples(typical=False):
    rng = np.random.default_rng(438 if typical else 4)
    return two_gaussian_classes(rng, 20), two_gaussian_classes(rng, 2000)


def gradient(w_hat, X, y, l2):
    errors = expit(X @ w_hat[:-1] + w_hat[-1]) - y
    return np.append(errors @ X + l2 * w_hat[:-1], errors.sum())


@pytest.mark.slow
def test_training_is_plain_gradient_descent():
    driver = Driver(figures.weight_growth())
    for _event in driver.sweep():
        (X, y), (X_test, y_test) = samples(driver.state.typical)
        w = np.zeros(3)
        for _step in range(driver.state.steps):
            w -= gradient(w, X[:, :2], y, driver.state.l2) / 20
        test_loss = -log_expit((2 * y_test - 1) * (X_test @ w)).mean()
        assert driver.number("‖w‖") == pytest.approx(np.hypot(*w[:2]), abs=0.006)
        assert driver.number("test loss") == pytest.approx(test_loss, abs=0.001)
        assert driver.line("boundary") @ w[:2] + w[2] == pytest.approx(0, abs=1e-6)
        if driver.state.steps:
            assert driver.line("test loss")[-1] == pytest.approx([driver.state.steps, test_loss])


@pytest.mark.parametrize("scene", ["early", "typical"])
def test_the_dotted_line_has_the_largest_margin(scene):
    X, y = samples(scene == "typical")[0]
    every_margin = {"type": "ineq", "fun": lambda w: (2 * y - 1) * (X @ w) - 1}
    w = minimize(lambda w: w @ w, np.ones(3), constraints=every_margin).x
    line = Driver(figures.weight_growth(scene)).line("maximum margin")
    assert line @ w[:2] + w[2] == pytest.approx(0, abs=0.001)


def test_the_test_loss_doubles_while_the_accuracy_holds_and_a_penalty_stops_it():
    driver = Driver(figures.weight_growth("early"))
    assert driver.number("steps") == 10
    early = {name: driver.number(name) for name in driver.readout}
    driver.play()
    assert driver.number("test loss") > 2 * early["test loss"]
    assert driver.number("test accuracy") == pytest.approx(early["test accuracy"], abs=1)
    assert driver.number("angle to maximum margin") < early["angle to maximum margin"] / 5
    driver.do({"type": "scene", "name": "penalised"})
    assert np.ptp(driver.line("test loss")[20:, 1]) < 0.01


@pytest.mark.slow
def test_on_the_typical_sample_the_test_loss_grows_fivefold_and_stays_in_view():
    driver = Driver(figures.weight_growth())
    names = ["steps", "test loss", "test accuracy"]
    assert [driver.number(name) for name in names] == pytest.approx([10, 0.297, 86.2], rel=1e-3)
    assert not driver.artist("maximum margin").get_visible()
    driver.play()
    assert [driver.number(name) for name in names] == pytest.approx([1e4, 1.612, 84.8], rel=1e-3)
    assert driver.artist("test loss").axes.get_ylim()[1] > 1.612


def test_a_students_gradient_does_the_training():
    driver = Driver(figures.weight_growth("penalised", penalized_gradient=gradient))
    ours = driver.state.w
    assert "course's run" in driver.verdict
    driver.play()
    assert driver.readout["trains with"] == "your function" and not driver.verdict
    assert driver.state.w == pytest.approx(ours)


@pytest.mark.parametrize("scene", ["unpenalised", "penalised"])
def test_a_wrong_sign_visibly_climbs(scene):
    driver = Driver(figures.weight_growth(scene, penalized_gradient=lambda *a: -gradient(*a)))
    driver.play()
    losses = driver.line("training loss")[:, 1]
    assert np.all(np.diff(losses) > 0) and "wrong sign" in driver.verdict
    assert np.sum(losses < driver.artists("training loss")[0].axes.get_ylim()[1]) >= 10


def test_a_students_error_is_shown_and_the_figure_lives_on():
    def broken(w_hat, X, y, l2):
        return X @ w_hat

    driver = Driver(figures.weight_growth(penalized_gradient=broken))
    driver.do({"type": "start"})
    assert "return X @ w_hat" in driver.send({"type": "step"})["error"]
    driver.do({"type": "scene", "name": "penalised"})
    assert driver.number("steps") == 10_000


@pytest.mark.parametrize(
    "wrong",
    [
        lambda w_hat, X, y, l2: gradient(w_hat, X, y, -l2),
        lambda w_hat, X, y, l2: gradient(w_hat, X, y, 0) - 20 * w_hat,
        lambda *arguments: 1e300 * gradient(*arguments),
    ],
    ids=["the penalty's sign", "growth with a falling loss", "overflow"],
)
@pytest.mark.slow
def test_a_diverging_gradient_gets_a_sentence_and_no_angle(wrong):
    driver = Driver(figures.weight_growth("penalised", penalized_gradient=wrong))
    driver.play()
    assert "diverged" in driver.verdict and driver.readout["angle to maximum margin"] == "—"
    assert np.isfinite([driver.number(name) for name in ("‖w‖", "test loss")]).all()
