"""The answers to lesson 9's problems."""

import numpy as np

from helpers.exercises.exercise import Problem
from helpers.models import sigmoid

_NO_PRIOR = "You leave out the prior, which treats every class as equally common."
_HEIGHTS = "The wide bell is lower. Include the term with the two determinants."
_SQUARED_RADIUS = 4 + 8 / 3 * np.log(4)
PROBLEMS = [
    Problem(
        "island_chinstrap",
        0.5803,
        wrong={
            0.8486: "That uses the table's prior. Replace it with the island's.",
            0.3837: "You added the island's prior, but the table's is still in the score.",
            0.9256: _NO_PRIOR,
        },
    ),
    Problem(
        "faulty_motor",
        0.012 / (0.012 + 0.0294),
        wrong={
            0.6 / 0.63: _NO_PRIOR,
            0.012: "That is prior times density. Divide it by the total of both classes.",
            0.012 / 0.0294: "Those are the odds. The question asks for the probability.",
        },
    ),
    Problem(
        "boundary",
        4 + np.log(4),
        wrong={
            4.0: _NO_PRIOR,
            4 - np.log(4): "Your prior is upside down: it favours the rarer class.",
            -4 - np.log(4): "That is the bias b. The boundary is where wx + b = 0.",
        },
    ),
    Problem(
        "lda_weights",
        (2.0, -1.0),
        wrong={
            (6.0, 3.0): ("You multiply by the covariance matrix, where its inverse is needed."),
            (6.0, -3.0): "To invert the matrix, you must also divide by its determinant.",
            (1.5, 0.0): "That ignores the covariance of the features, as naive Bayes does.",
            (-2.0, 1.0): "The classes are swapped. A positive score should mean class 1.",
        },
    ),
    Problem(
        "flu",
        0.028 / (0.028 + 0.6 * 27 / 196),
        wrong={
            0.0: "One count is zero. Laplace smoothing adds 1 to it, and 2 to the total.",
            0.07 / (0.07 + 27 / 196): _NO_PRIOR,
            0.28 / (0.28 + 0.6 * 3 / 14): "Having no cough is evidence too. Add its factor.",
        },
    ),
    Problem(
        "qda_parameters",
        131,
        wrong={
            221: "A covariance matrix is symmetric, so count each pair of features once.",
            76: "That is LDA's count. QDA has a covariance matrix for each class.",
            130: "The priors count as one number, since the two add up to 1.",
            132: "The priors count as one number, since the two add up to 1.",
        },
    ),
    Problem(
        "true_of_generative_models",
        "ACE",
        choices=5,
        select_all=True,
        wrong={
            "A": "Does the prior appear in w, or only in b?",
            "B": "The independence is assumed only within each class.",
            "C": "Each class has its own variances. Do the quadratic terms cancel?",
            "D": "QDA estimates more numbers. What happens when there are few points?",
            "E": "A Mahalanobis distance is counted in standard deviations, whatever the units.",
        },
    ),
    Problem(
        "circle_bias",
        -9 / 8 - np.log(4),
        wrong={
            -9 / 8: _HEIGHTS,
            -9 / 8 - np.log(2): "With two features, the determinant of 4I is 4 × 4.",
            -9 / 8 + np.log(4): "Your ratio of determinants is upside down.",
        },
    ),
    Problem(
        "circle_radius",
        np.sqrt(_SQUARED_RADIUS),
        wrong={
            _SQUARED_RADIUS: "That is the square of the radius.",
            2.0: _HEIGHTS,
            np.sqrt(_SQUARED_RADIUS - 1): "Completing the square adds 1 to both sides.",
        },
    ),
    Problem(
        "circle_far_side",
        float(sigmoid(4.5 - np.log(4))),
        wrong={
            4.5 - np.log(4): "That is the log-odds. Now apply the sigmoid.",
            float(sigmoid(np.log(4) - 4.5)): "That is the posterior of class 0.",
            float(sigmoid(4.5)): _HEIGHTS,
        },
    ),
    Problem(
        "circle_to_line",
        1.5 + np.log(4) / 1.2,
        wrong={
            1.5: _NO_PRIOR,
            1.5 - np.log(4) / 1.2: "Your prior is upside down: it favours the rarer class.",
        },
    ),
    Problem(
        "nearest_mean_cases",
        "AD",
        choices=4,
        select_all=True,
        wrong={
            "A": "With 9I, every Mahalanobis distance is a third of the ordinary one.",
            "B": "Unequal priors move the boundary away from the midpoint.",
            "C": "Work out w. Is it parallel to the line between the means?",
            "D": "Work out w. Is it parallel to the line between the means?",
        },
    ),
]
