"""Finds a figure's artists by gid or label, so that tests do not depend on the drawing order."""


def named(driver, name):
    figure = driver.plan.figure
    marks = [mark for ax in figure.axes for mark in (ax, *ax.get_children())]
    found = [mark for mark in marks if name in (mark.get_gid(), mark.get_label())]
    assert found, f"no artist is named {name!r}"
    return found
