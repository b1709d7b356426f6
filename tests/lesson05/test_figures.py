import numpy as np
import pytest
from scipy.optimize import brute, minimize
from scipy.special import expit, log_expit

from helpers import datasets, figures
from tests.figures.driver import Driver

CROSS_ENTROPY, ON_P, ON_SCORE = "cross-entropy", "squared error on p", "squared error on the score"
LOSSES = {
    CROSS_ENTROPY: lambda z, y: -y * log_expit(z) - (1 - y) * log_expit(-z),
    ON_P: lambda z, y: (expit(z) - y) ** 2 / 2,
    ON_SCORE: lambda z, y: (z - y) ** 2 / 2,
}


def bills():
    table = datasets.load("penguins", features=["bill_length_mm"], classes=["Adelie", "Chinstrap"])
    return (table.X[:, 0] - table.X.mean()) / table.X.std(), (table.y == "Chinstrap") * 1


def mean_loss(weights, name, x, y):
    weights = np.asarray(weights)
    return LOSSES[name](weights[..., :1] * x + weights[..., 1:], y).mean(axis=-1)


def numbers(text):
    words = text.replace("−", "-").replace(",", "").replace("%", "").split()
    return [float(word) for word in words if word[-1].isdigit()]


@pytest.mark.slow
def test_both_runners_descend_their_own_loss_from_one_start():
    driver, (x, y) = Driver(figures.loss_race()), bills()
    for _event in driver.sweep():
        assert np.array_equal(driver.line(CROSS_ENTROPY)[0], driver.line(ON_P)[0])
        for name, curve in zip([CROSS_ENTROPY, ON_P], driver.artists("model"), strict=True):
            trail = driver.line(name)
            up, down = (
                mean_loss(trail[:-1, None] + h * np.eye(2), name, x, y) for h in (1e-5, -1e-5)
            )
            steps = -driver.state.step_size * (up - down) / 2e-5
            assert np.allclose(np.diff(trail, axis=0), steps, atol=1e-6)
            (w, b), (loss, accuracy, *_rest) = trail[-1], numbers(driver.readout[name])
            assert loss == pytest.approx(mean_loss(trail[-1], name, x, y), abs=0.0006)
            assert accuracy == pytest.approx(100 * np.mean((w * x + b > 0) == y), abs=0.51)
            assert np.allclose(curve.get_ydata(), expit(w * curve.get_xdata() + b))


def test_the_maps_and_surfaces_show_the_mean_losses():
    maps, surfaces = Driver(figures.loss_race()), Driver(figures.loss_surfaces())
    for k, name in enumerate([CROSS_ENTROPY, ON_P]):
        field = maps.artist(f"map {k}")
        heights = mean_loss(field.points, name, *bills())
        assert np.allclose(field.values, (heights - heights.min()) / np.ptp(heights))
        side = np.linspace(-10, 10, 33)
        heights = mean_loss(np.stack(np.meshgrid(side, side), axis=-1), name, *bills())
        facets = (heights[1:, 1:] + heights[1:, :-1] + heights[:-1, 1:] + heights[:-1, :-1]) / 4
        assert np.allclose(
            surfaces.artist(f"surface {k}").collections[0].get_array(), facets.ravel()
        )


@pytest.mark.slow
def test_the_race_goes_as_the_lesson_says():
    driver, (x, y) = Driver(figures.loss_race()), bills()
    assert "not arrived yet" in driver.readout[ON_P]
    driver.play()
    quick, slow = (int(numbers(driver.readout[name])[2]) for name in (CROSS_ENTROPY, ON_P))
    assert quick < 10 and 1000 < slow < 3000
    accuracies = np.mean((driver.line(ON_P) @ [x, np.ones(len(x))] > 0) == y, axis=1)
    assert accuracies[:slow].max() < accuracies[slow] and 0.92 < accuracies[slow] < 0.95

    driver.do({"type": "scene", "name": "unsure"})
    assert numbers(driver.readout[ON_P])[2] < 10

    driver.move(1, -7, -7)
    driver.set("step_size", 10)
    driver.play()
    assert numbers(driver.readout[CROSS_ENTROPY])[2] < 10
    assert "not arrived yet" in driver.readout[ON_P]


def test_losses_and_slopes_against_the_margin():
    driver = Driver(figures.margin_losses())
    for name, loss in LOSSES.items():
        _losses, drawn = driver.artists(name)
        m, heights = driver.line(name).T
        assert np.allclose(heights, loss(m, 1))
        assert np.allclose(drawn.get_ydata(), (loss(m + 1e-6, 1) - loss(m - 1e-6, 1)) / 2e-6)
        if name == ON_P:
            assert m[np.argmin(drawn.get_ydata())] == pytest.approx(-np.log(2), abs=0.03)
    for _event in driver.sweep():
        m = driver.state.margin
        for (name, loss), shown in zip(LOSSES.items(), driver.state.shown, strict=True):
            assert {curve.get_visible() for curve in driver.artists(name)} == {shown}
            if not shown:
                assert name not in driver.readout
                continue
            expected = [loss(m, 1), (loss(m + 1e-6, 1) - loss(m - 1e-6, 1)) / 2e-6]
            assert numbers(driver.readout[name]) == pytest.approx(expected, abs=0.0006)


def boundaries(driver):
    return [numbers(driver.readout[name])[0] for name in LOSSES]


@pytest.mark.slow
def test_each_of_the_three_fits_minimises_its_loss():
    driver = Driver(figures.outlier_fits(scene="far"))
    for _event in driver.sweep():
        if not driver.state.on_probability:
            continue
        sizes = [driver.state.zeros, 40 - driver.state.zeros, 1]
        rows = np.r_[np.linspace(-3, 1, sizes[0]), np.linspace(-1, 3, sizes[1])]
        x, y = np.append(rows, driver.state.x), np.repeat([0, 1, driver.state.label], sizes)
        for name, found in zip(LOSSES, boundaries(driver), strict=True):
            start = brute(mean_loss, [(-3, 3), (-3, 3)], (name, x, y), Ns=13, finish=None)
            w, b = minimize(mean_loss, start, (name, x, y), jac="3-point", tol=1e-9).x
            xs, ys = driver.line(name).T
            fitted = w * xs + b if name == ON_SCORE else expit(w * xs + b)
            assert np.allclose(ys, fitted, atol=0.001)
            assert found == pytest.approx((0.5 * (name == ON_SCORE) - b) / w, abs=0.011)


def test_which_fits_an_outlier_moves():
    driver = Driver(figures.outlier_fits(scene="near"))
    assert boundaries(driver) == pytest.approx([0, 0, 0], abs=0.03)
    driver.move(0, 30, 1)
    assert boundaries(driver) == [0, 0, 0.39]
    driver.set("label", 0)
    assert boundaries(driver)[:2] == [2.88, 0]
    driver.move(0, 1, 0)
    assert boundaries(driver)[1] > 0.1


def test_which_way_least_squares_moves_depends_on_the_class_sizes():
    driver = Driver(figures.outlier_fits(scene="unequal"))
    for zeros, near, far in [(24, 0.28, 2.82), (20, -0.01, 0.39), (18, -0.16, -0.97)]:
        driver.set("zeros", zeros)
        driver.move(0, 2, 1)
        before = boundaries(driver)
        driver.move(0, 30, 1)
        assert [before[2], boundaries(driver)[2]] == [near, far]
        assert boundaries(driver)[:2] == pytest.approx(before[:2], abs=0.03)


def test_part_1s_scene_leaves_out_squared_error_on_p_until_it_is_asked_for():
    driver = Driver(figures.outlier_fits(scene="two_fits"))
    assert ON_P not in driver.readout
    assert not any(curve.get_visible() for curve in driver.artists(ON_P))
    driver.set("on_probability", True)
    assert driver.readout == Driver(figures.outlier_fits(scene="unequal")).readout
    assert all(curve.get_visible() for curve in driver.artists(ON_P))


def own_data():
    rng = np.random.default_rng(0)
    x = rng.normal(size=20_000)
    return {
        "large": (20_000 - 5000 * x, np.where(x + rng.logistic(size=20_000) > 0, "$b$", "$a$")),
        "separable": (x[:60] / 1000, x[:60] > 0),
        "constant": (np.full(6, 0.1), [0, 1, 0, 1, 1, 1]),
    }


@pytest.mark.parametrize("kind", own_data())
@pytest.mark.parametrize("name", ["loss_race", "outlier_fits", "loss_surfaces"])
def test_awkward_data_gives_finite_numbers(name, kind):
    driver = Driver(getattr(figures, name)(own_data()[kind]))
    for scene in driver.figure.scenes:
        driver.do({"type": "scene", "name": scene})
        text = " ".join(driver.readout.values())
        assert "nan" not in text and "inf" not in text and np.ptp(driver.frame()) > 0


@pytest.mark.slow
def test_a_large_table_is_fitted_whole_and_in_its_own_units():
    x, labels = own_data()["large"]
    race = Driver(figures.loss_race((x, labels)))
    standard, y = (x - x.mean()) / x.std(), (labels == "$b$") * 1
    best = minimize(mean_loss, [0, 0], (CROSS_ENTROPY, standard, y)).x
    assert race.line(CROSS_ENTROPY)[-1] == pytest.approx(best, abs=0.001)
    assert race.line(CROSS_ENTROPY)[0, 0] > 0 > best[0] and "20000" in race.plan.note
    crossing = x.mean() - x.std() * best[1] / best[0]
    assert boundaries(Driver(figures.outlier_fits((x, labels))))[0] == pytest.approx(
        crossing, abs=2
    )
