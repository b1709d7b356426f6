import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, log_expit

from helpers import figures
from tests.figures.driver import Driver

SUN, RAIN, SNOW = 0, 2, 3
P_BARS, Q_BARS = 0, 1
TOTAL, ENTROPY, KL = "cross-entropy H(P, Q)", "entropy H(P)", "KL(P ‖ Q)"


def tops(driver, label):
    return driver.artist(label).get_xy()[1::4, 1]


def binary_entropy(z):
    return stats.entropy([expit(z), expit(-z)])


@pytest.mark.slow
def test_bars_stack_and_readout_follow_the_definitions():
    driver = Driver(figures.cross_entropy_bars())
    for _event in driver.sweep():
        P, Q = tops(driver, "truth P"), tops(driver, "forecast Q")
        assert np.array_equal([P, Q], [driver.state.P, driver.state.Q])
        assert [P.sum(), Q.sum()] == pytest.approx([1, 1])
        base = {"bits": 2, "nats": None}[driver.state.unit]
        entropy, extra = stats.entropy(P, base=base), stats.entropy(P, Q, base=base)
        assert driver.state.unit in driver.artist("stack").get_title("left")
        assert tops(driver, ENTROPY) == pytest.approx(entropy)
        assert driver.number(ENTROPY) == pytest.approx(entropy, abs=6e-4)
        if not driver.state.show_q:
            assert np.array_equal(P, Q)
        elif np.isinf(extra):
            assert driver.readout[TOTAL] == driver.readout[KL] == "∞"
        else:
            assert tops(driver, KL) == pytest.approx(entropy + extra)
            assert driver.number(KL) == pytest.approx(extra, abs=6e-4)
            assert driver.number(TOTAL) == pytest.approx(entropy + extra, abs=6e-4)


def test_entropy_runs_from_certainty_to_equal_chances():
    driver = Driver(figures.cross_entropy_bars("honest"))
    driver.move(P_BARS, 0, 1, SUN)
    assert driver.number(ENTROPY) == driver.number(KL) == 0
    driver.move(P_BARS, 0, 0.25, SUN)
    assert driver.number(ENTROPY) == 2 and driver.number(KL) == 0


def test_the_running_cost_settles_on_the_cross_entropy():
    driver = Driver(figures.cross_entropy_bars())
    driver.play()
    for _sample in range(3):
        assert driver.line("cost so far")[-1] == pytest.approx([5000, 2.375], abs=0.04)
        driver.press("New days")


def test_dragging_the_forecast_to_the_truth_removes_the_extra_cost():
    driver = Driver(figures.cross_entropy_bars())
    for outcome in [0, 1, 2, 3] * 2:
        driver.move(Q_BARS, outcome, driver.state.P[outcome], outcome)
    assert driver.number(KL) < 0.001


def test_ruling_out_snow_is_infinitely_worse_than_allowing_for_it():
    driver = Driver(figures.cross_entropy_bars())
    driver.move(Q_BARS, 3, 0, SNOW)
    assert "infinite" in driver.verdict
    driver.press("Swap P and Q")
    assert driver.number(TOTAL) < 3


def test_a_one_hot_truth_charges_one_bar():
    driver = Driver(figures.cross_entropy_bars("one_hot"))
    for outcome, height in [(RAIN, 0.5), (RAIN, 1.0), (SUN, 0.5)]:
        driver.move(Q_BARS, outcome, height, outcome)
        assert driver.state.Q[RAIN] == height
        assert driver.number(TOTAL) == pytest.approx(-np.log(height), abs=6e-4)


def test_luck_beats_the_entropy_and_then_runs_out():
    driver = Driver(figures.cross_entropy_bars("lucky"))
    assert driver.number("cost so far") < 1.5 and "lucky" in driver.verdict
    driver.play()
    assert driver.number("cost so far") == pytest.approx(1.75, abs=0.03)


@pytest.mark.slow
def test_the_map_the_loss_and_the_reliability_follow_the_simulation():
    driver = Driver(figures.entropy_map())
    shade, true_w = driver.artist("entropy"), np.array([1.6, 1.2])
    class_one = stats.norm(2, 2).ppf((np.arange(20_000) + 0.5) / 20_000)
    floor = binary_entropy(class_one).mean()
    assert driver.line("floor H(Y | X)")[0, 1] == pytest.approx(floor, abs=1e-4)
    accuracy = driver.number("accuracy")
    assert accuracy == pytest.approx(84.1, abs=1)
    for _event in driver.sweep():
        k = driver.state.scale
        assert np.allclose(shade.values, binary_entropy(k * shade.points @ true_w))
        at_probe = binary_entropy(k * driver.state.probe @ true_w)
        assert driver.number("probe's entropy") == pytest.approx(at_probe, abs=0.006)
        loss = -log_expit(k * class_one).mean()
        assert driver.number("mean loss") == pytest.approx(loss, rel=0.05)
        assert np.interp(k, *driver.line("mean loss").T) == pytest.approx(loss, rel=0.05)
        assert driver.number("accuracy") == accuracy
        claimed, found = driver.line("observed")[1:-1].T
        assert found == pytest.approx(expit(np.log(claimed / (1 - claimed)) / k), abs=0.13)


def test_the_honest_scale_has_the_least_loss_and_the_bold_one_the_least_entropy():
    honest, bold = (Driver(figures.entropy_map(scene=s)) for s in ("honest", "overconfident"))
    scales, losses = honest.line("mean loss").T
    assert scales[losses.argmin()] == pytest.approx(1)
    assert np.abs(np.diff(honest.line("observed"))).max() < 0.05
    assert bold.number("mean entropy") < honest.number("mean entropy") / 3
    assert np.interp(0.85, *bold.line("observed").T) < 0.65


@pytest.mark.parametrize("kind", ["overlapping", "separated", "constant"])
def test_own_data_in_any_units(kind):
    rng = np.random.default_rng(0)
    z = rng.normal(size=20_000)
    y = z + rng.logistic(size=len(z)) * (kind != "separated") > 0
    other = np.full(len(z), 0.1) if kind == "constant" else rng.normal(0, 1e-3, len(z))
    driver = Driver(figures.entropy_map((np.c_[5e4 + 2e3 * z, other], y)))
    assert driver.number("accuracy") == pytest.approx(100 * np.mean((z > 0) == y), abs=0.5)
    assert len(driver.line("True")) + len(driver.line("False")) == 1000
    assert "1000 of the 20000" in driver.plan.note
    if kind != "separated":
        assert driver.number("mean loss") == pytest.approx(binary_entropy(z).mean(), abs=0.015)


def test_a_drag_takes_the_whole_bar():
    driver = Driver(figures.cross_entropy_bars())
    for drag, name in zip(driver.plan.drags, ["truth P", "forecast Q"], strict=True):
        assert 2 * drag.bar == pytest.approx(np.ptp(driver.artist(name).get_xy()[:4, 0]))


def test_the_opening_scene_hides_the_answers_to_both_predictions():
    driver = Driver(figures.entropy_map(scene="points"))
    assert not any(driver.artist(name).get_visible() for name in ["entropy", "mean loss"])


def test_one_far_correct_point_does_not_spoil_the_fit():
    y = np.arange(60) % 2
    X = np.random.default_rng(0).normal(size=(60, 2)) + [4, 0] * y[:, None]
    X[1, 0] = 999
    assert Driver(figures.entropy_map((X, y))).number("accuracy") > 90


def test_the_truth_alone_has_nothing_of_the_forecast_until_a_control_needs_it():
    driver = Driver(figures.cross_entropy_bars("truth"))
    marks = [driver.artist(name) for name in ["forecast Q", KL, "H(P, Q)"]]
    assert not any(mark.get_visible() for mark in marks)
    assert list(driver.readout) == [ENTROPY, "cost so far"]
    assert len(driver.plan.drags[Q_BARS].where(driver.state)) == 0
    driver.play()
    assert driver.number("cost so far") == pytest.approx(driver.number(ENTROPY), abs=0.03)
    driver.press("Swap P and Q")
    assert all(mark.get_visible() for mark in marks) and KL in driver.readout


def test_the_plane_alone_stands_in_the_middle():
    driver = Driver(figures.entropy_map(scene="plane"))
    (plane,) = [ax for ax in driver.plan.figure.axes if ax.get_visible()]
    assert plane.get_position().intervalx.mean() == pytest.approx(0.5)
    assert driver.plan.drags[1].where(driver.state) == []
