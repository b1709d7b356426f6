"""A lesson's tasks, by kind."""

from helpers.exercises.catalog import tasks_of
from helpers.exercises.exercise import Exercise, Problem


def exercises_of(number):
    return [task for task in tasks_of(number) if isinstance(task, Exercise) and not task.starter]


def bugs_of(number):
    return [task for task in tasks_of(number) if isinstance(task, Exercise) and task.starter]


def problems_of(number):
    return [task for task in tasks_of(number) if isinstance(task, Problem)]
