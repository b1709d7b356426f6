"""Lesson 9's practice questions. Each public function draws one kind."""

import numpy as np

from helpers.exercises import Question, choice_question
from helpers.messages import _
from helpers.models import sigmoid

from ..shared.draw import far_apart


def _with_two_classes(rng: np.random.Generator, text: str) -> str:
    story = [
        _("A factory sorts its motors into sound (class 0) and faulty (class 1)."),
        _("A clinic sorts its patients into healthy (class 0) and ill (class 1)."),
        _("A farm sorts its fruit into unripe (class 0) and ripe (class 1)."),
        _("A bank sorts its payments into honest (class 0) and fraudulent (class 1)."),
    ][rng.integers(4)]
    return _("{story} {text}").format(story=story, text=text)


def _no_prior() -> str:
    return _("You leave out the prior, which treats every class as equally common.")


def _boundary(mean0: float, mean1: float, variance: float, prior: float) -> float:
    return (mean0 + mean1) / 2 + variance * np.log((1 - prior) / prior) / (mean1 - mean0)


def bayes_rule(rng: np.random.Generator) -> Question:
    while True:
        prior = rng.choice([0.02, 0.05, 0.1, 0.2, 0.25, 0.3, 0.4])
        density0, density1 = rng.integers(1, 19, 2) / 20
        zero, one = (1 - prior) * density0, prior * density1
        value, no_prior = one / (zero + one), density1 / (density0 + density1)
        if far_apart(value, no_prior, one, one / zero):
            break
    text = _(
        "Class 1 has the prior {prior}. At one measurement $x$, the density of class 0 is "
        "{density0}, and that of class 1 is {density1}. What is the posterior probability of "
        "class 1 at this $x$? Give three significant digits."
    ).format(prior=prior, density0=density0, density1=density1)
    return Question(
        _with_two_classes(rng, text),
        value,
        _(
            r"Prior times density is ${rest:g} \times {density0} = {zero:g}$ for class 0, and "
            r"${prior} \times {density1} = {one:g}$ for class 1. The posterior is class 1's share "
            r"of the total, ${one:g}/{total:g} = {value:.3g}$."
        ).format(
            rest=1 - prior,
            prior=prior,
            density0=density0,
            density1=density1,
            zero=zero,
            one=one,
            total=zero + one,
            value=value,
        ),
        wrong={
            no_prior: _no_prior(),
            one: _("That is prior times density. Divide it by the total of both classes."),
            one / zero: _("Those are the odds. The question asks for the probability."),
        },
    )


def lda_boundary(rng: np.random.Generator) -> Question:
    while True:
        mean0, gap = rng.integers([0, 2], [5, 7])
        variance = rng.choice([2, 3, 4, 6])
        mean1, prior = mean0 + gap, rng.choice([0.1, 0.2, 0.25, 0.3, 0.4])
        value, middle, upside_down = (
            _boundary(mean0, mean1, variance, share) for share in (prior, 0.5, 1 - prior)
        )
        squared = _boundary(mean0, mean1, variance**2, prior)
        if far_apart(value, middle, upside_down, squared):
            break
    text = _(
        "LDA uses one feature $x$. The mean of class 0 is {mean0}, and that of class 1 is {mean1}. "
        "The shared variance is {variance}, and class 1 has the prior {prior}. At which $x$ are "
        "the two classes equally probable? Give three significant digits."
    ).format(mean0=mean0, mean1=mean1, variance=variance, prior=prior)
    return Question(
        _with_two_classes(rng, text),
        value,
        _(
            r"The weight is $w = ({mean1} - {mean0})/{variance} = {w:.4g}$. With natural "
            r"logarithms, the bias is $b = ({mean0}^2 - {mean1}^2)/(2 \times {variance}) + "
            r"\log({prior}/{rest:g}) = {b:.4g}$. The score is zero at $x = -b/w = {value:.3g}$."
        ).format(
            mean0=mean0,
            mean1=mean1,
            variance=variance,
            prior=prior,
            rest=1 - prior,
            w=gap / variance,
            b=-value * gap / variance,
            value=value,
        ),
        wrong={
            middle: _no_prior(),
            upside_down: _("Your prior is upside down: it favours the rarer class."),
            squared: _("You are given the variance, so do not square it."),
        },
    )


def lda_weight(rng: np.random.Generator) -> Question:
    while True:
        (first, second), between = rng.integers(1, 6, 2), rng.choice([-2, -1, 1, 2])
        mean0, mean1 = rng.integers(0, 6, (2, 2))
        gap, j, determinant = mean1 - mean0, rng.integers(2), first * second - between**2
        if determinant < 2:
            continue
        covariance = np.array([[first, between], [between, second]])
        scaled = np.array([[second, -between], [-between, first]]) @ gap
        value, product, alone = scaled / determinant, covariance @ gap, gap / [first, second]
        if far_apart(value[j], -value[j], scaled[j], product[j], alone[j]):
            break
    return Question(
        _(
            r"In an LDA model, class 0 has the mean $({mean0[0]}, {mean0[1]})$, and class 1 has "
            r"$({mean1[0]}, {mean1[1]})$. The shared covariance matrix has the rows "
            r"$({first}, {between})$ and $({between}, {second})$. The log-odds of class 1 is "
            r"$w_1x_1 + w_2x_2 + b$. Find $w_{j}$, to three significant digits."
        ).format(mean0=mean0, mean1=mean1, first=first, second=second, between=between, j=j + 1),
        value[j],
        _(
            r"We need $w = \Sigma^{{-1}}(\mu_1 - \mu_0)$, where $\mu_1 - \mu_0 = ({gap[0]}, "
            r"{gap[1]})$. The determinant is {determinant}, so the inverse has the rows "
            r"$({second}, {minus})/{determinant}$ and $({minus}, {first})/{determinant}$. "
            r"Multiplying gives $w_1 = {w[0]:.3g}$ and $w_2 = {w[1]:.3g}$."
        ).format(
            gap=gap, determinant=determinant, first=first, second=second, minus=-between, w=value
        ),
        wrong={
            -value[j]: _("The classes are swapped. A positive score should mean class 1."),
            float(scaled[j]): _("To invert the matrix, you must also divide by its determinant."),
            float(product[j]): _(
                "You multiply by the covariance matrix, where its inverse is needed."
            ),
            alone[j]: _("That ignores the covariance of the features, as naive Bayes does."),
        },
    )


def pooled_variance(rng: np.random.Generator) -> Question:
    while True:
        zero = np.sort(rng.integers(1, 10, rng.integers(2, 4)))
        one = np.sort(rng.integers(5, 16, rng.integers(4, 6)))
        n, squares = len(zero) + len(one), [len(c) * c.var() for c in (zero, one)]
        value, unbiased = sum(squares) / n, sum(squares) / (n - 2)
        total, unweighted = np.append(zero, one).var(), (zero.var() + one.var()) / 2
        has_whole_means = zero.mean().is_integer() and one.mean().is_integer()
        if has_whole_means and min(squares) > 0 and far_apart(value, unbiased, total, unweighted):
            break
    text = _(
        "You fit LDA to these measurements by maximum likelihood. What is the variance that the "
        "classes share? Give three significant digits.\n\n"
        "| Class | Measurements |\n|---|---|\n| 0 | {zero} |\n| 1 | {one} |"
    ).format(zero=", ".join(map(str, zero)), one=", ".join(map(str, one)))
    return Question(
        _with_two_classes(rng, text),
        value,
        _(
            "The class means are {mean0:g} and {mean1:g}. About these means, the "
            "squared residuals add up to {squares[0]:g} in class 0 and {squares[1]:g} in class 1. "
            "The pooled variance is $({squares[0]:g} + {squares[1]:g})/{n} = {value:.3g}$."
        ).format(mean0=zero.mean(), mean1=one.mean(), squares=squares, n=n, value=value),
        wrong={
            total: _(
                "That is the spread of all points about one mean. Each class has a mean of its own."
            ),
            unweighted: _(
                "You weight the two classes equally. The larger class should count for more."
            ),
            unbiased: _(
                "You divide by n − 2. That is the unbiased estimate, not the most likely one."
            ),
        },
    )


def naive_bayes_from_counts(rng: np.random.Generator) -> Question:
    def posterior(products: np.ndarray) -> float:
        return products[1] / products.sum()

    while True:
        sizes = rng.choice([6, 8, 10, 13, 18], 2, replace=False)
        counts = rng.integers(0, sizes[:, None] + 1, (2, 2))  # [class, feature]
        present = rng.integers(2)  # the one feature that the new case has
        matching = np.where(np.arange(2) == present, counts, sizes[:, None] - counts)
        priors, factors = sizes / sizes.sum(), (matching + 1) / (sizes[:, None] + 2)
        products, raw = priors * factors.prod(axis=1), matching.prod(axis=1) / sizes
        if not raw.any():
            continue
        value, unsmoothed = posterior(products), posterior(raw)
        no_prior, no_absent = posterior(products / priors), posterior(priors * factors[:, present])
        if far_apart(value, unsmoothed, no_prior, no_absent):
            break
    text = _(
        "Each case has two yes-or-no features, A and B. A new case has {present} but not {absent}. "
        "What probability of class 1 does naive Bayes give it? Use Laplace (add-one) smoothing "
        "for the features, but not for the prior. Give three significant digits.\n\n"
        "| Class | Cases | With A | With B |\n|---|---|---|---|\n"
        "| 0 | {n[0]} | {k[0][0]} | {k[0][1]} |\n| 1 | {n[1]} | {k[1][0]} | {k[1][1]} |"
    ).format(present="AB"[present], absent="BA"[present], n=sizes, k=counts)
    zero, one = (
        rf"\frac{{{size}}}{{{sizes.sum()}}} \times \frac{{{a + 1}}}{{{size + 2}}} \times "
        rf"\frac{{{b + 1}}}{{{size + 2}}} = {product:.4g}"
        for size, (a, b), product in zip(sizes, matching, products, strict=True)
    )
    return Question(
        _with_two_classes(rng, text),
        value,
        _(
            "For each feature, count the class's cases that agree with the new one. Add 1 to that "
            "count, and 2 to the class's size. The prior times the two factors is ${zero}$ for "
            "class 0, and ${one}$ for class 1. Class 1's share of the total is {value:.3g}."
        ).format(zero=zero, one=one, value=value),
        wrong={
            unsmoothed: _("You leave out the smoothing. Add 1 to each count, and 2 to each total."),
            no_prior: _no_prior(),
            no_absent: _("A feature that is absent is evidence too. Add its factor."),
        },
        points=2,
    )


def qda_posterior(rng: np.random.Generator) -> Question:
    while True:
        means, sds = rng.integers(0, 7, 2), rng.choice([1, 2, 3, 4], 2, replace=False)
        x = rng.integers(-2, 9)
        squared = ((x - means) / sds) ** 2
        quadratic, heights = (squared[0] - squared[1]) / 2, np.log(sds[0] / sds[1])
        z = quadratic + heights
        value, no_heights, other = sigmoid(np.array([z, quadratic, -z]))
        if abs(z) < 3 and far_apart(value, no_heights, other):
            break
    text = _(
        "The two classes are equally common, and one feature $x$ is Gaussian in each, as in QDA. "
        "What is the posterior probability of class 1 at $x = {x}$? Give three significant "
        "digits.\n\n| Class | Mean | Standard deviation |\n|---|---|---|\n"
        "| 0 | {means[0]} | {sds[0]} |\n| 1 | {means[1]} | {sds[1]} |"
    ).format(x=x, means=means, sds=sds)
    return Question(
        _with_two_classes(rng, text),
        value,
        _(
            r"Counted in each class's standard deviations, the squared distance from its mean is "
            r"{squared[0]:.4g} for class 0 and {squared[1]:.4g} for class 1. A wider bell is also "
            r"lower. So the log-odds is $z = ({squared[0]:.4g} - {squared[1]:.4g})/2 + "
            r"\log({sds[0]}/{sds[1]}) = {z:.4g}$, and the posterior is "
            r"$1/(1 + e^{{-z}}) = {value:.3g}$."
        ).format(squared=squared, sds=sds, z=z, value=value),
        wrong={
            no_heights: _("A wider bell is lower. Divide each density by its standard deviation."),
            other: _("That is the posterior of class 0."),
        },
        points=2,
    )


def most_probable_class(rng: np.random.Generator) -> Question:
    while True:
        means = np.sort(rng.choice(np.arange(1, 9), 3, replace=False))
        priors = rng.permutation([[0.1, 0.2, 0.7], [0.1, 0.3, 0.6]][rng.integers(2)])
        variance, x = rng.choice([1, 2, 4]), rng.integers(means[0], means[2] + 1)
        scores = np.log(priors) - (x - means) ** 2 / (2 * variance)
        _last, second, best = np.argsort(scores)
        if scores[best] - scores[second] > 0.1:
            break
    names = [_("Class {k}").format(k=k) for k in range(3)]
    why_not = _("Another class has a higher prior times density. Both factors count.")
    return choice_question(
        rng,
        _(
            "An LDA model has three classes and one feature $x$, with the shared variance "
            "{variance}. Which class is the most probable at $x = {x}$?\n\n"
            "| Class | Prior | Mean |\n|---|---|---|\n| 0 | {priors[0]} | {means[0]} |\n"
            "| 1 | {priors[1]} | {means[1]} |\n| 2 | {priors[2]} | {means[2]} |"
        ).format(variance=variance, x=x, priors=priors, means=means),
        _(
            r"Apart from a shared constant, the natural logarithm of prior times density is "
            r"$\log\pi_k - ({x} - \mu_k)^2/(2 \times {variance})$. For classes 0, 1 and 2 that is "
            r"${scores[0]:.2f}$, ${scores[1]:.2f}$ and ${scores[2]:.2f}$. Class {best} has the "
            r"highest."
        ).format(x=x, variance=variance, scores=scores, best=best),
        right={names[best]: ""},
        wrong={name: why_not for name in names if name != names[best]},
    )


def what_moves_the_boundary(rng: np.random.Generator) -> Question:
    while True:
        mean0, gap, variance = rng.integers(1, 6), rng.integers(3, 6), rng.integers(2, 5)
        model = np.array([mean0, mean0 + gap, variance, rng.choice([0.3, 0.4, 0.5, 0.6, 0.7])])
        changed = model + np.diag(rng.choice([-1, 1], 4) * [1, 1, 1, 0.2])  # a row for each option
        before, after = _boundary(*model), np.array([_boundary(*row) for row in changed])
        rises = after > before + 1e-9
        if 0 < rises.sum() < 4 and np.all(after[rises] > before + 0.05):
            break
    options = [
        _("The mean of class 0 becomes {:g}.").format(changed[0, 0]),
        _("The mean of class 1 becomes {:g}.").format(changed[1, 1]),
        _("The variance becomes {:g}.").format(changed[2, 2]),
        _("The prior of class 1 becomes {:g}.").format(changed[3, 3]),
    ]
    results = [_("The boundary is then at $x = {:.2f}$.").format(x) for x in after]
    explained = list(zip(options, results, rises, strict=True))
    return choice_question(
        rng,
        _(
            "LDA uses one feature $x$. The mean of class 0 is {:g}, and that of class 1 is {:g}. "
            "The shared variance is {:g}, and class 1 has the prior {:g}. Which of these changes, "
            "each made alone, move the decision boundary to a larger $x$?"
        ).format(*model),
        _(
            r"With the variance $\Sigma$ and natural logarithms, the boundary is at $x = (\mu_0 + "
            r"\mu_1)/2 + \Sigma\log(\pi_0/\pi_1)/(\mu_1 - \mu_0)$, which is now {before:.2f}."
        ).format(before=before)
        + "".join(f"\n\n- {option} {result}" for option, result, _rises in explained),
        right={option: result for option, result, is_right in explained if is_right},
        wrong={option: result for option, result, is_right in explained if not is_right},
        select_all=True,
        points=2,
    )
