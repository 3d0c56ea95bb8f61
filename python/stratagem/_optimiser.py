"""An ask-and-tell optimiser, as the harness talks to it."""

import inspect
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Protocol

from stratagem._native import Error
from stratagem._records import Record, decode


class Task(Record):
    """What an optimiser is to find."""

    seed: int
    language: Literal["synpros", "microlanguage"]
    max_instructions: int
    maps: list[str]


class Told(Record):
    """One script's results. Only those on the same `panel` can be compared."""

    script: str
    panel: int
    fitness: float
    win_rate: float
    acted: list[bool]
    error: str | None


class Optimiser(Protocol):
    """If it has a method `start(task)`, that is called first."""

    def ask(self) -> Iterable[str]:
        """The next scripts to score. None at all ends the run."""

    def tell(self, results: list[Told], /) -> None:
        """Their results, in order. On each new panel, first those of the run's best script."""


def handle(optimiser: Optimiser, line: str) -> list[str] | None:
    """Acts on one line of the protocol, and gives the scripts if it asks for any."""
    message = decode(line)
    if message.type == "ask":
        scripts = optimiser.ask()
        return [scripts] if isinstance(scripts, str) else list(scripts)
    if message.type == "tell":
        optimiser.tell([Told(result) for result in message.results])
    elif message.type == "start" and hasattr(optimiser, "start"):
        optimiser.start(Task(message.task))
    return None


def command_of(optimiser: type) -> str:
    """The command that serves an instance of a class in a process of its own."""
    module, name = inspect.getmodule(optimiser), optimiser.__qualname__
    file = getattr(module, "__file__", None)
    if module is None or file is None or "<locals>" in name:
        raise Error(f"a trial cannot import `{name}`; define it at the top level of a .py file")
    spec = module.__spec__
    place = spec.name if spec and spec.parent else Path(file).resolve()
    return shlex.join([sys.executable, "-m", "stratagem.serve", f"{place}:{name}"])
