from helpers.datasets.shipped import display_names  # noqa: F401
