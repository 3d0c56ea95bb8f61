mod outside;
mod prior;

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use itertools::Itertools;
use serde_json::Value;
use stratagem::microrts::script::{LanguageName, Script};
use stratagem::microrts::sim::{Bot, Game, Map, Simulator};
use stratagem::microrts::synth::{Evaluated, SynthRun};
use stratagem::runs::RunView;
use stratagem::search::psro::MetaStrategy;
use strum::VariantNames;

use crate::support::{failure, json, stratagem};

const RUSHES: &str = "WorkerRush,LightRush,HeavyRush,RangedRush";

fn arguments<'a>(out: &'a str, options: &'a str) -> Vec<&'a str> {
    ["microrts", "synth", "--out", out].into_iter().chain(options.split_whitespace()).collect()
}

fn synth(folder: &Path, out: &str, options: &str) -> Value {
    json(folder, &arguments(out, options))
}

fn script_of(result: &Value) -> Script {
    result["script"].as_str().unwrap().parse().unwrap()
}

fn population(folder: &Path, out: &str) -> Vec<Value> {
    let state: Value = RunView::open(&folder.join(out)).unwrap().last_state().unwrap().unwrap();
    let members = state["training"]["population"]["members"].as_array().unwrap();
    members.iter().map(|member| member["card"]["player"].clone()).collect()
}

#[test]
fn it_beats_the_rushes_on_the_java_engine_with_no_idle_command() {
    let folder = tempfile::tempdir().unwrap();
    let result = synth(
        folder.path(),
        "run",
        &format!("--map builtin12x12 --opponents {RUSHES} --games 400000"),
    );
    assert_eq!((&result["win_rate"], &result["score"]), (&1.0.into(), &1.0.into()));
    assert_eq!(
        (&result["refereed"], &result["stop_reason"]),
        (&true.into(), &"perfect_score".into())
    );

    let (script, map) = (script_of(&result), Map::bases_and_workers(12).unwrap());
    assert_eq!(result["instructions"], script.instructions());
    let (mut simulator, mut acted) = (Simulator::new(), vec![false; script.command_count()]);
    for bot in Bot::RUSHES {
        for (side, game) in
            [Game::new(&map, &script, bot), Game::new(&map, bot, &script)].iter().enumerate()
        {
            assert_eq!(simulator.play(game).winner, Some(side));
            acted
                .iter_mut()
                .zip(simulator.actions(side))
                .for_each(|(acted, count)| *acted |= *count > 0);
        }
    }
    assert!(!acted.contains(&false), "{script}");
    assert_eq!(Script::load(&folder.path().join("run/script.ser")).unwrap(), script);
}

#[test]
fn each_method_keeps_to_its_games_and_repeats_on_any_number_of_cores() {
    let folder = tempfile::tempdir().unwrap();
    for method in ["asp", "anneal", "random"] {
        let options = format!("--games 9000 --seed 5 --no-referee --method {method}");
        let one = synth(folder.path(), &format!("{method}-1"), &format!("{options} --jobs 1"));
        assert_eq!(
            one,
            synth(folder.path(), &format!("{method}-3"), &format!("{options} --jobs 3"))
        );
        assert!((8_000..=9_000).contains(&one["games"].as_u64().unwrap()), "{one}");
        assert_eq!((&one["stop_reason"], &one["refereed"]), (&"count_limit".into(), &false.into()));
    }
}

#[test]
fn the_folder_holds_every_evaluation_and_a_model_that_another_map_can_start_from() {
    let folder = tempfile::tempdir().unwrap();
    let result =
        synth(folder.path(), "run", &format!("--opponents {RUSHES} --games 1500 --no-referee"));
    let view = RunView::open(&folder.path().join("run")).unwrap();
    let evaluations: Vec<Evaluated> = view.records("evaluations.jsonl").unwrap();
    let run = SynthRun::load(&view).unwrap();
    let raced: u64 = evaluations.iter().map(|line| line.games).sum();
    assert!((1_000..=result["games"].as_u64().unwrap()).contains(&raced), "{raced}");
    assert!(evaluations.iter().any(|line| line.games < 8), "no race stopped early");
    assert!(run.weights.len() > 20);
    assert!(result["sizes"].as_array().unwrap().len() > 3);

    let first_prediction = |out: &str, options: &str| {
        synth(
            folder.path(),
            out,
            &format!("--map builtin10x10 --games 300 --no-referee {options}"),
        );
        let view = RunView::open(&folder.path().join(out)).unwrap();
        view.records::<Evaluated>("evaluations.jsonl").unwrap().iter().find_map(|it| it.predicted)
    };
    let (warm, usual) =
        (first_prediction("warm", "--model run/model.lp"), first_prediction("usual", ""));
    assert!(warm.is_some() && usual.is_some() && warm != usual);
    assert_eq!(first_prediction("cold", "--without model"), None);
}

#[test]
fn a_run_continued_with_more_games_ends_as_one_given_them_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let options =
        |games| format!("--games {games} --no-referee --tune turn_panels=6 --tune lanes=2");
    synth(folder.path(), "twice", &options(7_000));
    assert!(folder.path().join("twice/checkpoint.json").exists());
    let continued = synth(folder.path(), "twice", &options(14_000));
    assert_eq!(continued, synth(folder.path(), "once", &options(14_000)));
    let evaluations =
        |out: &str| fs::read(folder.path().join(out).join("evaluations.jsonl")).unwrap();
    assert!(evaluations("twice") == evaluations("once"));
    assert!(
        failure(folder.path(), &arguments("twice", &format!("--seed 1 {}", options(900))), 1)
            .contains("seed")
    );
}

#[test]
fn self_play_beats_the_rushes_and_is_tested_on_a_population_that_it_never_met() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--games 60000 --no-referee";
    let result = synth(folder.path(), "run", options);
    assert!(
        result["win_rate"].as_f64() > Some(0.9) && result["test"]["held_out"] == true,
        "{result}"
    );
    assert_eq!(result["test_win_rate"], result["test"]["win_rate"]);
    let tested = result["test"]["opponents"].as_array().unwrap();
    // The run ended before its first checkpoint, which a longer one reaches by the same course.
    synth(folder.path(), "run", "--games 70000 --no-referee");
    let population = population(folder.path(), "run");
    assert!(tested.len() > 1 && tested.iter().all(|it| !population.contains(&it["player"])));
    let speaks = |mark: &str| population.iter().any(|it| it.as_str().unwrap().contains(mark));
    assert!(speaks("for(Unit u)") && speaks("attack(Worker"), "{population:?}");
}

#[test]
fn self_play_keeps_every_type_of_soldier_and_repeats_on_any_number_of_cores() {
    let folder = tempfile::tempdir().unwrap();
    let [one, three] = ["1", "3"].map(|jobs| {
        let options = "--language microlanguage --games 20000 --no-referee";
        synth(folder.path(), jobs, &format!("{options} --jobs {jobs}"))
    });
    assert_eq!(one, three);
    let kept = fs::read_to_string(folder.path().join("1/population.jsonl")).unwrap();
    for soldier in ["Light", "Heavy", "Ranged"] {
        assert!(kept.contains(&format!("train({soldier}")), "no {soldier} in {kept}");
    }
}

#[test]
fn the_population_is_a_set_of_scripts_that_other_commands_take() {
    let folder = tempfile::tempdir().unwrap();
    synth(folder.path(), "run", "--games 5000 --no-referee");
    let members = fs::read_to_string(folder.path().join("run/population.jsonl")).unwrap();
    let played =
        ["microrts", "tournament", "run/population.jsonl", "--map", "builtin8x8", "--rounds", "1"];
    let standings = json(folder.path(), &played)["standings"].as_array().unwrap().clone();
    assert!(standings.len() > 3 && standings.len() == members.lines().count());
    assert!(standings.iter().any(|row| row["name"].as_str().unwrap().contains("rank1")));
}

#[test]
fn every_meta_strategy_grows_another_population_than_the_default() {
    let folder = tempfile::tempdir().unwrap();
    let populations = MetaStrategy::VARIANTS.iter().map(|name| {
        let tuning = "--tune turn_panels=3 --tune lanes=1 --tune sparring_share=0";
        synth(
            folder.path(),
            name,
            &format!("--games 2000 --no-referee {tuning} --meta-strategy {name}"),
        );
        let members = fs::read_to_string(folder.path().join(name).join("population.jsonl"));
        members.unwrap().lines().map(str::to_owned).collect_vec()
    });
    let populations = populations.collect_vec();
    assert!(populations.iter().all(|members| members.len() > 10));
    assert!(populations[1..].iter().all(|members| *members != populations[0]));
}

#[test]
fn test_opponents_give_a_curve_and_leave_the_search_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("rivals")).unwrap();
    let rivals = [
        ("plain", "harvest(1) train(Worker,9,Down) attack(Worker,closest)"),
        ("nested", "for(Unit u){u.train(Worker,Right,9) u.idle() u.harvest(1) u.attack(Closest)}"),
    ];
    for (name, text) in rivals {
        fs::write(folder.path().join(format!("rivals/{name}.txt")), text).unwrap();
    }
    let options = "--games 6000 --no-referee";
    let tested = synth(folder.path(), "tested", &format!("{options} --test-opponents rivals"));
    assert_eq!(tested["script"], synth(folder.path(), "blind", options)["script"]);
    let eval = ["microrts", "eval", "tested", "--map", "builtin8x8", "--opponents", "rivals"];
    assert_eq!(tested["test_win_rate"], json(folder.path(), &eval)["win_rate"]);
    let trained_on = |script| {
        let eval =
            ["microrts", "eval", script, "--map", "builtin8x8", "--opponents", "rivals,LightRush"];
        json(folder.path(), &eval)["trained_on"].clone()
    };
    assert_eq!(trained_on("tested/script.txt"), serde_json::json!(["LightRush"]));
    assert_eq!(trained_on("rivals/plain.txt"), Value::Null);

    let run = SynthRun::load(&RunView::open(&folder.path().join("tested")).unwrap()).unwrap();
    assert!(run.progress.iter().filter(|now| now.test_win_rate.is_some()).count() > 2);
    json(folder.path(), &["report", "tested"]);
    let page = fs::read_to_string(folder.path().join("tested/report.html")).unwrap();
    let headline = page.find("Test win rate").unwrap();
    assert!(headline < page.find("against training opponents").unwrap());
}

#[test]
fn a_built_in_bot_that_is_tested_on_is_never_met() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--games 3000 --no-referee --tune turn_panels=3 --tune lanes=1";
    let result = synth(folder.path(), "run", &format!("{options} --test-opponents LightRush"));
    let state = fs::read_to_string(folder.path().join("run/checkpoint.json")).unwrap();
    assert!(state.contains("HeavyRush") && !state.contains("LightRush"));
    assert_eq!(result["opponents"].as_array().unwrap().len(), 3);
    let both = arguments("both", "--opponents LightRush --test-opponents LightRush");
    assert!(failure(folder.path(), &both, 1).contains("trained on"));
}

#[test]
fn a_microlanguage_program_beats_the_rushes() {
    let folder = tempfile::tempdir().unwrap();
    let options =
        format!("--language microlanguage --map builtin10x10 --opponents {RUSHES} --games 200000");
    let result = synth(folder.path(), "run", &options);
    assert_eq!((&result["win_rate"], &result["refereed"]), (&1.0.into(), &true.into()));
    assert_eq!(script_of(&result).language(), LanguageName::Microlanguage);
    assert!(!folder.path().join("run/script.ser").exists());
    json(folder.path(), &["report", "run"]);
    let start = arguments("other", "--language microlanguage --start harvest(1)");
    assert!(failure(folder.path(), &start, 1).contains("--language synpros"));
}

#[test]
fn exploit_finds_what_beats_a_script_in_its_language() {
    let folder = tempfile::tempdir().unwrap();
    let target = "for(Unit u){u.train(Worker,Down,2) u.harvest(1) u.attack(Farthest)}";
    let options = ["--map", "builtin8x8", "--games", "1500", "--no-referee"];
    let found = json(folder.path(), &[&["microrts", "exploit", target][..], &options].concat());
    let first = &found["first_beaten"];
    assert!(first["games"].as_u64().unwrap() <= found["games"].as_u64().unwrap());
    for response in [&found, first] {
        assert_eq!(script_of(response).language(), LanguageName::Microlanguage);
        let script = response["script"].as_str().unwrap();
        let eval = ["microrts", "eval", script, "--map", "builtin8x8", "--opponents", target];
        assert!(json(folder.path(), &eval)["win_rate"].as_f64().unwrap() > 0.5);
    }
}

/// Starts a long run, and interrupts it once `file` is in its folder.
fn interrupted(folder: &Path, options: &str, file: &str) -> (Value, String) {
    let options = format!("--time 10m --json {options}");
    let mut command = stratagem(folder, &arguments("run", &options));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stderr = BufReader::new(child.stderr.take().unwrap());
    let mut said = String::new();
    while !said.contains("run in") {
        assert_ne!(stderr.read_line(&mut said).unwrap(), 0, "{said}");
    }
    assert!((0..3_000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        folder.join("run").join(file).exists()
    }));
    // SAFETY: a signal to our own child, which has not been waited for.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    stderr.read_to_string(&mut said).unwrap();
    (serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap(), said)
}

#[test]
fn a_finished_result_outlasts_an_interrupted_continuation() {
    let folder = tempfile::tempdir().unwrap();
    let options = format!("--map builtin12x12 --opponents {RUSHES} --no-referee");
    let finished = synth(folder.path(), "run", &format!("{options} --games 8000"));
    let (result, _) = interrupted(folder.path(), &options, "run.json");
    assert_eq!(result["stop_reason"], "interrupted");
    assert!(result["score"].as_f64() >= finished["score"].as_f64(), "{finished}\n{result}");
    assert_eq!(Script::load(&folder.path().join("run/script.txt")).unwrap(), script_of(&result));
}

#[test]
fn an_opponent_too_slow_for_the_time_is_named_as_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--map builtin24x24 --opponents Droplet --time 3s --no-referee";
    let result = synth(folder.path(), "run", options);
    assert_eq!(result["left_out"], serde_json::json!(["Droplet"]));
    assert_eq!(result["opponents"][0]["name"], "WorkerRush");
}

#[test]
fn the_deadline_ends_a_grounding_that_would_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let endless = ":- A = 1..900, B = 1..900, C = 1..900, D = 1..900, A*B*C + D = -1.";
    fs::write(folder.path().join("slow.lp"), endless).unwrap();
    let message = failure(folder.path(), &arguments("run", "--time 1s --constraints slow.lp"), 1);
    assert!(message.contains("the time limit was reached"), "{message}");
}

#[test]
fn ctrl_c_keeps_the_best_script() {
    let folder = tempfile::tempdir().unwrap();
    let (result, said) = interrupted(folder.path(), "", "script.txt");
    assert_eq!(result["stop_reason"], "interrupted");
    assert_eq!(Script::load(&folder.path().join("run/script.txt")).unwrap(), script_of(&result));
    assert!(said.contains("Resume with"));
}

#[test]
fn without_java_it_runs_on_the_generated_map_and_says_unrefereed() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = stratagem(folder.path(), &arguments("run", "--games 500"));
    let output =
        command.env_clear().env("HOME", folder.path()).env("PATH", folder.path()).output().unwrap();
    let (stdout, stderr) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && stdout.contains("unrefereed"), "{stdout}{stderr}");
    assert!(stderr.contains("builtin8x8") && stderr.contains("JDK"), "{stderr}");
}

#[test]
fn a_start_stays_in_the_running_in_self_play() {
    let folder = tempfile::tempdir().unwrap();
    let start = "harvest(1) train(Worker,10,EnemyDir) attack(Worker,closest)";
    let mut options = arguments("run", "--games 2000 --no-referee");
    options.extend(["--start", start]);
    json(folder.path(), &options);
    assert!(
        fs::read_to_string(folder.path().join("run/population.jsonl")).unwrap().contains(start)
    );
}

#[test]
fn a_start_is_pruned_within_the_users_constraints() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write(
        "start.txt",
        "for(u):\n    attack(Worker,closest,u)\nmoveaway(Worker)\nbuild(Base,1,Up)\n",
    );
    write("mine.lp", ":- not uses(build,base).");
    // The budget scores little more than the start itself.
    let options = "--opponents PassiveAI --start start.txt --games 400 --no-referee --tune lanes=1";
    assert_eq!(script_of(&synth(folder.path(), "free", options)).instructions(), 1);
    let bound =
        script_of(&synth(folder.path(), "bound", &format!("{options} --constraints mine.lp")));
    assert!(bound.instructions() == 2 && bound.to_string().contains("build(Base"), "{bound}");
}

#[test]
fn a_small_space_is_exhausted_and_the_objective_chooses_within_it() {
    let folder = tempfile::tempdir().unwrap();
    let grammar =
        "S -> attack(Worker,closest) | harvest(1) train(Worker,10,EnemyDir) attack(Worker,closest)";
    fs::write(folder.path().join("two.cfg"), grammar).unwrap();
    let options = "--grammar two.cfg --map builtin12x12 --map builtin16x16 --opponents PassiveAI,HeavyRush --no-referee";
    let plain = synth(folder.path(), "synpros", options);
    assert_eq!(
        (&plain["stop_reason"], &plain["instructions"]),
        (&"space_exhausted".into(), &3.into())
    );
    assert_eq!(plain["opponents"][0]["losses"], 0);
    let terse = synth(folder.path(), "terse", &format!("{options} --objective per-instruction"));
    assert_eq!((&terse["instructions"], &terse["score"]), (&1.into(), &terse["win_rate"]));
}

#[test]
fn self_play_in_a_small_space_ends_when_it_is_exhausted() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("few.cfg"),
        "S -> train(Worker,1..10,Up|Down) attack(Worker,closest)",
    )
    .unwrap();
    let result = synth(folder.path(), "run", "--grammar few.cfg --games 500000 --no-referee");
    assert_eq!(
        (&result["stop_reason"], &result["instructions"]),
        (&"space_exhausted".into(), &2.into())
    );
}

#[test]
fn bad_requests_leave_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    assert!(failure(folder.path(), &arguments("run", "--games 3"), 1).contains("at least 104"));
    assert!(failure(folder.path(), &arguments("run", "--tune heat=1"), 2).contains("temperature"));
    assert!(failure(folder.path(), &arguments("run", "--tune lanes=0"), 2).contains("from 1"));
    assert!(failure(folder.path(), &arguments("run", "--opponents Coak"), 1).contains("Coac"));
    assert!(!folder.path().join("run").exists());
}
