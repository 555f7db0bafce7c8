"""`shatter.explore`."""

from typing import TYPE_CHECKING

from shatter._errors import MissingExtra
from shatter._explorer.setting import read_setting
from shatter._runtime.files import File

if TYPE_CHECKING:
    from shatter._api import Class
    from shatter._explorer.widget import Explorer


def explore(
    cls: "Class | None" = None,
    points: object = None,
    labels: object = None,
    *,
    exercises: File | None = None,
    timeout: float | None = None,
) -> "Explorer":
    """A notebook widget in which to drag the points. `timeout` is for each answer.

    Its `cls`, `points` and `labels` are those on the screen.
    """
    setting = read_setting(cls, points, labels, exercises, timeout)
    try:
        from shatter._explorer.widget import Explorer
    except ModuleNotFoundError:
        raise MissingExtra(
            'the widget needs anywidget: in a clone of shatter, pip install ".[explore]"'
        ) from None
    return Explorer(setting)
