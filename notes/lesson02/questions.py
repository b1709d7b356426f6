"""Lesson 2's practice questions. Each public function draws one kind."""

import numpy as np

from helpers.exercises import Question, choice_question
from helpers.messages import _
from helpers.models import sigmoid


def _differ(value: float, *mistakes: float) -> bool:
    """Whether rounding could never take a mistake for the right value."""
    return all(abs(mistake - value) > 0.06 * abs(value) for mistake in mistakes)


def _listed(numbers: np.ndarray) -> str:
    return ", ".join(f"{number:g}" for number in numbers)


def _fitted_table(
    rng: np.random.Generator, estimates: np.ndarray, errors: np.ndarray
) -> tuple[str, list[str]]:
    """A fitted model with two features, and the features' names."""
    outcome, *names = [
        (_("a student passes an exam"), _("hours of study"), _("classes missed")),
        (_("a customer cancels a contract"), _("calls for help"), _("years as a customer")),
        (_("a seedling survives"), _("hours of sun"), _("nights of frost")),
    ][rng.integers(3)]
    text = _(
        "A logistic regression predicts whether {outcome}. Here are its fitted weights.\n\n"
        "| Feature | Estimate | Standard error |"
    ).format(outcome=outcome)
    rows = [
        f"| {n} | {w:.2f} | {e:.2f} |" for n, w, e in zip(names, estimates, errors, strict=True)
    ]
    return "\n".join([text, "|---|---|---|", *rows]), names


def log_loss(rng: np.random.Generator) -> Question:
    while True:
        count = rng.integers(3, 5)
        y, p = (
            rng.permutation([0, 1, *rng.integers(2, size=count - 2)]),
            rng.integers(1, 10, count) / 10,
        )
        happened = np.where(y == 1, p, 1 - p)
        total, labels_ignored = -np.log(happened).sum(), -np.log(p).sum()
        name, divisor, other = [(_("summed"), 1, count), (_("mean"), count, 1)][rng.integers(2)]
        value = total / divisor
        if _differ(value, labels_ignored / divisor, happened.prod()):
            break
    return Question(
        _(
            "Some points have the labels {y}. A model gives them the probabilities {p} of having "
            "the label 1. What is its {name} log loss? Use natural logarithms, and give three "
            "significant digits."
        ).format(y=_listed(y), p=_listed(p), name=name),
        value,
        _(
            r"The probabilities of what happened are {happened}. Their product, the likelihood, "
            r"is {product:g}. The summed loss is $-\log {product:g} = {total:.3g}$, and the mean "
            r"over the {count} points is {mean:.3g}."
        ).format(
            happened=_listed(happened),
            product=happened.prod(),
            total=total,
            count=count,
            mean=total / count,
        ),
        wrong={
            happened.prod(): _("That is the likelihood. The loss is minus its logarithm."),
            labels_ignored / divisor: _("For a label of 0, use the probability 1 − p."),
            total / other: _("Check whether the sum or the mean is asked for."),
            value / np.log(10): _("Use the natural logarithm, not the one to base 10."),
        },
    )


def odds_ratio(rng: np.random.Generator) -> Question:
    while True:
        estimates, row = rng.integers(2, 13, 2) / 20 * [1, -1], rng.integers(2)
        w, units = estimates[row], rng.integers(2, 6)
        value = np.exp(units * w)
        if _differ(value, units * w, np.exp(w), units * np.exp(w)):
            break
    table, names = _fitted_table(rng, estimates, rng.integers(2, 9, 2) / 100)
    return Question(
        _(
            "{table}\n\nThe feature “{name}” rises by {units}, and the other stays the same. By "
            "what factor are the odds multiplied? Give three significant digits."
        ).format(table=table, name=names[row], units=units),
        value,
        _(
            r"The log-odds change by ${units} \times ({w:g}) = {change:g}$. So the odds are "
            r"multiplied by $e^{{{change:g}}} = {value:.3g}$."
        ).format(units=units, w=w, change=units * w, value=value),
        wrong={
            units * w: _("That is the change in the log-odds. The odds change by e to that power."),
            np.exp(w): _("That is the odds ratio for a single unit."),
            units * np.exp(w): _("Odds ratios multiply: raise the ratio for one unit to a power."),
        },
    )


def gradient_step(rng: np.random.Generator) -> Question:
    while True:
        w, b = rng.choice([-1, -0.5, 0.5, 1, 1.5], 2)
        x, y, rate = rng.choice([-2, -1, 2, 3]), rng.integers(2), rng.choice([0.1, 0.2, 0.5])
        z = w * x + b
        p = float(sigmoid(z))
        step = rate * (y - p) * x
        value, uphill, no_x, from_score = w + step, w - step, w + step / x, w + rate * (y - z) * x
        if abs(z) <= 2 and abs(value) > 0.2 and _differ(value, w, uphill, no_x, from_score):
            break
    return Question(
        _(
            "A logistic regression with one feature has the weight $w = {w:g}$ and the bias "
            "$b = {b:g}$. Take one step of gradient descent on the log loss of the single point "
            "$x = {x}$, $y = {y}$, with the learning rate {rate}. What is the new $w$? Give three "
            "significant digits."
        ).format(w=w, b=b, x=x, y=y, rate=rate),
        value,
        _(
            r"The score is {z:g}, so $p = {p:.4f}$. The derivative along $w$ is "
            r"$-(y - p)\,x = {derivative:.4f}$. The new weight is "
            r"${w:g} - {rate} \times ({derivative:.4f}) = {value:.3g}$."
        ).format(z=z, p=p, derivative=(p - y) * x, w=w, rate=rate, value=value),
        wrong={
            uphill: _("That step goes uphill. Subtract the gradient."),
            no_x: _("The derivative along w is minus the residual times x. You left out x."),
            from_score: _("The residual is y − p. You used the score in place of p."),
        },
    )


def estimate_from_waiting(rng: np.random.Generator) -> Question:
    while True:
        tries = rng.integers(1, 9, rng.integers(3, 6))
        value, averaged = len(tries) / tries.sum(), float(np.mean(1 / tries))
        if _differ(value, averaged, 1 - value):
            break
    story = [
        _("A player throws a ball until it goes in."),
        _("A phone sends a message again and again until it gets through."),
        _("A technician repeats an experiment until it works."),
    ][rng.integers(3)]
    return Question(
        _(
            "{story} Each try succeeds with the probability $p$, so needing exactly $k$ tries has "
            "the probability $(1-p)^{{k-1}}p$. In independent rounds, the numbers of tries were: "
            "{tries}. What is the maximum-likelihood estimate of $p$? Give three significant "
            "digits."
        ).format(story=story, tries=_listed(tries)),
        value,
        _(
            r"The log-likelihood is ${misses}\log(1-p) + {rounds}\log p$. Its derivative, "
            r"${rounds}/p - {misses}/(1-p)$, is zero at $p = {rounds}/{total} = {value:.3g}$. "
            r"That is the share of all the tries that succeeded."
        ).format(
            misses=tries.sum() - len(tries), rounds=len(tries), total=tries.sum(), value=value
        ),
        wrong={
            1 / value: _("That is the mean number of tries, which estimates 1 / p."),
            1 - value: _("That is the probability that a try fails."),
            averaged: _(
                "You averaged one estimate for each round. Maximise the likelihood of all "
                "the rounds together."
            ),
        },
    )


def reading_a_table(rng: np.random.Generator) -> Question:
    errors = rng.integers(3, 12, 2) / 50
    # Well clear of 1.96 standard errors, so that rounding never decides the answer.
    distances = rng.choice([0.5, 1, 1.5, 2.5, 3, 4], 2)
    estimates = distances * errors * [1, -1]
    table, names = _fitted_table(rng, estimates, errors)
    significant = _("The weight of “{name}” is statistically significant at the 5% level.")
    interval = _("Does the estimate lie more than 1.96 standard errors from 0?")
    right: dict[str, str] = {}
    wrong: dict[str, str] = {}
    for name, distance in zip(names, distances, strict=True):
        (right if distance > 1.96 else wrong)[significant.format(name=name)] = interval
    ratios = [
        _("The estimated odds ratio of “{name}” is above 1."),
        _("The estimated odds ratio of “{name}” is below 1."),
    ]
    sign = _("The odds ratio is e to the power of the weight.")
    row = rng.integers(2)
    right[ratios[row].format(name=names[row])] = sign
    if rng.integers(2):
        claim = _("The table proves that “{name}” has no effect.")
        wrong[claim.format(name=names[1 - row])] = _(
            "An interval that holds 0 holds other values too."
        )
    else:
        wrong[ratios[row].format(name=names[1 - row])] = sign
    line = _(
        "- “{name}” has the odds ratio $e^{{{w:.2f}}} = {ratio:.2f}$. Its weight's 95% interval, "
        r"${w:.2f} \pm 1.96 \times {e:.2f}$, runs from {low:.2f} to {high:.2f}."
    )
    lines = [
        line.format(name=name, w=w, e=e, ratio=np.exp(w), low=w - 1.96 * e, high=w + 1.96 * e)
        for name, w, e in zip(names, estimates, errors, strict=True)
    ]
    rule = _(
        "A weight is significant if its interval leaves out 0. No interval proves that it is 0."
    )
    text = _("{table}\n\nWhich of these statements are true?").format(table=table)
    return choice_question(rng, text, "\n".join([*lines, "", rule]), right, wrong, select_all=True)


def steps_in_training(rng: np.random.Generator) -> Question:
    batch, epochs = rng.choice([20, 25, 32, 50, 64, 100]), rng.integers(3, 13)
    per_epoch = 10 * rng.integers(2, 13)
    return Question(
        _(
            "You train a model on {n} points by mini-batch gradient descent, with {batch} points "
            "in each mini-batch, for {epochs} epochs. How many times are the weights updated?"
        ).format(n=batch * per_epoch, batch=batch, epochs=epochs),
        int(per_epoch * epochs),
        _(
            r"An epoch is one pass through the data, so it has ${n}/{batch} = {per_epoch}$ "
            r"mini-batches. Each gives one update, so there are "
            r"${epochs} \times {per_epoch} = {value}$."
        ).format(
            n=batch * per_epoch,
            batch=batch,
            per_epoch=per_epoch,
            epochs=epochs,
            value=per_epoch * epochs,
        ),
        wrong={
            int(per_epoch): _("That is the number of updates in one epoch."),
            int(epochs): _("That holds when every step uses all the points."),
            int(batch * per_epoch * epochs): _("That holds when every step uses a single point."),
        },
    )


def shape_from_the_hessian(rng: np.random.Generator) -> Question:
    # With H = [[a, c], [c, d]], the shape depends on how d compares with c² / a.
    a, ratio, shape = rng.integers(1, 5), rng.choice([-3, -2, 2, 3]), rng.integers(3)
    left_over = rng.integers(1, 4) * [1, 0, -1][shape]
    c, d = a * ratio, a * ratio**2 + left_over
    options = [
        _("It bends upwards in every direction."),
        _("It is flat in one direction, and bends upwards in all others."),
        _("It bends downwards in some direction."),
    ]
    advice = _("Write out $v^\\top H v$, and complete the square.")
    return choice_question(
        rng,
        _(
            r"A function of two weights has the Hessian $H = \begin{{pmatrix}} {a} & {c} \\ {c} & "
            r"{d} \end{{pmatrix}}$ everywhere. Which describes its shape?"
        ).format(a=a, c=c, d=d),
        _(
            r"The curvature along $v$ is $v^\top H v = {a}v_1^2 {twice:+}v_1v_2 + {d}v_2^2$. "
            r"Completing the square gives ${a}(v_1 {ratio:+}v_2)^2 {left_over:+}v_2^2$. The first "
            r"term is never negative, and is 0 along $v = ({along}, 1)$, where the curvature is "
            r"${left_over}$. {verdict}"
        ).format(
            a=a,
            twice=2 * c,
            d=d,
            ratio=ratio,
            left_over=left_over,
            along=-ratio,
            verdict=options[shape],
        ),
        right={options[shape]: ""},
        wrong={option: advice for option in options if option != options[shape]},
    )
