use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;
use stratagem::microrts::script::Script;
use stratagem::microrts::sim::{Bot, Game, Map, Simulator};
use stratagem::microrts::synth::{Evaluated, SynthRun};
use stratagem::runs::RunView;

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
        let options =
            format!("--games 9000 --seed 5 --no-referee --tune season_rounds=6 --method {method}");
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
    assert_eq!(
        evaluations.iter().map(|line| line.games).sum::<u64>(),
        run.progress.last().unwrap().games
    );
    assert!(evaluations.iter().any(|line| line.games < 8), "no race stopped early");
    assert!(run.weights.len() > 20);
    assert!(result["sizes"].as_array().unwrap().len() > 3);

    let first_is_predicted = |out: &str, options: &str| {
        synth(
            folder.path(),
            out,
            &format!("--map builtin10x10 --games 200 --no-referee {options}"),
        );
        let view = RunView::open(&folder.path().join(out)).unwrap();
        view.records::<Evaluated>("evaluations.jsonl").unwrap()[0].predicted.is_some()
    };
    assert!(first_is_predicted("warm", "--model run/model.lp") && !first_is_predicted("cold", ""));
}

#[test]
fn a_run_continued_with_more_games_ends_as_one_given_them_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let options = |games| format!("--games {games} --no-referee --tune season_rounds=4");
    synth(folder.path(), "twice", &options(7_000));
    assert!(folder.path().join("twice/checkpoint.json").exists());
    let continued = synth(folder.path(), "twice", &options(14_000));
    assert_eq!(continued, synth(folder.path(), "once", &options(14_000)));
    let evaluations =
        |out: &str| fs::read(folder.path().join(out).join("evaluations.jsonl")).unwrap();
    assert!(evaluations("twice") == evaluations("once"));
    assert!(
        failure(folder.path(), &arguments("twice", "--seed 1 --no-referee"), 1).contains("seed")
    );
}

#[test]
fn visitors_pass_through_the_league_and_the_result_beats_the_rushes() {
    let folder = tempfile::tempdir().unwrap();
    let result = synth(folder.path(), "run", "--games 30000 --no-referee --tune season_rounds=8");
    assert_eq!(result["win_rate"], 1.0);
    let state: Value =
        RunView::open(&folder.path().join("run")).unwrap().last_state().unwrap().unwrap();
    let members = state["league"]["members"].as_array().unwrap();
    let visitors: Vec<_> = members.iter().filter(|member| member["group"] == "visitors").collect();
    let has_kind =
        |reflexes: bool| visitors.iter().any(|member| member["has_reflexes"] == reflexes);
    assert!(has_kind(true) && has_kind(false), "{visitors:?}");
    assert!(state["reserve"].as_array().unwrap().len() > 2 * visitors.len());
}

#[test]
fn ctrl_c_keeps_the_best_script() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = stratagem(folder.path(), &arguments("run", "--time 10m --json"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let saved = folder.path().join("run/script.txt");
    let appeared = (0..3_000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        saved.exists()
    });
    // SAFETY: a signal to our own child, which has not been waited for.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    let output = child.wait_with_output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(appeared && result["stop_reason"] == "interrupted");
    assert_eq!(Script::load(&saved).unwrap(), script_of(&result));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Resume with"));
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
fn only_some_candidates_earn_games_against_a_java_bot() {
    let folder = tempfile::tempdir().unwrap();
    let result =
        synth(folder.path(), "run", "--opponents mayari --games 4000 --tune season_rounds=3");
    assert_eq!(result["opponents"][0]["name"], "mayari");
    let state: Value =
        RunView::open(&folder.path().join("run")).unwrap().last_state().unwrap().unwrap();
    let met_java = state["hall"]["panel"].as_array().unwrap().len();
    let proposed =
        fs::read_to_string(folder.path().join("run/evaluations.jsonl")).unwrap().lines().count();
    assert!(met_java > 0 && met_java < proposed / 3, "{met_java} of {proposed}");
    assert!(
        state["league"]["members"]
            .as_array()
            .unwrap()
            .iter()
            .any(|member| member["card"].is_object())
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
    assert_eq!(plain["opponents"][0]["wins"], 4);
    let terse = synth(folder.path(), "terse", &format!("{options} --objective per-instruction"));
    assert_eq!((&terse["instructions"], &terse["score"]), (&1.into(), &terse["win_rate"]));
}

#[test]
fn bad_requests_leave_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    assert!(failure(folder.path(), &arguments("run", "--games 3"), 1).contains("at least 18"));
    assert!(failure(folder.path(), &arguments("run", "--tune heat=1"), 2).contains("temperature"));
    assert!(failure(folder.path(), &arguments("run", "--tune lanes=0"), 2).contains("from 1"));
    assert!(failure(folder.path(), &arguments("run", "--opponents Coak"), 1).contains("Coac"));
    assert!(!folder.path().join("run").exists());
}
