//! Reading games, positions and puzzles, and taking examples from them.

mod archives;
mod large;
mod notation;

use std::fs;
use std::io::Write;

use rand::RngExt;
use serde_json::json;
use shakmaty::Color;
use stratagem::chess::input::{
    Game, Games, Sampler, Selection, Skipped, Split, Watch, ply, read_positions, read_puzzles,
};
use stratagem::seed;
use stratagem::source::Source;

use crate::support::{self, shared_data};

const GAME: &str = "[Event \"Club\"]\n[White \"Ann\"]\n[Black \"Bob\"]\n[WhiteElo \"1200\"]\n\
    [BlackElo \"1800\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. d3 d6 6. c3 O-O\n\
    7. h3 h6 8. Re1 a6 9. Bb3 Ba7 10. Nbd2 Be6 1/2-1/2\n\n";

const PUZZLE: &str =
    "a1,6k1/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 1,a2b2 d1d8,600,80,90,10,mate mateIn1,,";

fn read(pgn: &str) -> Vec<Result<Game, Skipped>> {
    Games::new("test.pgn", pgn.as_bytes()).map(Result::unwrap).collect()
}

#[test]
fn forms_of_one_game_read_alike() {
    let clean = read(GAME).remove(0).unwrap();
    assert_eq!(clean.moves.len(), 20);
    for form in [
        format!("\u{feff}{}", GAME.replace('\n', "\r\n")),
        GAME.replace('\n', "\r"),
        GAME.replace('\n', "\n\n"),
        GAME.replace('\n', " "),
        format!("My games (2024): e4 openings\n\n{GAME}{{the end}}"),
        GAME.replace("O-O", "0-0").replace(". ", "."),
        GAME.replace(
            "Nf3",
            "g1f3!? $5 {a (long\n\n[%clk 0:01] note} (2. f4 (2. d4) exf4) +/- ; Sf3\n",
        ),
        GAME.replace("Club", "The \"Club\" [A]"),
    ] {
        let [game] = read(&form).try_into().unwrap();
        let game = game.unwrap();
        assert_eq!(game.moves, clean.moves, "{form}");
        assert_eq!((game.player(Color::White), game.elo(Color::Black)), (Some("Ann"), Some(1800)));
    }
}

#[test]
fn a_bad_game_is_located_and_the_next_is_read() {
    for (bad, line, reason) in [
        (GAME.replace("Nf3 Nc6", "Sf3 Sc6"), 7, "`Sf3` is not a move"),
        (GAME.replace("Re1", "Re2"), 8, "8. Re2 is illegal"),
        (GAME.replace("h6", "h6 {oops"), 8, "comment is never closed"),
        (GAME.replace("h6", "h6 (7... a5"), 8, "variation is never closed"),
        (GAME.replace("[White ", "[Variant \"Atomic\"]\n[White "), 1, "Atomic"),
        (GAME.replace("[White ", "[FEN \"8/8 w\"]\n[White "), 1, "FEN tag"),
    ] {
        let [first, second] = read(&(bad + GAME)).try_into().unwrap();
        let skipped = first.unwrap_err();
        assert!(skipped.line == line && skipped.reason.contains(reason), "{skipped}");
        assert_eq!(second.unwrap().moves.len(), 20);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn awkward_files_have_the_expected_games() {
    let folder = shared_data("chess/pgn-forms");
    for row in fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let [file, games, _, plies, errors, features, _] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let path = folder.join(file);
        if file.ends_with(".epd") {
            let positions = read_positions(&Source::read(&path).unwrap()).unwrap();
            assert_eq!(positions.len().to_string(), games);
            continue;
        }
        let read: Vec<_> =
            Games::new(file, &fs::read(&path).unwrap()[..]).map(Result::unwrap).collect();
        // The reference splits a game at the empty line after its opening comment.
        let split = ["test-N.pgn", "test-F-text.pgn"].iter().any(|name| file.ends_with(name));
        let (games, plies) = if split { ("1", "72") } else { (games, plies) };
        assert_eq!(read.len().to_string(), games, "{file}");
        if errors != "0" || (features.contains("variant:") && !features.contains("Standard")) {
            assert!(read.iter().all(Result::is_err), "{file}");
        } else {
            let lengths: Vec<_> =
                read.into_iter().map(|game| game.unwrap().moves.len().to_string()).collect();
            // The reference takes a word of the nested comment for a null move.
            assert_eq!(
                lengths.join(","),
                if file.contains("nested") { "1" } else { plies },
                "{file}"
            );
        }
    }
}

#[test]
fn filters_apply_to_the_side_that_moves() {
    let game = read(GAME).remove(0).unwrap();
    let all = Selection { per_game: None, ..Selection::default() };
    let plies = |selection: Selection| -> Vec<u32> {
        selection
            .examples_of(&game, 0)
            .iter()
            .map(|example| ply(example.position.chess()))
            .collect()
    };
    assert_eq!(plies(all.clone()), [14, 15, 16, 17, 18, 19]);
    assert_eq!(plies(Selection { max_elo: Some(1200), ..all.clone() }), [14, 16, 18]);
    assert_eq!(
        plies(Selection { min_elo: Some(1201), max_ply: Some(17), ..all.clone() }),
        [15, 17]
    );
    assert_eq!(plies(Selection { player: Some("bob".into()), ..all.clone() }), [15, 17, 19]);
    let sides = [Split::Train, Split::Test]
        .map(|split| plies(Selection { split: Some(split), ..all.clone() }).len());
    assert!(sides == [6, 0] || sides == [0, 6]);
    let example = &all.examples_of(&game, 0)[0];
    assert_eq!(
        (example.position.last_move(), Some(example.played)),
        (game.moves[13], game.moves[14])
    );
}

#[test]
fn a_limit_draws_from_the_whole_input_by_the_seed() {
    let game = read(GAME).remove(0).unwrap();
    let sample = |seed| {
        let selection = Selection { positions: Some(20), seed, ..Selection::default() };
        let mut sampler = Sampler::new(&selection);
        assert!((0..1000).all(|_| sampler.add(Ok(&game)).is_empty()));
        sampler.finish().0.iter().map(|example| example.game).collect::<Vec<_>>()
    };
    assert_eq!(sample(1), sample(1));
    assert_ne!(sample(1), sample(2));
    assert!(sample(1).len() == 20 && sample(1)[0] < 300 && sample(1)[19] > 700);
}

#[test]
fn position_lines_are_epd_or_fen_with_moves() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let text = format!("# title\n\n{start} bm e4; id \"x\";\n{start} 0 1 moves e2e4 Nf6\n");
    let positions = read_positions(&Source::new("p.epd", &text)).unwrap();
    assert_eq!(positions[0].fen(), format!("{start} 0 1"));
    assert_eq!(positions[1].last_move().unwrap().to_string(), "Ng8-f6");
    let error = read_positions(&Source::new("p.epd", &text.replace("Nf6", "Nf5"))).unwrap_err();
    assert_eq!((error.line(), error.token()), (4, "Nf5"));
}

#[test]
fn puzzle_files_read_with_or_without_a_header() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzles.csv");
    let header =
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
    for text in [
        format!("{PUZZLE}\n"),
        format!("\u{feff}{header}\r\n{PUZZLE}\r\n,,,\r\n"),
        format!("Puzzles\n\n{}\n{PUZZLE}", header.to_lowercase()).replace(',', ";"),
    ] {
        fs::write(&path, &text).unwrap();
        let [puzzle] =
            read_puzzles(&path, &Watch::default()).collect::<Vec<_>>().try_into().unwrap();
        let puzzle = puzzle.unwrap().unwrap();
        assert_eq!((puzzle.solution.to_string().as_str(), puzzle.length), ("Rd1-d8", 1), "{text}");
        assert!(puzzle.has_theme("matein1") && !puzzle.has_theme("fork"));
    }
    fs::write(&path, format!("{header}\n{}\n", PUZZLE.replace("d1d8", "d1e8"))).unwrap();
    assert_eq!(
        read_puzzles(&path, &Watch::default()).next().unwrap().unwrap().unwrap_err().line,
        2
    );
}

#[test]
fn mangled_input_never_panics() {
    let mut random = seed::stream(1, &[]);
    let line = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - hmvc 3; moves e1g1 O-O-O\n";
    let mut read_whole = 0;
    for text in [GAME, line].repeat(1500) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.random_range(1..4) {
            let noise = b"[]{}()\"\\;%$.-019 \n\r\xff\xc3NKe/";
            bytes[random.random_range(0..text.len())] = noise[random.random_range(0..noise.len())];
        }
        for game in Games::new("fuzz", &bytes[..]).flatten().flatten() {
            assert!(game.replay().all(|(position, played)| {
                played.is_none_or(|played| position.index_of(played).is_some())
            }));
            read_whole += 1;
        }
        _ = read_positions(&Source::new("fuzz", &String::from_utf8_lossy(&bytes)));
    }
    assert!(read_whole > 100);
}

#[test]
fn the_command_counts_and_writes_examples() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let file = fs::File::create(folder.join("games.pgn.gz")).unwrap();
    let mut compressed = flate2::write::GzEncoder::new(file, flate2::Compression::fast());
    write!(compressed, "{GAME}{}{GAME}", GAME.replace("Re1", "Re2")).unwrap();
    compressed.finish().unwrap();
    let command = ["chess", "examples", "--games", "games.pgn.gz"];
    let counts = support::json(folder, &[&command[..], &["--out", "out"]].concat());
    assert_eq!(counts, json!({ "games": 2, "skipped": 1, "examples": 2 }));
    let again = support::json(folder, &["chess", "examples", "--games", "out/examples.epd"]);
    assert_eq!(again["examples"], 2);
    let refusal = support::failure(folder, &[&command[..], &["--strict"]].concat(), 1);
    assert!(refusal.contains("games.pgn.gz:17"), "{refusal}");
    fs::write(folder.join("notes.txt"), "nothing to see").unwrap();
    let refusal = support::failure(folder, &["chess", "examples", "--games", "notes.txt"], 1);
    assert!(refusal.contains("holds no games"), "{refusal}");
}
