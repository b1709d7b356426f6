"""Newton's step for softmax regression. P holds the standardised Z's probabilities, (n, K)."""

from itertools import combinations

import numpy as np

from helpers.messages import _
from helpers.models.fitting import runs
from helpers.models.notation import Matrix

MAX_DIRECT_WEIGHTS, MAX_DIRECT_CLASSES = 400, 20  # beyond either, forming H each time is too slow
MAX_UNPENALISED = 2500  # weights; the verdict on separation forms H once


def check_size(weights: int) -> None:
    if weights > MAX_UNPENALISED:
        message = _(
            "This model has {count} weights, and the test for separation takes at most {limit}. "
            "A fit with a penalty, such as l2=1, does not need the test."
        )
        raise ValueError(message.format(count=weights, limit=MAX_UNPENALISED))


def hessian(P: Matrix, Z: Matrix) -> Matrix:
    """Σ (diag p − ppᵀ) ⊗ zzᵀ, for the weights in the order of W.ravel()."""
    K, d = P.shape[1], Z.shape[1]
    H = np.zeros((K, d, K, d))
    for j, k in combinations(range(K), 2):
        block = (Z.T * (P[:, j] * P[:, k])) @ Z
        H[j, :, k] = H[k, :, j] = -block
        H[j, :, j] += block  # pⱼ(1 − pⱼ) = Σₖ pⱼpₖ, which stays accurate when pⱼ rounds to 1
        H[k, :, k] += block
    return H.reshape(K * d, K * d)


def solve(P: Matrix, Z: Matrix, penalty: Matrix, G: Matrix) -> Matrix:
    """H⁻¹G, summing to zero over the classes."""
    is_small = G.size <= MAX_DIRECT_WEIGHTS and len(G) <= MAX_DIRECT_CLASSES
    step = (_direct_step if is_small else _conjugate_gradient_step)(P, Z, penalty, G)
    return step - step.mean(axis=0)


def _direct_step(P: Matrix, Z: Matrix, penalty: Matrix, G: Matrix) -> Matrix:
    """H⁻¹G. A shift shared by all classes changes nothing, so class 0 is held fixed."""
    K, d = G.shape
    H = hessian(P, Z) + np.kron(np.eye(K) - 1 / K, penalty)
    return np.append(np.zeros(d), runs.solve(H[d:, d:], G[1:].ravel())).reshape(K, d)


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
