"""Bad input is an exception, and Ctrl-C ends a call."""

import os
import signal
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import stratagem
from stratagem import chess, microrts

MAP = "builtin8x8"


def test_errors_are_located() -> None:
    with pytest.raises(stratagem.Error, match=r"(?s)script:2:1.*did you mean `attack`"):
        microrts.Evaluator(map=MAP)("harvest(1)\natack(Worker,closest)")
    with pytest.raises(stratagem.Error, match="rules:1:12"):
        chess.match("a(P, M) :- is_captur(P, M).", [])
    with pytest.raises(TypeError, match="did you mean `rounds`"):
        microrts.Evaluator(map=MAP, round=2)  # type: ignore[call-arg]


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("rounds", 0, "`rounds`"),
        ("rounds", 10**9, "at most"),
        ("max_cycles", -1, "`max_cycles`"),
        ("max_cycles", 10**7, "at most"),
        ("bot_time", "soon", "`bot_time`"),
        ("jobs", 0, "`jobs`"),
        ("jobs", 10**6, "`jobs`"),
        ("opponents", [], "opponent"),
        ("map", None, "name a map"),
        ("map", "builtin99999", "99999"),
    ],
)
def test_bad_options_are_named(option: str, value: object, message: str) -> None:
    options: dict[str, Any] = {"map": MAP, option: value}
    with pytest.raises(stratagem.Error, match=message):
        microrts.Evaluator(**options)


HOSTILE = {
    "nul": "a(\0).",
    "brackets": "(" * 200_000,
    "loops": "for(Unit u){" * 50_000,
    "branches": "if(HaveQtdUnitsbyType(Worker,1)) then(" * 50_000,
    "terms": "a(P, M) :- " + "f(" * 200_000,
    "negations": "a(P, M) :- " + "\\+ " * 200_000 + "b.",
    "number": f"harvest({'9' * 5000}).",
}


@pytest.mark.parametrize("name", HOSTILE)
def test_no_text_takes_the_interpreter_down(name: str) -> None:
    readers: list[Callable[[str], object]] = [
        microrts.parse,
        microrts.Evaluator(map=MAP),
        lambda text: chess.match(text, []),
        lambda text: chess.match("tactics", [text]),
    ]
    for read in readers:
        with pytest.raises(stratagem.Error):
            read(HOSTILE[name])


def endless_grounding() -> object:
    Path("huge.lp").write_text(":- X = 1..1000000000, Y = 1..1000000000, X * Y = -7 * X * X.")
    return chess.generate(constraints="huge.lp")


ENDLESS: dict[str, Callable[[], object]] = {
    "evaluator": lambda: microrts.Evaluator(map="builtin64x64", rounds=10**6, jobs=2)("LightRush"),
    "tournament": lambda: microrts.tournament("LightRush,HeavyRush", map=MAP, rounds=10**6, jobs=1),
    "synth": lambda: microrts.synth(map="builtin16x16", time="1h", no_referee=True, jobs=1),
    "learn": lambda: chess.learn(time="1h", patience=10**9, jobs=1),
    "grounding": endless_grounding,
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_ends_a_call_and_leaves_nothing_running(name: str) -> None:
    def children() -> list[bytes]:
        listing = subprocess.run(["ps", "-A", "-o", "ppid=,comm="], capture_output=True, check=True)
        rows = (line.split() for line in listing.stdout.splitlines())
        return sorted(row[1] for row in rows if int(row[0]) == os.getpid())

    before = children()
    # The timer can fire only if the call has released the GIL.
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name]()
    assert children() == before


@pytest.mark.parametrize(
    ("function", "typed", "positional"),
    [
        (microrts.Evaluator, microrts.EvaluatorOptions, set()),
        (lambda **it: microrts.play("", "", **it), microrts.GameOptions, set()),
        (lambda **it: microrts.tournament("", **it), microrts.TournamentOptions, {"players"}),
        (lambda **it: chess.evaluate("", **it), chess.EvaluateOptions, {"rules"}),
        (microrts.generate, microrts.GenerateOptions, {"count"}),
        (microrts.synth, microrts.SynthOptions, {"optimiser"}),
        (chess.generate, chess.GenerateOptions, {"count"}),
        (chess.learn, chess.LearnOptions, set()),
    ],
)
def test_the_types_list_every_option(function: Any, typed: Any, positional: set[str]) -> None:
    with pytest.raises(TypeError) as refusal:
        function(zzzz=1)
    known = str(refusal.value).split("the options are ")[1].split(", ")
    assert set(known) == typed.__optional_keys__ | positional
