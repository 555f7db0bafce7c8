"""The files that a result goes to: tried before the job, and written after it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from shatter._errors import InvalidInput
from shatter._pictures.requests import Pictures
from shatter._proofs.saving import save_certificate
from shatter._results import Certified, Result
from shatter._results.unfinished import carried, carrying
from shatter._runtime.files import destination

Kind = TypeVar("Kind", bound=Result)


class Outputs:
    def __init__(
        self, cls: object, certificate: object, plot: object, html: object, other: object = None
    ) -> None:
        """`other` may be the path of an input or a checkpoint, which none of them may overwrite."""
        self.cls, self.pictures = cls, Pictures(plot, html, other, certificate)
        self.certificate = path = destination("certificate", certificate, other)
        is_a_path = isinstance(other, str | os.PathLike) and "\0" not in str(other)
        if path and is_a_path and os.path.realpath(path) == os.path.realpath(str(other)):
            raise InvalidInput("two of the files have the same name; give each its own")

    def check_drawable(self) -> None:
        self.pictures.of(self.cls)

    def written(self, result: Kind) -> Kind:
        """Each is tried, whatever happens to the other. An error carries the result."""
        failures = []
        with carrying(result):
            for write in () if result._is_blank else (self._save, self._draw):
                try:
                    write(result)
                except InvalidInput as error:
                    failures.append(error)
            if failures:
                raise type(failures[0])("; ".join(map(str, failures)))
        return result

    @contextmanager
    def kept_at_an_interrupt(self) -> Iterator[None]:
        """Only the certificate, since drawing takes long."""
        try:
            yield
        except KeyboardInterrupt as interrupt:
            if (result := carried(interrupt)) is not None:
                with carrying(result):
                    self._save(result)
            raise

    def _save(self, result: Result) -> None:
        if isinstance(result, Certified):
            save_certificate(result.certificate, self.certificate)

    def _draw(self, result: Result) -> None:
        self.pictures.draw(result, self.cls)
