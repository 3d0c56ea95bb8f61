//! What clubs, newsletters and test suites really write.

use std::fs;

use stratagem::chess::input::{Selection, Watch, read_games};
use stratagem::chess::learn::built_in_games;

use super::{GAME, read};
use crate::support;

#[test]
fn a_last_word_that_repeats_the_result_is_no_move() {
    let opening = "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6";
    for (result, ending, moves) in [
        ("0-0", "0-0", 6),
        ("0-0", "0–0 {both were absent}", 6),
        ("0-0", "4. 0-0 0-0", 7),
        ("0-0", "4. 0-0\nd6 0-0", 8),
        ("0-0", "4. 0-0 *", 7),
        ("1-0", "4. 0-0", 7),
        ("--", "--", 6),
        ("1/2-0", "1/2-0", 6),
        ("0F-1F", "0F-1F", 6),
    ] {
        let pgn = format!("[Result \"{result}\"]\n\n{opening} {ending}\n\n{GAME}");
        let [game, next] = read(&pgn).try_into().unwrap();
        assert_eq!([game, next].map(|it| it.unwrap().moves.len()), [moves, 20], "{pgn}");
    }
}

#[test]
fn chess960_is_known_without_its_tag() {
    let game = |fen: &str| read(&format!("[FEN \"{fen}\"]\n\n1. a3 *")).remove(0);
    for fen in [
        "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1",
        "rqbnkbnr/pppppppp/8/8/8/8/PPPPPPPP/RQBNKBNR w KQkq - 0 1",
        "1r3kr1/pppp4/8/8/8/8/PPPP4/1R3KR1 w GBgb - 0 20",
    ] {
        assert!(game(fen).unwrap_err().reason.contains("Chess960"), "{fen}");
    }
    for stale in
        ["r4k1r/pppp4/8/8/8/8/PPPP4/R4K1R w KQkq - 0 20", "r3k2r/p7/8/8/8/8/P7/R3K2R w HAha - 0 9"]
    {
        assert_eq!(game(stale).unwrap().moves.len(), 1, "{stale}");
    }
}

#[test]
fn en_passant_may_be_marked_in_any_way() {
    for mark in ["", " e.p.", "e.p.", "ep", " ep", "e.p.+", "ep+", "+ e.p.", "e.p+!"] {
        let game =
            read(&format!("1. h3 b5 2. h4 b4 3. c4 bxc3{mark} 4. Nxc3 *")).remove(0).unwrap();
        assert!(game.moves.len() == 7 && game.moves[5].unwrap().is_en_passant(), "{mark}");
    }
}

#[test]
fn epd_operations_end_only_outside_quotes_and_a_move_to_avoid_is_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("suite.epd");
    let board = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -";
    let text = format!(
        "{board} c0 \"once; bm h3; fmvn x\"; bm Rd8#;\n\n{board} am h3;\n{board} am h3; bm Rd8#;"
    );
    fs::write(&path, text).unwrap();
    let [first, avoid, last] = read_games(&path, &Watch::default())
        .map(Result::unwrap)
        .collect::<Vec<_>>()
        .try_into()
        .unwrap();
    assert_eq!([first, last].map(|it| it.unwrap().moves[0].unwrap().to_string()), ["Rd1-d8"; 2]);
    let avoid = avoid.unwrap_err();
    assert!(avoid.line == 3 && avoid.reason.contains("to avoid"), "{avoid}");
}

#[test]
fn an_example_reads_back_from_its_epd_record_with_its_history() {
    let all = Selection { min_ply: 0, per_game: None, ..Selection::default() };
    let rare = read("1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=N O-O 6. a3 a6 *").remove(0);
    let games = built_in_games().take(5).chain(rare).chain(read(GAME).remove(0));
    let examples: Vec<_> = games.flat_map(|game| all.examples_of(&game, 0)).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("examples.epd");
    fs::write(&path, examples.iter().map(|it| it.to_epd() + "\n").collect::<String>()).unwrap();
    let again = read_games(&path, &Watch::default())
        .flat_map(|it| all.examples_of(&it.unwrap().unwrap(), 0));
    for pair in itertools::zip_eq(examples, again) {
        let [before, after] = <[_; 2]>::from(pair).map(|it| {
            let history = (it.position.last_move(), it.position.own_last_move());
            (it.position.fen(), history, it.played, it.fingerprint, it.elo)
        });
        assert_eq!(before, after);
    }
}

#[test]
fn a_player_is_found_in_either_encoding_or_the_nearest_names_are_listed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let pgn = GAME.replace("Ann", "Öberg, Åsa") + &GAME.replace("Bob", "Nimzo, Aron");
    fs::write(folder.join("utf-8.pgn"), &pgn).unwrap();
    fs::write(folder.join("latin-1.pgn"), encoding_rs::WINDOWS_1252.encode(&pgn).0).unwrap();
    for file in ["utf-8.pgn", "latin-1.pgn"] {
        let counts = support::json(
            folder,
            &["chess", "examples", "--games", file, "--player", "öberg, åsa"],
        );
        assert_eq!(counts["examples"], 1);
    }
    for command in [&["eval", "tactics"][..], &["explain", "tactics"], &["learn"]] {
        let arguments =
            [&["chess"], command, &["--games", "utf-8.pgn", "--player", "Aron Nimso"]].concat();
        let refusal = support::failure(folder, &arguments, 1);
        assert!(refusal.contains("the nearest are \"Nimzo, Aron\""), "{refusal}");
    }
}
