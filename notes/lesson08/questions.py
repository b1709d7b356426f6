"""Lesson 8's kinds of practice question."""

from collections.abc import Iterable

import numpy as np

from helpers.exercises import Question, choice_question
from helpers.messages import _


def _listed(values: Iterable[float], between: str = ", ") -> str:
    return between.join(f"{value:g}" for value in values)


def _is_clear(value: float, *mistakes: float) -> bool:
    """Whether no usual mistake could pass for the answer, even after rounding."""
    return all(abs(mistake - value) > 0.06 * abs(value) for mistake in mistakes)


def posterior_from_a_table(rng: np.random.Generator) -> Question:
    story = [
        _("A line has one of three slopes, called A, B and C."),
        _("A coin comes from one of three mints, called A, B and C."),
        _("A signal comes from one of three transmitters, called A, B and C."),
    ][rng.integers(3)]
    while True:
        priors = (1 + rng.multinomial(7, [0.5, 0.3, 0.2])) / 10
        likelihoods, asked = rng.choice(range(1, 10), 3, replace=False) / 20, rng.integers(3)
        products = priors * likelihoods
        value = products[asked] / products.sum()
        mistakes = products[asked], likelihoods[asked] / likelihoods.sum()
        if _is_clear(value, *mistakes):
            break
    text = _(
        "{story} The table gives the prior of each, and its likelihood for the data that you "
        "saw. What is the posterior probability of {name}? Give three significant digits.\n\n"
        "| | A | B | C |\n|---|---|---|---|\n| Prior | {priors} |\n| Likelihood | {likelihoods} |"
    )
    worked = _(
        "Prior times likelihood gives {products}. Their total, the evidence, is {total:g}. "
        "So the posterior is ${product:g}/{total:g} = {value:.3g}$."
    )
    rows = {"priors": _listed(priors, " | "), "likelihoods": _listed(likelihoods, " | ")}
    return Question(
        text.format(story=story, name="ABC"[asked], **rows),
        value,
        worked.format(
            products=_listed(products), total=products.sum(), product=products[asked], value=value
        ),
        wrong={
            mistakes[0]: _("Divide by the total of the three products."),
            mistakes[1]: _("You left out the prior."),
        },
    )


def penalty_from_widths(rng: np.random.Generator) -> Question:
    noise, prior = rng.choice([0.2, 0.5, 2, 3, 4, 5], 2, replace=False)
    widths = [
        _("the standard deviation {width:g}").format(width=prior),
        _("the variance {variance:g}").format(variance=prior**2),
    ]
    text = _(
        "A linear model has Gaussian noise with the standard deviation {noise:g}. Each weight "
        "has an independent Gaussian prior with the mean zero and {width}. The MAP weights "
        r"minimise the residual sum of squares plus $\lambda\lVert w\rVert^2$. What is $\lambda$? "
        "Give three significant digits."
    )
    worked = _(
        r"Minus the log-posterior is $\mathrm{{RSS}}/(2\sigma^2) + \lVert w\rVert^2/(2\sigma_w^2)$ "
        r"plus a constant. So $\lambda$ is the noise variance $\sigma^2$ divided by the prior "
        r"variance $\sigma_w^2$, which is ${noise:g}/{prior:g} = {value:.3g}$."
    )
    ratio = noise / prior
    return Question(
        text.format(noise=noise, width=widths[rng.integers(2)]),
        ratio**2,
        worked.format(noise=noise**2, prior=prior**2, value=ratio**2),
        wrong={
            ratio: _("Use the ratio of the variances, not of the standard deviations."),
            1 / ratio**2: _("That is upside down. More noise calls for a stronger penalty."),
            1 / prior**2: _("You left out the noise variance."),
        },
    )


def ridge_weight(rng: np.random.Generator) -> Question:
    while True:
        x, y = np.sort(rng.choice([-2, -1, 1, 2, 3], 3, replace=False)), rng.integers(-5, 9, 3)
        l2, xx, xy = rng.integers(2, 9), x @ x, x @ y
        wrong = {
            xy / xx: _(r"That is least squares. Add $\lambda$ to the denominator."),
            xy / (xx + 3 * l2): _(r"Add $\lambda$ once, not once for each point."),
            xy / (xx + 2 * l2): _("Both terms have a factor 2 in their derivative, so it cancels."),
        }
        if xy and _is_clear(xy / (xx + l2), *wrong):
            break
    text = _(
        "A model predicts $wx$, with no bias. The data is $x = {x}$ and $y = {y}$. Ridge "
        r"regression minimises $\sum_i (y_i - wx_i)^2 + \lambda w^2$. Find $w$ for "
        r"$\lambda = {l2}$. Give three significant digits."
    )
    worked = _(
        r"The derivative is zero at $w = \sum xy / (\sum x^2 + \lambda)$. Here that is "
        "${xy}/({xx} + {l2}) = {value:.3g}$."
    )
    value = xy / (xx + l2)
    return Question(
        text.format(x=_listed(x), y=_listed(y), l2=l2),
        value,
        worked.format(xy=xy, xx=xx, l2=l2, value=value),
        wrong=wrong,
    )


def lasso_weight(rng: np.random.Generator) -> Question:
    while True:
        s, l1 = rng.choice([1, 2, 4, 5]), rng.integers(2, 13)
        c = rng.choice([-3, -2.5, -2, -1, -0.5, 0.5, 1, 1.5, 2, 3])
        cut = l1 / (2 * s)
        value, ridge = (c - np.sign(c) * cut if cut < abs(c) else 0.0), s * c / (s + l1)
        if cut != abs(c) and _is_clear(value, ridge):
            break
    text = _(
        "A model has one weight $w$. Its residual sum of squares is $s\\,(w - c)^2$ plus a "
        "constant, with $s = {s}$ and $c = {c:g}$. The lasso adds the penalty "
        r"$\lambda\lvert w\rvert$. Which $w$ is best for $\lambda = {l1}$? Give three "
        "significant digits."
    )
    rule = _(
        r"Away from zero, the derivative is $2s\,(w - c) \pm \lambda$, with the sign of $w$. So "
        r"the lasso moves $c$ towards zero by $\lambda/(2s) = {cut:g}$, and stops if it gets "
        "there. From ${c:g}$, that gives $w = {value:g}$."
    )
    wrong = {ridge: _("That is ridge. The lasso subtracts, and does not divide.")}
    if value:
        wrong[c + np.sign(c) * cut] = _("The penalty moves the weight towards zero, not away.")
        wrong[c - np.sign(c) * 2 * cut] = _("The derivative of the square has a factor 2.")
    else:
        wrong[c - np.sign(c) * cut] = _("The weight stops at zero. It cannot change its sign.")
    return Question(
        text.format(s=s, c=c, l1=l1), value, rule.format(cut=cut, c=c, value=value), wrong=wrong
    )


def error_to_report(rng: np.random.Generator) -> Question:
    penalties = 10.0 ** (np.arange(5) - rng.integers(1, 4))
    best = rng.integers(1, 4)
    lucky = best + rng.choice([-1, 1])
    # In hundredths: two valleys, whose lowest points are in neighbouring rows.
    floor, rows = rng.integers(30, 50), np.arange(5)
    validation = floor + 12 * abs(rows - best) + rng.integers(0, 3, 5)
    test = floor + 5 + 9 * abs(rows - lucky) + rng.integers(0, 3, 5)
    training = np.cumsum(rng.integers(3, 8, 5))
    table = np.column_stack([penalties, np.column_stack([training, validation, test]) / 100])
    text = _(
        r"The table gives the errors of ridge regression for five penalty strengths $\lambda$. "
        r"Choose $\lambda$ in the proper way. Which number should you report as the chosen "
        "model's error on new data?\n\n"
        "| $\\lambda$ | Training | Validation | Test |\n|---|---|---|---|\n{rows}"
    )
    worked = _(
        r"The validation error is lowest at $\lambda = {l2:g}$, so we choose that. It helped to "
        "make the choice, so we report that row's test error instead: {value:g}."
    )
    value = test[best] / 100
    return Question(
        text.format(rows="\n".join(f"| {_listed(row, ' | ')} |" for row in table)),
        value,
        worked.format(l2=penalties[best], value=value),
        wrong={
            validation[best] / 100: _("That error made the choice, so it tends to be too low."),
            test[lucky] / 100: _("That is the lowest test error. The test set must not choose."),
            training[0] / 100: _("The training error says little about new data."),
        },
    )


def expected_error(rng: np.random.Generator) -> Question:
    while True:
        truth, noise = rng.integers(8, 20), rng.integers(2, 4)
        predictions = truth + rng.integers(-5, 6, 4)
        bias, variance = predictions.mean() - truth, predictions.var()
        value = bias**2 + variance + noise**2
        wrong = {
            value - noise**2: _("A new measurement has noise of its own. Add its variance."),
            value - noise**2 + noise: _("Add the noise's variance, not its standard deviation."),
            value - bias**2: _("You left out the squared bias."),
        }
        if variance and bias.is_integer() and _is_clear(value, *wrong):
            break
    text = _(
        "At one input, the true value is {truth}, and a measurement adds independent noise with "
        "the mean zero and the standard deviation {noise}. Depending on its training set, a model "
        "predicts one of {predictions} there, with equal chances. What is its expected squared "
        "error on a new measurement? Give three significant digits."
    )
    worked = _(
        "The predictions have the mean {mean:g}, so the bias is ${bias:g}$. Their mean squared "
        "distance from that mean, the variance, is {variance:g}. The squared bias, the variance "
        "and the noise variance add up to ${squared:g} + {variance:g} + {noise} = {value:g}$."
    )
    parts = {"bias": bias, "squared": bias**2, "variance": variance, "noise": noise**2}
    return Question(
        text.format(truth=truth, noise=noise, predictions=_listed(predictions)),
        value,
        worked.format(mean=predictions.mean(), value=value, **parts),
        wrong=wrong,
    )


def predictive_variance(rng: np.random.Generator) -> Question:
    while True:
        slope, bias, noise = rng.integers(2, 10, 3) / 10
        covariance, x = rng.choice([-0.2, -0.1, 0.1, 0.2]), rng.integers(2, 5)
        line = x**2 * slope + 2 * x * covariance + bias
        wrong = {
            line: _("That is the variance of the line's height. Add the noise."),
            line + noise - 2 * x * covariance: _("You left out the covariance."),
            line + noise - x * covariance: _("The covariance counts twice."),
        }
        if covariance**2 < 0.9 * slope * bias and _is_clear(line + noise, *wrong):
            break
    text = _(
        "In the posterior of a line $wx + b$, the slope $w$ has the variance {slope}, the bias $b$ "
        "has the variance {bias}, and their covariance is ${covariance}$. A measurement adds "
        "independent noise with the variance {noise}. What is the variance of a new measurement "
        "at $x = {x}$? Give three significant digits."
    )
    worked = _(
        r"With the covariance matrix $\Sigma$ and $v = ({x}, 1)$, the line's height has the "
        r"variance $v^\top\Sigma v = {x}^2 \times {slope} + 2 \times {x} \times ({covariance}) "
        r"+ {bias} = {line:g}$. Adding the noise gives ${line:g} + {noise} = {value:g}$."
    )
    numbers = {"slope": slope, "bias": bias, "covariance": covariance, "noise": noise, "x": x}
    return Question(
        text.format(**numbers),
        line + noise,
        worked.format(line=line, value=line + noise, **numbers),
        wrong=wrong,
    )


def more_shrinkage(rng: np.random.Generator) -> Question:
    k = rng.integers(2, 6)
    # Each change, with whether it raises λ / n.
    changes = [
        (_(r"Multiply $\sigma$ by {k}."), True),
        (_(r"Divide $\sigma_w$ by {k}."), True),
        (_("Divide the number of measurements by {k}, with the same mean."), True),
        (_(r"Divide $\sigma$ by {k}."), False),
        (_(r"Multiply $\sigma_w$ by {k}."), False),
        (_("Multiply the number of measurements by {k}, with the same mean."), False),
        (_(r"Multiply both $\sigma$ and $\sigma_w$ by {k}."), False),
    ]
    while True:
        drawn = [changes[index] for index in rng.choice(len(changes), 4, replace=False)]
        if any(raises for _change, raises in drawn):
            break
    text = _(
        r"You measure a quantity $b$ many times, with Gaussian noise of standard deviation "
        r"$\sigma$. The measurements have a positive mean. Your prior for $b$ is Gaussian, with "
        r"the mean zero and the standard deviation $\sigma_w$. Which of these changes, each made "
        "alone, would bring the MAP estimate closer to zero?"
    )
    worked = _(
        r"With $n$ measurements of mean $\bar y$, the estimate is $\bar y/(1 + \lambda/n)$, where "
        r"$\lambda = \sigma^2/\sigma_w^2$. It comes closer to zero when $\lambda/n$ grows: with "
        "more noise, a narrower prior or fewer measurements. Multiplying both standard deviations "
        "by {k} changes nothing."
    )
    grows = _(r"You missed one that raises $\lambda/n$: {change}")
    does_not = _(r"This does not raise $\lambda/n$: {change}")
    options = {change.format(k=k): raises for change, raises in drawn}
    return choice_question(
        rng,
        text,
        worked.format(k=k),
        right={c: grows.format(change=c) for c, raises in options.items() if raises},
        wrong={c: does_not.format(change=c) for c, raises in options.items() if not raises},
        select_all=True,
    )
