from pathlib import Path

import pandas as pd
import pytest
from conftest import Command

from stratagem import chess

TAKE = "take(P, M) :- is_capture(P, M)."
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
GAMES = """
1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 4. d4 Nf6 *

1. d4 e5 2. dxe5 d6 3. Nf3 dxe5 4. Qxd8+ Kxd8 *
"""


def test_rules_are_matched_in_lines_and_in_files(command: Command) -> None:
    lines = [START, f"{START} moves e2e4 d7d5"]
    matches = chess.match(TAKE, pd.Series(lines))
    assert [(it.rule, it.playbook) for it in matches] == [(None, []), ("take", ["e4d5"])]
    assert chess.match(TAKE, lines[1]) == matches[1:]
    Path("two.fen").write_text("\n".join(lines))
    assert chess.match("tactics", "two.fen") == command("chess", "match", "tactics", "two.fen")


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_positions_add_up_to_the_figures_of_eval(command: Command, jobs: int) -> None:
    Path("games.pgn").write_text(GAMES)
    Path("take.pl").write_text(TAKE)
    result = chess.evaluate(TAKE, games="games.pgn", min_ply=0, per_game=9, depth=1, jobs=jobs)
    options = ["--games=games.pgn", "--min-ply=0", "--per-game=9", "--depth=1"]
    assert [result] == command("chess", "eval", "take.pl", *options)
    rows = pd.DataFrame(result.by_position)
    assert rows.groupby("game").size().tolist() == [8, 8]
    assert rows["move_match"].mean() == pytest.approx(result.move_match)
    assert rows["divergence"].mean() == pytest.approx(result.divergence)
    assert (rows["rule"] == "take").mean() == result.rules[0].coverage


def test_a_concept_is_scored_move_by_move() -> None:
    fen = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"
    Path("moves.csv").write_text(f"FEN,Move,Label\n{fen},e4d5,yes\n{fen},e4e5,no\n")
    rows = chess.evaluate(TAKE, examples="moves.csv").by_position
    found = sorted((row.solution, row.positive, row.rules.take) for row in rows)
    assert found == [("e4d5", True, True), ("e4e5", False, False)]


def test_rules_are_generated(command: Command) -> None:
    expected = [row["rule"] for row in command("chess", "generate", "-n3", "--seed=5")]
    assert chess.generate(3, seed=5) == expected


def test_a_learned_playbook_can_be_matched() -> None:
    learned = chess.learn(rules=300, bot="stockfish", bot_games=20, no_engine=True, jobs=1)
    assert learned.rules > 0
    assert Path(learned.path).read_text() == learned.playbook
    assert len(chess.match(learned.playbook, START)[0].rules) >= learned.rules
