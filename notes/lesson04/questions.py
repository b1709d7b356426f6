"""Lesson 4's practice questions. Each public function draws one kind."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.exercises import Question, choice_question
from helpers.messages import _
from helpers.models import sigmoid

WEIGHTS = [-3, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 3]


def _stands_out(value: float, mistakes: ArrayLike) -> bool:
    """Whether the answer is not tiny, and no mistake could be taken for it after rounding."""
    return abs(value) > 0.05 and not np.isclose(mistakes, value, rtol=0.07).any()


def _join(numbers: NDArray, between: str = ", ") -> str:
    return between.join(f"{number:.4g}" for number in numbers)


def _losses(margins: ArrayLike) -> NDArray:
    return np.logaddexp(0, np.negative(margins))


def smallest_margin(rng: np.random.Generator) -> Question:
    while True:
        w, b = rng.choice(WEIGHTS, 2), rng.choice(WEIGHTS)
        X, y = rng.integers(-3, 4, (3, 2)), rng.permutation([0, 1, int(rng.integers(2))])
        scores = X @ w + b
        margins = (2 * y - 1) * scores
        no_bias = ((2 * y - 1) * (X @ w)).min()
        if _stands_out(margins.min(), [scores.min(), no_bias, (y * scores).min()]):
            break
    rows = [f"| {x1} | {x2} | {label} |" for (x1, x2), label in zip(X, y, strict=True)]
    return Question(
        _(
            "A linear classifier has the weights $w = ({w})$ and the bias $b = {b:g}$. The table "
            "shows three points and their labels $y$. What is the smallest of their margins? "
            "(Do not divide by the length of $w$.)\n\n{table}"
        ).format(
            w=_join(w), b=b, table="\n".join(["| $x_1$ | $x_2$ | $y$ |\n|---|---|---|", *rows])
        ),
        margins.min(),
        _(
            "The scores are {scores}. Flip the sign where the label is 0, to get the margins "
            "{margins}. The smallest is {value:g}."
        ).format(scores=_join(scores), margins=_join(margins + 0), value=margins.min()),
        wrong={
            (y * scores).min(): _("Multiply by the sign s = 2y − 1, and not by the label itself."),
            no_bias: _("You left the bias out of the score."),
            scores.min(): _("That is the smallest score. First flip the sign for class 0."),
        },
    )


def loss_after_scaling(rng: np.random.Generator) -> Question:
    while True:
        margins = rng.choice([-1, -0.5, 0.25, 0.5, 1, 1.5, 2], 3, replace=False)
        k = rng.choice([0.5, 2, 3, 4])
        value, before, flipped = _losses(np.outer([k, 1, -k], margins)).sum(axis=1)
        if _stands_out(value, [before, k * before, flipped]):
            break
    return Question(
        _(
            "Under a logistic regression, three points have the margins {margins}. You multiply "
            "the weights and the bias by {k:g}. What is the summed log loss of these points now? "
            "Use natural logarithms, and give three significant digits."
        ).format(margins=_join(margins), k=k),
        value,
        _(
            r"The margins become {scaled}. A margin $m$ has the loss $\ln(1 + e^{{-m}})$, so the "
            r"sum is ${losses} = {value:#.3g}$."
        ).format(scaled=_join(k * margins), losses=_join(_losses(k * margins), " + "), value=value),
        wrong={
            before: _("That is the loss before scaling. Multiply each margin first."),
            k * before: _("Scaling multiplies the margins, and not the losses."),
            flipped: _("Check the sign: a large positive margin has a small loss."),
            value / 3: _("That is the mean. The question asks for the sum."),
        },
    )


def kind_of_separation(rng: np.random.Generator) -> Question:
    gap = rng.choice([-1, 0, 1])  # from the highest point of one class to the lowest of the other
    lower = 10 - np.array([rng.integers(5, 9), rng.integers(2, 5), 0])
    upper = 10 + gap + np.array([0, rng.integers(2, 5), rng.integers(5, 9)])
    lower, upper = np.array([lower, upper]) + rng.integers(20)
    zeros, ones = rng.permutation([lower, upper])
    subject = [
        _("the dose that a patient was given"),
        _("the hours for which a student revised"),
        _("the age of a machine in years"),
    ][rng.integers(3)]
    options = {
        1: _("The classes are separable, and no maximum-likelihood estimate exists."),
        0: _("The classes are quasi-separated, and no maximum-likelihood estimate exists."),
        -1: _("The classes overlap, and a maximum-likelihood estimate exists."),
    }
    reasons = {
        1: _("A cut in the gap makes every margin positive, so the weights diverge."),
        0: _("A cut there gives two margins of 0 and no negative one, so the weights diverge."),
        -1: _("Every cut leaves a point on the wrong side, so the loss has a minimum."),
    }
    hint = _("Compare the highest point of the lower class with the lowest point of the other.")
    wrong = {text: hint for case, text in options.items() if case != gap}
    wrong[_("The classes are quasi-separated, and a maximum-likelihood estimate exists.")] = _(
        "Quasi-separation always makes the weights diverge, although the loss stays above 0."
    )
    return choice_question(
        rng,
        _(
            "You fit a logistic regression with a bias and no penalty. Its one feature is "
            "{subject}. Class 0 has the values {zeros}, and class 1 has {ones}. Which is true?"
        ).format(subject=subject, zeros=_join(rng.permutation(zeros)), ones=_join(ones)),
        _("The lower class ends at {end}, and the other begins at {start}. {reason}").format(
            end=lower[-1], start=upper[0], reason=reasons[gap]
        ),
        right={options[gap]: ""},
        wrong=wrong,
    )


def penalised_objective(rng: np.random.Generator) -> Question:
    while True:
        w, b = rng.choice(WEIGHTS, rng.integers(2, 4)), rng.choice([-4, -3, -2, 2, 3, 4])
        loss, strength = rng.integers(2, 16), rng.choice([0.2, 0.5, 2, 4])
        sizes = np.array([w @ w, w @ w + b**2, 2 * w @ w, np.sqrt(w @ w)])
        value, with_bias, no_half, not_squared = loss + strength / 2 * sizes
        if _stands_out(value, [with_bias, no_half, not_squared]):
            break
    return Question(
        _(
            r"A logistic regression has the weights $w = ({w})$, the bias $b = {b}$ and the summed "
            r"log loss $L = {loss}$. L2 regularisation minimises "
            r"$J = L + \frac{{\lambda}}{{2}}\lVert w\rVert^2$. What is $J$ when "
            r"$\lambda = {strength:g}$? Give three significant digits."
        ).format(w=_join(w), b=b, loss=loss, strength=strength),
        value,
        _(
            r"The squared length of $w$, which leaves out the bias, is ${squares} = "
            r"{size:g}$. So $J = {loss} + {half:g} \times {size:g} = {value:g}$."
        ).format(squares=_join(w**2, " + "), size=w @ w, loss=loss, half=strength / 2, value=value),
        wrong={
            with_bias: _("You put the bias into the penalty. Leave it out."),
            no_half: _("The penalty is multiplied by λ/2. You left out the half."),
            not_squared: _("The penalty uses the squared length of w."),
        },
    )


def penalised_step(rng: np.random.Generator) -> Question:
    while True:
        w, x, y = rng.choice(WEIGHTS), rng.choice([-2, -1, 0.5, 1, 2]), rng.integers(2)
        strength, rate = rng.choice([0.5, 1, 2]), rng.choice([0.1, 0.2, 0.25, 0.4])
        p = float(sigmoid(w * x))
        of_loss, of_penalty = (p - y) * x, strength * w
        value, no_penalty, halved, pushed_out = w - rate * (
            of_loss + np.array([1, 0, 0.5, -1]) * of_penalty
        )
        if abs(w * x) <= 3 and _stands_out(value, [no_penalty, halved, pushed_out, 2 * w - value]):
            break
    return Question(
        _(
            r"A logistic regression has one weight, $w = {w:g}$, and no bias. Its only training "
            r"point is $x = {x:g}$, with the label $y = {y}$. You minimise the log loss plus "
            r"$\frac{{\lambda}}{{2}}w^2$, with $\lambda = {strength:g}$. What is $w$ after one "
            r"step of gradient descent at the learning rate {rate:g}? Use natural logarithms, and "
            r"give three significant digits."
        ).format(w=w, x=x, y=y, strength=strength, rate=rate),
        value,
        _(
            r"The model's probability is $p = \sigma({z:g}) = {p:.4f}$. The loss has the "
            r"derivative $(p - y)\,x = {of_loss:.4f}$, and the penalty has $\lambda w = "
            r"{of_penalty:g}$. So the new weight is ${w:g} - {rate:g} \times ({of_loss:.4f} "
            r"{of_penalty:+g}) = {value:#.3g}$."
        ).format(z=w * x, p=p, of_loss=of_loss, of_penalty=of_penalty, w=w, rate=rate, value=value),
        wrong={
            no_penalty: _("You left out the penalty, which adds λw to the derivative."),
            halved: _("The derivative of the penalty is λw: the half cancels."),
            pushed_out: _("The penalty must pull the weight towards 0. Check its sign."),
            2 * w - value: _("Descent subtracts the derivative. You added it."),
        },
        points=2,
    )


def choose_the_strength(rng: np.random.Generator) -> Question:
    strengths = rng.choice([0.01, 0.02, 0.05]) * 10.0 ** np.arange(4)
    best, best_on_test = rng.permutation([1, 2])
    # The losses are in hundredths. The validation and test sets disagree by chance.
    training = np.array([2, 10, 20, 45]) + rng.integers(0, 6, 4)
    validation, test = np.array([70, 36, 36, 52]) + rng.integers(0, 4, (2, 4))
    validation[best] -= 4
    test[best_on_test] -= 4
    table = _(
        "| $\\lambda$ | {} |\n|---|---|---|---|---|\n| Training loss | {} |\n"
        "| Validation loss | {} |\n| Test loss | {} |"
    ).format(
        _join(strengths, " | "),
        *(" | ".join(f"{loss / 100:.2f}" for loss in row) for row in (training, validation, test)),
    )
    options = [rf"$\lambda = {strength:g}$" for strength in strengths]
    return choice_question(
        rng,
        _(
            "The table shows the mean losses of a model, fitted with four strengths $\\lambda$ of "
            "an L2 penalty. You will report the test loss of the one that you choose, as a fair "
            "estimate for new points. Which should you choose?\n\n{table}"
        ).format(table=table),
        _(
            r"Choose by the validation loss, which is lowest at $\lambda = {best:g}$. Then report "
            r"that model's test loss, {loss:.2f}. A test loss that was picked for being the "
            r"lowest would tend to be too low."
        ).format(best=strengths[best], loss=test[best] / 100),
        right={options[best]: ""},
        wrong={
            options[0]: _("That has the lowest training loss. Choose by the validation loss."),
            options[best_on_test]: _("If the test set makes the choice, its loss is not fair."),
            options[3]: _("Its losses are close together, but all are high: it underfits."),
        },
    )


def effects_of_scaling(rng: np.random.Generator) -> Question:
    margins = rng.choice([0.5, 1, 1.5, 2, 2.5, 3], 4, replace=False)
    margins[rng.integers(4)] *= rng.choice([1, 1, 0, -1, -1])
    worst = margins.min()
    every_point = _("A point's loss falls if its margin is positive, and rises if it is negative.")
    decisions = _("No score changes its sign, so no prediction changes.")
    statements = {
        _("The accuracy on these points stays the same."): (True, decisions),
        _("The decision boundary moves."): (False, decisions),
        _("The summed loss falls with every increase of $k$."): (worst >= 0, every_point),
        _("The summed loss grows without limit."): (worst < 0, every_point),
        _("The summed loss tends to 0."): (
            worst > 0,
            _("A point's loss tends to 0 only if its margin is positive."),
        ),
    }
    if worst > 0:
        worked = _("Every margin is positive, so every point's loss falls towards 0.")
    elif worst == 0:
        worked = _(r"The margin 0 keeps the loss $\ln 2$, while the other losses fall towards 0.")
    else:
        worked = _("The margin {:g} is negative, so that point's loss grows without limit.")
    return choice_question(
        rng,
        _(
            "Under a logistic regression, four points have the margins {margins}. You multiply the "
            "weights and the bias by $k$, and let $k$ grow from 1 without limit. The threshold is "
            "one half, and the loss is the log loss. Which statements are true?"
        ).format(margins=_join(margins)),
        f"{worked.format(worst)} {decisions}",
        right={text: why for text, (is_true, why) in statements.items() if is_true},
        wrong={text: why for text, (is_true, why) in statements.items() if not is_true},
        select_all=True,
        points=2,
    )
