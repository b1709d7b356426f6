"""What holds for every kind of practice question. A new one joins by existing."""

import pytest

from helpers.exercises import catalog
from tests.exercises.questions import assert_sound

KINDS = [
    pytest.param(kind, id=f"lesson{number:02d}-{kind.__name__}")
    for number in catalog.lesson_numbers()
    for kind in catalog.kinds_of(number)
]


@pytest.mark.parametrize("kind", KINDS)
def test_every_draw_is_sound(kind):
    assert_sound(kind)
