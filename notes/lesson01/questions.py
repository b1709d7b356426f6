"""Lesson 1's practice questions. Each public function draws one kind."""

import numpy as np

from helpers.exercises import Question, choice_question
from helpers.messages import _
from helpers.models import sigmoid

from ..shared.draw import far_apart


def _listed(numbers: np.ndarray) -> str:
    return ", ".join(f"{number:g}" for number in numbers)


def _classifier(rng: np.random.Generator) -> str:
    return [
        _("A filter looks for spam, which is the positive class."),
        _("A test looks for an illness, which is the positive class."),
        _("A bank's model looks for fraud, which is the positive class."),
        _("A camera looks for faulty parts, which are the positive class."),
    ][rng.integers(4)]


def probability(rng: np.random.Generator) -> Question:
    while True:
        w1, w2, b = rng.choice([-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2], 3)
        x1, x2 = rng.choice([-2, -1, 1, 2, 3], 2)
        label, z = rng.integers(2), w1 * x1 + w2 * x2 + b
        sign = 2 * label - 1
        value, other, no_bias = sigmoid(sign * np.array([z, -z, z - b]))
        if abs(z) <= 3 and far_apart(value, other, no_bias, z):
            break
    return Question(
        _(
            "A logistic regression has the weights $w = ({w1:g}, {w2:g})$ and the bias "
            "$b = {b:g}$. What probability does it give to the label $y = {label}$ at the "
            "point $x = ({x1}, {x2})$? Give three significant digits."
        ).format(w1=w1, w2=w2, b=b, label=label, x1=x1, x2=x2),
        value,
        _(
            r"The score is $z = ({w1:g})({x1}) + ({w2:g})({x2}) {b:+g} = {z:g}$. So the label 1 "
            r"has the probability $1/(1 + e^{{{minus_z:g}}}) = {p:.3g}$, and the label 0 has the "
            r"rest, {rest:.3g}."
        ).format(w1=w1, w2=w2, b=b, x1=x1, x2=x2, z=z, minus_z=-z, p=sigmoid(z), rest=sigmoid(-z)),
        wrong={
            z: _("That is the score. Now apply the sigmoid."),
            other: _("That is the probability of the other label."),
            no_bias: _("Your score leaves out the bias."),
        },
    )


def boundary_at_a_threshold(rng: np.random.Generator) -> Question:
    while True:
        w, b = rng.choice([-2, -0.5, 0.5, 1.5, 2, 4]), rng.choice([-6, -4, -3, -1, 1, 2, 3])
        t = rng.choice([0.1, 0.2, 0.25, 0.3, 0.7, 0.75, 0.8, 0.9])
        z = np.log(t / (1 - t))
        value, at_half, as_score = (np.array([z, 0, t]) - b) / w
        if abs(z - b) > 0.5 and far_apart(value, at_half, as_score, z):
            break
    return Question(
        _(
            "A logistic regression with one feature $x$ has the weight {w:g} and the bias {b}. It "
            "predicts class 1 when that class's probability is at least {t}. At which $x$ is its "
            "decision boundary? Give three significant digits."
        ).format(w=w, b=b, t=t),
        value,
        _(
            r"On the boundary, the score equals the threshold's log-odds, which is the natural "
            r"logarithm $\log({t}/{rest:g}) = {z:.3f}$. Solving ${w:g}x {b:+} = {z:.3f}$ gives "
            r"$x = {value:.3g}$."
        ).format(t=t, rest=1 - t, z=z, w=w, b=b, value=value),
        wrong={
            at_half: _("The boundary is at the score 0 only when the threshold is ½."),
            as_score: _("The threshold is a probability. Turn it into a score first."),
            z: _("That is the score on the boundary. Now solve for x."),
        },
    )


def confusion_matrix(rng: np.random.Generator) -> Question:
    while True:
        tp, fn, fp = rng.integers(1, 19, 3) * 5
        tn = rng.integers(10, 90) * 10
        measures = [
            (_("precision"), tp, tp + fp, "TP / (TP + FP)"),
            (_("recall"), tp, tp + fn, "TP / (TP + FN)"),
            (_("accuracy"), tp + tn, tp + fn + fp + tn, "(TP + TN) / (TP + FN + FP + TN)"),
            (_("false positive rate"), fp, fp + tn, "FP / (FP + TN)"),
        ]
        if far_apart(*(top / bottom for _name, top, bottom, _formula in measures)):
            break
    rows = [
        _("| Really positive | {left} | {right} |").format(left=fn, right=tp),
        _("| Really negative | {left} | {right} |").format(left=tn, right=fp),
    ]
    heading = _("| | Predicted negative | Predicted positive |")
    table = "\n".join([heading, "|---|---|---|", *rng.permutation(rows)])
    name, top, bottom, formula = measures.pop(rng.integers(4))
    return Question(
        _(
            "{story} Here is its confusion matrix.\n\n{table}\n\nWhat is its {name}? Give a number "
            "between 0 and 1, to three significant digits."
        ).format(story=_classifier(rng), table=table, name=name),
        top / bottom,
        _(
            "The table has TP = {tp} true positives, FN = {fn} false negatives, FP = {fp} false "
            "positives and TN = {tn} true negatives. The {name} is {formula} = {share}."
        ).format(
            tp=tp,
            fn=fn,
            fp=fp,
            tn=tn,
            name=name,
            formula=formula,
            share=f"{top}/{bottom} = {top / bottom:.3g}",
        ),
        wrong={
            part / whole: _("That is the {name}, {formula}.").format(name=other, formula=rule)
            for other, part, whole, rule in measures
        },
    )


def precision_at_a_base_rate(rng: np.random.Generator) -> Question:
    while True:
        base_rate, (recall, specificity) = (
            rng.choice([1, 2, 4, 5, 10, 20]),
            rng.integers(14, 20, 2) * 5,
        )
        tp, fp = base_rate * recall, (100 - base_rate) * (100 - specificity)  # of 10,000 cases
        value, balanced = tp / (tp + fp), recall / (recall + 100 - specificity)
        if far_apart(value, recall / 100, tp / 10_000) and far_apart(value, balanced):
            break
    return Question(
        _(
            "{story} Of all cases, {base_rate}% are positive. It flags {recall}% of the positive "
            "cases, and clears {specificity}% of the negative ones. What is the probability that a "
            "flagged case is really positive? Give three significant digits."
        ).format(
            story=_classifier(rng), base_rate=base_rate, recall=recall, specificity=specificity
        ),
        value,
        _(
            "Imagine 10,000 cases. Of the {positive} positive ones, {tp} are flagged. Of the "
            "{negative} negative ones, {fp} are flagged. The share of the flagged cases that are "
            "positive is the precision, ${tp}/({tp} + {fp}) = {value:.3g}$."
        ).format(
            positive=100 * base_rate, negative=100 * (100 - base_rate), tp=tp, fp=fp, value=value
        ),
        wrong={
            balanced: _("That holds only for equally common classes."),
            recall / 100: _("That is the recall. Divide by all the flagged cases."),
            tp / 10_000: _("That is a share of all cases. Divide by the flagged ones alone."),
        },
    )


def area_under_the_curve(rng: np.random.Generator) -> Question:
    while True:
        chances = rng.permutation(np.arange(1, 20) / 20)
        positive, negative = np.split(chances[: rng.integers(7, 9)], [rng.integers(3, 5)])
        below = np.sum(positive[:, None] > negative, axis=1)
        pairs = len(positive) * len(negative)
        value = below.sum() / pairs
        accuracy = np.mean([*(positive >= 0.5), *(negative < 0.5)])
        if 0.5 < value < 1 and far_apart(value, 1 - value, accuracy):
            break
    return Question(
        _(
            "{story} It gives the probabilities {positive} to some positive cases, and {negative} "
            "to some negative ones. What is the area under its ROC curve (AUC) on these cases? "
            "Give three significant digits."
        ).format(story=_classifier(rng), positive=_listed(positive), negative=_listed(negative)),
        value,
        _(
            "AUC is the share of the pairs of a positive and a negative case in which the positive "
            "one ranks higher. There are {pairs} pairs. Count the negative cases below each "
            "positive one in turn: {below}. So the AUC is ${right}/{pairs} = {value:.3g}$."
        ).format(pairs=pairs, below=_listed(below), right=below.sum(), value=value),
        wrong={
            1 - value: _("That is the share of the pairs that are in the wrong order."),
            accuracy: _("That is the accuracy at one threshold. AUC compares pairs of cases."),
        },
    )


def cheaper_decision(rng: np.random.Generator) -> Question:
    while True:
        miss, alarm = rng.choice([1, 2, 3, 4, 5, 8, 10, 20], 2, replace=False)
        p = rng.integers(1, 20) / 20
        if far_apart(p * miss, (1 - p) * alarm) and p != 0.5:
            break
    option = _("Call it {decision}, at an expected cost of {cost:g}.")

    def options(decision: str, cost: float, mistaken: float) -> list[str]:
        return [option.format(decision=decision, cost=each) for each in (cost, mistaken)]

    flag = options(_("positive"), (1 - p) * alarm, p * alarm)
    clear = options(_("negative"), p * miss, (1 - p) * miss)
    best, worse = (flag, clear) if (1 - p) * alarm < p * miss else (clear, flag)
    other_chance = _("Multiply a mistake's cost by the chance that the decision is wrong.")
    return choice_question(
        rng,
        _(
            "{story} A false negative costs {miss}, a false positive costs {alarm}, and a right "
            "answer costs nothing. Its probabilities are calibrated, and it gives one case the "
            "probability {p} of being positive. Which is the cheaper decision, and what does it "
            "cost on average?"
        ).format(story=_classifier(rng), miss=miss, alarm=alarm, p=p),
        _(
            r"Calling it negative has the expected cost ${p} \times {miss} = {clear:g}$. Calling "
            r"it positive has ${rest:g} \times {alarm} = {flag:g}$. We choose the lower."
        ).format(p=p, miss=miss, clear=p * miss, rest=1 - p, alarm=alarm, flag=(1 - p) * alarm),
        right={best[0]: ""},
        wrong={
            best[1]: other_chance,
            worse[0]: _("That cost is right, but the other decision is cheaper."),
            worse[1]: other_chance,
        },
    )


def what_stays_the_same(rng: np.random.Generator) -> Question:
    # Each change, what it does to the scores, and which of the quantities below it leaves alone.
    change, effect, kept = [
        (
            _("You multiply the weights and the bias by {k}."),
            _("Every score is multiplied by {k}, so the scores keep their signs and their order."),
            {0, 1, 2, 3},
        ),
        (
            _("You add {k} to the bias."),
            _("Every score rises by {k}, so the boundary shifts, and the scores keep their order."),
            {0, 1, 4},
        ),
        (
            _("You raise the threshold to 0.{k}."),
            _("No score changes. The boundary shifts to where the probability is 0.{k}."),
            {0, 1, 4, 5},
        ),
        (
            _("You multiply the weights by {k}, and keep the bias, which is not 0."),
            _("The scores keep their order, but some may change sign. The boundary shifts."),
            {0, 1},
        ),
    ][rng.integers(4)]
    quantities = [
        (_("The AUC."), _("AUC depends only on the order of the scores.")),
        (_("The direction of the decision boundary."), _("The boundary is at right angles to w.")),
        (_("The position of the decision boundary."), _("Where is the threshold reached now?")),
        (_("The recall."), _("Could a case move across the boundary?")),
        (_("The difference between two cases' scores."), _("The bias cancels in a difference.")),
        (_("Each case's probability."), _("A probability changes whenever its score does.")),
    ]
    shown = [rng.integers(2), *rng.choice([2, 3, 4, 5], 3, replace=False)]
    k = rng.integers(6, 10)
    return choice_question(
        rng,
        _(
            "A logistic regression with two features predicts class 1 at the threshold ½. {change} "
            "Which of these are sure to stay the same?"
        ).format(change=change.format(k=k)),
        "\n\n".join(
            [effect.format(k=k), _("These stay the same:")]
            + [f"- {quantities[i][0]}" for i in shown if i in kept]
        ),
        right=dict(quantities[i] for i in shown if i in kept),
        wrong=dict(quantities[i] for i in shown if i not in kept),
        select_all=True,
    )
