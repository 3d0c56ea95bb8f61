import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from conftest import Command

import stratagem
from stratagem import microrts

RUSH = "train(Worker,9,EnemyDir) attack(Worker,closest)"
OPTIONS: dict[str, Any] = {"map": "builtin8x8", "opponents": "LightRush", "no_referee": True}
EXAMPLE = Path(__file__).parents[2] / "examples/hill_climber.py"


class Scripted:
    """Proposes a faulty script and a poor one, then a good one, then nothing."""

    def __init__(self) -> None:
        self.turns = [["atack(Worker)", "harvest(1)"], [RUSH], []]
        self.told: list[microrts.Told] = []
        self.threads: set[threading.Thread] = set()

    def ask(self) -> list[str]:
        print("This is no answer.")
        self.threads.add(threading.current_thread())
        return self.turns.pop(0)

    def tell(self, results: list[microrts.Told]) -> None:
        self.told += results


def test_scripts_are_generated(command: Command) -> None:
    rows = command("microrts", "generate", "-n4", "--seed=2", "--language=microlanguage")
    assert microrts.generate(4, seed=2, language="microlanguage") == [it["script"] for it in rows]
    assert microrts.generate(0) == []


def test_a_synthesis_is_that_of_the_command(command: Command) -> None:
    result = microrts.synth(games=500, jobs=1, **OPTIONS)
    words = ["--map=builtin8x8", "--opponents=LightRush", "--games=500", "--no-referee"]
    assert [result] == [
        {**it, "folder": result.folder} for it in command("microrts", "synth", *words)
    ]
    assert pd.DataFrame(result.curve)["games"].is_monotonic_increasing
    assert microrts.parse(result.folder).script == result.script


def test_an_optimiser_hears_of_each_script_on_the_calling_thread() -> None:
    optimiser = Scripted()
    result = microrts.synth(optimiser=optimiser, games=5000, **OPTIONS)
    assert (result.script, result.stop_reason) == (RUSH, "stalled")
    assert "did you mean `attack`" in str(optimiser.told[0].error)
    assert optimiser.told[1].fitness < optimiser.told[-1].fitness
    assert optimiser.threads == {threading.current_thread()}


def test_an_optimisers_exception_comes_through_and_its_run_is_saved() -> None:
    optimiser = Scripted()
    optimiser.turns.pop()
    with pytest.raises(IndexError):
        microrts.synth(optimiser=optimiser, games=5000, out="run", **OPTIONS)
    assert microrts.parse("run").script == RUSH


def test_a_class_is_an_arm_of_a_sweep_and_a_failed_trial_is_an_error() -> None:
    design = {"command": "microrts synth", "fixed": {**OPTIONS, "games": 5000}}
    [group] = stratagem.sweep({**design, "case": [{"optimiser": Scripted}]}).summary.groups
    assert (group.name, group.mean_size) == ("optimiser=test_synth.py:Scripted", 2)
    with pytest.raises(stratagem.Error, match="1 of 1 trials failed"):
        stratagem.sweep({**design, "case": [{"optimiser": "false"}]})


def test_the_example_compares_three_optimisers_on_test_opponents() -> None:
    assert len(EXAMPLE.read_text().splitlines()) < 60
    output = subprocess.check_output([sys.executable, EXAMPLE], text=True)
    summary = pd.read_csv("runs/hill-climber/summary.csv")
    assert summary["trials"].tolist() == [3, 3, 3]
    assert set(summary["metric"]) == {"test_win_rate"}
    assert "progress-1-by-count.svg" in output
    plot = Path("runs/hill-climber/figures/progress-1-by-count.svg").read_text()
    assert all(arm in plot for arm in ("method=asp", "method=anneal", "HillClimber"))
