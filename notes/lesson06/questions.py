"""Lesson 6's kinds of practice question."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from helpers import models
from helpers.exercises import Question, choice_question
from helpers.messages import _


def _listed(numbers: Iterable[float], digits: int = 6) -> str:
    return ", ".join(f"{number:z.{digits}g}" for number in numbers)


def _scores(rng: np.random.Generator) -> NDArray:
    """Three or four different scores, none of them far ahead of the rest."""
    return rng.choice([0.5, 1, 1.5, 2, 2.5, 3], rng.integers(3, 5), replace=False)


def _fitted_model(rng: np.random.Generator) -> tuple[str, list[str], NDArray, NDArray]:
    """A model's description, classes, weights and biases. Each class wins a stretch of x > 0."""
    feature, names = [
        (_("the distance to work in km"), [_("walk"), _("bus"), _("car")]),
        (_("a tree's height in metres"), [_("holly"), _("birch"), _("oak")]),
        (_("the number of people in a home"), [_("apartment"), _("cottage"), _("farmhouse")]),
    ][rng.integers(3)]
    rises, ties = rng.choice(np.arange(2, 9), 2, replace=False) / 10, rng.integers([2, 5], [4, 8])
    w, b = np.cumsum([0, *rises]).round(1), -np.cumsum([0, *(rises * ties)]).round(1)
    rows = "\n".join(f"| {names[k]} | ${w[k]:g}$ | ${b[k]:zg}$ |" for k in range(3))
    text = _(
        "A made-up softmax regression has one feature $x$, {feature}.\n\n"
        "| Class | Weight | Bias |\n|---|---|---|\n{rows}\n\n"
    )
    return text.format(feature=feature, rows=rows), names, w, b


def softmax_probability(rng: np.random.Generator) -> Question:
    z, temperature = _scores(rng) - rng.integers(3), rng.choice([0.5, 1, 1, 2])
    k, powers = rng.integers(len(z)), np.exp(z / temperature)
    value = powers[k] / powers.sum()
    text = _("A model gives its classes the scores ${scores}$, in this order.")
    wrong = {float(models.sigmoid(z[k])): _("That is the sigmoid of one score. Softmax uses all.")}
    if temperature != 1:
        text = _(
            "A model gives its classes the scores ${scores}$, in this order. "
            "Each is divided by the temperature {temperature:g} before the softmax."
        )
        wrong[models.softmax(z)[k]] = _("Divide the scores by the temperature first.")
    wrong[powers[k] / (powers.sum() - powers[k])] = _("The total includes the class's own term.")
    text += _(
        " What probability does softmax give to class number {k} in this list? "
        "Give three significant digits."
    )
    worked = _(
        "The exponentials of ${scores}$ are ${powers}$, and their total is {total:.4g}. "
        "So the probability is ${own:.4g}/{total:.4g} = {value:.3g}$."
    ).format(
        scores=_listed(z / temperature),
        powers=_listed(powers, 4),
        total=powers.sum(),
        own=powers[k],
        value=value,
    )
    return Question(
        text.format(scores=_listed(z), temperature=temperature, k=k + 1),
        value,
        worked,
        # With some scores a mistake happens to give nearly the right value.
        {mistake: why for mistake, why in wrong.items() if abs(mistake / value - 1) > 0.06},
    )


def loss_from_scores(rng: np.random.Generator) -> Question:
    z = _scores(rng) + rng.choice([0, -3, 500, 1000])
    k, shifted = rng.integers(len(z)), z - z.max()
    total = np.exp(shifted).sum()
    value = np.log(total) - shifted[k]
    text = _(
        "A softmax model gives a point the scores ${scores}$, and its true class is number {k} "
        "in this list. Find its cross-entropy loss, with the natural logarithm, to three "
        "significant digits."
    )
    worked = _(
        "Subtract the largest score, which leaves ${shifted}$. Their exponentials add up to "
        "{total:.4f}. The loss is the logarithm of this total minus the true class's shifted "
        r"score: $\log {total:.4f} + {gap:g} = {value:.3g}$."
    )
    wrong = {
        np.exp(-value): _("That is the true class's probability. Take minus its logarithm."),
        value / np.log(10): _("Use the natural logarithm, not the one to base 10."),
        -value: _("The loss is minus the logarithm of a probability, so it is positive."),
    }
    return Question(
        text.format(scores=_listed(z), k=k + 1),
        value,
        worked.format(shifted=_listed(shifted), total=total, gap=abs(shifted[k]), value=value),
        {mistake: why for mistake, why in wrong.items() if abs(mistake / value - 1) > 0.06},
    )


def gradient_entry(rng: np.random.Generator) -> Question:
    k, value = rng.integers(3), 0.0
    while abs(value) < 0.05:
        P = (1 + rng.multinomial(7, [1 / 3] * 3, size=2)) / 10
        x = rng.choice([-3, -2, 2, 3, 4, 5], 2, replace=False)
        classes = rng.permutation([k, (k + rng.integers(1, 3)) % 3])
        errors = P[:, k] - (classes == k)
        value = errors @ x
    rows = "\n".join(f"| ${x[i]}$ | {classes[i] + 1} | {_listed(P[i])} |" for i in range(2))
    text = _(
        "A softmax regression has one feature $x$ and three classes. Here are two points.\n\n"
        "| $x$ | True class | Predicted probabilities |\n|---|---|---|\n{rows}\n\n"
        "The loss is their summed cross-entropy, with the natural logarithm. Find its derivative "
        "with respect to the weight of class {k}."
    )
    worked = _(
        r"Each point contributes $(p_{k} - y_{k})\,x$, where $y_{k}$ is 1 if the point is in "
        "class {k}, and 0 otherwise. The sum is ${terms} = {value:.1f}$."
    )
    terms = " + ".join(rf"({errors[i]:.1f}) \times ({x[i]})" for i in range(2))
    return Question(
        text.format(rows=rows, k=k + 1),
        value,
        worked.format(k=k + 1, terms=terms, value=value),
        wrong={
            -value: _("The sign is flipped. The derivative uses the probability minus the label."),
            P[:, k] @ x: _("Subtract the one-hot label from the probabilities."),
            (errors * x)[classes == k].sum(): _("The point of another class contributes too."),
        },
    )


def probability_ratio(rng: np.random.Generator) -> Question:
    model, names, w, _b = _fitted_model(rng)
    (k, j), more = [(2, 1), (1, 2)][rng.integers(2)], rng.integers(1, 4)
    change = more * (w[k] - w[j])
    text = _(
        "By what factor is the ratio $P$({top}) / $P$({bottom}) multiplied when $x$ grows by "
        "{more}? Give three significant digits."
    )
    worked = _(
        "The ratio is $e$ to the power of the difference between the two scores. That difference "
        r"changes by ${more} \times ({top:g} - {bottom:g}) = {change:.1f}$, so the factor is "
        "$e^{{{change:.1f}}} = {value:.3g}$."
    )
    return Question(
        model + text.format(top=names[k], bottom=names[j], more=more),
        np.exp(change),
        worked.format(more=more, top=w[k], bottom=w[j], change=change, value=np.exp(change)),
        wrong={
            np.exp(more * w[k]): _("That compares with the reference class, whose weight is 0."),
            np.exp(-change): _("That is the factor for the ratio the other way up."),
            change: _("That is the change in the ratio's logarithm. Raise $e$ to that power."),
        },
    )


def predicted_class(rng: np.random.Generator) -> Question:
    model, names, w, b = _fitted_model(rng)
    x = rng.choice([1, 4, int(rng.integers(8, 12))])
    z = w * x + b
    best = names[z.argmax()]
    worked = _(
        "The scores $w_kx + b_k$ are ${scores}$, in the table's order. The highest score has the "
        "highest probability, so the prediction is: {best}."
    )
    why = _("Find each class's score, with its bias. The highest score wins.")
    return choice_question(
        rng,
        model + _("Which class does it predict at $x = {x}$?").format(x=x),
        worked.format(scores=_listed(z.round(1)), best=best),
        right={best: ""},
        wrong={name: why for name in names if name != best},
    )


def two_classes(rng: np.random.Generator) -> Question:
    w_1, w_2 = rng.choice([-2, -1.5, -0.5, 0.5, 1.5, 2, 3], 2, replace=False)
    b_1, b_2 = rng.choice([-3, -2, -1, 1, 2, 4], 2, replace=False)
    w, b = w_1 - w_2, b_1 - b_2
    text = _(
        "A softmax regression with two classes has the scores $z_1 = {w_1:g}x {b_1:+}$ and "
        r"$z_2 = {w_2:g}x {b_2:+}$. The probability of class 1 can be written as $\sigma(wx + b)$."
    )
    ask, value, other = [
        (_(" Find $w$."), w, w_1 + w_2),
        (_(" Find $b$."), b, b_1 + b_2),
    ][rng.integers(2)]
    worked = _(
        "Dividing the top and the bottom of the softmax by $e^{{z_1}}$ gives "
        r"$p_1 = \sigma(z_1 - z_2)$. Subtracting the scores gives $w = {w:g}$ and $b = {b}$."
    )
    return Question(
        text.format(w_1=w_1, b_1=b_1, w_2=w_2, b_2=b_2) + ask,
        float(value),
        worked.format(w=w, b=b),
        wrong={
            float(-value): _(
                "That gives the probability of class 2. Subtract the other way round."
            ),
            float(other): _("It is the difference between the scores that matters, not their sum."),
        },
    )


def changed_scores(rng: np.random.Generator) -> Question:
    c = rng.integers(2, 6)
    # Each change, and whether it keeps the probabilities, the predicted class, and p₁/p₂.
    changes = [
        (_("Add {c} to every score."), (True, True, True), _("No difference changes.")),
        (
            _("Subtract the first score from every score."),
            (True, True, True),
            _("No difference changes."),
        ),
        (
            _("Multiply every score by {c}."),
            (False, True, False),
            _("The order of the scores stays, but their differences grow."),
        ),
        (
            _("Add {c} to the third score alone."),
            (False, False, True),
            _("Class 3 gains on both of the others, but $z_1 - z_2$ stays the same."),
        ),
        (
            _("Change the sign of every score."),
            (False, False, False),
            _("Every difference changes its sign, so the order is reversed."),
        ),
    ]
    k = rng.integers(3)
    kept = [
        _("all three probabilities"),
        _("the predicted class"),
        _("the ratio of the first probability to the second"),
    ][k]
    text = _(
        "Softmax turns three scores $z_1$, $z_2$ and $z_3$ into probabilities. Which of these "
        "changes leave {kept} the same, whatever the scores are?"
    )
    options = [(change.format(c=c), keeps[k], why) for change, keeps, why in changes]
    verdicts = {True: _("*{change}* Yes. {why}"), False: _("*{change}* No. {why}")}
    return choice_question(
        rng,
        text.format(kept=kept),
        "\n\n".join(verdicts[keeps].format(change=o, why=why) for o, keeps, why in options),
        right={option: why for option, keeps, why in options if keeps},
        wrong={option: why for option, keeps, why in options if not keeps},
        select_all=True,
    )
