"""Numbers as a read-out or a control shows them."""

from collections.abc import Iterable


def typeset(text: str) -> str:
    """A number's text with a true minus sign and ∞."""
    return text.replace("-", "−").replace("inf", "∞")


def formatted(value: float, spec: str) -> str:
    return typeset(format(value, spec))


def number(value: float, decimals: int = 2) -> str:
    """Never −0.00, and short however large or small."""
    extreme = abs(value) >= 1e6 or 1e-12 < abs(value) < 0.5 * 10.0**-decimals
    return formatted(value, ".1e" if extreme else f"z.{decimals}f")


def number_list(values: Iterable[float], decimals: int) -> str:
    return ", ".join(formatted(value, f"z.{decimals}f") for value in values)
