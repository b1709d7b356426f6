"""Limits that the table reader and the models share."""

MAX_CLASSES = 100
