"""The threshold figure's positive class and folds, on a student's table."""

import numpy as np
import pandas as pd
import pytest

from helpers import datasets, figures
from tests.figures.driver import Driver


def cases(driver):
    return driver.number("true positives") + driver.number("false negatives")


def test_the_rare_class_is_positive_until_the_other_is_chosen():
    y = np.where(np.arange(200) < 30, "fraud", "honest")
    data = np.random.default_rng(0).normal(2 * (y == "fraud")), y
    driver = Driver(figures.threshold_costs(data=data))
    driver.set("threshold", 0.1)
    assert cases(driver) == 30 and driver.number("recall") > 70
    assert "probability of fraud" in driver.plan.figure.axes[0].get_xlabel()
    driver.set("positive", 1)
    named = Driver(figures.threshold_costs(data=data, positive="honest"))
    named.set("threshold", 0.1)
    assert cases(driver) == 170 and driver.readout == named.readout
    assert np.array_equal(driver.line("cost"), named.line("cost"))
    with pytest.raises(ValueError, match="The classes are"):
        figures.threshold_costs(data=data, positive="guilty")


def test_a_patient_is_not_recognised_across_folds():
    rng, who = np.random.default_rng(0), np.repeat(np.arange(30), 8)
    frame = pd.DataFrame(rng.normal(size=(30, 40))[who] + rng.normal(0, 0.05, (240, 40)))
    frame = frame.add_prefix("x").assign(patient_id=who, ill=who % 2)
    table = datasets.read_table(frame, target="ill")
    grouped = Driver(figures.threshold_costs(data=table))
    assert grouped.number("accuracy") < 75 and "“patient_id”" in grouped.plan.note
    assert Driver(figures.threshold_costs(data=table, group=False)).number("accuracy") > 95
