"""Lesson 5's kinds of practice question."""

import numpy as np

from helpers import models
from helpers.exercises import Question, choice_question
from helpers.messages import _


def one_loss(rng: np.random.Generator) -> Question:
    w, x, y = rng.choice([-0.8, -0.4, 0.4, 0.6]), rng.choice([-3, -2, 2, 3]), rng.integers(2)
    z = rng.choice([-1, 1]) * rng.integers(6, 13) / 5
    p = float(models.sigmoid(z))
    own = p if y else 1 - p
    on_score, on_p = (z - y) ** 2 / 2, (p - y) ** 2 / 2
    no_half = _("The squared error has a ½ in front.")
    name, working, value, wrong = [
        (
            _(r"squared error on the score, including the factor $\frac12$"),
            rf"\tfrac12(z - y)^2 = \tfrac12({z:g} - {y})^2",
            on_score,
            {2 * on_score: no_half, on_p: _("Compare the label with the score, with no sigmoid.")},
        ),
        (
            _(r"squared error on the probability, including the factor $\frac12$"),
            rf"\tfrac12(p - y)^2 = \tfrac12({p:.4f} - {y})^2",
            on_p,
            {2 * on_p: no_half, on_score: _("Apply the sigmoid before you subtract the label.")},
        ),
        (
            _("cross-entropy, with the natural logarithm"),
            rf"-\log {'p' if y else '(1 - p)'} = -\log {own:.4f}",
            -np.log(own),
            {
                -np.log(1 - own): _("That is the loss for the other label."),
                -np.log10(own): _("Use the natural logarithm, not the one to base 10."),
            },
        ),
    ][rng.integers(3)]
    text = _(
        r"A model has the score $z = wx + b$ and the probability $p = \sigma(z)$ of class 1, "
        "with $w = {w:g}$ and $b = {b:z.1f}$. A point has $x = {x}$ and the label $y = {y}$. "
        "Find its {name}. Give three significant digits."
    )
    worked = _(
        "The score is $z = {z:g}$, and its sigmoid is $p = {p:.4f}$. "
        "The loss is ${working} = {value:.3g}$."
    )
    return Question(
        text.format(w=w, b=z - w * x, x=x, y=y, name=name),
        value,
        worked.format(z=z, p=p, working=working, value=value),
        wrong,
    )


def derivative_for_a_weight(rng: np.random.Generator) -> Question:
    p = rng.choice([0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98])
    x, y = rng.choice([-4, -3, -2, 2, 3, 4, 5]), rng.integers(2)
    if rng.integers(2):
        loss, formula = _(r"the squared error $\frac12(p - y)^2$"), r"(p - y)\,p(1 - p)"
        for_score, other = (p - y) * p * (1 - p), p - y
        mix_up = _(
            "That is cross-entropy's gradient. Here the sigmoid's derivative does not cancel."
        )
    else:
        loss, formula = _("cross-entropy, with the natural logarithm"), "p - y"
        for_score, other = p - y, (p - y) * p * (1 - p)
        mix_up = _("In cross-entropy, the sigmoid's derivative $p(1 - p)$ cancels.")
    text = _(
        r"A point has the feature $x = {x}$ and the label $y = {y}$. The model "
        r"$p = \sigma(wx + b)$ gives it $p = {p}$. Its loss is {loss}. Find the derivative of "
        "that loss with respect to $w$, to three significant digits."
    )
    worked = _(
        "The derivative with respect to the score is ${formula} = {for_score:.4g}$. "
        "By the chain rule we multiply it by $x = {x}$, which gives ${value:.3g}$."
    )
    return Question(
        text.format(x=x, y=y, p=p, loss=loss),
        for_score * x,
        worked.format(formula=formula, for_score=for_score, x=x, value=for_score * x),
        wrong={
            other * x: mix_up,
            for_score: _("That is the derivative with respect to the score. Multiply it by x."),
            -for_score * x: _("The error is the prediction minus the label, $p - y$."),
        },
    )


def least_squares_boundary(rng: np.random.Generator) -> Question:
    low, high = [(0, 1), (-1, 1), (1, 2)][rng.integers(3)]
    feature = [_("length in cm"), _("age in years"), _("hours of use")][rng.integers(3)]
    cut, boundary = (low + high) / 2, int(rng.integers(8, 30))
    w = rng.choice([-0.1, -0.05, -0.02, 0.02, 0.04, 0.05, 0.08])
    b = round(cut - w * boundary, 2)
    text = _(
        "Two classes were coded as ${low}$ and ${high}$, and a straight line was fitted to these "
        "codes by least squares. A case is put in the class whose code is nearer to its score.\n\n"
        "| Term | Estimate |\n|---|---|\n| {feature} | ${w:g}$ |\n| intercept | ${b:zg}$ |\n\n"
        "At what value of the feature is the decision boundary? Give three significant digits."
    )
    worked = _(
        "The boundary is where the score is halfway between the codes, at {cut:g}. "
        "Solving ${w:g}x {b:+zg} = {cut:g}$ gives $x = {boundary}$."
    )
    halfway = _("On the boundary the score is halfway between the two codes.")
    return Question(
        text.format(low=low, high=high, feature=feature, w=w, b=b),
        float(boundary),
        worked.format(cut=cut, w=w, b=b, boundary=boundary),
        wrong={(score - b) / w: halfway for score in (0, 0.5) if score != cut},
    )


def steepest_point(rng: np.random.Generator) -> Question:
    errors = rng.integers([5, 28, 58, 95], [20, 40, 76, 100]) / 100
    options = [
        f"$y = {y}$, $p = {abs(y - error):.2f}$"
        for y, error in zip(rng.integers(2, size=4), errors, strict=True)
    ]
    if rng.integers(2):
        loss, formula = _(r"the squared error $\frac12(p - y)^2$"), r"\lvert p - y\rvert\,p(1 - p)"
        sizes = errors**2 * (1 - errors)
        why = _(r"Multiply each error by the sigmoid's derivative, $p(1 - p)$, and compare.")
    else:
        loss, formula = _("cross-entropy, with the natural logarithm"), r"\lvert p - y\rvert"
        sizes = errors
        why = _("Cross-entropy's derivative is $p - y$. Look for the largest error.")
    text = _(
        r"Four points have the labels $y$ below, and a model gives them the probabilities "
        r"$p = \sigma(z)$ of class 1. The loss is {loss}. For which point is the derivative of "
        "the loss with respect to the score $z$ largest in size?"
    )
    best = options[sizes.argmax()]
    rows = "\n".join(f"| {o} | {size:.3g} |" for o, size in zip(options, sizes, strict=True))
    worked = _(
        "The size of the derivative is ${formula}$. It is largest for {best}.\n\n"
        "| Point | Size |\n|---|---|\n{rows}"
    )
    return choice_question(
        rng,
        text.format(loss=loss),
        worked.format(formula=formula, best=best, rows=rows),
        right={best: ""},
        wrong={option: why for option in options if option != best},
    )


def brier_score(rng: np.random.Generator) -> Question:
    n = rng.integers(4, 6)
    p, y = rng.choice(np.arange(1, 10), n, replace=False) / 10, rng.permutation(np.arange(n) % 2)
    event = [_("It rains"), _("The loan is repaid"), _("The email is spam")][rng.integers(3)]
    squares = (p - y) ** 2
    text = _(
        "A model gave the probabilities $p$ below. The label $y$ says whether the event happened."
        "\n\n| {event}: $p$ | $y$ |\n|---|---|\n{rows}\n\nFind the Brier score, which is the mean "
        "squared error of the probabilities, with no factor of one half. "
        "Give three significant digits."
    )
    worked = _("The squared errors add up to ${terms} = {total:.2f}$. Their mean is {mean:.3g}.")
    terms = " + ".join(f"{square:.2f}" for square in squares)
    return Question(
        text.format(
            event=event, rows="\n".join(f"| {a} | {b} |" for a, b in zip(p, y, strict=True))
        ),
        squares.mean(),
        worked.format(terms=terms, total=squares.sum(), mean=squares.mean()),
        wrong={
            squares.sum(): _("That is the sum. Divide it by the number of cases."),
            squares.mean() / 2: _("The Brier score has no ½ in front."),
            np.abs(p - y).mean(): _("Square each error before you take the mean."),
        },
    )


def true_of_a_loss(rng: np.random.Generator) -> Question:
    losses = [
        _("cross-entropy, with the natural logarithm"),
        _(r"the squared error $\frac12(p - y)^2$"),
        _(r"the squared error $\frac12(z - y)^2$"),
    ]
    # Each statement, whether it holds for each of those losses, and why.
    statements = [
        (
            _("The loss is convex in the weights."),
            (True, False, True),
            _("Cross-entropy and squared error on $z$ are convex. Squared error on $p$ is not."),
        ),
        (
            _("No mistake can cost more than some fixed amount."),
            (False, True, False),
            _("Only squared error on $p$ is bounded, because $p$ stays between 0 and 1."),
        ),
        (
            _("At a very confident mistake, the derivative with respect to $z$ is almost 0."),
            (False, True, False),
            _("Only squared error on $p$ has the factor $p(1 - p)$, which makes it vanish."),
        ),
        (
            _("A point that is far out on the correct side has almost no loss."),
            (True, True, False),
            _("Only squared error on the score penalises a point for being too clearly right."),
        ),
        (
            _("The derivative with respect to $z$ is never larger than 1 in size."),
            (True, True, False),
            _("The size of $p - y$ is at most 1, but that of $z - y$ has no limit."),
        ),
    ]
    k = rng.integers(3)
    text = _(
        r"A model has a linear score $z$, and $p = \sigma(z)$. The label $y$ is 0 or 1. "
        "A point's loss is {loss}. Which statements are true?"
    )
    verdicts = {True: _("*{claim}* True. {why}"), False: _("*{claim}* False. {why}")}
    return choice_question(
        rng,
        text.format(loss=losses[k]),
        "\n\n".join(verdicts[holds[k]].format(claim=c, why=why) for c, holds, why in statements),
        right={claim: why for claim, holds, why in statements if holds[k]},
        wrong={claim: why for claim, holds, why in statements if not holds[k]},
        select_all=True,
    )


def hinge_loss(rng: np.random.Generator) -> Question:
    # One point beyond the margin 1, one inside it, one mistake, and one anywhere.
    margins = rng.permutation(rng.integers([15, 1, -20, -9], [30, 8, -1, 25])) / 10
    y = rng.permutation([0, 0, 1, 1])
    z, losses = margins * (2 * y - 1), np.maximum(0, 1 - margins)
    text = _(
        r"A point with the margin $m$ has the hinge loss $\max(0, 1 - m)$. The margin is the "
        "score $z$ if the label $y$ is 1, and $-z$ if it is 0.\n\n| $z$ | $y$ |\n|---|---|\n{rows}"
        "\n\nFind the summed hinge loss of these points."
    )
    worked = _("The margins are ${margins}$. The losses add up to ${terms} = {total:.1f}$.")
    return Question(
        text.format(rows="\n".join(f"| ${a:zg}$ | {b} |" for a, b in zip(z, y, strict=True))),
        losses.sum(),
        worked.format(
            margins=", ".join(f"{m:g}" for m in margins),
            terms=" + ".join(f"{loss:.1f}" for loss in losses),
            total=losses.sum(),
        ),
        wrong={
            (1 - margins).sum(): _("A hinge loss is never negative."),
            losses[margins <= 0].sum(): _(
                "A correct point has a loss too, if its margin is below 1."
            ),
            losses.mean(): _("That is the mean. Give the sum."),
        },
    )
