"""JupyterLab's own translations, for the installed course and the website."""

from importlib.metadata import entry_points


def locale_of(language: str) -> str:
    """The name of the installed language pack, such as zh_CN, or "" if there is none."""
    packs = sorted(entry_points(group="jupyterlab.languagepack").names)
    return next((pack for pack in packs if language in (pack, pack.partition("_")[0])), "")
