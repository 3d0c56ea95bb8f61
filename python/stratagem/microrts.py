"""MicroRTS scripts: reading, generating, playing, scoring and synthesising them.

A script is its text or its file, in either language and any notation. A player is a script or a
bot's name.
"""

import os
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, Unpack, overload

from stratagem import _native
from stratagem._optimiser import Optimiser, Task, Told, handle
from stratagem._records import File, Files, Record, Time, decode, encode

__all__ = [
    "Evaluation",
    "Evaluator",
    "Game",
    "Optimiser",
    "Script",
    "Synthesis",
    "Task",
    "Told",
    "Tournament",
    "convert",
    "generate",
    "parse",
    "play",
    "replay",
    "synth",
    "tournament",
]


class GameOptions(TypedDict, total=False):
    map: Files
    maps: File
    utt: Literal[1, 2]
    max_cycles: int
    bot_time: Time
    overtime: Time
    microrts: File
    backend: Literal["native", "java", "official"]


class EvaluatorOptions(GameOptions, total=False):
    opponents: Files
    rounds: int | None


class TournamentOptions(EvaluatorOptions, total=False):
    time: Time
    out: File


class SpaceOptions(TypedDict, total=False):
    language: Literal["synpros", "microlanguage"]
    grammar: File
    constraints: Files
    max_instructions: int


class GenerateOptions(SpaceOptions, total=False):
    seed: int
    time: Time


class SynthOptions(GameOptions, GenerateOptions, total=False):
    opponents: Files
    test_opponents: Files
    league: bool
    meta_strategy: str
    games: int
    method: str
    objective: Literal["synpros", "per-instruction"]
    study: File
    start: Files
    model: File
    without: str
    tune: str | list[str]
    no_referee: bool
    out: File


class Script(Record):
    """`script` is the one-line notation, and `commands` has each one's `line` and `statement`."""

    script: str
    language: Literal["synpros", "microlanguage"]
    instructions: int
    entry: bool
    commands: list[Record]


class Game(Record):
    """`winner` is -1 for a draw. `events` and `timeline` are those of `play --events`."""

    winner: int
    cycles: int
    material: list[float]
    events: list[Record]
    timeline: list[Record]


class Evaluation(Record):
    """The figures of `microrts eval`. `actions` has a count for each command, in reading order.

    Its keys make one flat row. The rest, such as `opponents` and `by_game`, is read on first use.
    """

    name: str
    script: str | None
    instructions: int | None
    win_rate: float
    score: float
    reward: float
    actions: list[int]
    games: int
    wins: int
    draws: int
    losses: int
    interval: Record
    opponents: list[Record]
    maps: list[Record]
    by_game: list[Record]

    def __init__(self, evaluation: _native.Evaluation) -> None:
        self._evaluation = evaluation
        evaluation.fill(self)

    def __missing__(self, key: str) -> Any:
        if key.startswith("_"):
            raise KeyError(key)
        return self._details[key]

    def __getstate__(self) -> dict[str, object]:
        return {"_details": self._details}

    @cached_property
    def _details(self) -> Record:
        return Record._read(self._evaluation.details())

    @cached_property
    def by_statement(self) -> list[Record]:
        """A row for each command: `line`, `statement` and `actions`."""
        commands = parse(self.script).commands if self.script else []
        return [Record(row, actions=n) for row, n in zip(commands, self.actions, strict=True)]


class Tournament(Record):
    """The result of `microrts tournament`, and its `folder`."""

    standings: list[Record]
    games: int
    scheduled: int
    stop_reason: str
    folder: str

    @cached_property
    def by_game(self) -> list[Record]:
        """A row for each game in the folder."""
        return list(decode(_native.tournament_games(self.folder)))


class Synthesis(Record):
    """The result of `microrts synth`, and its `folder`."""

    script: str
    instructions: int
    win_rate: float
    test_win_rate: float | None
    score: float
    games: int
    stop_reason: str
    folder: str

    @cached_property
    def curve(self) -> list[Record]:
        """The best script and its figures as the run went on."""
        return self._rows("progress.jsonl")

    @cached_property
    def population(self) -> list[Record]:
        """The scripts that self-play grew."""
        return self._rows("population.jsonl")

    def _rows(self, name: str) -> list[Record]:
        return [decode(line) for line in Path(self.folder, name).read_text("utf-8").splitlines()]


class Evaluator:
    """Scores one script after another, and keeps its maps, opponents, threads and JVMs meanwhile.

    It may be called from several threads. In another process it starts afresh.
    """

    def __init__(self, *, jobs: int | None = None, **options: Unpack[EvaluatorOptions]) -> None:
        self._arguments = jobs, encode(options)
        self._open: _native.Evaluator | None = _native.Evaluator(*self._arguments)

    def __call__(self, script: File) -> Evaluation:
        return Evaluation(self._evaluator().evaluate(os.fspath(script)))

    def evaluate_all(self, scripts: Files) -> list[Evaluation]:
        """A named row for each script. A file or folder stands for all the scripts in it."""
        given = [scripts] if isinstance(scripts, str | os.PathLike) else scripts
        results = self._evaluator().evaluate_all([os.fspath(script) for script in given])
        return [Evaluation(result) for result in results]

    def close(self) -> None:
        """Ends its threads and JVMs, as dropping it does. A later call starts them again."""
        self._open = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_open": None}

    def _evaluator(self) -> _native.Evaluator:
        evaluator = self._open
        if evaluator is None or evaluator.is_inherited():
            evaluator = self._open = _native.Evaluator(*self._arguments)
        return evaluator


def parse(script: File) -> Script:
    """Reads a script, or raises `Error` with the place of its fault."""
    return Script._read(_native.parse(os.fspath(script)))


@overload
def convert(script: File, to: Literal["ser"]) -> bytes: ...
@overload
def convert(script: File, to: Literal["line", "indented", "stored", "english"]) -> str: ...
def convert(script: File, to: str) -> str | bytes:
    """A script in another notation, or in English."""
    return _native.convert(os.fspath(script), to)


def generate(count: int = 10, **options: Unpack[GenerateOptions]) -> list[str]:
    """Distinct, varied scripts of a grammar; fewer if the space or the time runs out."""
    return _native.generate(encode(options, count=count))


def synth(
    *,
    optimiser: Optimiser | type[Optimiser] | str | None = None,
    jobs: int | None = None,
    **options: Unpack[SynthOptions],
) -> Synthesis:
    """Searches for a script, and saves the run in a folder.

    `optimiser` takes the place of `method`: an object or class of yours, or a program's command.
    """
    own = None
    if optimiser is not None and not isinstance(optimiser, str):
        instance = optimiser() if isinstance(optimiser, type) else optimiser
        own, optimiser = (type(instance).__qualname__, partial(handle, instance)), None
    result, folder = _native.synth(own, jobs, encode(options, optimiser=optimiser))
    return Synthesis(decode(result), folder=os.fspath(folder))


def play(p0: File, p1: File, *, digests: bool = False, **options: Unpack[GameOptions]) -> Game:
    """One game, with the units made and lost and the material over time."""
    return Game._read(_native.play((os.fspath(p0), os.fspath(p1)), digests, encode(options)))


def replay(p0: File, p1: File, **options: Unpack[GameOptions]) -> str:
    """One game as the HTML of a page to step through."""
    return _native.replay((os.fspath(p0), os.fspath(p1)), encode(options))


def tournament(
    players: Files, *, jobs: int | None = None, **options: Unpack[TournamentOptions]
) -> Tournament:
    """A round robin or, with `opponents`, a gauntlet, saved in a run folder."""
    result, folder = _native.tournament(jobs, encode(options, players=players))
    return Tournament(decode(result), folder=os.fspath(folder))
