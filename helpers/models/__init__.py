"""The mathematics of the course, one model a file.

Each file holds its lesson's formulas and a `fit_*`. Input checks, scaling, step control and
reports, which no lesson teaches, are in `fitting`.
"""

from helpers.models.activations import sigmoid, softmax
from helpers.models.fitting.separation import SeparationWarning
from helpers.models.information import cross_entropy, cross_entropy_loss, entropy, kl_divergence
from helpers.models.lda import fit_lda
from helpers.models.linear import fit_linear
from helpers.models.logistic import fit_logistic
from helpers.models.mlp import fit_mlp
from helpers.models.multinomial import fit_softmax
from helpers.models.naive_bayes import fit_naive_bayes
from helpers.models.posterior import fit_posterior
from helpers.models.qda import fit_qda

__all__ = [
    "SeparationWarning",
    "cross_entropy",
    "cross_entropy_loss",
    "entropy",
    "fit_lda",
    "fit_linear",
    "fit_logistic",
    "fit_mlp",
    "fit_naive_bayes",
    "fit_posterior",
    "fit_qda",
    "fit_softmax",
    "kl_divergence",
    "sigmoid",
    "softmax",
]
