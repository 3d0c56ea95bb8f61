//! Output files, closed pipes, signals and child processes.

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{io, thread};

use stratagem::child::Tethered;
use stratagem::output::{self, OutputFile};
use stratagem::source::Source;
use tempfile::tempdir;

use crate::support::stratagem;

#[test]
fn an_input_is_refused_by_every_name() {
    let scratch = tempdir().unwrap();
    let at = |name: &str| scratch.path().join(name);
    fs::create_dir(at("sub")).unwrap();
    fs::write(at("in.txt"), "mine").unwrap();
    symlink("in.txt", at("soft")).unwrap();
    fs::hard_link(at("in.txt"), at("hard")).unwrap();
    let opened_before_the_read = OutputFile::create(&at("in.txt")).unwrap();
    Source::read(&at("in.txt")).unwrap();
    assert!(opened_before_the_read.finish().is_err());
    for name in ["in.txt", "sub/../in.txt", "absent/../in.txt", "soft", "hard"] {
        let error = output::write(&at(name), "lost").unwrap_err().to_string();
        assert!(error.contains("it is the input") && error.contains("in.txt"), "{error}");
    }
    assert_eq!(fs::read_to_string(at("in.txt")).unwrap(), "mine");
}

#[test]
fn a_file_on_stdin_is_an_input() {
    let scratch = tempdir().unwrap();
    let script = scratch.path().join("a.txt");
    fs::write(&script, "harvest(2)").unwrap();
    let arguments = ["microrts", "convert", "harvest(3)", "--to", "line", "-o", "a.txt"];
    let mut command = stratagem(scratch.path(), &arguments);
    let output = command.stdin(File::open(&script).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the input on stdin"));
    assert_eq!(fs::read_to_string(script).unwrap(), "harvest(2)");
}

#[test]
fn links_and_fifos_are_written_through() {
    let scratch = tempdir().unwrap();
    let at = |name: &str| scratch.path().join(name);
    symlink("target", at("link")).unwrap();
    for text in ["onto a dangling link", "onto a file"] {
        output::write(&at("link"), text).unwrap();
        assert!(at("link").is_symlink());
        assert_eq!(fs::read_to_string(at("target")).unwrap(), text);
    }

    let fifo = at("fifo");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read_to_string(&fifo).unwrap());
        output::write(&fifo, "piped").unwrap();
        assert_eq!(reader.join().unwrap(), "piped");
    });
    assert!(fs::metadata(fifo).unwrap().file_type().is_fifo());
}

#[test]
fn dev_stdout_is_appended_to_where_stdout_is() {
    let scratch = tempdir().unwrap();
    let log = scratch.path().join("log");
    fs::write(&log, "earlier\n").unwrap();
    let arguments = ["microrts", "convert", "harvest(3)", "--to", "line", "-o", "/dev/stdout"];
    let appended = File::options().append(true).open(&log).unwrap();
    assert!(stratagem(scratch.path(), &arguments).stdout(appended).status().unwrap().success());
    assert!(fs::read_to_string(log).unwrap().starts_with("earlier\nharvest(3)"));
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all_and_stays_private() {
    let scratch = tempdir().unwrap();
    let path = scratch.path().join("out");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
    OutputFile::create(&path).unwrap().write_all(&[b'x'; 100_000]).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    output::write(&path, "new").unwrap();
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
}

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let here = Path::new(".");
    let status = stratagem(here, &["completions", "bash"]).stdout(closed_pipe()).status();
    assert_eq!(status.unwrap().code(), Some(0));
    let status = stratagem(here, &["report", "no-such-folder"]).stderr(closed_pipe()).status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn a_child_ends_with_all_that_it_started() {
    let mut wrapper = Command::new("sh");
    wrapper.args(["-c", "sleep 600 & echo started; wait"]).stdout(Stdio::piped());
    // The thread that started it may end.
    let mut child = thread::spawn(move || Tethered::spawn(&mut wrapper).unwrap()).join().unwrap();
    let mut printed = BufReader::new(child.stdout.take().unwrap());
    printed.read_line(&mut String::new()).unwrap();
    assert!(child.try_wait().unwrap().is_none());
    drop(child);
    // The pipe ends only when `sleep` has closed it.
    assert_eq!(printed.read(&mut [0]).unwrap(), 0);
}
