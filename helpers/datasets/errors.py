from helpers.datasets.raw import SettingError  # noqa: F401
