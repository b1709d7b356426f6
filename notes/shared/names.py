"""What figures call the shipped data's columns and classes."""

from helpers.messages import _


def display_names() -> dict[str, str]:
    return {
        "bill_length_mm": _("bill length (mm)"),
        "bill_depth_mm": _("bill depth (mm)"),
        "flipper_length_mm": _("flipper length (mm)"),
        "body_mass_g": _("body mass (g)"),
        "species": _("species"),
        "Adelie": _("Adelie"),
        "Chinstrap": _("Chinstrap"),
        "Gentoo": _("Gentoo"),
        "temperature_f": _("launch temperature (°F)"),
        "failure": _("O-ring failure"),
        "midparent_in": _("parents' mean height (inches)"),
        "child_in": _("child's height (inches)"),
        "price_index": _("price index"),
        "gnp": _("GNP"),
        "unemployed": _("unemployed"),
        "armed_forces": _("armed forces"),
        "population": _("population"),
        "year": _("year"),
        "employed": _("employed"),
    }
