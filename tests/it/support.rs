//! Running the `stratagem` binary as a user would.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

/// The binary, to be run in `folder`.
pub fn stratagem(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stratagem"));
    command.current_dir(folder).args(arguments);
    command
}

fn finish(folder: &Path, arguments: &[&str], status: i32) -> Output {
    let output = stratagem(folder, arguments).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{arguments:?}\n{stderr}");
    output
}

/// The stdout of a command that must succeed.
pub fn text(folder: &Path, arguments: &[&str]) -> String {
    String::from_utf8(finish(folder, arguments, 0).stdout).unwrap()
}

/// The JSON lines of a command that must succeed; `--json` is added.
pub fn json_lines(folder: &Path, arguments: &[&str]) -> Vec<Value> {
    let stdout = text(folder, &[arguments, &["--json"]].concat());
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The one JSON document of a command that must succeed; `--json` is added.
pub fn json(folder: &Path, arguments: &[&str]) -> Value {
    let [document] = json_lines(folder, arguments).try_into().unwrap();
    document
}

/// The stderr of a command that must exit with `status`.
pub fn failure(folder: &Path, arguments: &[&str], status: i32) -> String {
    String::from_utf8(finish(folder, arguments, status).stderr).unwrap()
}

/// A path in the reference data beside the checkout. A test that calls this is marked
/// `#[ignore = "needs ../shared"]`, and `make test` runs it where that folder is.
pub fn shared_data(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    assert!(path.exists(), "this test needs {}", path.display());
    path
}

/// The place of another program, from the environment variable `variable`. A test that calls this
/// is marked `#[ignore = "needs …"]`.
pub fn peer(variable: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| panic!("this test needs {variable} to be set"))
}

/// A loopback port that nothing listens on.
pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
