import numpy as np
import pytest
from helpers.notes.lesson09.figures import learning_curves as experiment
from scipy.special import expit
from scipy.stats import multivariate_normal, norm

from helpers import datasets, figures, models
from tests.figures.driver import Driver
from tests.models.reference import library_logistic

CENTRES, RIMS = range(2)


def boundary(driver, name):
    points = driver.line(name)
    return points[np.isfinite(points).all(axis=1)]


def log_odds(fit, prior, points):
    zero, one = (multivariate_normal(fit.means[k], fit.covariances[k]) for k in (0, 1))
    return one.logpdf(points) - zero.logpdf(points) + np.log(prior / (1 - prior))


def test_boundaries_shading_and_errors_follow_the_models():
    driver = Driver(figures.class_gaussians())
    shade = driver.artist("shading")
    rng = np.random.default_rng(1)
    for _event in driver.sweep():
        state, clouds = driver.state, [driver.line("class 0"), driver.line("class 1")]
        X, y = np.vstack(clouds), np.repeat([0, 1], [len(cloud) for cloud in clouds])
        fresh = [
            rng.multivariate_normal(cloud[:40].mean(0), np.cov(cloud[:40].T, bias=True), 10_000)
            for cloud in clouds
        ]
        assert clouds[0].mean(axis=0) == pytest.approx(state.means[0])
        for name, key in [("LDA", "lda"), ("QDA", "qda"), ("naive Bayes", "naive_bayes")]:
            fit = getattr(models, f"fit_{key}")(X, y)
            line = boundary(driver, name)
            if not (state.all_four or key in ("lda", state.shaded)):
                assert not len(line) and name not in driver.readout
                continue
            if len(line):
                assert log_odds(fit, state.prior, line) == pytest.approx(0, abs=0.05)
            if state.shaded == key:
                assert np.allclose(shade.values, expit(log_odds(fit, state.prior, shade.points)))
            alarms, hits = (np.mean(log_odds(fit, state.prior, cloud) >= 0) for cloud in fresh)
            expected = (1 - state.prior) * alarms + state.prior * (1 - hits)
            assert driver.number(name) == pytest.approx(100 * expected, abs=2)
        fit = models.fit_logistic(X, y, l2=0.01)
        assert boundary(driver, "logistic") @ fit.w + fit.b == pytest.approx(0, abs=1e-3)


def test_the_prior_scales_the_bells_and_shifts_the_sigmoid_and_the_line():
    driver = Driver(figures.class_gaussians())
    slope, offset = np.polyfit(*boundary(driver, "LDA").T, 1)
    stays = boundary(driver, "logistic")
    driver.set("prior", 0.1)
    blue, orange = (bell.xy[1:122, 1] for bell in driver.artists("density"))
    assert [0.1 * blue.sum(), 0.1 * orange.sum()] == pytest.approx([0.9, 0.1], abs=1e-3)
    along, share = driver.line("posterior").T
    assert share == pytest.approx(orange / (blue + orange))
    assert np.interp(driver.line("threshold")[0, 0], along, share) == pytest.approx(0.5, abs=0.01)
    moved = np.polyfit(*boundary(driver, "LDA").T, 1)
    assert moved[0] == pytest.approx(slope) and moved[1] < offset - 0.5
    assert np.array_equal(boundary(driver, "logistic"), stays)


def test_the_first_figure_is_bayes_rule_and_names_no_model():
    driver = Driver(figures.class_bells())
    for _event in driver.sweep():
        prior, mean = driver.state.prior, driver.state.distance / 2
        x, posterior = driver.line("posterior").T
        zero, one = (1 - prior) * norm.pdf(x, -mean), prior * norm.pdf(x, mean)
        assert posterior == pytest.approx(one / (zero + one))
        crossing = driver.number("the bells cross at x")
        heights = norm.pdf(crossing, [-mean, mean]) * [1 - prior, prior]
        assert heights[0] == pytest.approx(heights[1], rel=0.03)
    assert not any("LDA" in ax.get_title("left") for ax in driver.plan.figure.axes)


def test_the_line_leans_with_the_ellipses_and_naive_bayes_is_right_when_they_lie_flat():
    driver = Driver(figures.class_gaussians())
    driver.set("all_four", True)
    assert driver.number("naive Bayes") > driver.number("LDA") + 5
    leans = []
    for tip in [(-2.7, -1.7), (-2.7, 1.7), (-3.4, 0)]:
        driver.move(RIMS, *tip)
        assert driver.state.rim_handles[0] == pytest.approx(tip)
        leans.append(np.polyfit(*boundary(driver, "LDA").T[::-1], 1)[0])
    assert leans[0] > 0.5 and leans[1:] == pytest.approx([-leans[0], 0], abs=1e-6)
    assert driver.readout["naive Bayes"] == driver.readout["LDA"]


@pytest.mark.parametrize("scene", ["shared", "different"])
@pytest.mark.parametrize("handle", range(4))
def test_both_classes_have_rim_handles_that_follow_the_hand(scene, handle):
    driver = Driver(figures.class_gaussians(scene=scene))
    other = 1 - handle // 2
    before = driver.state.half_axes(other)
    driver.move(RIMS, 0.3, 2.5, index=handle)
    assert driver.state.rim_handles[handle] == pytest.approx([0.3, 2.5])
    assert np.array_equal(driver.state.half_axes(other), before) == (scene == "different")


def test_round_clouds_do_not_give_away_the_slanted_line():
    driver = Driver(figures.class_gaussians(scene="round"))
    assert np.ptp(boundary(driver, "LDA")[:, 0]) == pytest.approx(0, abs=1e-6)


def test_the_thin_ellipses_are_those_that_lda_fits():
    driver = Driver(figures.class_gaussians(scene="far"))
    X = np.vstack([driver.line("class 0"), driver.line("class 1")])
    fit = models.fit_lda(X, np.arange(len(X)) >= 40)
    thin = driver.artists("fitted ellipse")
    for line, mean in zip(thin, fit.means, strict=True):
        r = line.get_xydata() - mean
        assert line.get_visible()
        assert np.sum(r @ np.linalg.inv(fit.covariances[0]) * r, 1) == pytest.approx(4, abs=1e-4)


def test_qda_wins_with_two_covariances_and_is_lda_with_one():
    driver = Driver(figures.class_gaussians(scene="different"))
    assert driver.number("QDA") < driver.number("LDA") - 4
    assert len(boundary(driver, "QDA")) and len(boundary(driver, "naive Bayes"))
    driver.set("shared", True)
    assert driver.readout["QDA"] == driver.readout["LDA"]


def test_far_points_harm_lda_and_leave_logistic_regression_alone():
    clean, driver = (Driver(figures.class_gaussians(scene=name)) for name in ("shared", "far"))
    assert driver.number("LDA") > clean.number("LDA") + 5
    assert driver.readout["logistic"] == clean.readout["logistic"]
    driver.move(CENTRES, 1.5, -0.3, index=2)
    assert driver.number("LDA") == pytest.approx(clean.number("LDA"), abs=0.5)


def test_the_sigmoid_grows_steeper_as_the_classes_part():
    driver = Driver(figures.class_gaussians())
    sigmoid = driver.artist("posterior")
    before = np.diff(sigmoid.get_ydata()).max()
    driver.move(CENTRES, 3.0, 0.0, index=1)
    assert np.diff(sigmoid.get_ydata()).max() == pytest.approx(2 * before, rel=0.05)


def test_classes_in_the_same_place_cannot_be_told_apart():
    driver = Driver(figures.class_gaussians())
    driver.move(CENTRES, 1.0, 0.0)
    assert driver.number("LDA") == pytest.approx(50, abs=2)


def test_own_data_opens_as_measured_in_any_units():
    table = datasets.load(
        "penguins", features=["bill_length_mm", "bill_depth_mm"], classes=["Adelie", "Chinstrap"]
    )
    driver = Driver(figures.class_gaussians((table.X * [1e4, 1e-3], table.y)))
    standard = (table.X - table.X.mean(0)) / table.X.std(0)
    assert driver.line("Adelie") == pytest.approx(standard[table.y == "Adelie"])
    for name, fitter in [("LDA", models.fit_lda), ("naive Bayes", models.fit_naive_bayes)]:
        wrong = np.mean(fitter(table.X, table.y).predict(table.X) != table.y)
        assert driver.number(name) == pytest.approx(100 * wrong, abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize("rows", [2, 20_000])
def test_separable_data_with_a_constant_feature(rows):
    y = np.arange(rows) % 2
    X = np.column_stack([np.random.default_rng(0).random(rows) + 3 * y, np.full(rows, 0.1)])
    driver = Driver(figures.class_gaussians((X, y)))
    assert set(driver.readout.values()) == {"0.0%"}
    assert len(driver.line("0")) + len(driver.line("1")) == min(rows, 1000)
    for name in driver.figure.scenes:
        driver.do({"type": "scene", "name": name})
        assert "nan" not in " ".join(driver.readout.values())


@pytest.mark.parametrize("far", [(999, 0), (99999, 0), (99999, 99999)])
def test_one_far_correct_point_leaves_the_errors_those_of_the_models(far):
    y = np.arange(60) % 2
    X = np.random.default_rng(0).normal(size=(60, 2)) + np.outer(y, [2.5, 1])
    X[1] = far
    driver = Driver(figures.class_gaussians((X, y)))
    for name in ["LDA", "QDA", "naive Bayes", "logistic"]:
        fit = getattr(models, "fit_" + name.lower().replace(" ", "_"))(X, y)
        assert driver.number(name) == pytest.approx(100 * np.mean(fit.predict(X) != y), abs=0.06)


def test_one_measurement_matches_a_library_fit_on_simulated_test_points():
    covariance = experiment.class_covariance(0.9)
    root, y = np.linalg.cholesky(covariance).T, np.arange(200_000) % 2
    X = np.random.default_rng(3).normal(size=(len(y), 20)) @ root + 0.7 * y[:, None] - 0.35
    train, test = slice(50), slice(1000, None)
    rival = library_logistic(10, tol=1e-8).fit(X[train], y[train])
    lda = models.fit_lda(X[train], y[train])
    distances = [np.sum((X[test] - m) ** 2 / np.diag(lda.covariances[0]), 1) for m in lda.means]
    wrong = np.mean(np.argmin(distances, 0) != y[test]), 1 - rival.score(X[test], y[test])
    assert experiment.errors_of_repeat(3, 0.9, 10.0)[1] == pytest.approx(
        100 * np.array(wrong), abs=0.25
    )


def test_a_change_of_setting_fits_nothing_and_a_step_fits_one_sample():
    experiment.errors_of_repeat.cache_clear()
    driver = Driver(figures.learning_curves())
    opened = experiment.errors_of_repeat.cache_info().misses
    for field, value in [("correlation", 0.0), ("l2", 10.0), ("correlation", 0.9)]:
        driver.set(field, value)
    assert experiment.errors_of_repeat.cache_info().misses == opened
    driver.do({"type": "step"})
    assert experiment.errors_of_repeat.cache_info().misses == opened + 1


def test_the_curves_are_the_means_of_the_repeats():
    driver = Driver(figures.learning_curves())
    for _event in driver.sweep():
        state = driver.state
        runs = [
            experiment.errors_of_repeat(i, state.correlation, state.l2)
            for i in range(state.repeats)
        ]
        bayes, rival = driver.line("naive Bayes")[:, 1], driver.line("logistic")[:, 1]
        assert np.column_stack([bayes, rival]) == pytest.approx(np.mean(runs, axis=0))
        assert driver.line("difference in error")[:, 1] == pytest.approx(rival - bayes)
        assert driver.readout["n = 20"] == f"naive Bayes {bayes[0]:.1f}%, logistic {rival[0]:.1f}%"
        best = 100 * norm.cdf(-0.35 * np.sqrt(17 + 3 / (1 + 2 * state.correlation)))
        assert driver.line("best possible")[0, 1] == pytest.approx(best) and best < np.min(runs)


@pytest.mark.parametrize(
    ("correlation", "l2", "signs"), [(0.9, 0.01, [1, -1]), (0, 0.01, [1, 1]), (0.9, 10, [-1, -1])]
)
def test_the_crossing_needs_a_wrong_naive_bayes_and_a_faint_penalty(correlation, l2, signs):
    driver = Driver(figures.learning_curves())
    driver.set("correlation", correlation)
    driver.set("l2", l2)
    driver.play(35)
    assert np.sign(driver.line("difference in error")[[0, -1], 1]).tolist() == signs
