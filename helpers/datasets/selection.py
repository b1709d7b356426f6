from helpers.datasets.reader import Selection  # noqa: F401
