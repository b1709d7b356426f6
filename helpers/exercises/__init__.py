"""Checked exercises: the lessons' own, and the classes from which an instructor makes more."""

from helpers.exercises.exercise import Exercise, Mistake
from helpers.exercises.notebook_api import Lesson, lesson

__all__ = ["Exercise", "Lesson", "Mistake", "lesson"]
