"""Softmax regression's estimates, read as each class's log-odds against one class."""

import numpy as np

from helpers.models.fitting import inference, solvers
from helpers.models.fitting.design import standardise
from helpers.models.multinomial import SoftmaxFit
from helpers.models.notation import Matrix


def estimates_against(fit: SoftmaxFit, X: Matrix, k: int) -> inference.Estimates:
    """(K, d + 1): the weights against class k, of an unpenalised fit to the rows X."""
    W, design = np.column_stack([fit.w, fit.b]), standardise(X)
    if fit.separation == "complete":
        return inference.Estimates(W - W[k], None)
    H = solvers.softmax_hessian(fit.predict_proba(X), design.Z)
    is_free = np.repeat(np.arange(len(W)) != k, design.Z.shape[1])
    to_original_units = np.kron(np.eye(len(W)), design.to_original_units)[:, is_free]
    errors = inference.standard_errors(H[is_free][:, is_free], to_original_units).reshape(W.shape)
    if fit.separation == "quasi":
        errors = inference.mark_unbounded(errors, design.Z, design.to_original_units)
    return inference.Estimates(W - W[k], errors)
