"""Newton's method for logistic regression, as the figures run it: a step, or a quick fit."""

from functools import partial

import numpy as np

from helpers.models.fitting import logistic_setup, runs, solvers
from helpers.models.logistic import gradient, hessian, loss
from helpers.models.notation import Matrix, Vector


def newton_step(w: Vector, X: Matrix, y: Vector, l2: float = 0.0) -> Vector:
    """ŵ − H⁻¹∇L from any ŵ, with the step halved until the loss does not rise."""
    step = solvers.newton_step(hessian(w, X, l2), gradient(w, X, y, l2))
    # Cap the step: far from the minimum H is nearly singular.
    largest_change = 100 + 2 * np.abs(X @ w).max(initial=0)  # in any score
    step = step / max(1, np.abs(X @ step).max(initial=0) / largest_change)
    return w - runs.backtrack(partial(loss, X=X, y=y, l2=l2), w, step, loss(w, X, y, l2))[0]


def minimise(X: Matrix, y: Vector, l2: float = 0.0, start: Vector | None = None) -> Vector:
    """The best ŵ for a figure's frame: no checks or warnings, and from `start` if it helps."""
    if not len(X):
        return np.zeros(X.shape[1])
    has_one_class = not np.ptp(y)
    problem = logistic_setup.Problem(X[:, :-1], np.asarray(y), l2)
    to_original_units, w = problem.design.to_original_units, np.zeros(problem.X.shape[1])
    if start is not None and loss(start, X, y, l2) < len(y) * np.log(2):
        w = np.linalg.lstsq(to_original_units, start)[0].astype(float)
    X, y, penalty = problem.X, problem.y, problem.penalty
    run = runs.Newton(partial(loss, X=X, y=y), penalty, w, max_steps=50)
    if has_one_class:  # the free bias can grow for ever in spite of a penalty
        run.low_enough = runs.LOW_ENOUGH
    while not run.finished:
        g = gradient(w, X, y) + penalty @ w
        w = w - run.safe(solvers.newton_step(hessian(w, X) + penalty, g), g)
    return to_original_units @ w
