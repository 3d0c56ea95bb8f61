"""Chess rules: matching, scoring, generating and learning them.

Rules are Prolog text, a file, or "tactics" for the built-in ones.
"""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal, TypedDict, Unpack

from stratagem import _native
from stratagem._records import File, Files, Record, Time, decode, encode

__all__ = ["Evaluation", "Learned", "Match", "evaluate", "generate", "learn", "match"]


class InputOptions(TypedDict, total=False):
    games: Files
    puzzles: Files
    examples: Files
    min_elo: int
    max_elo: int
    player: str
    min_ply: int
    max_ply: int
    per_game: int
    positions: int
    split: Literal["train", "test"]
    strict: bool
    seed: int


class EngineOptions(TypedDict, total=False):
    engine: File
    engine_option: Mapping[str, str]
    depth: int
    nodes: int
    clamp: int
    engine_timeout: Time
    cache: File
    no_engine: bool


class SpaceOptions(TypedDict, total=False):
    bias: File
    background: Files
    constraints: Files


class EvaluateOptions(InputOptions, EngineOptions, total=False):
    by_clause: bool
    theme: str
    time: Time
    out: File
    weak: bool
    weak_engine: File
    weak_engine_option: Mapping[str, str]
    weak_depth: int
    weak_nodes: int
    baseline: File
    baseline_option: Mapping[str, str]
    baseline_depth: int
    baseline_nodes: int


class GenerateOptions(SpaceOptions, total=False):
    seed: int
    time: Time


class LearnOptions(InputOptions, EngineOptions, SpaceOptions, total=False):
    form: Literal["playbook", "scorecard"]
    theme: str
    time: Time
    rules: int
    out: File
    method: str
    without: Literal["model"]
    no_refine: bool
    max_rules: int
    max_literals: int
    literal_cost: float
    miss_cost: int
    min_recall: float
    min_precision: float
    negatives: int
    patience: int
    engine_positions: int
    bot: File
    bot_option: Mapping[str, str]
    bot_depth: int
    bot_nodes: int
    bot_games: int


class Match(Record):
    """What rules suggest in one position, as `chess match` gives it."""

    fen: str
    rules: dict[str, list[str]]
    rule: str | None
    playbook: list[str]


class Evaluation(Record):
    """The figures of `chess eval`. Those of a theme have no `move_match` and no `divergence`."""

    rules: list[Record]
    literals: int
    move_match: float | None
    divergence: float | None
    _by_position: str

    @cached_property
    def by_position(self) -> list[Record]:
        """A row for each position or puzzle."""
        return list(decode(self._by_position))


class Learned(Record):
    """The result of `chess learn`. `playbook` is the rules' text, and `path` their file."""

    playbook: str
    path: str
    rules: int
    literals: int
    rules_tested: int
    stop_reason: str
    move_match: float | None
    divergence: float | None
    f1: float | None


def match(
    rules: File,
    positions: File | Iterable[str],
    *,
    by_clause: bool = False,
    jobs: int | None = None,
) -> list[Match]:
    """The moves of each rule in `positions`: a file, one `FEN [moves ...]`, or several."""
    given = positions if isinstance(positions, str | os.PathLike) else list(positions)
    return [Match._read(row) for row in _native.chess_match(rules, given, by_clause, jobs)]


def evaluate(
    rules: File, *, jobs: int | None = None, **options: Unpack[EvaluateOptions]
) -> Evaluation:
    """Scores rules against the moves played, or as definitions of a theme."""
    figures, rows = _native.chess_eval(jobs, encode(options, rules=rules))
    evaluation = Evaluation._read(figures)
    evaluation._by_position = rows
    return evaluation


def generate(count: int = 10, **options: Unpack[GenerateOptions]) -> list[str]:
    """Distinct random rules of a bias; fewer if the space or the time runs out."""
    return [row.rule for row in decode(_native.chess_generate(encode(options, count=count)))]


def learn(*, jobs: int | None = None, **options: Unpack[LearnOptions]) -> Learned:
    """Learns a playbook, a scorecard, a theme or a concept, and saves it in a run folder."""
    return Learned._read(_native.chess_learn(jobs, encode(options)))
