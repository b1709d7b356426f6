"""The entry point that installed `logit-lessons` scripts import."""

from helpers.delivery.cli import main

__all__ = ["main"]
