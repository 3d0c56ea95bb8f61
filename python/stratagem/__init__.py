"""Finds short, readable chess and MicroRTS strategies with answer set programming.

Functions take the command line's options as keywords, and return what it prints with `--json`.
"""

from stratagem import chess, microrts
from stratagem._native import VERSION, Error
from stratagem._records import Record
from stratagem._runs import Report, SweepResult, report, sweep

__version__ = VERSION
__all__ = ["Error", "Record", "Report", "SweepResult", "chess", "microrts", "report", "sweep"]
