"""The answers to lesson 6's problems."""

import numpy as np

from helpers.exercises.exercise import Problem

PROBLEMS = [
    Problem(
        "iris_probability",
        0.5780,
        wrong={0.4196: "That is the second most likely species."},
    ),
    Problem(
        "second_class",
        1 / (np.exp(2) + 1 + np.exp(-2)),
        wrong={
            1 / 3: "Exponentiate the logits before you divide by their total.",
            1 / (1 + np.exp(-1)): "That is the sigmoid of one logit. Softmax uses all three.",
        },
    ),
    Problem(
        "stored_numbers",
        5 * 21,
        wrong={
            100: "Each class also has a bias.",
            101: "Each class has a bias of its own.",
            84: "That is how many remain when one class is fixed at zero.",
        },
    ),
    Problem(
        "boundary",
        2.0,
        wrong={
            -1.0: "That is the boundary between classes 1 and 2.",
            0.5: "Classes 1 and 3 tie there, but class 2 is higher than both.",
        },
    ),
    Problem(
        "car_against_bus",
        np.exp(1.2 - 0.9),
        wrong={
            np.exp(1.2): "That compares the car with walking, the reference class.",
            0.3: "That is the change in the log-odds. The odds change by e to that power.",
        },
    ),
    Problem(
        "slope",
        (0.3 - 1) * 3,
        wrong={
            2.1: "The sign is flipped. The derivative uses the probability minus the label.",
            -0.7: "That is the derivative with respect to the score. Multiply it by the feature.",
            0.9: "This is the true class, so its label is 1, not 0.",
        },
    ),
    Problem(
        "first_loss",
        np.log(10),
        wrong={
            0.1: "That is the true class's probability. Take minus its logarithm.",
            np.log(2): "That would be right for two classes.",
            1.0: "Use the natural logarithm, not the one to base 10.",
        },
    ),
    Problem(
        "same_probabilities",
        "ACE",
        choices=5,
        select_all=True,
        wrong={
            "A": "Adding 5 to every bias adds 5 to every score.",
            "B": "Each class multiplies the features by its own weights.",
            "C": "Subtracting one vector from all the weights lowers a point's scores equally.",
            "D": "Changing every sign turns the largest score into the smallest.",
            "E": "Subtracting the largest score is the numerically stable way to compute softmax.",
        },
    ),
    Problem(
        "beach_loss",
        36 * np.log(2),
        wrong={
            36 * np.log(2) / 20: "That is the mean loss. Give the sum over the 20 birds.",
            5 * np.log(2): "Multiply each class's term by its count.",
            36 * np.log10(2): "Use the natural logarithm, not the one to base 10.",
        },
    ),
    Problem(
        "beach_best_probabilities",
        (0.5, 0.3, 0.2),
        wrong={
            (1.0, 0.0, 0.0): "Then each Chinstrap and each Gentoo would have an infinite loss.",
            (10.0, 6.0, 4.0): "Those are the counts. Choose λ so that the three add up to 1.",
        },
    ),
    Problem(
        "beach_best_scores",
        (np.log(2.5), np.log(1.5)),
        wrong={
            (2.5, 1.5): "Those are the exponentials of the scores. Take their logarithms.",
            (np.log(0.5), np.log(0.3)): "Those need z₃ = log 0.2. Shift all three to make z₃ zero.",
        },
    ),
    Problem(
        "beach_total_derivative",
        5.0,
        wrong={
            2.5: "That is the product for one arrow. Three arrows leave S, so add up three.",
            20.0: "The derivative of u/S with respect to S has S² in its denominator.",
        },
    ),
    Problem(
        "beach_gradient",
        (-5.0, -1.0, 6.0),
        wrong={
            (-5.0, -1.0, 3.0): "Those are the derivatives with respect to u. One arrow remains.",
            (-10.0, -6.0, -4.0): "Each u also reaches the loss through S. Add that path.",
            (-0.25, -0.05, 0.3): "That is the gradient of the mean loss. Give that of the sum.",
        },
    ),
]
