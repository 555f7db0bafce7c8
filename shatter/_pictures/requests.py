"""The files that were asked for. Cheap to import: matplotlib loads only if one is drawn."""

import os
from typing import Any

from shatter._classes.problem import read_class
from shatter._errors import InvalidInput
from shatter._pictures.front_end import library_file
from shatter._results import GrowthResult, Result, VCResult
from shatter._runtime.budget import untimed
from shatter._runtime.files import destination, write_whole

KINDS = ("png", "svg", "pdf")


def has_picture(result: Result) -> bool:
    """Drawing what could not be decided in time would take longer still."""
    if isinstance(result, VCResult):
        return bool(result.points)
    return isinstance(result, GrowthResult) or result._answer() is not None


class Pictures:
    def __init__(self, plot: object, html: object, *other_files: object) -> None:
        self.plot = destination("plot", plot, *other_files)
        self.html = destination("html", html, *other_files)
        self.kind = self.plot.suffix[1:].lower() if self.plot else ""
        if self.plot and self.kind not in KINDS:
            raise InvalidInput(f"{self.plot}: a plot's name must end in .png, .svg or .pdf")
        if self.html:
            library_file()
        if self.plot or self.html:
            files = (self.plot, self.html, *other_files)
            paths = [os.path.abspath(f) for f in files if isinstance(f, str | os.PathLike)]
            if len(set(paths)) < len(paths):
                raise InvalidInput("two of the files have the same name; give each its own")

    def of(self, cls: object) -> "Pictures":
        """Refuse a class that cannot be drawn, before a long search."""
        if self.plot or self.html:
            from shatter._pictures.scenes import check_drawable

            check_drawable(read_class(cls).in_dimension(None))
        return self

    @untimed()
    def draw(self, result: Any, cls: object) -> None:
        if (self.plot or self.html) and has_picture(result):
            from shatter._pictures import drawing, plots

            html = self.html and drawing.html(result, cls).encode()  # which has the lower limit
            plot = self.plot and plots.encoded(drawing.figure(result, cls), self.kind)
            for path, data in ((self.plot, plot), (self.html, html)):
                if path and data:
                    write_whole(path, data)
