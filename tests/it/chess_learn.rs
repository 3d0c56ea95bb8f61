//! Biases, the space of rules, and the learners.

mod concepts;
mod interruptions;
mod users_files;

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Stdio;

use rand::RngExt;
use serde_json::Value;
use stratagem::budget::{Budget, StopReason};
use stratagem::chess::input::{Example, Puzzle, Selection};
use stratagem::chess::learn::{Bias, Bounds, Learner, Method, RuleSpace, Settings, built_in_games};
use stratagem::chess::measure::TestSet;
use stratagem::chess::rules::{MoveSet, Rule, RuleSet};
use stratagem::seed;
use stratagem::source::Source;

use crate::support;

const SMALL: &str = r#"
max_literals = 4
max_variables = 6
negation = true
context = ["move(Move, From, To, _)", "make_move(Position, Move, Next)"]
literals = ["is_capture", "safe_move", "gives_check", "can_capture(Next, To, -)", "kind_at(Next, +, queen)", "defended(Next, +)"]
[variables]
square = 1
"#;

fn bias(text: &str) -> Bias {
    Bias::parse(&Source::new("bias.toml", text)).unwrap()
}

fn rules(text: &str) -> RuleSet {
    RuleSet::parse(&Source::new("rules.pl", text)).unwrap()
}

fn examples(games: usize, per_game: usize) -> Vec<Example> {
    let selection = Selection { per_game: Some(per_game), ..Selection::default() };
    built_in_games()
        .take(games)
        .zip(0..)
        .flat_map(|(game, number)| selection.examples_of(&game, number))
        .collect()
}

fn every_rule(bias: &Bias) -> Vec<Rule> {
    let mut all = Vec::new();
    let space = RuleSpace::new(bias, &Budget::unlimited()).unwrap();
    let keep = |rule| {
        all.push(Rule::new(rule).unwrap());
        ControlFlow::Continue(())
    };
    space.generate(0, keep).unwrap();
    all
}

fn run(folder: &Path, command: &str) -> Value {
    support::json(folder, &command.split(' ').collect::<Vec<_>>())
}

#[test]
fn the_space_has_no_renamings_or_pointless_literals() {
    let text = "max_literals = 2\nmax_variables = 4\nliterals = [\"turn\", \"hanging\", \"different\", \"pinned\"]\n[variables]\nsquare = 2";
    let bodies: BTreeSet<Vec<String>> = every_rule(&bias(text))
        .iter()
        .map(|rule| {
            let atoms = rule.predicate().clauses()[0].atoms();
            atoms.map(|atom| atom.predicate.name().to_owned()).collect()
        })
        .collect();
    // Both together come twice: of one square, and of any two.
    assert_eq!(every_rule(&bias(text)).len(), 4, "{bodies:?}");
    assert_eq!(Vec::from_iter(bodies), [&["hanging"][..], &["hanging", "pinned"], &["pinned"]]);
}

#[test]
fn a_faulty_bias_is_located() {
    for (from, to, problem, remedy) in [
        ("\"safe_move\"", "\"save_move\"", "not a predicate", "`safe_move`"),
        ("Next, +, queen", "Next, +, e4", "`e4` is not a kind", "constant"),
        ("defended(Next, +)", "defended(-, +)", "known beforehand", "`+`"),
        ("defended(Next, +)", "defended(Next)", "number of arguments", "defended/2"),
        (
            "make_move(Position, Move, Next)",
            "can_capture(Position, To, Next)",
            "do not determine",
            "make_move",
        ),
        ("max_literals = 4", "max_literals = 400", "out of range", "1 to 16"),
        ("negation", "negate", "unknown field", "TOML"),
    ] {
        let error = Bias::parse(&Source::new("bias.toml", &SMALL.replace(from, to))).unwrap_err();
        assert!(error.problem().contains(problem) && error.remedy().contains(remedy), "{error}");
        assert_eq!(error.line(), SMALL.lines().position(|line| line.contains(from)).unwrap() + 1);
    }
}

#[test]
fn mangled_biases_never_panic() {
    let mut random = seed::stream(1, &[]);
    let words =
        ["+", "-", "_", "#", "Next", "To", "Move", "queen", "3", "|", ",", "(", ")", "é", "/2"];
    let places: Vec<_> = ["+", "-", "_)", "Next", "To", "queen"]
        .iter()
        .flat_map(|word| SMALL.match_indices(word))
        .collect();
    let mut accepted = 0;
    for _ in 0..200 {
        let (at, old) = places[random.random_range(0..places.len())];
        let text =
            [&SMALL[..at], words[random.random_range(0..words.len())], &SMALL[at + old.len()..]]
                .concat();
        accepted += usize::from(Bias::parse(&Source::new("bias.toml", &text)).is_ok());
    }
    assert!((10..190).contains(&accepted));
}

#[test]
fn the_recall_bound_loses_nothing_that_brute_force_finds() {
    // Four games are too few to hold any back, so the learner sees just these examples.
    let (bias, examples) = (bias(SMALL), examples(4, 30));
    let test_set = TestSet::new(examples.clone());
    let all = every_rule(&bias);
    let behaviour =
        |rule: &Rule| examples.iter().map(|example| rule.moves(&example.position)).collect();
    let passing =
        all.iter().filter(|rule| test_set.figures(|position| rule.moves(position)).recall >= 0.1);
    let behaviours: HashSet<Vec<MoveSet>> = passing.map(behaviour).collect();
    let bounds = Bounds { min_recall: 0.1, min_precision: 0.0 };
    let settings =
        Settings { method: Method::Ilp, bounds, refine: false, patience: 1, ..Settings::default() };
    let work =
        Learner::new(&bias, settings).playbook(examples, None, &Budget::unlimited()).unwrap().work;
    assert_eq!((work.rules_kept, work.stop_reason), (behaviours.len(), StopReason::Stalled));
    assert_eq!(work.testing_stop_reason, Some(StopReason::SpaceExhausted));
    assert!(work.rules_tested < all.len() * 3 / 4, "{} of {}", work.rules_tested, all.len());
}

/// The examples, as played by someone who follows `playbook` and otherwise moves at random.
fn played_by(playbook: &RuleSet, mut examples: Vec<Example>) -> Vec<Example> {
    let mut random = seed::stream(1, &[]);
    for example in &mut examples {
        let moves = playbook
            .suggest(&example.position)
            .map_or(example.position.all_moves(), |(_, moves)| moves);
        let index = moves.iter().nth(random.random_range(0..moves.len())).unwrap();
        example.played = example.position.moves()[index];
    }
    examples
}

#[test]
fn both_methods_recover_a_planted_playbook() {
    let planted = rules(
        "a(P, M) :- is_capture(P, M), safe_move(P, M).\nb(P, M) :- gives_check(P, M), \\+ is_capture(P, M).",
    );
    let (bias, examples) = (bias(SMALL), played_by(&planted, examples(60, 12)));
    for method in [Method::Ilp, Method::Model] {
        let settings = Settings { method, max_rules: 2, patience: 3, ..Settings::default() };
        let learned = Learner::new(&bias, settings).playbook(
            examples.clone(),
            None,
            &Budget::new(None, Some(if method == Method::Ilp { 30 } else { 3_000 })),
        );
        let learned = learned.unwrap().rules;
        let moves = |rules: &RuleSet, example: &Example| {
            rules.suggest(&example.position).map(|(_, moves)| moves)
        };
        let agreed =
            examples.iter().filter(|example| moves(&learned, example) == moves(&planted, example));
        assert!(agreed.count() * 100 >= examples.len() * 93, "{method}:\n{learned}");
    }
}

#[test]
fn a_recurring_fragment_is_named() {
    let shared = "safe_move(P, M), \\+ retreats(P, M), \\+ is_capture(P, M)";
    let kinds = ["knight", "queen", "rook", "bishop"]
        .map(|kind| format!("{kind}s(P, M) :- moves_piece(P, M, {kind}), {shared}."));
    let planted = rules(&kinds.join("\n"));
    let bias = bias(
        "max_literals = 4\nmax_variables = 2\nnegation = true\nliterals = [\"safe_move\", \"retreats\", \"is_capture\", \"moves_piece(+, +, #)\"]",
    );
    let settings = Settings { patience: 4, ..Settings::default() };
    let learned = Learner::new(&bias, settings).playbook(
        played_by(&planted, examples(100, 20)),
        None,
        &Budget::unlimited(),
    );
    let learned = learned.unwrap().rules;
    assert!(
        learned.rules().len() > learned.playbook().len() && learned.size() < planted.size(),
        "{learned}"
    );
    assert_eq!(rules(&learned.to_string()).size(), learned.size());
}

/// The example as a puzzle that has `themes` if `planted` suggests its move.
fn labelled_by(
    planted: &RuleSet,
    themes: &str,
    Example { position, played, .. }: Example,
) -> Puzzle {
    let fits = planted.playbook()[0].moves(&position).contains(position.index_of(played).unwrap());
    Puzzle {
        position,
        solution: played,
        length: 2,
        themes: if fits { themes } else { "" }.to_owned(),
    }
}

#[test]
fn a_theme_with_a_free_variable_is_recovered() {
    let planted = rules(
        "t(P, M) :- move(M, _, To, _), make_move(P, M, N), can_capture(N, To, A), \\+ defended(N, A).",
    );
    let puzzle = |example| labelled_by(&planted, "loose piece", example);
    let (bias, puzzles) =
        (bias(SMALL), examples(60, 12).into_iter().map(puzzle).collect::<Vec<_>>());
    let learner = Learner::new(&bias, Settings { patience: 8, ..Settings::for_themes() });
    let learned = learner.theme(puzzles.clone(), "loose", &Budget::new(None, Some(2_000))).unwrap();
    assert_eq!(
        (learned.record.theme.unwrap().rules[0].f1, learned.rules.size()),
        (1.0, 4),
        "{}",
        learned.rules
    );
    let refusal = learner.theme(puzzles, "lose", &Budget::unlimited()).err().unwrap();
    assert!(refusal.to_string().contains("did you mean `loose`?"), "{refusal}");
}

#[test]
fn the_model_needs_fewer_rules_than_the_same_search_without_it() {
    let planted = rules(
        "t(P, M) :- advances(P, M), lands_defended(P, M), \\+ is_capture(P, M), \\+ moves_piece(P, M, pawn), \\+ opening(P).\n\
         t(P, M) :- is_capture(P, M), \\+ recaptures(P, M), lands_defended(P, M), \\+ endgame(P).",
    );
    let puzzles: Vec<_> =
        examples(100, 20).into_iter().map(|it| labelled_by(&planted, "t", it)).collect();
    let bias = Bias::built_in("theme").unwrap();
    let cost = |without_model, rules| -> f64 {
        let run = |seed| {
            let settings = Settings { without_model, seed, ..Settings::for_themes() };
            let budget = Budget::new(None, Some(rules));
            let learned =
                Learner::new(&bias, settings).theme(puzzles.clone(), "t", &budget).unwrap();
            assert_eq!(learned.work.rules_tested as u64, rules);
            learned.record.curve.last().unwrap().cost
        };
        (0..4).map(run).sum()
    };
    let (steered, unsteered) = (cost(false, 1_200), cost(true, 1_800));
    assert!(steered < unsteered, "{steered} against {unsteered}");
}

#[test]
fn generate_keeps_constraints_and_explains_a_clash() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("pins.lp"), ":- not uses(xrays).\n:- literals(N), N > 3.\n").unwrap();
    let command = ["chess", "generate", "-n", "30", "--constraints", "pins.lp"];
    let lines = support::json_lines(folder, &command);
    let text: String =
        lines.iter().map(|line| format!("{}\n", line["rule"].as_str().unwrap())).collect();
    assert_eq!(
        (rules(&text).rules().len(), text.lines().filter(|line| line.contains("xrays")).count()),
        (30, 30)
    );
    assert!(rules(&text).rules().iter().all(|rule| rule.size() <= 3));
    fs::write(folder.join("pins.lp"), ":- not uses(xrays).\n:- uses(xrays).\n").unwrap();
    assert!(support::failure(folder, &command, 1).contains("pins.lp:2"));
    for name in ["playbook", "theme", "2022"] {
        assert!(Bias::built_in(name).is_some());
    }
}

#[test]
fn generate_keeps_its_deadline_while_constraints_are_ground() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("slow.lp"), "n(1..5000).\n:- n(A), n(B), n(C), A + B + C < 1.\n")
        .unwrap();
    let command = ["chess", "generate", "--constraints", "slow.lp", "--time", "1s"];
    let refusal = support::failure(folder.path(), &command, 1);
    assert!(refusal.contains("slow.lp") && refusal.contains("time limit"), "{refusal}");
}

#[test]
fn a_killed_run_ends_like_an_undisturbed_one_on_any_number_of_cores() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("small.toml"), SMALL).unwrap();
    for (method, rules) in [("ilp", 25), ("model", 100_000)] {
        let command = format!(
            "chess learn --bias small.toml --method {method} --rules {rules} --patience 6 --no-engine --per-game 5 --out"
        );
        let undisturbed = run(folder, &format!("{command} {method}-whole --jobs 1"));
        let killed = format!("{command} {method}-killed --jobs 2");
        let mut child = support::stratagem(folder, &killed.split(' ').collect::<Vec<_>>());
        let mut child = child.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let progress =
            std::io::BufRead::lines(std::io::BufReader::new(child.stderr.as_mut().unwrap()));
        assert!(progress.map(Result::unwrap).any(|line| line.contains("step")));
        child.kill().unwrap();
        child.wait().unwrap();
        let resumed = run(folder, &killed);
        for key in ["playbook", "rules_tested", "refinements_tested", "stop_reason"] {
            assert_eq!(resumed[key], undisturbed[key], "{method}");
        }
        assert_eq!(run(folder, &killed), resumed);
    }
}

#[test]
fn learning_from_an_engine_writes_its_games_and_a_playbook() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("small.toml"), SMALL).unwrap();
    let result = run(
        folder,
        "chess learn --bot stockfish --bot-depth 1 --bot-games 10 --bias small.toml --rules 20 --patience 3 --depth 1 --engine-positions 5 --cache cache --out run",
    );
    assert!(result["move_match"].is_f64() && result["evaluation"]["scored_positions"] == 5);
    assert_eq!(RuleSet::read(&folder.join("run/playbook.pl")).unwrap().size(), result["literals"]);
    assert_eq!(run(folder, "chess examples --games run/games.pgn")["games"], 10);
}

#[test]
fn the_ablation_compares_eight_systems_under_two_engines() {
    let folder = tempfile::tempdir().unwrap();
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("grammars/chess/games.pgn");
    fs::copy(games, folder.path().join("games.pgn")).unwrap();
    let result = run(
        folder.path(),
        "chess ablation --games games.pgn --positions 30 --rules 40 --depth 2 --cache cache",
    );
    let kept = |system: usize| result["systems"][system]["rules_kept"].as_u64().unwrap();
    assert!(kept(7) < kept(4) && result["systems"][7]["name"] == "2023, both");
    assert_eq!(result["comparisons"].as_array().unwrap().len(), 12);
    assert!((0.0..=1.0).contains(&result["comparisons"][0]["p"][1].as_f64().unwrap()));
}
