from pathlib import Path

import pytest

from helpers.exercises.catalog import lesson_numbers
from tests.exercises.mutate import survivors
from tests.exercises.tasks import exercises_of

HARMLESS = Path(__file__).with_name("harmless_mutants.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.slow
@pytest.mark.parametrize(
    "exercise", [e for n in lesson_numbers() for e in exercises_of(n)], ids=lambda e: e.name
)
def test_no_wrong_version_of_a_solution_passes(exercise):
    count, lines = survivors(exercise)
    assert count > len(lines)
    assert {f"{exercise.name}: {line}" for line in lines} <= set(HARMLESS)
