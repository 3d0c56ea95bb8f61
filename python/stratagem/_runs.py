"""Sweeps and reports."""

import sys
from collections.abc import Mapping

from stratagem import _native
from stratagem._optimiser import command_of
from stratagem._records import File, Record, Time, encode


class SweepResult(Record):
    """`summary` has `verdicts`, `groups`, `comparisons`, `front` and `cross_play`."""

    folder: str
    trials: int
    done: int
    summary: Record
    files: list[str]


class Report(Record):
    report: str
    figures: list[str]


def sweep(
    design: File | Mapping[str, object],
    *,
    out: File | None = None,
    time: Time | None = None,
    fail_fast: bool = False,
    metric: str | None = None,
    jobs: int | None = None,
) -> SweepResult:
    """Runs the unfinished trials of a sweep file, or of a dictionary with such a file's content.

    In a dictionary, `optimiser` may be a class; each trial makes an instance with no arguments.
    If a trial fails, the others go on, and `Error` is raised at the end.
    """
    given = {"design": _with_commands(design)} if isinstance(design, Mapping) else {"file": design}
    options = encode(given, out=out, time=time, fail_fast=fail_fast, metric=metric)
    return SweepResult._read(_native.sweep(sys.executable, jobs, options))


def _with_commands(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _with_commands(it) for key, it in value.items() if it is not None}
    if isinstance(value, list | tuple):
        return [_with_commands(it) for it in value]
    return command_of(value) if isinstance(value, type) else value


def report(folder: File) -> Report:
    """Writes the page and the plots of a run, a tournament or a sweep into its folder."""
    return Report._read(_native.report(folder))
