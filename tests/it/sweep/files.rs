//! Reading sweep files.

use std::path::Path;

use rand::RngExt;
use serde_json::Value;
use stratagem::runs::sweep::{Design, Trial};
use stratagem::source::{Diagnostic, Source};

use super::folder_with;
use crate::support::{failure, text};

const DRY_RUN: [&str; 4] = ["sweep", "run", "sweep.toml", "--dry-run"];

fn trials(text: &str) -> Result<Vec<Trial>, Diagnostic> {
    let source = Source::new("sweep.toml", text);
    Ok(Design::parse(&source, Path::new("."), &|_, _| Ok(Vec::new()))?.first_trials())
}

#[test]
fn a_dry_run_lists_the_commands_and_writes_nothing() {
    let scratch = folder_with(
        "\u{feff}command = 'stratagem MicroRTS  synth'\r\n[fixed]\r\nNo_Referee = true\r\n\
         league = false\r\nmap = ['a', '-b']\r\n[[case]]\r\nmethod = 'anneal'\r\n[[case]]\r\n\
         without = 'model'\r\n[grid]\r\nseed = { min = 1, max = 3 }\r\n",
    );
    let listed = text(scratch.path(), &DRY_RUN).replace('\'', "");
    let last = "stratagem microrts synth --no-referee --map=a --map=-b --without=model --seed=3\n";
    assert!(listed.contains(last) && listed.contains("6 trials"), "{listed}");
    assert!(!scratch.path().join("runs").exists());
}

#[test]
fn a_mistake_is_pointed_at_before_anything_runs() {
    for (body, place, words) in [
        ("[fixed]\ngmes = 5", "3:1", "did you mean `games`?"),
        ("[grid]\nmethod = ['asp', 'aneal']", "3:1", "invalid value 'aneal'"),
        ("[fixed]\nseed = 1\n[grid]\nseed = [2]", "5:1", "already set in [fixed]"),
        ("[fixed]\nout = 'here'", "3:1", "cannot set `out`"),
        ("[grid]\nseed = []", "3:1", "the list is empty"),
        ("[grid]\nseed = { min = 0, max = 9000000000 }", "3:1", "over 100000 trials"),
        ("[random]\nseed = { min = 0, max = 9 }", "3:1", "`samples` is not set"),
        ("[halving]\nbudget = 'games'\nmin = 9\nmax = 1", "2:1", "make no rounds"),
        ("[gird]\nseed = [1]", "2:2", "unknown field `gird`"),
        ("[fixed]\ntime = 30s", "3:8", "straight quotes"),
        ("format = 2\nnovelty = 1", "2:10", "update Stratagem"),
    ] {
        let scratch = folder_with(&format!("command = 'microrts synth'\n{body}\n"));
        let error = failure(scratch.path(), &DRY_RUN[..3], 1);
        assert!(error.contains(&format!("sweep.toml:{place}")) && error.contains(words), "{error}");
        assert!(!scratch.path().join("runs").exists());
    }
    let scratch = folder_with("command = 'microrts tournament'");
    assert!(failure(scratch.path(), &DRY_RUN, 1).contains("set `players` under [fixed]"));
}

#[test]
fn a_trial_keeps_its_id_in_every_version() {
    let found = trials("command = 'chess learn'\nfixed = { seed = 1 }\ngrid = { depth = [2] }");
    assert_eq!(found.unwrap()[0].id, "051e8efd1ce3ce6e");
}

#[test]
fn samples_fill_their_ranges_and_more_of_them_keep_the_first() {
    let sampled = |count| {
        let ranges = "rate = { min = 0.001, max = 10, log = true }\ndepth = { min = 1, max = 3 }";
        trials(&format!("command = 'chess learn'\nsamples = {count}\n[random]\n{ranges}")).unwrap()
    };
    let many = sampled(300);
    assert_eq!(sampled(10), many[..10]);
    let share = |option: &str, test: &dyn Fn(f64) -> bool| {
        let values =
            many.iter().filter_map(|trial| trial.varied.get(option).and_then(Value::as_f64));
        values.filter(|value| test(*value)).count() as f64 / many.len() as f64
    };
    assert_eq!(share("rate", &|rate| (0.001..=10.0).contains(&rate)), 1.0);
    assert!((share("rate", &|rate| rate < 0.1) - 0.5).abs() < 0.1);
    for depth in [1.0, 2.0, 3.0] {
        assert!((share("depth", &|found| found == depth) - 0.333).abs() < 0.1);
    }
}

#[test]
fn a_mangled_file_gives_trials_or_a_located_error() {
    let whole = "command = 'chess learn' \n samples = 3 \n [random] \n a = { min = 1 , max = 9 , \
                 log = true } \n [grid] \n b = [ 1 , 2 ] \n [halving] \n budget = 'c' \n min = 1 \n \
                 max = 4 \n factor = 2";
    let odd = ["0", "-1", "9223372036854775807", "-9223372036854775808", "nan", "inf", "'é'", "[]"];
    let mut random = stratagem::seed::stream(1, &[]);
    for _ in 0..1000 {
        let mut words: Vec<_> = whole.split(' ').collect();
        let at = random.random_range(0..words.len());
        words[at] = odd[random.random_range(0..odd.len())];
        match trials(&words.join(" ")) {
            Ok(trials) => assert!(!trials.is_empty()),
            Err(error) => assert!(error.to_string().contains("sweep.toml:")),
        }
    }
}
