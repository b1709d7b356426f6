"""Lesson 3's practice questions. Each public function draws one kind."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from helpers.exercises import Question, choice_question
from helpers.messages import _
from helpers.models import cross_entropy, entropy, kl_divergence

BIT = np.log(2)  # in nats


def _is_clear(value: float, *mistakes: float) -> bool:
    """Whether the answer is large enough to compute by hand, and far from every mistake."""
    return value > 0.05 and all(abs(mistake / value - 1) > 0.08 for mistake in mistakes)


def _distribution(rng: np.random.Generator, outcomes: int) -> NDArray:
    """Probabilities in whole tenths, none of them 0."""
    cuts = np.sort(rng.choice(np.arange(1, 10), outcomes - 1, replace=False))
    return np.diff([0, *cuts, 10]) / 10


def _listed(numbers: Iterable[float], form: str = "g") -> str:
    return ", ".join(format(number, form) for number in numbers)


def _unit(rng: np.random.Generator) -> tuple[float, float, str]:
    """The size in nats of a unit and of the other one, and the request for an answer in it."""
    if rng.integers(2):
        return BIT, 1, _("Answer in bits (logarithms to base 2), to three significant digits.")
    return 1, BIT, _("Answer in nats (natural logarithms), to three significant digits.")


def _wrong_unit() -> str:
    return _("That is in the other unit. One bit is 0.693 nats.")


def entropy_of_counts(rng: np.random.Generator) -> Question:
    unit, other, request = _unit(rng)
    while True:
        counts = rng.choice([1, 2, 3, 4, 5, 6, 8, 10, 12], rng.integers(2, 5))
        shares = counts / counts.sum()
        value, surprises = float(entropy(shares)) / unit, -np.log(shares) / unit
        if _is_clear(value, surprises.mean(), surprises.sum()):
            break
    story = [
        _("A bag holds balls of different colours. The counts by colour are {counts}."),
        _("A box holds photographs of different animals. The counts by animal are {counts}."),
        _("A shelf holds books in different languages. The counts by language are {counts}."),
    ][rng.integers(3)].format(counts=_listed(counts))
    return Question(
        _(
            "{story} You pick one at random, and note its kind. What is the entropy of the "
            "outcome? {request}"
        ).format(story=story, request=request),
        value,
        _(
            "Divide each count by the total, {total}, to get the probabilities {shares}. Minus "
            "their logarithms are the surprises, {surprises}. Multiply each surprise by its "
            "probability and add up: the entropy is {value:#.3g}."
        ).format(
            total=counts.sum(),
            shares=_listed(shares, ".4g"),
            surprises=_listed(surprises, ".4g"),
            value=value,
        ),
        wrong={
            value * unit / other: _wrong_unit(),
            surprises.mean(): _("You count all outcomes equally. Weight each by its probability."),
            surprises.sum(): _("You added the surprises. Weight each by its probability first."),
        },
    )


def _truth_and_forecast(rng: np.random.Generator, P: NDArray, Q: NDArray) -> str:
    subject = [
        _("A forecast gives a probability to each kind of weather."),
        _("A model gives a probability to each word that could come next."),
        _("A shop estimates how often each size of shirt is bought."),
    ][rng.integers(3)]
    return _(
        "{subject} Its probabilities are $Q = ({Q})$, but the true ones are $P = ({P})$."
    ).format(subject=subject, P=_listed(P), Q=_listed(Q))


def cost_of_a_forecast(rng: np.random.Generator) -> Question:
    unit, other, request = _unit(rng)
    while True:
        P, Q = _distribution(rng, 3), _distribution(rng, 3)
        value, swapped, floor = cross_entropy([P, Q, P], [Q, P, P]) / unit
        if _is_clear(value, swapped, floor, value - floor):
            break
    return Question(
        _("{story} What is the cross-entropy $H(P, Q)$? {request}").format(
            story=_truth_and_forecast(rng, P, Q), request=request
        ),
        value,
        _(
            r"The surprises $-\log Q_j$ are {surprises}. Multiply them by the true probabilities, "
            r"{P}, and add up: the cross-entropy is {value:#.3g}."
        ).format(surprises=_listed(-np.log(Q) / unit, ".4g"), P=_listed(P), value=value),
        wrong={
            value * unit / other: _wrong_unit(),
            swapped: _("P and Q are swapped. The average is over the truth, P."),
            floor: _("That is the entropy of P. The surprises must come from Q."),
            value - floor: _("That is only the KL divergence. Add the entropy of P."),
        },
    )


def divergence_of_a_forecast(rng: np.random.Generator) -> Question:
    unit, other, request = _unit(rng)
    outcomes = int(rng.integers(2, 4))
    while True:
        P, Q = _distribution(rng, outcomes), _distribution(rng, outcomes)
        value, swapped = kl_divergence([P, Q], [Q, P]) / unit
        total = float(cross_entropy(P, Q)) / unit
        if _is_clear(value, swapped, total):
            break
    return Question(
        _(r"{story} What is the KL divergence $\mathrm{{KL}}(P\,\Vert\,Q)$? {request}").format(
            story=_truth_and_forecast(rng, P, Q), request=request
        ),
        value,
        _(
            r"The terms $P_j \log(P_j/Q_j)$ are {terms}. The KL divergence is their sum, "
            r"{value:#.3g}."
        ).format(terms=_listed(P * np.log(P / Q) / unit, ".4f"), value=value),
        wrong={
            value * unit / other: _wrong_unit(),
            swapped: _("P and Q are swapped. The average is over the truth, P."),
            total: _("That is the cross-entropy. Subtract the entropy of P."),
            -value: _(
                "The KL divergence is never negative. The truth goes on top of the fraction."
            ),
        },
    )


def loss_from_a_table(rng: np.random.Generator) -> Question:
    while True:
        forecasts = np.array([_distribution(rng, 3) for _case in range(3)])
        labels = rng.integers(3, size=3)
        of_truth = forecasts[range(3), labels]
        value, of_largest = -np.log([of_truth, forecasts.max(axis=1)]).mean(axis=1)
        if _is_clear(value, of_largest, -np.log(of_truth.mean())):
            break
    names = [
        [_("cat"), _("dog"), _("fox")],
        [_("sun"), _("cloud"), _("rain")],
        [_("sport"), _("science"), _("travel")],
    ][rng.integers(3)]
    rows = [[_("True class"), *names], ["---"] * 4]
    rows += [[names[label], *map(str, row)] for label, row in zip(labels, forecasts, strict=True)]
    return Question(
        _(
            "Each row shows one case's true class, and the probabilities that a classifier gave "
            "to the three classes. What is its mean cross-entropy loss? Answer in nats (natural "
            "logarithms), to three significant digits.\n\n{table}"
        ).format(table="\n".join(f"| {' | '.join(row)} |" for row in rows)),
        value,
        _(
            "Only the probability of the true class counts: {of_truth}. Minus their logarithms "
            "are {losses}, and the mean of these is {value:#.3g}."
        ).format(of_truth=_listed(of_truth), losses=_listed(-np.log(of_truth), ".4g"), value=value),
        wrong={
            value / BIT: _wrong_unit(),
            3 * value: _("That is the sum. Divide it by the number of cases."),
            of_largest: _("Use the probability of the true class, even where another is larger."),
            -np.log(of_truth.mean()): _("Take the logarithms first, and then their mean."),
        },
    )


def information_gain(rng: np.random.Generator) -> Question:
    unit, other, request = _unit(rng)
    while True:
        counts = rng.choice([1, 2, 3, 4, 6, 8, 9, 12], (2, 2))
        sizes = counts.sum(axis=1)
        in_rows = entropy(counts / sizes[:, None]) / unit
        before = float(entropy(counts.sum(axis=0) / sizes.sum())) / unit
        after = in_rows @ sizes / sizes.sum()
        if _is_clear(before - after, before, after, before - in_rows.mean()):
            break
    table = [
        _("| | Spam | Not spam |\n|---|---|---|\n| Has a link | {} | {} |\n| No link | {} | {} |"),
        _("| | Sold | Not sold |\n|---|---|---|\n| Red | {} | {} |\n| Blue | {} | {} |"),
        _("| | Passed | Failed |\n|---|---|---|\n| By day | {} | {} |\n| By night | {} | {} |"),
    ][rng.integers(3)]
    return Question(
        _(
            "The table counts some cases by a feature (rows) and by their label (columns). What "
            "is the feature's information gain, that is, its mutual information with the label? "
            "{request}\n\n{table}"
        ).format(request=request, table=table.format(*counts.ravel())),
        before - after,
        _(
            "The columns' totals, {totals}, give the label the entropy {before:.4f}. The rows "
            "have the entropies {in_rows}. Weighted by the rows' totals, {sizes}, their mean is "
            "{after:.4f}. The gain is the difference, {gain:#.3g}."
        ).format(
            totals=_listed(counts.sum(axis=0)),
            before=before,
            in_rows=_listed(in_rows, ".4f"),
            sizes=_listed(sizes),
            after=after,
            gain=before - after,
        ),
        wrong={
            (before - after) * unit / other: _wrong_unit(),
            before: _("That is H(Y). Subtract the entropy that is left after the question."),
            after: _("That is H(Y | X), the entropy that is left. Subtract it from H(Y)."),
            before - in_rows.mean(): _(
                "The two groups differ in size. Weight each entropy by its group's share."
            ),
        },
        points=2,
    )


def avoidable_loss(rng: np.random.Generator) -> Question:
    while True:
        truth, said = rng.integers(1, 10, 2) / 10
        floor, total = cross_entropy([truth, 1 - truth], [[truth, 1 - truth], [said, 1 - said]])
        if _is_clear(total - floor, floor):
            break
    request = _(
        "For one kind of case, the label is 1 with the true probability {truth}, but a model "
        "gives it the probability {said}. Its expected log loss on such cases is {total:.3f} "
        "nats. How much of that could a better model with the same features save?"
    )
    return choice_question(
        rng,
        request.format(truth=truth, said=said, total=total),
        _(
            r"Even a perfect model pays the entropy, $-{truth}\ln {truth} - {rest:g}\ln {rest:g} = "
            r"{floor:.3f}$. It saves only the rest, the KL divergence, which is about "
            r"{saved:.2f} nats."
        ).format(truth=truth, rest=1 - truth, floor=floor, saved=total - floor),
        right={f"{total - floor:.2f}": ""},
        wrong={
            f"{floor:.2f}": _("That is the entropy, which no model can save."),
            f"{total:.2f}": _("The label is uncertain, so even a perfect model has a loss."),
            "0.00": _("The model's probability is not the true one, so it can be improved."),
        },
    )


def between_floor_and_baseline(rng: np.random.Generator) -> Question:
    floor, baseline = rng.integers(2, 7) / 20, rng.integers(8, 14) / 20
    loss, target = floor + rng.integers(1, 9) / 20 + 0.02, floor + rng.choice([-0.04, 0.01])
    saving = [baseline - floor, baseline][rng.integers(2)]
    divergence = [loss - floor, loss][rng.integers(2)]
    statements = [
        (
            _("The features' mutual information with the label is {:.2f}.").format(saving),
            saving < baseline,
            _("The mutual information is H(Y) − H(Y | X)."),
        ),
        (
            _("The mean KL divergence from the truth to the model is {:.2f}.").format(divergence),
            divergence < loss,
            _("The mean KL divergence is the expected loss minus H(Y | X)."),
        ),
        (
            _("The model beats every model that ignores the features."),
            loss < baseline,
            _("The best model that ignores the features has the expected loss H(Y)."),
        ),
        (
            _("Some model with these features has an expected loss below {:.2f}.").format(target),
            target > floor,
            _("The true probabilities reach H(Y | X), and nothing goes below it."),
        ),
    ]
    if not any(is_true for _text, is_true, _why in statements):
        return between_floor_and_baseline(rng)
    return choice_question(
        rng,
        _(
            r"A label $Y$ has the entropy $H(Y) = {baseline:.2f}$. Given the features $X$, its "
            r"conditional entropy is $H(Y \mid X) = {floor:.2f}$. A model that uses these features "
            r"has the expected log loss {loss:.2f}. All numbers are in nats. Which statements are "
            r"true?"
        ).format(baseline=baseline, floor=floor, loss=loss),
        _(
            "The mutual information is ${baseline:.2f} - {floor:.2f} = {gain:.2f}$. The model's "
            "mean KL divergence is ${loss:.2f} - {floor:.2f} = {extra:.2f}$. The lowest expected "
            "loss is {baseline:.2f} without the features, and {floor:.2f} with them."
        ).format(
            baseline=baseline, floor=floor, loss=loss, gain=baseline - floor, extra=loss - floor
        ),
        right={text: why for text, is_true, why in statements if is_true},
        wrong={text: why for text, is_true, why in statements if not is_true},
        select_all=True,
        points=2,
    )
