import math

import numpy as np
import pytest
from scipy.special import expit, log_expit

from helpers import datasets, figures, models
from tests.figures.driver import Driver

FLIGHTS = datasets.load("challenger")
DEGREES, Y = FLIGHTS.X[:, 0], FLIGHTS.y
X_HAT = np.c_[(DEGREES - DEGREES.mean()) / DEGREES.std(), np.ones(23)]


def losses(points):
    return -log_expit(np.atleast_2d(points) @ X_HAT.T * (2 * Y - 1)).sum(axis=1)


def played(scene, **settings):
    driver = Driver(figures.likelihood_descent(scene=scene))
    for field, value in settings.items():
        driver.set(field, value)
    driver.play()
    return driver


def stem_lengths(driver):
    lines = driver.artists("stems")
    ends = np.concatenate([line.get_ydata() for line in lines]).reshape(-1, 3)
    return np.abs(ends[:, 1] - ends[:, 0])


def pulls(driver):
    """The points' arrows, and the mean arrow."""
    *each, mean = (a.tips - a.tails for a in driver.artists("pulls") + driver.artists("mean pull"))
    return np.vstack(each), mean[0]


def students_gradient(w_hat, X, y):
    return np.c_[X, np.ones(len(X))].T @ (expit(X @ w_hat[:-1] + w_hat[-1]) - y)


@pytest.mark.parametrize("scene", ["guess", "descent"])
def test_stems_curve_pulls_and_readout_follow_the_model(scene):
    driver = Driver(figures.likelihood_descent(scene=scene))
    order = np.argsort(Y, kind="stable")
    for _event in driver.sweep():
        point = driver.state.trail[-1]
        p, loss = expit(X_HAT @ point), losses(point)[0]
        assert driver.number("log loss L") == pytest.approx(loss, abs=0.006)
        assert driver.number("likelihood") == pytest.approx(np.exp(-loss), rel=0.05, abs=1e-300)
        x, height = driver.line("model").T
        assert height == pytest.approx(
            expit(point[0] * (x - DEGREES.mean()) / DEGREES.std() + point[1])
        )
        assert np.array_equal(driver.line("path"), driver.state.trail)
        assert driver.artist("path").get_visible() == (driver.number("steps") > 0)
        if driver.state.pulls:
            each, mean = pulls(driver)
            assert each == pytest.approx(2 * ((Y - p)[:, None] * X_HAT)[order])
            assert mean == pytest.approx(3 * each.mean(axis=0))
        else:
            assert stem_lengths(driver) == pytest.approx(np.where(Y, p, 1 - p)[order])


def test_a_dotted_line_joins_each_point_to_its_stem():
    driver = Driver(figures.likelihood_descent())
    stems, links = driver.artists("stems"), driver.artists("links")
    for name, stem, link in zip(["no damage", "damage"], stems, links, strict=True):
        assert np.array_equal(link.get_xydata()[::3], driver.line(name))
        assert np.array_equal(link.get_xydata()[1::3], stem.get_xydata()[1::3])


def test_the_map_shows_the_loss():
    shade = Driver(figures.likelihood_descent()).artist("loss map")
    exact = losses(shade.points)
    assert shade.values**2 * np.ptp(exact) + exact.min() == pytest.approx(exact)


def test_the_best_fit_is_the_published_one_and_explains_75_degrees_worst():
    driver = Driver(figures.likelihood_descent(scene="fitted"))
    assert driver.number("w in the data's units") == -0.2322
    assert driver.number("b in the data's units") == 15.04
    assert driver.number("log loss L") < 10.3
    assert DEGREES[np.argsort(Y, kind="stable")][stem_lengths(driver).argmin()] == 75
    driver.set("w", -4)
    assert stem_lengths(driver).min() < 0.02 and driver.number("log loss L") > 12


def test_descent_ends_with_pulls_that_cancel_but_do_not_vanish():
    driver = played("descent")
    each, mean = pulls(driver)
    assert "cancel" in driver.verdict and np.all(np.diff(losses(driver.state.trail)) < 0)
    assert np.hypot(*mean) < 1e-3 and np.hypot(*each.T).max() > 1
    assert played("newton").number("steps") < driver.number("steps") / 10


@pytest.mark.slow
def test_small_steps_crawl_and_large_steps_overshoot():
    assert "Not at the bottom" in played("descent", step_size=0.1).verdict
    wild = played("descent", step_size=20)
    assert "cancel" not in wild.verdict and np.diff(losses(wild.state.trail)).max() > 1


@pytest.mark.slow
def test_newton_needs_damping_only_far_from_the_minimum():
    assert played("newton").state.trail == pytest.approx(
        played("newton", method="undamped").state.trail
    )
    assert "cancel" in played("newton", w=3, b=3).verdict
    assert "diverged" in played("newton", w=3, b=3, method="undamped").verdict


def test_the_students_gradient_descends_and_climbs_with_the_wrong_sign():
    right = Driver(figures.likelihood_descent(scene="descent", gradient=students_gradient))
    right.play()
    assert "cancel" in right.verdict and right.readout["trains with"] == "your function"
    wrong = Driver(
        figures.likelihood_descent(scene="descent", gradient=lambda *a: -students_gradient(*a))
    )
    wrong.play(4)
    assert np.all(np.diff(losses(wrong.line("path"))) > 2) and "went up" in wrong.verdict
    assert np.abs(wrong.line("path")).max() < 4, "the climb should be on the map"


def test_an_error_in_the_students_gradient_is_shown_and_the_figure_lives_on():
    def gradient(w_hat, X, y):
        return X @ w_hat

    driver = Driver(figures.likelihood_descent(scene="descent", gradient=gradient))
    assert "return X @ w_hat" in driver.send({"type": "step"})["error"]
    driver.set("method", "newton")
    driver.play()
    assert "cancel" in driver.verdict


@pytest.mark.parametrize("method", ["gradient", "newton", "undamped"])
@pytest.mark.parametrize(
    ("x", "verdict"), [([1, 2, 3, 5, 6, 7], "no lowest point"), ([0.1] * 6, "cancel")]
)
def test_separated_data_and_a_constant_feature(x, verdict, method):
    driver = Driver(figures.likelihood_descent((x, list("aaabbb")), "descent"))
    driver.set("method", method)
    driver.play()
    assert verdict in driver.verdict


@pytest.mark.slow
def test_a_large_table_in_any_units():
    rng = np.random.default_rng(0)
    x = rng.normal(5e4, 2e3, 20_000)
    y = rng.random(20_000) < expit((x - 4.9e4) / 1e3)
    driver = Driver(figures.likelihood_descent((x, y), "newton"))
    driver.play()
    assert driver.number("w in the data's units") == pytest.approx(1e-3, rel=0.05)
    power = int(driver.readout["likelihood"].partition("e−")[2])
    assert power == math.ceil(driver.number("log loss L") / math.log(10))
    assert "1000 of the 20000" in driver.plan.note and len(stem_lengths(driver)) == 40


def test_the_coins_curves_peak_at_the_share_of_heads():
    driver = Driver(figures.coin_likelihood())
    for _event in driver.sweep():
        p, heads, tails = driver.state.p, driver.state.heads, driver.state.tails
        assert driver.number("likelihood") == pytest.approx(p**heads * (1 - p) ** tails, 0.006, 0)
        for curve in driver.artists("likelihood"):
            x, height = curve.get_data()
            assert x[height.argmax()] == pytest.approx(heads / (heads + tails), abs=0.003)
    for scene, share in [("ten", 43.9), ("hundred", 0.03)]:
        driver.do({"type": "scene", "name": scene})
        assert driver.number("share of the peak") == share


def test_the_product_is_what_python_computes():
    driver = Driver(figures.product_underflow())
    for _event in driver.sweep():
        n, factor = driver.state.n, driver.state.factor
        assert driver.number("product") == pytest.approx(math.prod([factor] * n), 0.05, 0)
        assert driver.number("sum of the logs") == pytest.approx(n * math.log(factor), abs=0.06)
        count, added = driver.line("sum of the logs").T
        assert added[:10] == pytest.approx(count[:10] * math.log(factor))
    driver.do({"type": "scene", "name": "nine_tenths"})
    assert "stuck" in driver.verdict and driver.line("log of the product")[-1, 1] > -745
    driver.set("factor", 0.5)
    for n, underflowed in [(1074, False), (1075, True)]:
        driver.set("n", n)
        assert ("underflowed" in driver.verdict) == underflowed


def test_the_close_up_shows_halves_reach_zero_and_nine_tenths_stick():
    halves = Driver(figures.product_underflow()).line("product")[:, 1]
    assert halves[:7].tolist() == [16, 8, 4, 2, 1, 0, 0]
    stuck = Driver(figures.product_underflow(scene="nine_tenths")).line("product")[:, 1]
    assert stuck[-3:].tolist() == [5, 5, 5]


def test_the_cut_has_the_curvature_of_the_quadratic_form():
    driver = Driver(figures.hessian_shapes())
    for _event in driver.sweep():
        s, angle = driver.state, math.radians(driver.state.angle)
        c, d = math.cos(angle), math.sin(angle)
        curvature = s.h11 * c * c + 2 * s.h12 * c * d + s.h22 * d * d
        distance, height = driver.artist("parabola").get_data()
        assert height == pytest.approx(curvature * distance**2 / 2, abs=1e-9)
        assert driver.number("curvature vᵀHv") == pytest.approx(curvature, abs=0.006)
        fan = driver.artist("all other cuts").get_xy()
        ends = fan[fan[:, 0] == distance[-1], 1]
        assert ends.min() - 1e-9 <= height[-1] <= ends.max() + 1e-9
        assert ("not positive" in driver.verdict) == (
            min(s.h11, s.h22, s.h11 * s.h22 - s.h12**2) < 0
        )
    for scene, curvature in [("bowl", 0.5), ("trough", 0), ("saddle", -1)]:
        driver.do({"type": "scene", "name": scene})
        driver.move(0, -1, 1)
        assert driver.number("curvature vᵀHv") == curvature


def test_the_scene_few_shows_nothing_of_underflow_until_n_gets_there():
    driver = Driver(figures.product_underflow(scene="few"))
    spoilers = driver.artists("product too small for a float") + driver.artists("product")
    assert driver.line("log of the product")[-1] == pytest.approx([100, 100 * math.log(0.5)])
    assert not driver.verdict and not any(mark.get_visible() for mark in spoilers)
    listed = driver.artist("latest products")
    values = [float(text.replace("−", "-")) for text in listed.get_text().split()]
    assert values == pytest.approx(0.5 ** np.arange(93, 101), 0.05, 0)
    driver.set("n", 2000)
    assert not listed.get_text()
    assert "underflowed" in driver.verdict and all(mark.get_visible() for mark in spoilers)


def test_neighbouring_stems_have_a_stems_width_between_them():
    driver = Driver(figures.likelihood_descent())
    driver.frame()
    stems = driver.artists("stems")
    pixels = [line.get_transform().transform(line.get_xydata()[::3])[:, 0] for line in stems]
    width = stems[0].get_linewidth() * driver.plan.figure.dpi / 72
    assert np.diff(np.sort(np.concatenate(pixels))).min() > 2 * width


@pytest.mark.slow
@pytest.mark.parametrize("far", [999, 99_999, 9_999_999])
def test_one_far_point_on_the_correct_side_does_not_change_the_report(far):
    rng = np.random.default_rng(0)
    y = np.arange(60) % 2
    x = np.append(rng.normal(3.0 * y[:-1]), far)
    w = models.fit_logistic(x[:-1, None], y[:-1]).w[0]
    driver = Driver(figures.likelihood_descent((x, y), "fitted"))
    assert driver.number("w in the data's units") == pytest.approx(w, rel=0.01)
    assert "maximum-likelihood fit" in driver.verdict
    driver.do({"type": "scene", "name": "newton"})
    driver.play()
    assert driver.number("w in the data's units") == pytest.approx(w, rel=0.01)
    assert "maximum-likelihood fit" in driver.verdict
    driver.do({"type": "scene", "name": "descent"})
    driver.play()
    assert "Not at the bottom" in driver.verdict


def test_separated_data_with_a_far_point_still_gets_a_separating_fit():
    x = np.append(np.arange(59.0), 99_999)
    driver = Driver(figures.likelihood_descent((x, x > 29.5), "fitted"))
    threshold = -driver.number("b in the data's units") / driver.number("w in the data's units")
    assert 29 < threshold < 30


@pytest.mark.parametrize("factor", [-50, 1e6, -1e300, 1e306])
def test_a_diverging_gradient_gets_a_sentence_and_finite_numbers(factor):
    def gradient(*arguments):
        return factor * students_gradient(*arguments)

    driver = Driver(figures.likelihood_descent(scene="descent", gradient=gradient))
    driver.play()
    assert "diverged" in driver.verdict and np.isfinite(driver.number("log loss L"))


def test_the_scene_logs_leaves_out_the_close_up():
    driver = Driver(figures.product_underflow(scene="logs"))
    close_up = driver.plan.figure.axes[1]
    driver.set("n", 2000)
    assert "underflowed" in driver.verdict and not close_up.get_visible()
    driver.do({"type": "scene", "name": "nine_tenths"})
    assert close_up.get_visible()
