"""Every call on the reference pages of releases 1387145 and 7a7fabc. Never change a call."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from helpers import datasets, exercises, figures, live, models, set_language, workbench

X = np.array([[1, 2], [2, 1], [3, 5], [4, 2], [5, 4], [6, 7], [2, 6], [5, 1.0]])
LABELS = np.array(["no", "no", "yes", "no", "yes", "yes", "no", "yes"])
NUMBERS = np.array([1.0, 2.5, 2.0, 4.5, 5.0, 7.5, 3.0, 4.0])

CLASSIFIER = "classes notes feature_names"
GAUSSIAN = f"{CLASSIFIER} priors means covariances"
DESCENT = f"{CLASSIFIER} converged history"
FITS = {
    "logistic": (
        {"l2": 0.0, "method": "newton", "step": None, "max_steps": None},
        f"{DESCENT} w b separation standard_errors p_values intervals",
    ),
    "softmax": ({"l2": 0.0, "max_steps": None}, f"{DESCENT} w b separation"),
    "lda": ({}, f"{GAUSSIAN} w b"),
    "qda": ({}, GAUSSIAN),
    "naive_bayes": ({}, f"{GAUSSIAN} variances"),
    "mlp": (
        {"hidden": 2, "seed": 0, "starts": None, "decay": None, "step": None, "max_steps": 500},
        f"{DESCENT} network",
    ),
    "linear": (
        {"l2": 0.0, "penalize_bias": False},
        "w b notes feature_names standard_errors p_values intervals",
    ),
    "posterior": (
        {"noise_sd": 1.0, "prior_sd": 2.0},
        "w b mean covariance noise_sd predictive_variance feature_names",
    ),
}
# The arguments that may be given by position, in their order.
WITH_DATA = """sigmoid_boundary likelihood_descent entropy_map separation_gap loss_race outlier_fits
    softmax_arrows noise_line prior_to_posterior ridge_path class_gaussians hidden_space
    model_comparison""".split()  # noqa: SIM905
SCENES = {
    "sigmoid_boundary": "rough",
    "threshold_costs": "costly_miss",
    "coin_likelihood": "ten",
    "hessian_shapes": "bowl",
    "likelihood_descent": "guess",
    "product_underflow": "halves",
    "cross_entropy_bars": "wrong",
    "entropy_map": "honest",
    "separation_gap": "apart",
    "weight_growth": "unpenalised",
    "loss_race": "wrong",
    "margin_losses": "wrong",
    "outlier_fits": "far",
    "digit_pad": "three",
    "softmax_arrows": "rough",
    "softmax_bars": "start",
    "central_limit": "start",
    "gaussian_interval": "start",
    "noise_line": "rough",
    "covariance_ellipse": "tilted",
    "polynomial_ridge": "wild",
    "prior_to_posterior": "few",
    "ridge_path": "unsteady",
    "class_gaussians": "shared",
    "learning_curves": "crossover",
    "hidden_space": "folded",
    "many_starts": "narrow",
    "model_comparison": "linear",
    "roc_curve": "curve",
    "bias_variance": "overfit",
    "cross_validation": "one_fold",
}


def stub(*_arguments):
    raise NotImplementedError


KEYWORDS = {
    "likelihood_descent": {"gradient": stub},
    "weight_growth": {"penalized_gradient": stub},
    "softmax_arrows": {"softmax_gradient": stub},
    "hidden_space": {"backward": stub},
    "model_comparison": {"task": "classification", "l2": 2, "seed": 1, "progress": lambda *_: None},
}


@pytest.mark.parametrize("name", FITS)
def test_fits(name):
    options, attributes = FITS[name]
    y = NUMBERS if name in ("linear", "posterior") else LABELS
    labels_overlap = np.r_[X, X[:3] + 0.1], np.r_[y, y[-3:]]
    fit = getattr(models, f"fit_{name}")(X=labels_overlap[0], y=labels_overlap[1], **options)
    assert [a for a in attributes.split() if not hasattr(fit, a)] == []
    assert fit.predict(X).shape == y.shape
    if y is LABELS:
        assert fit.predict_proba(X).sum(axis=1) == pytest.approx(1)
    if name == "mlp":
        assert [hasattr(fit.network, layer) for layer in "WbVc"] == [True] * 4


def test_functions():
    p, q = [0.5, 0.5], [0.25, 0.75]
    assert models.sigmoid(z=0) == 0.5
    assert models.softmax(z=[0, 0]).tolist() == p
    assert models.cross_entropy_loss(z=[0], y=[1]) == pytest.approx(models.entropy(p=p))
    gap = models.cross_entropy(p=p, q=q) - models.entropy(p)
    assert models.kl_divergence(p=p, q=q) == pytest.approx(gap)
    fit = models.fit_logistic([1, 2, 3, 4, 5, 6], ["no", "no", "yes", "no", "yes", "yes"])
    assert [*fit.w, fit.b] == pytest.approx([1.214, -4.249], abs=5e-4)
    assert fit.predict([2, 5]).tolist() == ["no", "yes"]
    with pytest.warns(models.SeparationWarning):
        models.fit_logistic([0, 1], [0, 1])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "scene"), SCENES.items())
def test_figures(name, scene):
    arguments = (None, scene) if name in WITH_DATA else (scene,)
    assert scene in getattr(figures, name)(*arguments, **KEYWORDS.get(name, {})).scenes


@pytest.mark.slow
def test_saving_a_figure(tmp_path):
    figures.loss_surfaces(data=(X[:, 0], LABELS)).save(path=tmp_path / "still.png")
    figure = figures.likelihood_descent(scene="newton")
    for kind in ("svg", "pdf", "gif"):
        figure.save(tmp_path / f"figure.{kind}")
    figure.save_scene(path=tmp_path / "scene.json")
    assert [path.stat().st_size > 100 for path in tmp_path.iterdir()] == [True] * 5


@pytest.mark.slow
def test_tables(tmp_path):
    shapes = {"penguins": 342, "challenger": 23, "galton": 898, "iris": 150, "digits": 1797}
    for name, rows in (shapes | {"longley": 16}).items():
        assert len(datasets.load(name=name, features=None, classes=None).y) == rows
    frame = pd.DataFrame({"id": range(1, 9), "x": X[:, 0], "town": [*"abababab"], "y": LABELS})
    frame.to_csv(tmp_path / "table.csv", index=False)
    options = {"features": None, "encoding": None, "decimal": None, "sheet": None}
    for source in (frame, tmp_path / "table.csv"):
        table = datasets.read_table(path_or_dataframe=source, target="y", **options)
        assert "x" in table.feature_names and table.target_name == "y"
        assert (table.dropped, len(table.dropped_rows), bool(table.notes)) == (0, 0, True)
    assert table.encoding
    assert datasets.Table(X, LABELS, ("a", "b"), "y").X is X
    workbench.show(path=tmp_path / "table.csv")


def test_exercises():
    def sigmoid(z):
        return (1 + np.tanh(z / 2)) / 2

    set_language(language="en")
    lesson = exercises.lesson(1)
    assert lesson.check(function=sigmoid).passed is True
    assert str(lesson.hint(name="predict")).startswith("Hint 1")
    assert "def predict" in str(lesson.solution(name="predict"))
    assert str(lesson.progress()).startswith("1 of ")


def test_answers_feedback_and_own_exercises():
    def double(x):
        return 2 * x

    def triple(x):
        return 3 * x

    def starter(x):
        return x

    exercise = exercises.Exercise(
        solution=double,
        cases=[(np.array([1.5, -2.0]),)],
        mistakes=[exercises.Mistake(function=triple, explanation="Three is too many.")],
        hints=["Add it to itself."],
        starter=starter,
        results=(),
        random_case=lambda rng: (rng.normal(size=3),),
        vary=False,
    )
    lesson = exercises.Lesson(exercises=[exercise])
    feedback = lesson.check(triple, name="double")
    seen = feedback.passed, feedback.name, feedback.status, feedback.mistake
    assert seen == (False, "double", "failed", "Three is too many.")
    assert lesson.check(lambda x: x + x, name="double").status == "passed"
    assert exercises.lesson(1).answer(name="bill_precision", value=None).status == "not attempted"


@pytest.mark.slow
def test_categories_and_the_comparison():
    path = datasets.path_of(name="births")
    table = datasets.read_table(path, target="low_weight", features="auto", header=True)
    fields = "levels identifiers warning gaps encoding dropped dropped_rows notes"
    assert [field for field in fields.split() if not hasattr(table, field)] == []
    table = datasets.read_table(path, target="low_weight", features=["mother_age", "smoker"])
    assert table.feature_names == ("mother_age", "smoker = yes")
    new = {"mother_age": [24, 38], "smoker": ["yes", "no"]}
    assert table.encode(new).tolist() == [[24, 1], [38, 0]]
    figures.threshold_costs("search", data=table)
    shared = "baseline lda qda naive_bayes network"
    for data, keys, scores in [
        (table, f"{shared} logistic penalised_logistic", "accuracy auc auc_sd loss"),
        (datasets.load("iris"), f"{shared} softmax penalised_softmax", "accuracy loss"),
        (datasets.load("galton"), "baseline linear ridge cubic penalised_cubic", "r2 error"),
    ]:
        comparison = figures.model_comparison(data, scene="winner")
        for key in keys.split():
            assert set(scores.split()) <= set(comparison.scores[key])
            assert len(comparison.fits[key].predict(data.X[:2])) == 2


@pytest.mark.slow
def test_a_figure_of_ones_own(tmp_path):
    figure = Figure()
    ax, given = figure.subplots(), []

    def update(w, n, v, grid, kind, f, probe):
        given.append((w, n, v, grid, kind, f, list(probe)))
        ax.plot([0, 1], [0, w])
        return {"w": w}

    controls = {"w": (0.0, 5.0, 0.5), "n": (0, 4), "v": 2.0, "grid": True, "kind": ["a", "b"]}
    controls |= {"f": {"sine": np.sin}, "probe": live.Point(ax=ax, x=1.0, y=0.5)}
    scenes = {"Flat": {"w": 0}, "Steep": {"w": 4}}
    own = live.interact(figure, update, scenes=scenes, scene="Steep", description="A", **controls)
    assert given[-1] == (4, 2, 2.0, True, "a", np.sin, [1.0, 0.5])
    assert own.scenes == ("Flat", "Steep")
    own.save(tmp_path / "own.png")
    own.save_scene(tmp_path / "own.json")


@pytest.mark.slow
def test_the_command_of_an_install(tmp_path):
    command = [sys.executable, "-m", "helpers", "copy", tmp_path, "--language", "zh"]
    subprocess.run(command, check=True, capture_output=True)
    assert (tmp_path / "00_start_here.ipynb").exists()
