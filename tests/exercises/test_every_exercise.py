"""What holds for every exercise, bug and problem. A new one joins by existing."""

import inspect
import re

import numpy as np
import pytest

from helpers import exercises
from helpers.exercises.catalog import lesson_numbers, retired_problems
from helpers.exercises.checker import same_code
from tests.exercises.answers import check
from tests.exercises.notes import cells, define, function_in, notes_of
from tests.exercises.tasks import bugs_of, exercises_of, problems_of


def every(*kinds):
    return pytest.mark.parametrize(
        ("number", "task"),
        [
            pytest.param(number, task, id=f"lesson{number:02d}-{task.name}")
            for number in lesson_numbers()
            for kind in kinds
            for task in kind(number)
        ],
    )


@every(exercises_of, bugs_of)
def test_what_the_note_gives_is_not_attempted(number, task):
    assert notes_of(number)
    for note in notes_of(number):
        given = function_in(note, task.name)
        assert not task.starter or same_code(task.starter, given), note
        assert exercises.lesson(number).check(given).status == "not attempted", note
        arguments = list(inspect.signature(task.solution).parameters)
        assert list(inspect.signature(given).parameters) == arguments


@every(exercises_of, bugs_of)
def test_the_solution_passes_when_pasted_into_a_cell(number, task):
    lesson = exercises.lesson(number)
    feedback = lesson.check(define(lesson.solution(task.name).listing, task.name))
    assert feedback.passed, feedback


@every(exercises_of, bugs_of)
def test_each_mistake_gets_its_own_diagnosis(number, task):
    explanations = [mistake.explanation for mistake in task.mistakes]
    assert explanations or task.judge or task.starter
    for mistake in task.mistakes:
        feedback = check(number, task.name, mistake.function)
        assert feedback.status == "failed"
        assert {text for text in explanations if text in str(feedback)} == {mistake.explanation}


@every(exercises_of, bugs_of)
def test_hints_come_one_at_a_time_and_then_the_solution(number, task):
    lesson = exercises.lesson(number)
    assert len(task.hints) >= (1 if task.starter else 2)
    for hint in task.hints:
        assert hint in str(lesson.hint(task.name))
    assert inspect.getsource(task.solution).strip() in str(lesson.hint(task.name))


@pytest.mark.parametrize("number", lesson_numbers())
def test_the_lesson_is_well_formed(number):
    lesson = exercises.Lesson([*exercises_of(number), *bugs_of(number), *problems_of(number)])
    for task in [*exercises_of(number), *bugs_of(number), *problems_of(number)]:
        assert f"`{task.name}`" in str(lesson.progress())


@every(problems_of)
def test_a_problem_accepts_its_value_and_names_each_wrong_one(number, task):
    lesson = exercises.lesson(number)
    assert lesson.answer(task.name, None).status == "not attempted"
    assert lesson.answer(task.name, task.value).passed
    if np.asarray(task.value).dtype.kind == "f":
        rounded = [float(f"{entry:.4g}") for entry in np.ravel(task.value)]
        assert lesson.answer(task.name, rounded).passed
    for value, explanation in task.wrong.items():
        misjudges_one_option = task.select_all and len(value) == 1
        given = set(task.value) ^ {value} if misjudges_one_option else value
        if not misjudges_one_option or given:
            feedback = lesson.answer(task.name, given)
            assert feedback.status == "failed" and feedback.mistake == explanation


@pytest.mark.parametrize("number", lesson_numbers())
def test_the_notes_ask_exactly_the_lessons_problems(number):
    for note in notes_of(number):
        asked = re.findall(r'lesson\.answer\(\s*"(.+?)"', "".join(cells(note)))
        assert sorted(asked) == sorted(problem.name for problem in problems_of(number)), note


@pytest.mark.parametrize("number", lesson_numbers())
def test_a_retired_name_is_not_used_again(number):
    assert not set(retired_problems(number)) & {problem.name for problem in problems_of(number)}
