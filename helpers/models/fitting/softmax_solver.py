"""Newton's method for softmax regression. V is (K, r + 1): weights of the standardised Z."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.messages import _
from helpers.models.activations import softmax
from helpers.models.fitting import checks, minimisers, report, separation
from helpers.models.fitting.design import Design, standardise
from helpers.models.fitting.inputs import Columns
from helpers.models.notation import Matrix

MAX_DIRECT_WEIGHTS = 400  # beyond this, forming H at every step is too slow
MAX_UNPENALISED = 2500  # weights; the verdict on separation forms H once


class SoftmaxFormulas(NamedTuple):
    loss: Callable[..., float]
    gradient: Callable[..., Matrix]


def fit(
    formulas: SoftmaxFormulas,
    X: Matrix,
    y: NDArray,
    columns: Columns,
    l2: float,
    max_steps: int | None,
) -> tuple[minimisers.SolverRun, separation.LazyVerdict]:
    """The run in the original units, and the verdict on separation."""
    l2 = checks.non_negative(l2, "l2")
    max_steps = (
        minimisers.NEWTON_STEPS if max_steps is None else checks.count(max_steps, "max_steps")
    )
    design = standardise(X, l2) if l2 else _unpenalised_design(X, y)
    run = _newton(formulas, design, y, max_steps)
    W = (run.weights - run.weights.mean(axis=0)) @ design.to_original_units.T
    left_out = report.left_out_notes(X, design.kept, columns.names)
    result = replace(run, weights=W, notes=left_out + run.notes)
    if l2:
        return result, partial(_verdict, formulas, X.copy(), y)

    verdict = _verdict(formulas, X, y, run.weights if run.converged else None)
    if verdict != "none":
        result = replace(result, converged=False, notes=(*left_out, separation.warn(verdict)))
    return result, verdict


def hessian(V: Matrix, Z: Matrix) -> Matrix:
    """Σ (diag p − ppᵀ) ⊗ zzᵀ, for the weights in the order of V.ravel()."""
    P, (K, d) = softmax(Z @ V.T), V.shape
    H = np.zeros((K * d, K * d))
    for i in range(0, len(Z), 1000):  # all rows at once would take K times the memory of Z
        A = (P[i : i + 1000, :, None] * Z[i : i + 1000, None, :]).reshape(-1, K * d)
        H -= A.T @ A
    blocks = H.reshape(K, d, K, d)
    for k in range(K):  # 1 − p is the sum of the others, which stays accurate when p rounds to 1
        blocks[k, :, k] = 0
        blocks[k, :, k] = -blocks[k].sum(axis=1)
    return H


def _newton(
    formulas: SoftmaxFormulas, design: Design, y: NDArray, max_steps: int
) -> minimisers.SolverRun:
    Z, penalty = design.Z, design.penalty
    Y = np.eye(y.max() + 1)[y]
    start = np.zeros((Y.shape[1], Z.shape[1]))
    solve = _direct_step if start.size <= MAX_DIRECT_WEIGHTS else _conjugate_gradient_step

    def loss(V: Matrix) -> float:
        return formulas.loss(V, Z, Y) + float(np.vdot(V @ penalty, V)) / 2

    def gradient_and_step(V: Matrix) -> tuple[Matrix, Matrix]:
        G = formulas.gradient(V, Z, Y) + V @ penalty
        step = solve(V, Z, penalty, G)
        return G, step - step.mean(axis=0)

    target_loss = 0.0 if penalty.any() else separation.NEGLIGIBLE_LOSS
    return minimisers.newton(loss, gradient_and_step, start, max_steps, target_loss)


def _direct_step(V: Matrix, Z: Matrix, penalty: Matrix, G: Matrix) -> Matrix:
    """H⁻¹G. A shift shared by all classes changes nothing, so class 0 is held fixed."""
    K, d = V.shape
    H = hessian(V, Z) + np.kron(np.eye(K) - 1 / K, penalty)
    return np.append(np.zeros(d), minimisers.solve_hessian(H[d:, d:], G[1:].ravel())).reshape(K, d)


def _conjugate_gradient_step(V: Matrix, Z: Matrix, penalty: Matrix, G: Matrix) -> Matrix:
    """H⁻¹G without forming H. The preconditioner is the inverse of each class's own block."""
    P = softmax(Z @ V.T)
    blocks = np.array([Z.T * (p * (1 - p)) @ Z + penalty for p in P.T])
    inverses = np.linalg.inv(blocks + 1e-9 * (blocks + 1e-3) * np.eye(len(penalty)))

    def hessian_times(U: Matrix) -> Matrix:
        change = Z @ U.T
        change -= np.einsum("ik,ik->i", P, change)[:, None]
        return (P * change).T @ Z + U @ penalty

    def precondition(U: Matrix) -> Matrix:
        U = np.einsum("kij,kj->ki", inverses, U - U.mean(axis=0))
        return U - U.mean(axis=0)

    step, residual, direction = np.zeros_like(G), G, precondition(G)
    size = first_size = np.vdot(residual, direction)
    for _iteration in range(250):
        product = hessian_times(direction)
        curvature = np.vdot(direction, product)
        if size <= 1e-5 * first_size or curvature <= 0:
            break
        step, residual = step + size / curvature * direction, residual - size / curvature * product
        preconditioned = precondition(residual)
        size, previous_size = np.vdot(residual, preconditioned), size
        direction = preconditioned + size / previous_size * direction
    return step


def _unpenalised_design(X: Matrix, y: NDArray) -> Design:
    design = standardise(X)
    if (count := (y.max() + 1) * design.Z.shape[1]) > MAX_UNPENALISED:
        message = _(
            "This model has {count} weights, and the test for separation takes at most {limit}. "
            "A fit with a penalty, such as l2=1, does not need the test."
        )
        raise ValueError(message.format(count=count, limit=MAX_UNPENALISED))
    return design


def _verdict(
    formulas: SoftmaxFormulas, X: Matrix, y: NDArray, V: Matrix | None = None
) -> separation.Verdict:
    """Are the classes separated? The unpenalised optimum V usually spares the linear programme."""
    design = _unpenalised_design(X, y)
    V = _newton(formulas, design, y, minimisers.NEWTON_STEPS).weights if V is None else V
    Z, (K, d) = design.Z, V.shape
    if separation.proves_complete(V, Z, y):
        return "complete"
    G = formulas.gradient(V, Z, np.eye(K)[y])
    if separation.proves_overlap(G[1:].ravel(), hessian(V, Z)[d:, d:], Z):
        return "none"
    return separation.separate(X, y)[0]
