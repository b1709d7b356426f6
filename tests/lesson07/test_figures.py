import numpy as np
import pytest
from helpers.notes.lesson07.figures import _noise
from scipy import optimize, stats

from helpers import datasets, figures
from tests.figures.driver import Driver


def slope_and_bias(driver, label):
    return np.polyfit(*driver.line(label).T, 1)


def test_shading_lines_and_loss_follow_the_noise_model():
    galton, driver = datasets.load("galton"), Driver(figures.noise_line())
    shade = driver.artist("density")
    for _event in driver.sweep():
        state, (w, b) = driver.state, slope_and_bias(driver, "your line")
        x, y = np.vstack([np.c_[galton.X, galton.y], *[state.outlier] * state.copies]).T
        noise = stats.norm(0, state.sigma)
        if state.noise == "laplace":
            noise = stats.laplace(0, state.sigma / np.sqrt(2))
        assert noise.std() == pytest.approx(state.sigma)
        r = y - w * x - b
        assert driver.number("loss L") == pytest.approx(-noise.logpdf(r).sum(), abs=0.06)
        assert driver.number("sum of r²") == pytest.approx(r @ r, abs=0.06)
        assert np.allclose(shade.values, noise.pdf(shade.points @ [-w, 1] - b))
        grid, density = driver.line("assumed noise").T
        assert density == pytest.approx(noise.pdf(grid))
        extra = driver.line("extra loss")[:, 1]
        assert extra == pytest.approx(noise.logpdf(0) - noise.logpdf(grid))
        assert slope_and_bias(driver, "best if Gaussian") == pytest.approx(np.polyfit(x, y, 1))


@pytest.mark.parametrize("seed", range(12))
def test_the_laplace_line_matches_a_linear_programme_even_with_ties(seed):
    rng, n = np.random.default_rng(seed), 5 + 3 * seed
    x = rng.integers(0, 6, n) * 1.0
    y = np.round(rng.normal(0, 3) * x + rng.standard_cauchy(n))
    equations = np.c_[x, np.ones(n), np.eye(n), -np.eye(n)]
    bounds = [(None, None)] * 2 + [(0, None)] * (2 * n)
    least = optimize.linprog([0, 0] + [1] * (2 * n), A_eq=equations, b_eq=y, bounds=bounds).fun
    w, b = _noise.best_line(x, y, "laplace")
    assert np.abs(y - w * x - b).sum() == pytest.approx(least, abs=1e-3)


def test_the_line_can_be_fitted_by_hand_and_the_best_one_ignores_sigma():
    driver = Driver(figures.noise_line())
    driver.move(0, 0, 66.8, index=0)
    driver.move(0, 0, 72.8, index=1)
    assert driver.number("sum of r²") < 4600
    for sigma in (1, 8):
        driver.set("sigma", sigma)
        driver.press("Fit the line")
        assert driver.number("slope w") == 0.729


@pytest.mark.parametrize("scene", ["fitted", "laplace"])
def test_the_fitted_sigma_has_the_least_loss(scene):
    driver = Driver(figures.noise_line(scene=scene))
    driver.set("sigma", 1)
    driver.press("Fit σ")
    best, least = driver.state.sigma, driver.number("loss L")
    for factor in (0.95, 1.05):
        driver.set("sigma", factor * best)
        assert driver.number("loss L") > least


def test_only_the_gaussian_line_follows_the_outliers():
    driver = Driver(figures.noise_line(scene="outliers"))
    slopes = []
    for height in (66, 56):
        driver.move(1, 75, height)
        slopes.append([slope_and_bias(driver, f"best if {n}")[0] for n in ("Gaussian", "Laplace")])
    gaussian, laplace = np.diff(slopes, axis=0)[0]
    assert gaussian < -0.2 and abs(laplace) < 1e-4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "across", "up", "noise"),
    [(20_000, 5000, 1e-3, 1), (8, 1e-3, 1e7, 1), (30, 1, 1, 0), (30, 0, 1, 1), (30, 1, 0, 1)],
)
def test_own_data_in_any_units(rows, across, up, noise):
    u, e = np.random.default_rng(0).normal(size=(2, rows))
    x, y = across * u + 7, up * (2 * u + noise * e + 3)
    driver = Driver(figures.noise_line((x, y), "fitted"))
    expected = np.polyval(np.polyfit(x, y, 1), x) if across else y.mean()
    drawn = np.interp(x, *driver.line("your line").T)
    assert np.allclose(drawn, expected, rtol=0, atol=1e-6 * up + 1e-12)
    assert ("1000 of the 20000" in driver.plan.note) == (rows == 20_000)
    for _event in driver.sweep(paint=True):
        assert np.isfinite(driver.number("loss L"))


def test_the_shaded_area_is_the_probability():
    driver = Driver(figures.gaussian_interval())
    for _event in driver.sweep():
        bell = stats.norm(driver.state.mean, driver.state.sigma)
        grid, density = driver.line("Gaussian density").T
        assert density == pytest.approx(bell.pdf(grid))
        x, y = driver.artist("within μ ± kσ").get_xy().T
        share = bell.cdf(x.max()) - bell.cdf(x.min())
        assert np.trapezoid(y, x) == pytest.approx(share, abs=1e-3)
        assert driver.number("shaded area") == pytest.approx(100 * share, abs=0.006)


def test_the_two_sigma_rule_holds_at_any_width():
    driver = Driver(figures.gaussian_interval())
    driver.set("k", 2)
    assert driver.readout["shaded area"] == "95.45%"
    driver.set("k", 1.96)
    driver.move(1, 0.5, 1.4)
    assert driver.state.sigma == 0.3 and driver.number("height of the peak") > 1
    assert driver.readout["shaded area"] == "95.00%"


def histogram_gap(driver, name, distribution):
    heights, edges, _baseline = driver.artist(name).get_data()
    return np.abs(heights - np.diff(distribution.cdf(edges)) / np.diff(edges)).max()


def test_sums_of_skewed_effects_follow_the_gamma_distribution():
    driver = Driver(figures.central_limit())
    for _event in driver.sweep():
        m, error = driver.state.effects, 1 / np.sqrt(driver.state.points)
        if driver.state.shape == "skewed":
            exact = stats.gamma(m, loc=-np.sqrt(m), scale=1 / np.sqrt(m))
            assert histogram_gap(driver, "sums", exact) < 6 * error
            assert driver.number("above +2σ") / 100 == pytest.approx(exact.sf(2), abs=error)


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["skewed", "flat", "humps"])
def test_more_effects_make_a_bell_and_more_data_does_not(shape):
    driver = Driver(figures.central_limit())
    for field, value in [("shape", shape), ("points", 20_000), ("effects", 60)]:
        driver.set(field, value)
    assert histogram_gap(driver, "single effects", stats.norm) > 0.15
    assert histogram_gap(driver, "sums", stats.norm) < 0.04


def test_the_laplace_line_is_not_hidden_under_the_readers():
    driver = Driver(figures.noise_line(scene="outliers"))
    assert np.abs(driver.line("best if Laplace") - driver.line("your line"))[:, 1].min() > 1
    driver = Driver(figures.noise_line(scene="laplace"))
    dots, line = driver.artist("best if Laplace"), driver.artist("your line")
    assert dots.get_linewidth() > line.get_linewidth() and dots.get_zorder() >= line.get_zorder()


def test_moving_the_idle_cross_brings_the_outliers_in():
    driver = Driver(figures.noise_line(scene="fitted"))
    before = driver.number("sum of r²")
    invitation = driver.artist("hint")
    assert invitation.get_visible() and invitation.xy == tuple(driver.state.outlier)
    driver.move(1, 70, 58)
    assert not invitation.get_visible()
    assert driver.state.copies == 15 and driver.number("sum of r²") > before + 15 * 11**2


def test_the_plain_scene_hides_the_answer_until_it_is_asked_for():
    driver = Driver(figures.noise_line(scene="plain"))
    extras = [driver.artist(name) for name in ("best if Gaussian", "best if Laplace", "outliers")]
    assert not any(mark.get_visible() for mark in extras)
    driver.set("best_lines", True)
    assert all(mark.get_visible() for mark in extras)
