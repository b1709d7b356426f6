"""Lesson 10's practice questions. Each public function draws one kind."""

from itertools import pairwise

import numpy as np

from helpers.exercises import Question, choice_question
from helpers.messages import _
from helpers.models import sigmoid

from ..shared.draw import far_apart

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
WEIGHTS = [-3, -2, -1, 1, 2, 3]


def _network_table(W: np.ndarray, b: np.ndarray, v: np.ndarray) -> str:
    head = _("| Hidden unit | Weight of $x_1$ | Weight of $x_2$ | Bias | Weight to the output |")
    rows = [f"| {j + 1} | ${W[j, 0]}$ | ${W[j, 1]}$ | ${b[j]}$ | ${v[j]}$ |" for j in range(len(b))]
    return "\n\n" + "\n".join([head, "|---|---|---|---|---|", *rows])


def _tuple(values: np.ndarray) -> str:
    return "(" + ", ".join(f"{value:.3g}" for value in values) + ")"


def forward_pass(rng: np.random.Generator) -> Question:
    while True:
        width = rng.integers(2, 4)
        W, (b, v) = rng.choice(WEIGHTS, (width, 2)), rng.choice(WEIGHTS, (2, width))
        x, c = rng.choice([-1, 1, 2], 2), rng.choice(WEIGHTS)
        a = W @ x + b
        h = np.maximum(0, a)
        z = v @ h + c
        value, no_relu, no_bias = sigmoid(np.array([z, v @ a + c, z - c]))
        if h.any() and abs(z) <= 3 and far_apart(value, no_relu, no_bias, z):
            break
    return Question(
        _(
            r"A network has the hidden units below, with the ReLU activation $\max(0, a)$. Its "
            r"output unit has the bias ${c}$ and a sigmoid. What probability does it give at "
            r"$(x_1, x_2) = {x}$? Give three significant digits."
        ).format(c=c, x=_tuple(x))
        + _network_table(W, b, v),
        value,
        _(
            "The hidden units' scores are $a = {a}$, so their outputs are $h = {h}$. Multiplying "
            "by the weights to the output and adding its bias gives $z = {z}$. So "
            "$p = 1/(1 + e^{{-z}}) = {value:.3g}$."
        ).format(a=_tuple(a), h=_tuple(h), z=z, value=value),
        wrong={
            float(z): _(
                "That is the output unit's score. One step remains to make it a probability."
            ),
            no_relu: _("ReLU replaces a negative hidden score by 0."),
            no_bias: _("You leave out the output unit's bias."),
        },
    )


def backward_pass(rng: np.random.Generator) -> Question:
    while True:
        x, v = rng.choice([-3, -2, 2, 3], 2)
        h, p = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9], 2)
        y = rng.integers(2)
        error = (p - y) * v * h * (1 - h)
        value, no_activation, output_weight = error * x, (p - y) * v * x, (p - y) * h
        if far_apart(value, -value, error, no_activation, output_weight):
            break
    return Question(
        _(
            "In a network, the weight $w$ connects an input to a sigmoid hidden unit. For one "
            "point, that input is ${x}$, and the unit outputs {h}. The unit's weight to the "
            "sigmoid output is ${v}$. The network predicts $p = {p}$, and the label is $y = {y}$. "
            "What is the derivative of this point's log loss (natural logarithm) with respect to "
            "$w$? Give three significant digits."
        ).format(x=x, h=h, v=v, p=p, y=y),
        value,
        _(
            r"The output's error is $p - y = {delta:g}$. The hidden unit's error is that times its "
            r"weight to the output, times the sigmoid's derivative $h(1 - h)$: ${delta:g} \times "
            r"({v}) \times {derivative:g} = {error:g}$. Multiplying by the input ${x}$ gives "
            r"${value:.3g}$."
        ).format(delta=p - y, v=v, derivative=h * (1 - h), error=error, x=x, value=value),
        wrong={
            -value: _("Check your signs. The output's error is p − y."),
            error: _("That is the unit's error. Multiply it by the weight's input."),
            no_activation: _("The error must also pass through the hidden unit's sigmoid."),
            output_weight: _("That is the derivative for the unit's weight to the output."),
        },
    )


def parameter_count(rng: np.random.Generator) -> Question:
    situation = rng.integers(3)
    inputs, classes = rng.choice([12, 20, 30, 50, 64, 100]), rng.integers(3, 11)
    widths = rng.choice([4, 5, 8, 10, 16, 20], rng.integers(2, 4))
    layers = list(pairwise(map(int, [inputs, *widths, classes])))
    weights, biases = sum(d * m for d, m in layers), sum(m for _d, m in layers)
    task = [
        _("A network sorts images of {inputs} pixels into {classes} classes."),
        _("A network reads {inputs} sensors, and chooses among {classes} kinds of fault."),
        _("A network reads the counts of {inputs} words, and chooses among {classes} topics."),
    ][situation].format(inputs=inputs, classes=classes)
    text = _(
        "{task} Its hidden layers have the widths {widths}, and it has a softmax output with one "
        "unit for each class. All layers are fully connected, and every unit has a bias. How many "
        "parameters does it have?"
    ).format(task=task, widths=", ".join(map(str, widths)))
    terms = " + ".join(rf"{m} \times {d + 1}" for d, m in layers)
    return Question(
        text,
        weights + biases,
        _(
            "A layer of $m$ units with $d$ inputs has $m(d + 1)$ parameters. So there are "
            "${terms} = {value}$."
        ).format(terms=terms, value=weights + biases),
        wrong={
            weights: _("Every unit has a bias too, including those of the output layer."),
            weights + len(layers): _("There is one bias for each unit, not one for each layer."),
        },
    )


def rule_of_a_network(rng: np.random.Generator) -> Question:
    rules = {  # the answers at the four corners
        (0, 1, 1, 0): _("Exactly one input is 1 (XOR)."),
        (1, 0, 0, 1): _("The two inputs are equal."),
        (0, 0, 0, 1): _("Both inputs are 1."),
        (0, 1, 1, 1): _("At least one input is 1."),
    }
    wanted = list(rules)[rng.integers(4)]
    while True:  # a thousand networks at a time, because very few compute XOR
        W, (b, v) = rng.choice([-2, -1, 1, 2], (1000, 2, 2)), rng.choice(WEIGHTS, (2, 1000, 2))
        c = rng.choice([-1.5, -0.5, 0.5, 1.5], 1000)
        H = np.maximum(0, CORNERS @ W.mT + b[:, None])  # [network, corner, unit]
        z = np.sum(H * v[:, None], axis=2) + c[:, None]
        fits = np.all((z > 0) == wanted, axis=1) & H.any(axis=1).all(axis=1)
        if fits.any():
            break
    W, b, v, c, H, z = (part[fits][0] for part in (W, b, v, c, H, z))
    why_not = _("Work out the output's score at all four corners. Class 1 needs a positive score.")
    return choice_question(
        rng,
        _(
            r"A network has the hidden units below, with the ReLU activation $\max(0, a)$. Its "
            r"output unit has the bias ${c}$, and predicts class 1 when its score is positive. "
            r"Each input is 0 or 1. Exactly when does it predict class 1?"
        ).format(c=c)
        + _network_table(W, b, v),
        _(
            "At the inputs (0, 0), (0, 1), (1, 0) and (1, 1), the hidden outputs are ${hidden}$. "
            "The output's scores are ${z}$. The positive ones give the rule: {rule}"
        ).format(hidden=", ".join(map(_tuple, H)), z=_tuple(z)[1:-1], rule=rules[wanted]),
        right={rules[wanted]: ""},
        wrong={rule: why_not for answers, rule in rules.items() if answers != wanted},
        points=2,
    )


def collapsed_layers(rng: np.random.Generator) -> Question:
    while True:
        W, (b, v) = rng.choice(WEIGHTS, (2, 2)), rng.choice(WEIGHTS, (2, 2))
        k = rng.integers(2)
        value, by_row, unweighted = int(v @ W[:, k]), int(v @ W[k]), int(W[:, k].sum())
        if far_apart(value, by_row, unweighted):
            break
    return Question(
        _(
            "The hidden units below have no activation function, so each passes on its score "
            "unchanged. The output unit has a sigmoid. This network is the same as one logistic "
            "regression. What is that model's weight for $x_{k}$?"
        ).format(k=k + 1)
        + _network_table(W, b, v),
        value,
        _(
            "The input $x_{k}$ reaches the output's score through both units. Multiply the weights "
            "along each path, and add: $({W[0]})({v[0]}) + ({W[1]})({v[1]}) = {value}$. The "
            "biases change only the constant."
        ).format(k=k + 1, W=W[:, k], v=v, value=value),
        wrong={
            by_row: _("You used one unit's two weights. Use this input's weight in each unit."),
            unweighted: _("Multiply each unit's weight by that unit's weight to the output."),
        },
    )


def error_from_the_next_layer(rng: np.random.Generator) -> Question:
    while True:
        weights, errors = rng.choice(WEIGHTS, 3), rng.choice([-0.5, -0.3, -0.2, 0.1, 0.4, 0.6], 3)
        h, which = rng.choice([0.2, 0.3, 0.4, 0.7, 0.8, 0.9]), rng.integers(2)
        total, derivative = weights @ errors, [h * (1 - h), 1 - h**2][which]
        value, times_output, unweighted = total * derivative, total * h, errors.sum() * derivative
        if abs(total) > 0.05 and far_apart(value, total, times_output, unweighted):
            break
    activation, formula = [(_("sigmoid"), "h(1 - h)"), ("tanh", "1 - h^2")][which]
    return Question(
        _(
            "A unit's *error* is the derivative of the loss with respect to that unit's score, "
            "before its activation. A {activation} hidden unit outputs $h = {h}$, and feeds the "
            "three units below. What is its error? Give three significant digits.\n\n"
            "| Unit that it feeds | Weight between them | That unit's error |\n|---|---|---|\n"
            "| 1 | ${w[0]}$ | ${e[0]}$ |\n| 2 | ${w[1]}$ | ${e[1]}$ |\n| 3 | ${w[2]}$ | ${e[2]}$ |"
        ).format(activation=activation, h=h, w=weights, e=errors),
        value,
        _(
            "Multiply each error by its weight, and add: ${terms} = {total:g}$. The activation's "
            "derivative is ${formula} = {derivative:g}$. The error is their product, ${value:.3g}$."
        ).format(
            terms=" + ".join(f"({w})({e})" for w, e in zip(weights, errors, strict=True)),
            total=total,
            formula=formula,
            derivative=derivative,
            value=value,
        ),
        wrong={
            total: _("That is the derivative for $h$. It must still pass through the activation."),
            times_output: _("Multiply by the activation's derivative, and not by its output."),
            unweighted: _("On its way back, each error is multiplied by the weight between them."),
        },
    )


def weights_that_learn(rng: np.random.Generator) -> Question:
    while True:
        W, (b, v) = rng.choice(WEIGHTS, (3, 2)), rng.choice(WEIGHTS, (2, 3))
        x = rng.choice([-1, 0, 1, 2], 2)
        a = W @ x + b
        asked = [divmod(int(index), 2) for index in rng.choice(6, 4, replace=False)]
        learning = [(j, k) for j, k in asked if a[j] > 0 and x[k] != 0]
        if a.all() and 0 < len(learning) < 4:
            break

    def option(j: int, k: int) -> str:
        return _("The weight of $x_{k}$ in hidden unit {j}.").format(j=j + 1, k=k + 1)

    def facts(j: int, k: int) -> str:
        return _("That unit's score is ${a}$, and that input is ${x}$.").format(a=a[j], x=x[k])

    return choice_question(
        rng,
        _(
            r"A network has the hidden units below, with the ReLU activation $\max(0, a)$, and a "
            r"sigmoid output. You take one step of gradient descent on the log loss of the single "
            r"point $(x_1, x_2) = {x}$, with no penalty. Which of these weights change?"
        ).format(x=_tuple(x))
        + _network_table(W, b, v),
        _(
            "A weight's derivative is its unit's error times its input. The output's error "
            "$p - y$ is never zero, and no weight to the output is zero here. So a weight changes "
            "exactly when its unit's score is positive and its input is not 0. The three scores "
            "are ${a}$, and the inputs are ${x}$."
        ).format(a=_tuple(a), x=_tuple(x)),
        right={option(*pair): facts(*pair) for pair in learning},
        wrong={option(*pair): facts(*pair) for pair in asked if pair not in learning},
        select_all=True,
        points=2,
    )
