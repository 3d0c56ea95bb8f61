//! Run folders, statistics and CSV tables.

use std::fs;
use std::path::Path;

use rand::RngExt;
use serde_json::{Value, json};
use stratagem::runs::{Kept, RunError, RunFolder, RunView};
use stratagem::source::Source;
use stratagem::stats::{Sample, welch, win_rate_interval};
use stratagem::table::{Table, to_csv};

fn open(path: &Path) -> RunFolder {
    RunFolder::open(path, "count", &json!({"seed": 1, "step": 0.1_f32})).unwrap()
}

/// Counts up to `end` with a checkpoint at every third step, and gives the step it started from.
fn count_to(path: &Path, end: u32) -> Result<u32, RunError> {
    let folder = open(path);
    let journal = folder.journal("steps.jsonl")?;
    let first = folder.restore(&[&journal])?.unwrap_or(0);
    for step in first..end {
        journal.append(&step)?;
        if step % 3 == 2 {
            folder.checkpoint(&(step + 1), &[&journal])?;
        }
    }
    Ok(first)
}

fn steps(path: &Path) -> Vec<u32> {
    RunView::open(path).unwrap().records("steps.jsonl").unwrap()
}

fn tear(file: &Path, bytes: usize) {
    let whole = fs::read(file).unwrap();
    fs::write(file, &whole[..whole.len() - bytes]).unwrap();
}

#[test]
fn a_run_continues_from_its_checkpoint_without_repeating_records() {
    let scratch = tempfile::tempdir().unwrap();
    assert_eq!(count_to(scratch.path(), 8).unwrap(), 0);
    assert_eq!(count_to(scratch.path(), 10).unwrap(), 6);
    assert_eq!(steps(scratch.path()), Vec::from_iter(0..10));
}

#[test]
fn a_torn_journal_or_checkpoint_costs_one_period() {
    for file in ["steps.jsonl", "checkpoint.json"] {
        let scratch = tempfile::tempdir().unwrap();
        count_to(scratch.path(), 9).unwrap();
        tear(&scratch.path().join(file), 3);
        assert_eq!(count_to(scratch.path(), 12).unwrap(), 6, "{file}");
        assert_eq!(steps(scratch.path()), Vec::from_iter(0..12));
    }
}

#[test]
fn deeper_damage_is_reported_and_nothing_is_cut() {
    let scratch = tempfile::tempdir().unwrap();
    count_to(scratch.path(), 9).unwrap();
    let journal = scratch.path().join("steps.jsonl");
    tear(&journal, 12);
    assert!(matches!(count_to(scratch.path(), 9), Err(RunError::NoUsableCheckpoint(_))));
    assert_eq!(steps(scratch.path()), [0, 1, 2]);
    fs::write(&journal, "0\n{oops\n2\n").unwrap();
    assert!(count_to(scratch.path(), 9).unwrap_err().to_string().contains("steps.jsonl:2"));
}

#[test]
fn a_journal_cut_anywhere_keeps_its_whole_records() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = open(scratch.path());
    let whole = "\"é\"\n\"two\"\n".as_bytes();
    for kept in 0..=whole.len() {
        fs::write(scratch.path().join("words.jsonl"), &whole[..kept]).unwrap();
        folder.journal("words.jsonl").unwrap().append(&"end").unwrap();
        let lines = whole[..kept].iter().filter(|byte| **byte == b'\n').count();
        let expected = [&["é", "two"][..lines], &["end"]].concat();
        assert_eq!(folder.records::<String>("words.jsonl").unwrap(), expected);
    }
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = open(scratch.path());
    let second = RunFolder::open(scratch.path(), "count", &json!({}));
    assert!(matches!(second, Err(RunError::Locked(_))));
    let view = RunView::open(scratch.path()).unwrap();
    assert!(view.is_running());
    drop(folder);
    assert!(!view.is_running());
    assert!(open(scratch.path()).resumed());
}

#[test]
fn a_folder_that_holds_something_else_is_refused() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("run");
    let refusal = |path: &Path, command| {
        let settings = json!({"seed": 2, "step": 0.1_f32, "map": "a"});
        RunFolder::open(path, command, &settings).unwrap_err().to_string()
    };
    drop(open(&path));
    let changed = refusal(&path, "count");
    assert!(changed.contains("seed: was 1, now 2\n  map: was not set, now \"a\""), "{changed}");
    assert!(refusal(&path, "sum").contains("a run of `count`"));
    assert!(refusal(scratch.path(), "count").contains("already holds other files"));
    fs::write(path.join("run.json"), r#"{"format": 99}"#).unwrap();
    assert!(refusal(&path, "count").contains("format 99"));
}

#[test]
fn default_folders_never_collide() {
    let scratch = tempfile::tempdir().unwrap();
    for _ in 0..3 {
        assert!(!RunFolder::create_under(scratch.path(), "a b", &1).unwrap().resumed());
    }
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 3);
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[test]
fn statistics_match_their_closed_forms() {
    // With two degrees of freedom, Student's distribution is 1/2 + t / (2 sqrt(2 + t²)).
    let test = welch(&Sample::of([3.0, 5.0]).unwrap(), &Sample::of([0.0, 2.0]).unwrap()).unwrap();
    assert_near(test.t, 3.0 / 2.0_f64.sqrt());
    assert_near(test.degrees_of_freedom, 2.0);
    assert_near(test.p_greater, 0.5 - test.t / (2.0 * 6.5_f64.sqrt()));
    assert_near(test.p_two_sided, 2.0 * test.p_greater);
    let interval = Sample::of([1.0, 2.0, 3.0]).unwrap().interval().unwrap();
    assert_near(interval.high, 2.0 + 4.302_653 / 3.0_f64.sqrt());
    assert_near(win_rate_interval(0.0, 10).high, 3.841_459 / 13.841_459);
    assert_near(win_rate_interval(50.0, 100).low, 0.403_832);
}

#[test]
fn statistics_say_when_they_are_undefined() {
    let (one, flat) = (Sample::of([1.0]).unwrap(), Sample::of([0.1; 3]).unwrap());
    assert_eq!(Sample::of([]), None);
    assert_eq!(one.interval(), None);
    assert_eq!(welch(&one, &flat), None);
    assert_eq!(welch(&flat, &flat), None);
    let unplayed = win_rate_interval(0.0, 0);
    assert_eq!((unplayed.low, unplayed.high), (0.0, 1.0));
}

#[test]
fn csv_keeps_text_as_text() {
    let row = [json!("=cmd()"), json!(" @x"), json!("a,\"b\""), json!(null), json!(-1)];
    let csv = to_csv(["+a", "b", "c", "d", "e"], [row]);
    assert_eq!(csv, "'+a,b,c,d,e\n'=cmd(),' @x,\"a,\"\"b\"\"\",,-1\n");
}

#[test]
fn tables_read_as_people_save_them() {
    for text in [
        "task_id,answer\n1,B\n",
        "\u{feff}Survey, spring\r\n\r\nAnswer;Task ID\r\n;\r\n B ;1\r\n",
        "\"TASK-ID\"\tanswer\t\n1\t\"B\"",
    ] {
        let table = Table::read(&Source::new("a.csv", text), &["task_id", "answer"]).unwrap();
        let [row] = table.rows() else { panic!("{text:?}") };
        let cell = |name| row.cell(table.column(name).unwrap());
        assert_eq!((cell("task_id"), cell("answer")), ("1", "B"));
    }
    let lacking = Source::new("a.csv", "Survey\ntask_id;reply\n1;B\n");
    let error = Table::read(&lacking, &["task_id", "answer"]).unwrap_err();
    assert_eq!((error.line(), error.problem()), (2, "no column is called `answer`"));
}

#[test]
fn random_text_gives_a_table_or_a_located_error() {
    let pieces = ["a", "é", ",", ";", "\t", "\"", "\n", "\r", " ", "\u{feff}"];
    let mut random = stratagem::seed::stream(1, &[]);
    for _ in 0..500 {
        let text: String = (0..20).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
        match Table::read(&Source::new("a.csv", &text), &["a"]) {
            Ok(table) => assert!(table.column("a").is_some()),
            Err(error) => assert!(error.to_string().contains("a.csv")),
        }
    }
}

/// Like [`count_to`], in a journal of at most 2,000 bytes.
fn count_thinly(path: &Path, end: u64) -> Vec<Kept<Value>> {
    let folder = open(path);
    let journal = folder.thinned_journal("steps.jsonl", 2000).unwrap();
    for step in folder.restore(&[&journal]).unwrap().unwrap_or(0)..end {
        journal.append(&json!({"step": step})).unwrap();
        assert!(fs::metadata(path.join("steps.jsonl")).unwrap().len() <= 2000);
        if step % 700 == 0 {
            folder.checkpoint(&(step + 1), &[&journal]).unwrap();
        }
    }
    folder.records("steps.jsonl").unwrap()
}

#[test]
fn a_thinned_journal_covers_the_whole_run_evenly_across_stops() {
    let [straight, stopped] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let kept = count_thinly(straight.path(), 5000);
    let one_in = kept[0].one_in;
    let even = (0..5000).step_by(one_in as usize);
    let even = even.map(|index| Kept { index, one_in, record: json!({"step": index}) });
    assert_eq!(kept, even.collect::<Vec<_>>());
    assert!(kept.len() > 20);
    for end in [10, 690, 1300, 2799] {
        count_thinly(stopped.path(), end);
    }
    assert_eq!(count_thinly(stopped.path(), 5000), kept);
}

#[test]
fn an_older_folder_is_compared_in_todays_shape_and_upgraded_on_request() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path();
    let old = json!({"format": 1, "command": "count", "settings": {"by": 2}, "versions": {}, "started": "then"});
    fs::write(path.join("run.json"), old.to_string()).unwrap();
    fs::write(path.join("steps.jsonl"), "0\n").unwrap();
    let rename = |_, saved: Value| json!({"step": saved["by"]});
    let open = |step: u32| RunFolder::open_upgrading(path, "count", &json!({"step": step}), rename);
    assert!(open(3).unwrap_err().to_string().contains("step: was 2, now 3"));
    assert_eq!(open(2).unwrap().format(), 1);
    open(2).unwrap().finish_upgrade(&["steps.jsonl", "absent"]).unwrap();
    let folder = open(2).unwrap();
    assert_eq!((folder.format(), folder.started()), (2, "then"));
    assert!(path.join("format-1/steps.jsonl").exists() && !path.join("steps.jsonl").exists());
}
