"""Notebook 12's PyTorch listings are text. They print what the page says that they print."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers import models

torch = pytest.importorskip("torch", reason="PyTorch is not a dependency; .ci/run installs it")
pytestmark = pytest.mark.slow
LESSONS = Path(__file__).parents[2] / "lessons"


def listings(path, kind):
    cells = nbformat.read(path, 4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return re.findall(rf"```{kind}\n(.+?)```", text, re.DOTALL)


@pytest.mark.parametrize(
    "path", [LESSONS / "12_libraries.ipynb", LESSONS / "zh/12_libraries.ipynb"], ids=["en", "zh"]
)
def test_the_listings_print_what_the_page_shows(path, capsys):
    names, shown = {}, listings(path, "text")
    for listing, expected in zip(listings(path, "python"), shown, strict=True):
        exec(listing, names)
        assert capsys.readouterr().out == expected
    outputs = [o.get("text") for c in nbformat.read(path, 4).cells for o in c.get("outputs", [])]
    assert shown[0] in outputs, "autograd must give the gradient that the numpy cell derives"


def test_weight_decay_is_lambda_over_n():
    X, y = np.array([[-1.0], [0.5], [1.0], [2.0]]), np.array([0.0, 1, 0, 1])
    layer = torch.nn.Linear(1, 1, dtype=torch.float64)
    groups = [{"params": layer.weight, "weight_decay": 3 / len(y)}, {"params": layer.bias}]
    optimizer = torch.optim.SGD(groups, lr=0.5)
    for _step in range(300):
        optimizer.zero_grad()
        torch.nn.BCEWithLogitsLoss()(layer(torch.tensor(X))[:, 0], torch.tensor(y)).backward()
        optimizer.step()
    assert layer.weight.item() == pytest.approx(models.fit_logistic(X, y, l2=3).w[0])
