"""Numbers as a read-out or a control shows them."""

import math


def typeset(text: str) -> str:
    """A number's text with a true minus sign and ∞."""
    return text.replace("-", "−").replace("inf", "∞")


def formatted(value: float, spec: str) -> str:
    return typeset(format(value, spec))


def number(value: float, decimals: int = 2) -> str:
    """A value too small for `decimals` gets more of them, as in 0.0012. Never −0.00.

    An exponent appears only from a million up and below a millionth. Below 10⁻¹² is rounding error.
    """
    size = abs(value)
    if size >= 1e6 or 1e-12 < size < min(1e-6, 0.5 * 10.0**-decimals):
        return formatted(value, ".1e")
    if 1e-12 < size < 0.5 * 10.0**-decimals:
        decimals = 1 - math.floor(math.log10(size))
    return formatted(value, f"z.{decimals}f")


def percent(share: float, decimals: int = 1) -> str:
    """A share as a percentage. Only none is 0% and only all is 100%: 0.0003 is 0.03%."""
    if not 0 < share < 1:
        return formatted(share, f"z.{decimals}%")
    for places in range(decimals, max(decimals, 4) + 1):
        if 0 < round(100 * share, places) < 100:
            return formatted(share, f".{places}%")
    return "<0.0001%" if share < 0.5 else ">99.9999%"
