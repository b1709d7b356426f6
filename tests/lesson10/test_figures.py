import numpy as np
import pytest
from helpers.notes.lesson10.exercises import backward
from helpers.notes.shared.descent import DIVERGED_LOSS
from scipy.special import expit

from helpers import figures
from tests.figures.driver import Driver

pytestmark = pytest.mark.filterwarnings("error")


def hidden(weights, X):
    m = len(weights) // 4
    return expit(X @ weights[: 2 * m].reshape(m, 2).T + weights[2 * m : 3 * m])


def score(weights, X):
    H = hidden(weights, X)
    return H @ weights[-1 - H.shape[1] : -1] + weights[-1]


def mean_loss(weights, X, y):
    return np.logaddexp(0, (1 - 2 * y) * score(weights, X)).mean()


def labelled_points(driver):
    classes = [driver.line("class 0"), driver.line("class 1")]
    return np.vstack(classes), np.repeat([0, 1], [len(points) for points in classes])


def wrong(driver):
    return int(driver.readout["on the wrong side"].split()[0])


def test_both_spaces_and_the_readout_follow_the_network():
    driver = Driver(figures.hidden_space())
    plane, shade = driver.artist("input plane"), driver.artist("probabilities")
    for _event in driver.sweep():
        weights, (X, y) = driver.state.weights, labelled_points(driver)
        z = score(weights, X)
        assert np.allclose(shade.values, expit(score(weights, shade.points)))
        assert driver.number("mean loss") == pytest.approx(mean_loss(weights, X, y), abs=6e-4)
        if driver.state.with_output:
            assert wrong(driver) == np.sum((z >= 0) != y)
        on_line = driver.line("unit 1: h₁ = ½")
        assert hidden(weights, on_line[~np.isnan(on_line[:, 0])])[:, 0] == pytest.approx(0.5)
        assert len(driver.artist("connections").get_segments()) == 3 * driver.state.width

        moved = np.vstack([line.get_xydata() for line in driver.artists("warped")])
        if driver.state.warp == 0:
            assert np.allclose(moved, (X / plane.get_xlim()[1] + 1) / 2)
        if driver.state.warp == 1:
            assert driver.state.width > 2 or np.allclose(moved, hidden(weights, X))
            # At any width the score is linear in the drawn places, and the cut is its zero.
            slope = np.linalg.lstsq(np.c_[moved, np.ones(len(z))], z, rcond=None)[0]
            assert np.allclose(moved @ slope[:2] + slope[2], z, atol=1e-6)
            cut = driver.line("output line") if driver.state.with_output else np.empty((0, 2))
            assert cut @ slope[:2] + slope[2] == pytest.approx(0, abs=1e-3)


def test_it_opens_solved_and_the_sheet_is_warped_like_the_points():
    driver = Driver(figures.hidden_space())
    flat, warped = (driver.artist(f"{n} grid").get_path().vertices for n in ("flat", "warped"))
    assert wrong(driver) == 0
    assert np.allclose(warped, hidden(driver.state.weights, flat))
    x, y = flat.reshape(72, -1, 2).T  # the dark squares cover half of the plane
    area = np.sum(x * np.roll(y, -1, axis=0) - np.roll(x, -1, axis=0) * y) / 2
    assert area == pytest.approx(2 * driver.artist("input plane").get_xlim()[1] ** 2)


def test_xor_can_be_solved_by_hand_as_the_lesson_says():
    driver = Driver(figures.hidden_space(scene="by_hand"))
    assert wrong(driver) > 30
    for unit, (tip, foot) in enumerate([((0.4, 0.45), (0.5, 0.6)), ((0.45, 0.4), (-0.6, -0.4))]):
        driver.move(1, *driver.state.line_handles[unit] + tip, index=unit)
        driver.move(0, *foot, index=unit)
        assert driver.state.line_handles[unit] == pytest.approx(foot)
    assert wrong(driver) == 0


def test_a_step_goes_down_the_gradient_of_the_mean_loss():
    driver = Driver(figures.hidden_space(scene="random_start"))
    (X, y), start = labelled_points(driver), driver.state.weights.copy()
    rises = [mean_loss(start + e, X, y) - mean_loss(start - e, X, y) for e in 1e-6 * np.eye(9)]
    driver.play(1)
    assert driver.state.weights == pytest.approx(start - 2 * np.array(rises) / 2e-6, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "width", "solved"),
    [("xor", 2, True), ("circles", 2, False), ("circles", 3, True), ("spirals", 8, True)],
)
def test_the_runs_that_the_lesson_asks_for(shape, width, solved):
    driver = Driver(figures.hidden_space(scene="random_start"))
    driver.set("shape", shape)
    driver.set("width", width)
    driver.play()
    assert wrong(driver) == 0 if solved else wrong(driver) > 10 and "more units" in driver.verdict


@pytest.mark.slow
def test_the_students_gradient_trains_and_a_wrong_sign_climbs():
    def uphill(*arguments):
        return [-part for part in backward(*arguments)]

    ours, right, flipped = (
        Driver(figures.hidden_space(scene="random_start", backward=function))
        for function in (None, backward, uphill)
    )
    for driver in ours, right, flipped:
        driver.play(100)
    assert right.readout["trains with"] == "your function"
    assert np.allclose(right.state.weights, ours.state.weights)
    heights = flipped.line("loss curve")[:, 1]
    assert np.all(np.diff(heights) >= 0) and heights[-1] > DIVERGED_LOSS
    assert "diverged" in flipped.verdict and flipped.session.progress == 1


@pytest.mark.parametrize("factor", [-1, -50, 1e4, 1e300])
@pytest.mark.slow
def test_a_diverging_gradient_ends_the_run_with_a_sentence(factor):
    def diverging(X, y, W, b, v, c):
        H = np.exp(X @ W.T + b) / (1 + np.exp(X @ W.T + b))  # NaN once the weights are large
        return [factor * part + 0 * H.sum() for part in backward(X, y, W, b, v, c)]

    driver = Driver(figures.hidden_space(scene="training", backward=diverging))
    driver.play()
    assert "diverged" in driver.verdict and driver.session.progress == 1
    assert "nan" not in " ".join(driver.readout.values()).lower()


@pytest.mark.slow
def test_rewinding_keeps_the_readers_settings():
    driver = Driver(figures.hidden_space(scene="training"))
    for field, value in [("shape", "moons"), ("width", 5), ("seed", 3), ("step_size", 1)]:
        driver.set(field, value)
    before = driver.frame(), driver.readout
    driver.play(20)
    with driver.session.changing():
        driver.plan.play.rewind(driver.state)
    assert np.array_equal(driver.frame(), before[0]) and driver.readout == before[1]


@pytest.mark.slow
def test_the_lessons_opening_gains_its_layers_one_by_one():
    driver = Driver(figures.hidden_space(scene="hidden_only"))
    layers = [driver.artist(name) for name in ("boundary, p = ½", "warped grid")]
    assert [layer.get_visible() for layer in layers] == [False, False]
    assert "separates" not in driver.verdict and driver.readout["on the wrong side"] == "—"
    driver.set("with_output", True)
    assert "separates" in driver.verdict and wrong(driver) == 0
    assert [layer.get_visible() for layer in layers] == [True, False]
    driver.set("with_grid", True)
    assert np.array_equal(driver.frame(), Driver(figures.hidden_space()).frame())


def test_the_students_error_is_shown_and_the_figure_lives_on():
    def broken(X, y, W, b, v, c):
        return X @ v[:1]

    driver = Driver(figures.hidden_space(backward=broken))
    assert "return X @ v[:1]" in driver.send({"type": "step"})["error"]
    driver.set("width", 3)
    assert driver.readout["step"] == "0" and driver.state.width == 3


@pytest.mark.parametrize("constant", [False, True])
def test_a_large_table_in_any_units(constant):
    X = np.random.default_rng(0).normal(size=(20_000, 2))
    y = np.where(np.abs(X[:, 0]) > 0.7, "$far$", "_near")
    order = np.argsort(y)
    table = X[order] * [5000, 0 if constant else 0.001], y[order]
    driver = Driver(figures.hidden_space(table, "three_units"))
    assert wrong(driver) < 600 and driver.readout["on the wrong side"].endswith("of 20000")
    assert len(driver.line("$far$")) + len(driver.line("_near")) == 1000
    assert "1000 of the 20000" in driver.plan.note and "400 rows" in driver.plan.note


def test_every_tile_frame_and_count_belongs_to_its_own_start():
    driver = Driver(figures.many_starts())
    shade = driver.artist("tiles")
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    for _event in driver.sweep():
        losses = np.array([mean_loss(weights, X, y) for weights in driver.state.weights])
        assert driver.readout["solved"] == f"{np.sum(losses < 0.1)} of 200"
        framed = driver.line("frames")[::6].astype(int) @ [1, 20]
        assert np.array_equal(framed, np.flatnonzero(losses >= 0.1))
        ends = driver.line("failed runs")[:, 1].reshape(len(framed), -1)[:, -2]
        assert np.allclose(ends, losses[framed])
        started = driver.number("step") > 0
        assert driver.artist("prompt").get_visible() != started
        for name, marked in [
            ("not solved (framed)", ends[ends <= 0.8]),
            ("solved", losses[losses < 0.1]),
        ]:
            assert driver.line(name)[:, 1] == pytest.approx(marked if started else [])
        lower_right = np.argmin(np.hypot(*(shade.points - [7.95, 3.02]).T))
        expected = expit(score(driver.state.weights[3 * 20 + 7], np.array([[1.15, -0.15]])))
        assert shade.values[lower_right] == pytest.approx(expected[0], abs=1e-4)


def test_width_buys_reliability_and_most_failures_share_one_shelf():
    driver = Driver(figures.many_starts())
    final = driver.state.losses[-1]
    assert driver.readout["solved"] == "138 of 200"
    assert np.median(final[final >= 0.1]) == pytest.approx(np.log(2) / 2, abs=0.02)
    for width, count in [(3, 191), (8, 200)]:
        driver.set("width", width)
        driver.play()
        assert driver.readout["solved"] == f"{count} of 200"


@pytest.mark.parametrize(
    ("field", "value", "count"),
    [("learning_rate", 0.1, 0), ("learning_rate", 0.5, 75), ("scale", 0.1, 10), ("scale", 10, 30)],
)
@pytest.mark.slow
def test_success_depends_on_the_learning_rate_and_the_starting_scale(field, value, count):
    driver = Driver(figures.many_starts(scene="untrained"))
    driver.set(field, value)
    driver.play()
    assert driver.readout["solved"] == f"{count} of 200"
