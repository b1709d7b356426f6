import numpy as np
import pytest
from sklearn.linear_model import Ridge

from helpers import datasets, figures, models
from tests.figures.driver import Driver


def pair(text):
    return [float(part.replace("−", "-")) for part in text.strip("()").split(",")]


def squared_distances(points, mean, covariance):
    offsets = points[np.isfinite(points).all(axis=1)] - mean
    return np.sum(offsets @ np.linalg.inv(covariance) * offsets, axis=1)


def add(driver, x, y):
    driver.do({"type": "add", "drag": 0, "at": driver.at(0, x, y)})


def test_the_ellipses_and_the_spread_follow_the_covariance_matrix():
    driver = Driver(figures.covariance_ellipse())
    for _event in driver.sweep():
        state = driver.state
        scale = np.diag([state.sd1, state.sd2])
        covariance = scale @ [[1, state.correlation], [state.correlation, 1]] @ scale
        rings = squared_distances(driver.line("1 and 2 standard deviations"), 0, covariance)
        assert set(rings.round(6)) == {1, 4}
        variance = state.v @ covariance @ state.v
        assert driver.number("vᵀΣv") == pytest.approx(variance, abs=0.006)
        assert driver.number("measured variance along v") == pytest.approx(variance, rel=0.08)


def test_the_posterior_its_band_and_its_path_follow_the_model():
    driver = Driver(figures.prior_to_posterior())
    band, ellipse = driver.artist("band"), driver.artist("posterior")
    for _event in driver.sweep():
        state = driver.state
        X, y = state.points[:, :1], state.points[:, 1]
        belief = models.fit_posterior(X, y, noise_sd=state.noise_sd, prior_sd=state.prior_sd)
        assert state.l2 == pytest.approx(state.noise_sd**2 / state.prior_sd**2)
        assert pair(driver.readout["mode (w, b)"]) == pytest.approx(belief.mean, abs=0.006)
        spread = np.sqrt(np.diag(belief.covariance))
        assert pair(driver.readout["their standard deviations"]) == pytest.approx(spread, abs=0.006)
        assert squared_distances(ellipse.xy, belief.mean, belief.covariance) == pytest.approx(4)
        line = driver.line("posterior mode (ridge)")[:2]
        assert line[:, 1] == pytest.approx(belief.predict(line[:, :1]))
        at, edge = band.xy[:, :1], band.xy[:, 1]
        reach = 1.96 * np.sqrt(belief.predictive_variance(at))
        assert abs(edge - belief.predict(at)) == pytest.approx(reach)
        path = driver.line("ridge path, all λ")
        assert np.hypot(*(path - belief.mean).T).min() < 0.1
        assert path[-1] == pytest.approx([0, 0], abs=1e-4)
        if len(y) > 1:
            assert path[0] == pytest.approx(np.polyfit(X[:, 0], y, 1))
            ring = driver.line("likelihood")
            squares = np.sum((ring[:, :1] * X.T + ring[:, 1:] - y) ** 2, axis=1)
            least = np.sum((np.polyval(path[0], X[:, 0]) - y) ** 2)
            assert squares - least == pytest.approx(4 * state.noise_sd**2)


def test_halving_both_spreads_keeps_the_mode_and_halves_the_doubt():
    driver = Driver(figures.prior_to_posterior())
    before = driver.readout
    driver.set("noise_sd", 0.4)
    assert driver.readout["mode (w, b)"] != before["mode (w, b)"]
    driver.set("prior_sd", 0.3)
    assert driver.readout["mode (w, b)"] == before["mode (w, b)"]
    doubled = 2 * np.array(pair(driver.readout["their standard deviations"]))
    assert doubled == pytest.approx(pair(before["their standard deviations"]), abs=0.016)


def test_one_point_is_not_reached_and_more_points_narrow_the_posterior():
    driver = Driver(figures.prior_to_posterior(scene="one_point"))
    assert 0 < sum(pair(driver.readout["mode (w, b)"])) < 2.5 and "Many lines" in driver.verdict
    doubt = np.array(pair(driver.readout["their standard deviations"]))
    for x in [-2, -1, 0, 1.5, 2]:
        add(driver, x, 1.5 * x + 1)
    assert np.all(pair(driver.readout["their standard deviations"]) < 0.6 * doubt)
    assert pair(driver.readout["mode (w, b)"]) == pytest.approx([1.5, 1], abs=0.25)
    driver.do({"type": "remove", "drag": 0, "index": 0})
    assert driver.state.points[:, 0] == pytest.approx([-2, -1, 0, 1.5, 2])


def test_a_full_figure_keeps_its_points_and_says_so():
    x = np.linspace(0, 1, 100)
    driver = Driver(figures.prior_to_posterior((x, x**2)))
    before = driver.state.points.copy()
    add(driver, 0, 3)
    assert np.array_equal(driver.state.points, before) and "full" in driver.verdict


def test_own_data_in_any_units_is_fitted_whole():
    rng = np.random.default_rng(0)
    x = rng.normal(5000, 300, 20_000)
    y = rng.normal(x * 1e-6, 4e-4)
    driver = Driver(figures.prior_to_posterior((x, y)))
    assert driver.readout["data points"] == "20000" and "1000 of the 20000" in driver.plan.note
    slope = np.corrcoef(x, y)[0, 1]
    assert pair(driver.readout["mode (w, b)"]) == pytest.approx([slope, 0], abs=0.006)


@pytest.mark.parametrize("figure", [figures.prior_to_posterior, figures.ridge_path])
def test_a_constant_feature_gets_no_weight(figure):
    driver = Driver(figure((np.full(5, 0.1), [1, 2, 3, 5, 8])))
    assert driver.readout.get("‖w‖", "0.00") == "0.00"
    assert driver.readout.get("mode (w, b)", "(0.00, 0.00)") == "(0.00, 0.00)"
    for _event in driver.sweep(paint=True):
        assert "nan" not in " ".join(driver.readout.values())


def test_the_polynomial_is_ridges_and_its_training_error_only_rises():
    driver = Driver(figures.polynomial_ridge("wild"))
    for _event in driver.sweep():
        (x, y), size = driver.line("training points").T, driver.state.degree + 1
        fit = Ridge(driver.state.l2, fit_intercept=False, solver="svd").fit(np.vander(x, size), y)
        grid, drawn = driver.line("ridge fit").T
        assert drawn == pytest.approx(np.polyval(fit.coef_, grid), abs=1e-6)
        error = np.sqrt(np.mean((np.polyval(fit.coef_, x) - y) ** 2))
        assert driver.number("training error") == pytest.approx(error, abs=0.006)
        wrong = (drawn - np.sin(np.pi * grid))[abs(grid) <= 1]
        expected = np.sqrt(np.mean(wrong**2) + 0.25**2)
        if driver.state.test:
            assert driver.number("test error") == pytest.approx(expected, rel=0.15)
        if driver.state.validation:
            new_x, new_y = driver.line("validation points").T
            error = np.sqrt(np.mean((np.polyval(fit.coef_, new_x) - new_y) ** 2))
            assert driver.number("validation error") == pytest.approx(error, abs=0.006)
        assert np.all(np.diff(driver.line("training error")[:, 1]) > -1e-12)


def test_a_moderate_penalty_tests_best_and_changes_least_with_new_noise():
    errors, changes = {}, {}
    for scene in ["wild", "balanced", "stiff"]:
        driver, curves = Driver(figures.polynomial_ridge(scene)), []
        errors[scene] = driver.number("test error")
        for _sample in range(4):
            driver.press("New noise")
            curves.append(driver.line("ridge fit")[5:-5, 1])
        changes[scene] = np.std(curves, axis=0).mean()
    assert 1.5 * errors["balanced"] < min(errors["wild"], errors["stiff"])
    assert 2 * changes["balanced"] < changes["wild"]


def test_longleys_path_and_refits_are_ridges():
    driver, table = Driver(figures.ridge_path()), datasets.load("longley")
    X, y = ((a - a.mean(axis=0)) / a.std(axis=0) for a in (table.X, table.y))
    for _event in driver.sweep():
        l2 = driver.state.l2
        refits = [Ridge(l2).fit(np.delete(X, i, 0), np.delete(y, i)).coef_ for i in range(16)]
        dots = [driver.line(f"refits {j}")[:, 1] for j in range(1, 7)]
        assert np.transpose(dots) == pytest.approx(np.array(refits), abs=1e-7)
        w = Ridge(l2).fit(X, y).coef_
        assert driver.number("‖w‖") == pytest.approx(np.linalg.norm(w), abs=0.006)
    for l2, weight in driver.line("2: GNP")[::20]:
        assert weight == pytest.approx(Ridge(l2).fit(X, y).coef_[1])


def test_the_penalty_steadies_longleys_weights_and_turns_gnps_sign():
    driver = Driver(figures.ridge_path())
    gnp = driver.artist("refits 2")
    before = driver.number("widest range of a weight")
    assert np.median(gnp.get_ydata()) == pytest.approx(-1, abs=0.1)
    driver.set("l2", 1)
    assert gnp.get_ydata().min() > 0 and driver.number("widest range of a weight") < before / 10


def test_the_path_takes_as_many_features_as_the_data_has():
    X = np.random.default_rng(0).normal(size=(20_000, 8)) * np.logspace(-3, 4, 8)
    for columns, used in [(2, 2), (8, 6)]:
        driver = Driver(figures.ridge_path((X[:, :columns], 7 * X[:, 1])))
        assert len(driver.plan.figure.legends[0].texts) == used
        assert driver.line("2: x2")[0, 1] == pytest.approx(1)


def lowest(driver, name):
    curve = driver.line(name)
    return curve[curve[:, 1].argmin()]


def test_the_test_error_stays_hidden_until_the_penalty_is_chosen():
    driver = Driver(figures.polynomial_ridge("validation"))
    driver.set("l2", lowest(driver, "validation error")[0])
    assert driver.readout["test error"] == "—" and not driver.artist("test error").get_visible()
    driver.set("test", True)
    best = lowest(driver, "test error")[1]
    assert driver.number("validation error") < driver.number("test error") < 1.05 * best


@pytest.mark.parametrize(("l2", "degree"), [(1e-8, 11), (0.01, 11), (10, 11), (0.1, 1)])
def test_the_decomposition_matches_many_refits(l2, degree):
    driver = Driver(figures.bias_variance())
    driver.set("l2", l2)
    driver.set("degree", degree)
    rng, x, new_x = np.random.default_rng(3), np.linspace(-1, 1, 12), np.linspace(-1, 1, 400)
    targets = rng.normal(np.sin(np.pi * x), 0.25, (4000, 12)).T
    fit = Ridge(l2, fit_intercept=False, solver="svd").fit(np.vander(x, degree + 1), targets)
    predictions, true = fit.predict(np.vander(new_x, degree + 1)).T, np.sin(np.pi * new_x)
    measured = {
        "squared bias": np.mean((predictions.mean(axis=0) - true) ** 2),
        "variance": predictions.var(axis=0).mean(),
        "expected test error": np.mean((rng.normal(true, 0.25, (4000, 400)) - predictions) ** 2),
    }
    for name, value in measured.items():
        assert driver.number(name) == pytest.approx(value, rel=0.06, abs=0.002)
    average = np.interp(new_x, *driver.line("average fit").T)
    assert average == pytest.approx(predictions.mean(axis=0), abs=0.15)


def test_the_best_penalty_keeps_some_variance():
    driver = Driver(figures.bias_variance("underfit"))
    least_variance = driver.number("variance")
    driver.set("l2", lowest(driver, "expected test error")[0])
    assert driver.number("variance") > 5 * least_variance


def test_the_folds_share_out_the_points_and_their_errors_are_averaged():
    driver, held_out, errors = Driver(figures.cross_validation("all_folds")), [], []
    driver.set("l2", 0.01)
    for fold in range(1, 6):
        driver.set("fold", fold)
        (x, y), (new_x, new_y) = driver.line("training points").T, driver.line("held-out fold").T
        assert len(x) == 24 and not set(x) & set(new_x)
        fit = Ridge(0.01, fit_intercept=False).fit(np.vander(x, 12), y)
        errors.append(np.mean((fit.predict(np.vander(new_x, 12)) - new_y) ** 2))
        assert driver.number("this fold's error") == pytest.approx(errors[-1], abs=6e-4)
        held_out.extend(new_x)
    assert sorted(held_out) == pytest.approx(np.linspace(-1, 1, 30))
    assert driver.number("cross-validation error") == pytest.approx(np.mean(errors), abs=6e-4)


def test_single_folds_disagree_but_their_average_chooses_well_after_a_shuffle_too():
    driver, choices = Driver(figures.cross_validation("all_folds")), []
    for fold in range(1, 6):
        driver.set("fold", fold)
        choices.append(lowest(driver, "this fold's error")[0])
    assert max(choices) > 100 * min(choices)
    driver.set("l2", lowest(driver, "cross-validation error")[0])
    for _shuffle in range(4):
        driver.press("Shuffle again")
        best = lowest(driver, "cross-validation error")[1]
        assert driver.number("cross-validation error") < 1.3 * best
