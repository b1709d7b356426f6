"""Lesson 7's kinds of practice question."""

from collections.abc import Iterable
from statistics import NormalDist

import numpy as np

from helpers.exercises import Question, choice_question
from helpers.messages import _

from ..shared.draw import far_apart


def _listed(values: Iterable[float]) -> str:
    return ", ".join(f"{value:g}" for value in values)


def gaussian_area(rng: np.random.Generator) -> Question:
    story, mean = [
        (_("A person's height in centimetres"), 170),
        (_("The mass of a loaf in grams"), 500),
        (_("The length of a journey in minutes"), 60),
    ][rng.integers(3)]
    sigma = int(rng.choice([2, 4, 6, 8]))
    areas = {u: round(NormalDist().cdf(u), 4) for u in (0.5, 1, 1.5, 2)}
    below, above = rng.choice(list(areas), 2, replace=False)
    left, right = 1 - areas[below], areas[above]
    low, high = mean - below * sigma, mean + above * sigma
    text = _(
        "{story} follows a Gaussian with the mean {mean} and the variance {variance}. What is the "
        "probability that it lies between {low:g} and {high:g}? The table gives the area to the "
        "left of $u$ under the standard normal density. Give three significant digits.\n\n"
        "| $u$ | 0.5 | 1 | 1.5 | 2 |\n|---|---|---|---|---|\n| Area | {areas} |"
    )
    worked = _(
        "The standard deviation is {sigma}, so the ends are at $u = -{below:g}$ and "
        "$u = {above:g}$. By symmetry, the area to the left of the lower end is "
        "$1 - {mirror} = {left:.4f}$. The probability is ${right} - {left:.4f} = {value:.4f}$."
    )
    row = " | ".join(map(str, areas.values()))
    numbers = {"below": below, "above": above, "left": left, "right": right}
    return Question(
        text.format(story=story, mean=mean, variance=sigma**2, low=low, high=high, areas=row),
        right - left,
        worked.format(sigma=sigma, mirror=areas[below], value=right - left, **numbers),
        wrong={
            right: _("That is everything below the upper end. Subtract the lower tail."),
            right - areas[below]: _("The lower end lies below the mean, so its $u$ is negative."),
        },
    )


def loss_of_a_line(rng: np.random.Generator) -> Question:
    while True:
        w, b, sigma = rng.integers(2, 5), rng.integers(1, 6), rng.choice([0.5, 2, 3])
        x, residuals = np.sort(rng.choice(6, 3, replace=False)), rng.integers(-3, 4, 3)
        rss, constant = residuals @ residuals, 3 * np.log(sigma * np.sqrt(2 * np.pi))
        squares = rss / (2 * sigma**2)
        wrong = {
            squares: _("You left out the normaliser, which adds a constant for each point."),
            constant + rss / (2 * sigma): _(r"Divide the RSS by $2\sigma^2$, not by $2\sigma$."),
            constant / 3 + squares: _("Each of the three points has its own normaliser."),
        }
        if rss and far_apart(constant + squares, *wrong):
            break
    text = _(
        "A model says that $y = {w}x + {b}$ plus independent Gaussian noise, with the mean zero "
        "and the standard deviation {sigma:g}. You observe $x = {x}$ and $y = {y}$. What is the "
        "negative log-likelihood, with no constant dropped? Use natural logarithms, and give "
        "three significant digits."
    )
    worked = _(
        r"The residuals are ${residuals}$, so the RSS is {rss}. The loss is "
        r"$n\log(\sigma\sqrt{{2\pi}}) + \mathrm{{RSS}}/(2\sigma^2) "
        r"= {constant:.3f} + {squares:.3f}$, which is {value:.3g}."
    )
    value = constant + squares
    return Question(
        text.format(w=w, b=b, sigma=sigma, x=_listed(x), y=_listed(w * x + b + residuals)),
        value,
        worked.format(
            residuals=_listed(residuals), rss=rss, constant=constant, squares=squares, value=value
        ),
        wrong=wrong,
    )


def least_squares_line(rng: np.random.Generator) -> Question:
    asked = rng.integers(2)
    while True:
        x, y = np.sort(rng.choice(6, 4, replace=False)), rng.integers(1, 10, 4)
        w = (4 * x @ y - x.sum() * y.sum()) / (4 * x @ x - x.sum() ** 2)
        b = y.mean() - w * x.mean()
        ends = (y[-1] - y[0]) / (x[-1] - x[0])
        values = [
            (w, ends, float(x @ y / (x @ x))),
            (b, y[0] - ends * x[0], y.mean()),
        ][asked]
        if abs(values[0]) > 0.1 and far_apart(*values):
            break
    text = _(
        "Fit the line $y = wx + b$ by least squares to $x = {x}$ and $y = {y}$. What is "
        "${name}$? Give three significant digits."
    )
    worked = _(
        r"The sums are $\sum x^2 = {xx}$, $\sum x = {x}$, $\sum xy = {xy}$ and $\sum y = {y}$. "
        "So the normal equations are ${xx}w + {x}b = {xy}$ and ${x}w + 4b = {y}$. They give "
        "$w = {w:.3g}$ and $b = {b:.3g}$."
    )
    return Question(
        text.format(x=_listed(x), y=_listed(y), name="wb"[asked]),
        values[0],
        worked.format(xx=x @ x, x=x.sum(), xy=x @ y, y=y.sum(), w=w, b=b),
        wrong={
            values[1]: _("That line joins the first and last points. Use all four."),
            values[2]: _("That sets the other parameter to 0. Solve both equations together."),
        },
    )


def noise_estimate(rng: np.random.Generator) -> Question:
    n, d, rss = rng.integers(8, 15), rng.integers(2, 5), 6 * rng.integers(5, 40)
    unbiased, free = rng.integers(2), n - d - 1
    name = [_("maximum-likelihood estimate"), _("unbiased estimate")][unbiased]
    text = _(
        "A linear model with {d} features and a bias is fitted by least squares to {n} points. "
        "Its residual sum of squares is {rss}. The noise is Gaussian. What is the {name} of the "
        "noise variance? Give three significant digits."
    )
    if unbiased:
        worked = _(
            "The fit has {d} weights and a bias, which leaves ${n} - {d} - 1 = {free}$ degrees "
            "of freedom. The estimate is ${rss}/{free} = {value:.3g}$."
        )
        wrong = {
            rss / n: _("That is the maximum-likelihood estimate, which is biased."),
            rss / (n - d): _("The bias is a fitted parameter too. Subtract one more."),
        }
    else:
        worked = _("It is the mean squared residual, ${rss}/{n} = {value:.3g}$.")
        wrong = {
            rss / free: _("That is the unbiased estimate. Maximum likelihood divides by $n$."),
            np.sqrt(rss / n): _("That is the standard deviation. The variance is its square."),
        }
    value = rss / (free if unbiased else n)
    return Question(
        text.format(d=d, n=n, rss=rss, name=name),
        value,
        worked.format(d=d, n=n, rss=rss, free=free, value=value),
        wrong=wrong,
    )


def range_from_a_table(rng: np.random.Generator) -> Question:
    story = [
        _("a delivery's time in minutes from its distance $x$ in kilometres"),
        _("a seedling's height in millimetres from its age $x$ in days"),
        _("a cafe's daily sales of ice cream from the hours of sunshine $x$"),
    ][rng.integers(3)]
    w, b = rng.integers(11, 30) / 10, rng.integers(5, 12)
    sigma, x = rng.integers(3, 6), rng.integers(4, 10)
    mean = w * x + b
    text = _(
        "A least-squares line predicts {story}. It was fitted to so many points that you can "
        "take the table's values as exact.\n\n"
        "| Slope | Bias | Mean squared error |\n|---|---|---|\n| {w} | {b} | {mse} |\n\n"
        "The noise is Gaussian. At $x = {x}$, the middle 95% of cases lie within 1.96 standard "
        "deviations of the prediction. What is the upper end of that range? Give three "
        "significant digits."
    )
    worked = _(
        r"The prediction is ${w} \times {x} + {b} = {mean:g}$. The mean squared error estimates "
        r"the noise variance, so $\sigma = {sigma}$. The upper end is "
        r"${mean:g} + 1.96 \times {sigma} = {value:.4g}$."
    )
    value = mean + 1.96 * sigma
    return Question(
        text.format(story=story, w=w, b=b, mse=sigma**2, x=x),
        value,
        worked.format(w=w, x=x, b=b, mean=mean, sigma=sigma, value=value),
        wrong={
            mean + 1.96 * sigma**2: _("The mean squared error is a variance. Take its root."),
            mean: _("That is the prediction, which is the middle of the range."),
            value - b: _("You left the bias out of the prediction."),
        },
    )


def best_constant(rng: np.random.Generator) -> Question:
    while True:
        readings = rng.permutation([*rng.choice(range(10, 20), 4, False), rng.integers(40, 70)])
        mean, median = readings.mean(), np.median(readings)
        if readings[2] != median:
            break
    text = _(
        "A sensor measures the same quantity five times, and reads {readings}. Its errors are "
        "independent, and an error $r$ has a density proportional to ${density}$, for a known "
        "positive $a$. What is the maximum-likelihood estimate of the quantity?"
    )
    if rng.integers(2):
        worked = _(
            "Minus the logarithm of this Laplace density is an absolute error, so the best "
            "constant is the median. The sorted readings are {ordered}, and the middle one is "
            "{median:g}."
        )
        return Question(
            text.format(readings=_listed(readings), density=r"e^{-\lvert r\rvert/a}"),
            median,
            worked.format(ordered=_listed(np.sort(readings)), median=median),
            wrong={
                mean: _("That is the mean, which is best for squared error."),
                readings[2]: _("Sort the readings before you take the middle one."),
            },
        )
    worked = _(
        "Minus the logarithm of this Gaussian density is a squared error, so the best constant "
        "is the mean, ${total}/5 = {mean:g}$. The far reading has a large effect on it."
    )
    return Question(
        text.format(readings=_listed(readings), density="e^{-r^2/a}"),
        mean,
        worked.format(total=readings.sum(), mean=mean),
        wrong={median: _("That is the median, which is best for absolute error.")},
    )


def loss_for_a_noise(rng: np.random.Generator) -> Question:
    k = rng.integers(2, 9)
    losses = {
        f"e^{{-r^2/{k}}}": "r_i^2",
        rf"e^{{-{k}\lvert r\rvert}}": r"\lvert r_i\rvert",
        f"e^{{-r^4/{k}}}": "r_i^4",
        f"1/({k} + r^2)": rf"\log({k} + r_i^2)",
    }
    density = list(losses)[rng.integers(4)]
    text = _(
        "In a linear regression, the noise of each point is independent, and its density at $r$ "
        "is proportional to ${density}$. Point $i$ has the residual $r_i$. Which sum does the "
        "maximum-likelihood line minimise?"
    )
    worked = _(
        "Each point adds minus the logarithm of ${density}$, at its own residual. Added "
        "constants and positive factors do not move the minimum, and without them that is "
        "${loss}$."
    )
    why = _("That loss belongs to noise with a density proportional to ${density}$.")
    options = {rf"$\sum_i {loss}$": why.format(density=d) for d, loss in losses.items()}
    right = rf"$\sum_i {losses[density]}$"
    del options[right]
    return choice_question(
        rng,
        text.format(density=density),
        worked.format(density=density, loss=losses[density]),
        right={right: ""},
        wrong=options,
    )


def changed_data(rng: np.random.Generator) -> Question:
    measures = {
        "w": _("The slope $w$."),
        "b": _("The bias $b$."),
        "s": _("The residual sum of squares."),
        "m": _("The root mean squared error."),
        "r": _("$R^2$, the share of the variance of $y$ that the line explains."),
    }
    change, unchanged, worked = [
        (
            _("you add {k} to every $y$"),
            "wsmr",
            _("The points and the line rise together by {k}, so only the bias changes."),
        ),
        (
            _("you multiply every $x$ by {k}"),
            "bsmr",
            _("Dividing the slope by {k} gives the same predictions, so only the slope changes."),
        ),
        (
            _("you multiply every $y$ by {k}"),
            "r",
            _(
                "The slope, the bias and every residual are multiplied by {k}. The mean squared "
                "error and the variance of $y$ grow by the same factor, so only $R^2$ stays."
            ),
        ),
        (
            _("you enter every point {k} times"),
            "wbmr",
            _(
                "Every sum is multiplied by {k}, so the normal equations have the same solution, "
                "and every mean stays the same. Only the residual sum of squares changes."
            ),
        ),
    ][rng.integers(4)]
    k = rng.integers(2, 10)
    text = _(
        "You fit the line $y = wx + b$ by least squares. Neither $w$ nor $b$ is zero, and the fit "
        "is not perfect. Then {change}, and fit again. Which of these stay the same?"
    )
    stays, changes = _("You missed one that stays: {measure}"), _("This one changes: {measure}")
    return choice_question(
        rng,
        text.format(change=change.format(k=k)),
        worked.format(k=k),
        right={m: stays.format(measure=m) for key, m in measures.items() if key in unchanged},
        wrong={m: changes.format(measure=m) for key, m in measures.items() if key not in unchanged},
        select_all=True,
    )
