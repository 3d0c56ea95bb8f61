"""Options on their way to the library, and results on their way back."""

import json
import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, Self, TypeAlias

File: TypeAlias = str | os.PathLike[str]
Files: TypeAlias = File | Iterable[File]
Time: TypeAlias = float | str | timedelta
"""Seconds, or text such as "90s"."""


class Record(dict[str, Any]):
    """A result: a dictionary whose keys are also its attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no `{name}` among {', '.join(self)}") from None

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *self]

    @classmethod
    def _read(cls, text: str) -> Self:
        return cls(decode(text))


decode = json.JSONDecoder(object_hook=Record).decode


def encode(options: Mapping[str, object] | None = None, **more: object) -> str:
    return json.dumps({**(options or {}), **more}, default=_plain, allow_nan=False)


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays, and pandas' columns
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"no option takes a {type(value).__name__}")
