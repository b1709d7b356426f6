"""The fits' linear systems, solved accurately: the normal equations, and Newton's step."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from helpers.models.fitting.design import qr_factor
from helpers.models.notation import Matrix, Vector

MAX_DIRECT_WEIGHTS, MAX_DIRECT_CLASSES = 400, 20  # beyond either, forming H each time is too slow


def least_squares(X: NDArray, y: Vector, l2: float) -> tuple[Vector, Matrix]:
    """The w with (XᵀX + λI) w = Xᵀy, and a triangular R with RᵀR = XᵀX + λI."""
    d = X.shape[1]
    # The penalty is least squares on d more rows, √λ I, with targets 0.
    rows = np.vstack([np.column_stack([X, y]).astype(float), np.sqrt(l2) * np.eye(d, d + 1)])
    factor = qr_factor(rows)
    R = factor[:d, :d]
    w = np.linalg.solve(R, factor[:d, d])
    # One step of iterative refinement, with the residuals in extended precision.
    X = X.astype(np.longdouble, copy=False)
    residual = ((y - X @ w) @ X - l2 * w.astype(np.longdouble)).astype(float)
    return w + np.linalg.solve(R, np.linalg.solve(R.T, residual)), R


def newton_step(H: Matrix, g: Vector) -> Vector:
    """H⁻¹g. H is scaled to a unit diagonal and given a tiny ridge, so that it may be singular."""
    scale = np.sqrt(np.diag(H)) + 1e-100
    scaled = H / np.outer(scale, scale) + 1e-13 * np.eye(len(H))
    return np.linalg.solve(scaled, g / scale) / scale


def softmax_hessian(P: Matrix, Z: Matrix) -> Matrix:
    """Σ (diag p − ppᵀ) ⊗ zzᵀ, for the weights in the order of W.ravel()."""
    K, d = P.shape[1], Z.shape[1]
    H = np.zeros((K, d, K, d))
    for j, k in combinations(range(K), 2):
        block = (Z.T * (P[:, j] * P[:, k])) @ Z
        H[j, :, k] = H[k, :, j] = -block
        H[j, :, j] += block  # pⱼ(1 − pⱼ) = Σₖ pⱼpₖ, which stays accurate when pⱼ rounds to 1
        H[k, :, k] += block
    return H.reshape(K * d, K * d)


def softmax_step(P: Matrix, Z: Matrix, penalty: Matrix, G: Matrix) -> Matrix:
    """H⁻¹G, summing to zero over the classes. P holds the standardised Z's probabilities."""
    is_small = G.size <= MAX_DIRECT_WEIGHTS and len(G) <= MAX_DIRECT_CLASSES
    step = (_direct_step if is_small else _conjugate_gradient_step)(P, Z, penalty, G)
    return step - step.mean(axis=0)


def _direct_step(P: Matrix, Z: Matrix, penalty: Matrix, G: Matrix) -> Matrix:
    """H⁻¹G. A shift shared by all classes changes nothing, so class 0 is held fixed."""
    K, d = G.shape
    H = softmax_hessian(P, Z) + np.kron(np.eye(K) - 1 / K, penalty)
    return np.append(np.zeros(d), newton_step(H[d:, d:], G[1:].ravel())).reshape(K, d)


def _conjugate_gradient_step(P: Matrix, Z: Matrix, penalty: Matrix, G: Matrix) -> Matrix:
    """H⁻¹G without forming H. The preconditioner is the inverse of each class's own block."""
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
