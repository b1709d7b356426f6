"""The shipped data sets, and the reader for a student's own table."""

from helpers.datasets.reader import read_table
from helpers.datasets.shipped import load, path_of
from helpers.datasets.table import Table, positive_class

__all__ = ["Table", "load", "path_of", "positive_class", "read_table"]
