"""The results of a job's chunks so far, in a file. docs/cluster.md gives the format."""

import json
import time
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

from shatter._errors import InvalidInput, located
from shatter._limits import CHECKPOINT_BYTES
from shatter._runtime.files import read_bytes, write_whole
from shatter._runtime.warnings import warn

JsonValue: TypeAlias = "float | str | Sequence[JsonValue] | Mapping[str, JsonValue] | None"

FORMAT = 1
INTERVAL = 0.2  # seconds between saves, or if it is longer, so many times the last save:
SPACING = 20


def digest(value: JsonValue) -> str:
    return sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


class Checkpoint:
    def __init__(self, path: Path, question: Mapping[str, JsonValue]) -> None:
        """`question` has the command, and all its arguments that the answer depends on."""
        self.path, self.due = path, 0.0
        self.about = f"{question['command']} {question['class']}"
        self.question = digest(question)
        self.jobs: dict[str, list[JsonValue]] = {}
        if path.exists():
            with located(str(path)):
                if not path.is_file():
                    raise InvalidInput("a checkpoint must be a file, not a device or a pipe")
                self._resume(read_bytes(path, CHECKPOINT_BYTES))

    def _resume(self, stored: bytes) -> None:
        advice = "delete it to start afresh, or name another file"
        try:
            found = json.loads(stored)
        except (ValueError, RecursionError):
            found = None
        if not isinstance(found, dict) or found.pop("checksum", None) != digest(found):
            raise InvalidInput(f"this is no checkpoint, or a damaged one; {advice}")
        if found.get("format") != FORMAT:
            raise InvalidInput("this checkpoint is from a later release of shatter")
        if found.get("question") != self.question:
            about = str(found.get("about"))[:200]
            raise InvalidInput(f"this is the checkpoint of another job ({about}); {advice}")
        self.jobs = found["results"]

    def results(self, job: str) -> list[JsonValue]:
        """Those of its first chunks. What is appended to the list is saved."""
        return self.jobs.setdefault(digest(job), [])

    def save(self) -> None:
        start = time.monotonic()
        contents: dict[str, JsonValue] = {
            "format": FORMAT,
            "kind": "checkpoint",
            "about": self.about,
            "question": self.question,
            "results": self.jobs,
        }
        text = json.dumps({**contents, "checksum": digest(contents)})
        try:
            write_whole(self.path, text.encode())
        except InvalidInput as error:  # the job is worth more than its checkpoint
            warn(f"{error}, so the checkpoint may lack some of the work")
        self.due = time.monotonic() + max(INTERVAL, SPACING * (time.monotonic() - start))

    def save_if_due(self) -> None:
        if time.monotonic() >= self.due:
            self.save()
