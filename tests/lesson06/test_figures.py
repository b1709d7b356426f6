import numpy as np
import pytest
from helpers.notes.lesson06.figures import _handwriting
from scipy.special import expit, log_softmax, softmax

from helpers import datasets, figures
from tests.figures.driver import Driver

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


def numbers_in(driver, name):
    return np.array(driver.readout[name].replace("−", "-").split(", "), dtype=float)


def scores(points, W):
    return points @ W[:, :2].T + W[:, 2]


def their_gradient(W, X, Y):
    return (softmax(X @ W.T, axis=1) - Y).T @ X


def test_regions_boundaries_and_loss_follow_the_weights():
    driver = Driver(figures.softmax_arrows())
    shade = driver.artist("probabilities")
    for _event in driver.sweep():
        W = driver.state.active
        assert np.allclose(shade.values, softmax(scores(shade.points, W), axis=1))
        ends = driver.line("boundaries")
        ranked = np.sort(scores(ends[~np.isnan(ends[:, 0])], W))
        assert len(ranked) and np.allclose(ranked[:, -1], ranked[:, -2])
        Z = [scores(driver.line(name), W) for name in SPECIES[: len(W)]]
        losses = np.concatenate([-log_softmax(z, axis=1)[:, k] for k, z in enumerate(Z)])
        assert driver.number("mean loss") == pytest.approx(losses.mean(), abs=6e-4)
        assert driver.line("this run")[-1, 1] == pytest.approx(losses.mean())
        wrong = sum(np.sum(z.argmax(axis=1) != k) for k, z in enumerate(Z))
        assert driver.readout["misclassified"] == f"{wrong} of {len(losses)}"
        if driver.artist("probe").get_visible():
            p = softmax(scores(driver.state.probe, W))
            assert numbers_in(driver, "probabilities") == pytest.approx(p, abs=6e-4)


def test_training_lowers_the_loss_at_every_step_and_keeps_the_arrows_centre():
    driver = Driver(figures.softmax_arrows())
    driver.move(0, 0.5, 2.0, index=2)
    centre = driver.line("all arrows").copy()
    driver.play()
    assert np.all(np.diff(driver.state.losses) < 0) and driver.number("mean loss") < 0.13
    assert driver.line("all arrows") == pytest.approx(centre)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_yardsticks_are_the_default_run_and_the_loss_of_equal_chances(classes):
    driver = Driver(figures.softmax_arrows())
    driver.set("classes", classes)
    promised = driver.line("from the rough guess, η = 1").copy()
    driver.play()
    assert driver.line("this run") == pytest.approx(promised)
    assert driver.line("all classes equally likely")[:, 1] == pytest.approx(-np.log(1 / classes))


def test_shifting_all_arrows_changes_the_scores_and_nothing_else():
    driver = Driver(figures.softmax_arrows(scene="trained"))
    before, boundaries = dict(driver.readout), driver.line("boundaries").copy()
    driver.move(1, 1.5, -1.0)
    assert [name for name in before if before[name] != driver.readout[name]] == ["probe's scores"]
    np.testing.assert_allclose(driver.line("boundaries"), boundaries, atol=1e-9)


def test_two_classes_give_the_sigmoid_of_the_difference():
    driver = Driver(figures.softmax_arrows(scene="two"))
    z = scores(driver.state.probe, driver.state.active)
    assert driver.number("σ(z₁ − z₂)") == numbers_in(driver, "probabilities")[0]
    assert driver.number("σ(z₁ − z₂)") == pytest.approx(expit(z[0] - z[1]), abs=6e-4)
    assert len(driver.line("Gentoo")) == 0


def test_the_students_gradient_trains_and_a_wrong_sign_climbs():
    right = Driver(figures.softmax_arrows(softmax_gradient=their_gradient))
    wrong = Driver(figures.softmax_arrows(softmax_gradient=lambda *a: -their_gradient(*a)))
    start = wrong.number("mean loss")
    right.play()
    wrong.play()
    assert right.readout["trains with"] == "your function" and right.number("mean loss") < 0.13
    assert np.all(np.diff(wrong.state.losses) > 0) and wrong.number("mean loss") > 20 * start
    assert "sign" in wrong.verdict and not right.verdict


def test_an_error_in_the_students_gradient_is_shown_and_the_figure_lives_on():
    def broken(W, X, Y):
        return Y @ X

    driver = Driver(figures.softmax_arrows(softmax_gradient=broken))
    assert "return Y @ X" in driver.send({"type": "step"})["error"]
    driver.move(0, 1.0, 1.0)
    assert driver.state.W[0, :2] == pytest.approx([2, 2]) and len(driver.state.losses) == 0


@pytest.mark.slow
@pytest.mark.parametrize(("classes", "rows", "spread"), [(2, 40, 0), (3, 20_000, 1e-3), (6, 90, 1)])
def test_own_data_in_any_units(classes, rows, spread):
    rng = np.random.default_rng(0)
    y = np.arange(rows) % classes
    X = np.column_stack([np.cos(y * 6 / classes), np.sin(y * 6 / classes)])
    X = (X + rng.normal(0, 0.05, X.shape)) * [5000, spread] + 7
    driver = Driver(figures.softmax_arrows((X, np.char.add("$", y.astype(str))), "trained"))
    assert driver.readout["misclassified"] == f"0 of {rows}"
    assert sum(len(driver.line(f"${k}")) for k in range(classes)) == min(rows, 1000)


def test_the_bars_are_scores_exponentials_and_probabilities():
    driver = Driver(figures.softmax_bars())
    for _event in driver.sweep():
        z, grown, p = ([b.get_height() for b in driver.artists(gid)] for gid in ("z", "exp", "p"))
        cooled = np.divide(z, driver.state.temperature)
        assert z == pytest.approx(driver.state.scores + driver.state.shift)
        assert grown == pytest.approx(np.minimum(np.exp(cooled), 21))
        assert p == pytest.approx(softmax(cooled))
        assert numbers_in(driver, "probabilities") == pytest.approx(p, abs=6e-4)


def test_classes_compete_under_softmax_and_not_under_sigmoids():
    driver = Driver(figures.softmax_bars())
    driver.set("sigmoids", True)
    assert driver.number("sum of sigmoids") == 2.11
    driver.move(0, 3, 2.0, index=2)
    assert numbers_in(driver, "probabilities")[0] == 0.422
    assert driver.artist("sigmoids").get_ydata() == pytest.approx(expit([2, 1, 2]))


def test_a_mark_is_named_only_while_it_is_shown():
    driver = Driver(figures.softmax_bars())
    keys = driver.artists("corner label")
    assert not any(key.get_visible() for key in keys)
    driver.set("shift", 2)
    driver.set("sigmoids", True)
    assert all(key.get_visible() for key in keys)


def arc(x, y, across, up, start, end):
    angles = np.radians(np.linspace(start, end, 12))
    return np.column_stack([x + across * np.cos(angles), y + up * np.sin(angles)]).tolist()


# Strokes on a 10 × 10 pad.
DIGITS = [
    (0, [arc(5, 5, 2.5, 4, 90, 450)]),
    (1, [[(5, 9), (5, 1)]]),
    (1, [[(5.7, 9), (4.3, 1)]]),
    (2, [[*arc(5, 7, 2.2, 2, 170, -40), (2.5, 1), (7.8, 1)]]),
    (3, [arc(4.8, 7, 2.2, 2, 150, -90) + arc(4.8, 3, 2.5, 2, 90, -150)]),
    (4, [[(6.5, 1), (6.5, 9), (2, 3.5), (8, 3.5)]]),
    (4, [[(3.5, 9), (2.5, 4.5), (8, 4.5)], [(6.5, 9), (6.5, 1)]]),
    (5, [[(7.5, 9), (3.3, 9), (3, 5.5), *arc(4.8, 3.5, 2.6, 2.5, 120, -145)]]),
    (6, [arc(6, 4, 3.3, 5, 80, 190) + arc(5, 3.2, 2.3, 2.2, 190, 530)]),
    (7, [[(2.5, 9), (7.5, 9), (4, 1)]]),
    (7, [[(2.5, 9), (7.5, 9), (4.5, 1)], [(3.5, 5), (8, 5)]]),
    (8, [arc(5, 7, 2, 2, -90, 270), arc(5, 3, 2.4, 2, 90, 450)]),
    (9, [arc(5, 6.8, 2.3, 2.2, 0, 360) + arc(4.8, 4, 2.5, 3, 0, -140)]),
    (9, [[*arc(5, 7, 2.2, 2, 10, 370), (7, 1)]]),
]


def draw(driver, strokes, size=1.0):
    for stroke in strokes:
        driver.do(
            *(
                {"type": "move", "drag": 0, "index": 0, "at": driver.at(0, x, y), "first": i == 0}
                for i, (x, y) in enumerate(np.multiply(stroke, size / 10))
            )
        )


@pytest.mark.slow
@pytest.mark.parametrize("size", [1.0, 0.5])
def test_all_ten_digits_are_recognised_large_or_small_in_a_corner(size):
    driver = Driver(figures.digit_pad())
    for digit, strokes in DIGITS:
        driver.press("Clear")
        draw(driver, strokes, size)
        assert driver.number("best guess") == digit


def test_closing_the_three_makes_an_eight_and_a_letter_gets_a_digit():
    driver = Driver(figures.digit_pad())
    assert driver.number("best guess") == 3
    draw(driver, [arc(4.8, 6.8, 2, 1.7, 150, 270), arc(4.8, 3.2, 2.3, 1.9, 90, 210)])
    assert driver.number("best guess") == 8
    driver.do({"type": "scene", "name": "letter"})
    assert driver.number("its probability") > 0.6


def test_the_pads_bars_match_scikit_learn():
    from sklearn.linear_model import LogisticRegression

    digits = datasets.load("digits")
    reference = LogisticRegression(tol=1e-7, max_iter=1000).fit(digits.X / 16, digits.y)
    driver = Driver(figures.digit_pad())
    pixels, bars = driver.artist("pixels"), driver.artists("probabilities")
    for _event in driver.sweep():
        counts = pixels.values.reshape(128, 128)[::-16, ::16]
        expected = reference.predict_proba(counts.reshape(1, 64) / 16)[0] * counts.any()
        assert [bar.get_height() for bar in bars] == pytest.approx(expected, abs=0.005)


def test_a_drawing_gets_as_much_ink_as_the_datas_digits():
    usual = datasets.load("digits").X.sum(axis=1).mean()
    for _digit, strokes in DIGITS:
        counts = _handwriting.block_counts(_handwriting.ink_of(*strokes))
        assert counts.sum() == pytest.approx(usual, rel=0.15) and counts.max() <= 16


def test_a_full_pad_says_so():
    driver = Driver(figures.digit_pad())
    driver.state.ink = np.resize(driver.state.ink, (600, 3))
    driver.move(0, 0.5, 0.5)
    assert len(driver.state.ink) == 600 and "Clear" in driver.verdict


def test_a_quick_hand_and_a_slow_one_give_the_same_pixels():
    corners = np.array([(6.5, 1), (6.5, 9), (2, 3.5), (8, 3.5)])
    slow = np.linspace(corners[:-1], corners[1:], 30, axis=1).reshape(-1, 2)
    quick, careful = (_handwriting.block_counts(_handwriting.ink_of(s)) for s in (corners, slow))
    assert np.abs(quick - careful).max() <= 2


def test_a_tap_leaves_a_dot_and_does_not_move_the_three():
    driver = Driver(figures.digit_pad())
    three = driver.state.ink
    blank = driver.frame()
    driver.move(0, 0.1, 0.1)
    assert driver.artist("dots").get_xydata()[-1] == pytest.approx([0.1, 0.1])
    assert driver.number("best guess") == 3 and not np.array_equal(driver.frame(), blank)
    alone = _handwriting.block_counts(three)
    for x, y in np.random.default_rng(0).random((40, 2)):
        added = _handwriting.block_counts(np.vstack([three, [x, y, 1]])) - alone
        assert added.min() >= 0 and added.sum() <= 18  # at most the dot's own ink


@pytest.mark.parametrize("factor", [-1e3, 1e300])
def test_a_diverging_gradient_gets_a_sentence_and_finite_numbers(factor):
    driver = Driver(figures.softmax_arrows(softmax_gradient=lambda *a: factor * their_gradient(*a)))
    driver.play()
    assert "diverged" in driver.verdict and np.isfinite(numbers_in(driver, "probabilities")).all()


def test_the_simple_scene_adds_its_layers_one_at_a_time():
    driver = Driver(figures.softmax_arrows(scene="simple"))
    for layers, shown in [("arrows", [0, 0]), ("differences", [1, 0]), ("all", [1, 1])]:
        driver.set("layers", layers)
        assert [driver.artist(name).get_visible() for name in ("differences", "probe")] == shown
        assert len(driver.session.handles(2)) == ("probabilities" in driver.readout) == shown[1]


def test_the_plane_scene_leaves_out_the_loss_curve_until_it_is_asked_for():
    driver = Driver(figures.softmax_arrows(scene="plane"))
    history = driver.artist("this run").axes
    assert not history.get_visible()
    driver.set("history", True)
    assert history.get_visible()


def test_the_plane_has_its_final_place_before_it_is_painted():
    driver = Driver(figures.softmax_arrows(scene="plane"))
    for shown in (True, False):
        with driver.session.changing():
            driver.state.history = shown
        unpainted = driver.at(0, 1, 2)
        driver.frame()
        assert driver.at(0, 1, 2) == pytest.approx(unpainted)
