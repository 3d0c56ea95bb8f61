import json
import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

Command = Callable[..., list[Any]]


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STRATAGEM_SCORE_CACHE", str(tmp_path / "scores"))


@pytest.fixture
def command() -> Command:
    """The JSON lines of the `stratagem` command that came with the package."""

    def run(*words: str) -> list[Any]:
        program = Path(sysconfig.get_path("scripts"), "stratagem")
        output = subprocess.check_output([program, *words, "--json"], text=True)
        return [json.loads(line) for line in output.splitlines()]

    return run
