use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use stratagem::microrts::arena::{Entrant, NamedMap, Player, Tournament, size_factor};
use stratagem::microrts::sim::Map;
use stratagem::runs::RunView;

use crate::bridge::stand_in;
use crate::support::{failure, json, json_lines, stratagem, text};

const RUSH: &str = "harvest(1) train(Worker,9,EnemyDir) attack(Worker,closest)";

fn row<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn the_size_factor_is_the_competitions() {
    for (instructions, factor) in
        [(0, 1.0), (10, 1.0), (11, 0.996), (99, 0.644), (100, 0.6), (500, 0.6)]
    {
        assert!((size_factor(instructions) - factor).abs() < 1e-12, "{instructions}");
    }
}

#[test]
fn players_are_found_in_every_form() {
    let list = format!("workerrush, {RUSH},coac,mine={RUSH},ai.RandomAI");
    let entrants = Entrant::find_all(&list).unwrap();
    let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.as_str()).collect();
    assert_eq!(names, ["WorkerRush", RUSH, "Coac", "mine", "RandomAI"]);
    for entrant in entrants {
        assert_eq!(entrant.player.to_string().parse::<Player>().unwrap(), entrant.player);
    }
    for (given, remedy) in
        [("WorkerRsh", "`WorkerRush`"), ("absent.txt", "path"), ("bot.jar", "JAR:CLASS")]
    {
        assert!(Entrant::find(given).unwrap_err().to_string().contains(remedy), "{given}");
    }
}

#[test]
fn maps_are_found_by_name_or_path() {
    let folder = tempfile::tempdir().unwrap();
    for (path, size) in [("a/One.v2.xml", 8), ("a/Twin.xml", 9), ("b/Twin.xml", 10)] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, Map::bases_and_workers(size).unwrap().to_xml()).unwrap();
    }
    let find = |given| NamedMap::find(given, Some(folder.path()));
    for (given, size) in
        [("one.v2", 8), ("maps/a/One.v2.xml", 8), ("b/twin", 10), ("builtin12x12", 12)]
    {
        assert_eq!(find(given).unwrap().map.width(), size);
    }
    assert!(find("Twin").unwrap_err().to_string().contains("a/Twin.xml, b/Twin.xml"));
    assert!(find("Twim").unwrap_err().to_string().contains("`Twin`"));
}

#[test]
fn a_batch_keeps_its_order_and_locates_its_faults() {
    let scratch = tempfile::tempdir().unwrap();
    let write = |text: &str| fs::write(scratch.path().join("games.jsonl"), text).unwrap();
    let line = |id: u32| json!({"id": id, "p0": "(e)", "p1": "PassiveAI", "max_cycles": 900 - id});
    write(&(0..200).map(|id| format!("{}\r\n\r\n", line(id))).collect::<String>());
    let command = ["microrts", "play", "--batch", "games.jsonl", "--map", "builtin", "--jobs", "3"];
    let results = json_lines(scratch.path(), &command);
    assert_eq!(results.len(), 200);
    for (id, result) in results.iter().enumerate() {
        assert_eq!(
            [&result["id"], &result["cycles"], &result["winner"]],
            [&json!(id), &json!(900 - id), &json!(-1)]
        );
    }
    write("\n");
    assert!(failure(scratch.path(), &command, 1).contains("lists no game"));
    let faults = [
        (r#"{"p0": "(e)"}"#, "games.jsonl:2:"),
        (r#"{"p0": "(e)", "p1": "(e)", "utt": 3}"#, "games.jsonl:2:"),
        (r#"{"p0": "(e)", "p1": "(e)", "utt": 1.5}"#, "`utt` is 1.5"),
        (r#"{"p0": "(e)", "p1": "(e)", "id_offset": -1}"#, "`id_offset` is -1"),
        (r#"{"p0": "(e)", "p1": "(e)", "maxCycle": 9}"#, "did you mean `max_cycles`?"),
        (r#"{"p0": "(e)", "p1": "(e)", "p1": "(e)"}"#, "duplicate field `p1`"),
        (r#"{"p0": "(e)", "p1": "(e)"} {"p0": "(e)"}"#, "trailing characters"),
        (r#"{"p0": "(e)", "p1": "atack(Worker)"}"#, "games.jsonl, line 2"),
    ];
    for (bad, place) in faults {
        write(&format!("{}\n{bad}", line(0)));
        let error = failure(scratch.path(), &command, 1);
        assert!(error.contains(place), "{error}");
    }
}

#[test]
fn a_batch_from_a_data_frame_is_read_from_stdin() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("games.jsonl");
    let run = |lines: &str| {
        fs::write(&path, lines).unwrap();
        let words = ["microrts", "play", "--batch", "-", "--map", "builtin", "--json"];
        let mut command = stratagem(scratch.path(), &words);
        let output = command.stdin(fs::File::open(&path).unwrap()).output().unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [result, notes] = run(
        r#"{"p0": "(e)", "p1": "(e)", "utt": 2.0, "max_cycles": 70.0, "id_offset": null, "seed": 3}"#,
    );
    assert!(result.contains(r#""cycles":70"#), "{result}{notes}");
    assert!(notes.contains("no effect on the games: seed"), "{notes}");
    assert_eq!(run("\n"), ["", ""]);
}

/// Its harvesters crowd round one pile, so the order in which they are served matters.
const CROWD: &str = "harvest(4) train(Worker,9,Left) attack(Worker,closest)";

#[test]
fn rounds_cover_every_id_offset() {
    let scratch = tempfile::tempdir().unwrap();
    let words = ["microrts", "tournament", CROWD, "LightRush", "--map", "builtin", "--out", "run"];
    let result = json(scratch.path(), &words);
    let (_, games) =
        Tournament::load(&RunView::open(&scratch.path().join("run")).unwrap()).unwrap();
    let settings: HashSet<_> = games.iter().map(|it| (it.key.players, it.id_offset % 16)).collect();
    assert_eq!((games.len(), settings.len()), (32, 32));

    let line = |&(players, offset): &([usize; 2], u32)| {
        let [p0, p1] = players.map(|at| [CROWD, "LightRush"][at]);
        format!("{}\n", json!({"p0": p0, "p1": p1, "id_offset": offset}))
    };
    fs::write(scratch.path().join("all.jsonl"), settings.iter().map(line).collect::<String>())
        .unwrap();
    let batch = ["microrts", "play", "--batch", "all.jsonl", "--map", "builtin", "--digests"];
    let orders: HashSet<_> =
        json_lines(scratch.path(), &batch).iter().map(|it| it["orders"].clone()).collect();
    assert!(orders.len() > 2);
    assert_eq!(row(&result, "LightRush")["independent_games"], orders.len());
}

#[test]
fn a_java_bot_that_repeats_itself_narrows_no_interval() {
    let eval = |bot| {
        let words =
            ["microrts", "eval", RUSH, "--map", "builtin", "--rounds", "6", "--opponents", bot];
        let result = json(Path::new("."), &words);
        ["games", "independent_games", "interval"].map(|key| result[key].clone())
    };
    let java = eval("ai.abstraction.HeavyRush");
    assert_eq!(java[..2], [12, 2]);
    assert_eq!(java, eval("HeavyRush"));
}

#[test]
fn an_unfinished_tournament_leaves_a_finished_result() {
    let scratch = tempfile::tempdir().unwrap();
    let finished = json(scratch.path(), &round_robin(&["--out", "run"]));
    let stopped =
        json(scratch.path(), &round_robin(&["--out", "run", "--rounds", "9", "--time", "0s"]));
    assert_eq!(stopped["stop_reason"], "time_limit");
    assert_eq!(
        RunView::open(&scratch.path().join("run")).unwrap().result().unwrap(),
        Some(finished)
    );
}

#[test]
fn a_folder_of_format_1_continues_under_new_names() {
    let scratch = tempfile::tempdir().unwrap();
    let words = |rounds| round_robin(&["--out", "run", "--rounds", rounds]);
    json(scratch.path(), &words("1"));
    let path = scratch.path().join("run/run.json");
    let mut manifest: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    manifest["format"] = json!(1);
    manifest["settings"]["players"][1]["name"] = json!("script#2");
    fs::write(&path, manifest.to_string()).unwrap();
    assert_eq!(row(&json(scratch.path(), &words("2")), "idle")["games"], 16);
}

#[test]
fn eval_plays_both_sides_and_charges_for_size() {
    let padded = format!("{RUSH}{}", " moveaway(Heavy)".repeat(17));
    let opponents = format!("PassiveAI,{RUSH}");
    let command = ["microrts", "eval", &padded, "--map", "builtin", "--opponents", &opponents];
    let result = json(Path::new("."), &command);
    assert_eq!([&result["games"], &result["instructions"]], [4, 20]);
    assert_eq!(result["win_rate"], 0.75);
    assert!((result["score"].as_f64().unwrap() - 0.75 * 0.96).abs() < 1e-12);
    let repeated = json(Path::new("."), &[&command[..], &["--rounds", "50"]].concat());
    assert_eq!(repeated["games"], 200);
    assert_eq!(repeated["interval"], result["interval"], "the same game again is no evidence");
}

fn round_robin<'a>(more: &[&'a str]) -> Vec<&'a str> {
    let players = ["microrts", "tournament", "WorkerRush", "idle=(e)", "PassiveAI"];
    [&players[..], &["--map", "builtin", "builtin10x10"], more].concat()
}

#[test]
fn a_round_robin_ranks_everyone() {
    let scratch = tempfile::tempdir().unwrap();
    let result = json(scratch.path(), &round_robin(&["--out", "run"]));
    assert_eq!(result["games"], 12);
    let figures = |name| ["rank", "wins", "draws", "losses"].map(|key| &row(&result, name)[key]);
    assert_eq!(figures("WorkerRush"), [1, 8, 0, 0]);
    assert_eq!(figures("idle"), [2, 0, 4, 4]);
    assert_eq!(figures("PassiveAI"), [2, 0, 4, 4]);
    let printed = text(scratch.path(), &round_robin(&["--out", "run"]));
    assert!(printed.contains("4-0-0") && printed.contains("builtin10x10"), "{printed}");

    let (stored, games) =
        Tournament::load(&RunView::open(&scratch.path().join("run")).unwrap()).unwrap();
    assert_eq!(json!(stored.standings(&games)), result["standings"]);
}

#[test]
fn a_torn_tournament_resumes_to_the_same_result() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |out, rounds| json(scratch.path(), &round_robin(&["--out", out, "--rounds", rounds]));
    run("torn", "1");
    let journal = scratch.path().join("torn/games.jsonl");
    let saved = fs::read(&journal).unwrap();
    fs::write(&journal, &saved[..saved.len() / 2 - 7]).unwrap();
    assert_eq!(run("torn", "2"), run("whole", "2"));
    assert_eq!(fs::read_to_string(&journal).unwrap().lines().count(), 24);
    let refusal = failure(scratch.path(), &round_robin(&["--out", "torn", "--utt", "1"]), 1);
    assert!(refusal.contains("utt"), "{refusal}");
}

#[test]
fn a_gauntlet_counts_crashes() {
    let scratch = tempfile::tempdir().unwrap();
    let opponents = format!("{},PassiveAI", stand_in("Throws").replacen('/', "bad=/", 1));
    let players = ["microrts", "tournament", "a=(e)", "a=(e)", "--opponents", &opponents];
    let result =
        json(scratch.path(), &[&players[..], &["--map", "builtin", "--rounds", "1"]].concat());
    assert_eq!(result["games"], 8);
    assert_eq!([&row(&result, "bad")["crashes"], &row(&result, "bad")["losses"]], [4, 4]);
    assert_eq!([&row(&result, "a#2")["wins"], &row(&result, "a#2")["crashes"]], [2, 0]);
}

#[test]
fn bad_input_leaves_no_folder() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |words: &[&str], status| {
        failure(scratch.path(), &[&["microrts", "tournament", "PassiveAI"], words].concat(), status)
    };
    assert!(run(&["--map", "builtin"], 2).contains("two players"));
    assert!(run(&["LightRush"], 2).contains("--map"));
    assert!(run(&["no.such.Bot", "--map", "builtin"], 1).contains("no such class"));
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
}
