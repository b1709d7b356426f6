"""Checked exercises: the lessons' own, and the classes from which an instructor makes more."""

from helpers.exercises.exercise import Exercise, Mistake
from helpers.exercises.notebook_api import Lesson, lesson
from helpers.exercises.questions import Question, choice_question

__all__ = ["Exercise", "Lesson", "Mistake", "Question", "choice_question", "lesson"]
