import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from conftest import Command

import stratagem
from stratagem import microrts

RUSH = "harvest(3) train(Worker,9,EnemyDir) attack(Worker,closest) attack(Heavy,closest)"
LOOP = "for(Unit u){ u.train(Worker,EnemyDir,5) u.attack(Closest) }"
MAP = "builtin8x8"


def test_scripts_are_parsed_and_converted() -> None:
    script = microrts.parse(RUSH)
    assert (script.language, script.instructions) == ("synpros", 4)
    assert script.commands[1] == {"line": 2, "statement": "train(Worker,9,EnemyDir)"}
    Path("entry.ser").write_bytes(microrts.convert(RUSH, "ser"))
    assert microrts.parse(Path("entry.ser")) == script
    assert microrts.parse(microrts.convert(LOOP, "stored")) == microrts.parse(LOOP)
    with pytest.raises(stratagem.Error, match="only SynProS"):
        microrts.convert(LOOP, "ser")


@pytest.mark.parametrize("jobs", [1, 3])
def test_an_evaluator_agrees_with_eval(command: Command, jobs: int) -> None:
    opponents = ["WorkerRush", "LightDefense", LOOP]
    evaluator = microrts.Evaluator(map=[MAP, "builtin10x10"], opponents=opponents, jobs=jobs)
    options = [f"--map={MAP}", "--map=builtin10x10", *(f"--opponents={it}" for it in opponents)]
    for script in (RUSH, LOOP, "HeavyRush"):
        [expected] = command("microrts", "eval", script, *options)
        result = evaluator(script)
        assert expected.pop("trained_on") is None
        assert {key: result[key] for key in expected} == expected


def test_an_evaluation_goes_into_pandas_down_to_each_game() -> None:
    result = microrts.Evaluator(map=MAP, rounds=3)(RUSH)
    games = pd.DataFrame(result.by_game)
    assert len(games) == result.games == 4 * 2 * 3
    assert games["points"].mean() == pytest.approx(result.win_rate)
    assert games["reward"].mean() == pytest.approx(result["reward"])
    assert pd.DataFrame(games["actions"].tolist()).sum().tolist() == result.actions
    idle = pd.DataFrame(result.by_statement).query("actions == 0")
    assert idle["statement"].tolist() == ["attack(Heavy,closest)"]
    assert pickle.loads(pickle.dumps(result)).by_game == result.by_game


def test_a_set_of_scripts_gives_named_rows() -> None:
    Path("set").mkdir()
    Path("set/rush.txt").write_text(RUSH)
    Path("set/idle.txt").write_text("(e)")
    rows = microrts.Evaluator(map=MAP, opponents="PassiveAI").evaluate_all(Path("set"))
    assert pd.DataFrame(rows).set_index("name")["win_rate"].to_dict() == {"idle": 0.5, "rush": 1}


def test_java_opponents_stay_open() -> None:
    with microrts.Evaluator(map="basesWorkers8x8A", opponents="Coac", rounds=1, jobs=1) as coac:
        assert coac("(e)").losses == 2
        assert coac(RUSH).actions[0] > 0


EVALUATOR = microrts.Evaluator(map=MAP, jobs=2)


def win_rate(script: str) -> float:
    return EVALUATOR(script).win_rate


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_an_evaluator_serves_threads_and_other_processes() -> None:
    scripts = [RUSH, LOOP, "(e)"] * 4
    expected = [win_rate(script) for script in scripts]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(win_rate, scripts)) == expected
    with multiprocessing.get_context("fork").Pool(2) as processes:
        assert processes.map(win_rate, scripts) == expected
        assert [it.win_rate for it in processes.map(EVALUATOR, scripts)] == expected


def test_a_game_says_why_it_was_lost() -> None:
    game = microrts.play("harvest(1)", "WorkerRush", map=MAP)
    lost = pd.DataFrame(game.events).query("event == 'lost' and side == 0")
    assert (game.winner, sorted(lost["kind"])) == (1, ["Base", "Worker"])
    assert game.timeline[-1].material_1 == game.material[1]
    assert "Units made and lost" in microrts.replay(RUSH, "WorkerRush", map=MAP)


def test_a_tournament_has_ratings_games_and_a_report() -> None:
    result = microrts.tournament([f"mine={RUSH}", "PassiveAI", "(e)"], map=MAP, rounds=2, jobs=1)
    standings = pd.DataFrame(result.standings).set_index("name")
    assert (standings["rating"].idxmax(), standings["nash"]["mine"]) == ("mine", 1)
    saved = pd.read_csv(Path(result.folder, "games.csv"))
    assert saved["cycles"].tolist() == [game.cycles for game in result.by_game]
    assert len(saved) == result.games == 12
    assert Path(stratagem.report(result.folder).report).is_file()
