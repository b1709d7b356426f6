"""An error that one of the reader's settings can fix."""

from helpers.messages import _


class SettingError(ValueError):
    """Keeps the cause apart from the advice, so that the workbench can name a menu instead."""

    def __init__(self, cause: str, setting: str) -> None:
        super().__init__(cause, setting)
        self.cause, self.setting = cause, setting

    def __str__(self) -> str:
        advice = {
            "decimal": _('Say which mark is the decimal one, with decimal="." or decimal=",".'),
            "encoding": _("Name the file's encoding with encoding=."),
            "features": _(
                'Name the columns to use in features=; "auto" skips any that cannot be read.'
            ),
            "header": _("If it has no column names, pass header=False."),
            "sheet": _("If the table is on another sheet, name that with sheet=."),
        }
        return f"{self.cause} {advice[self.setting]}"
