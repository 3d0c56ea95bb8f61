mod conformance;
mod failures;
mod setup;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::Duration;

use stratagem::microrts::bridge::{Bridge, jdk_tool};

/// `FOLDER:CLASS` for one of the bots in tests/bots.
pub fn stand_in(name: &str) -> String {
    static CLASSES: LazyLock<PathBuf> = LazyLock::new(|| {
        let classes = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stand-ins");
        let status = Command::new(jdk_tool("javac").unwrap())
            .args(["-Xlint:all,-path", "-Werror", "-proc:none"])
            .args(["-cp", &Bridge::new(None).start().unwrap()])
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bots/standin/StandIn.java"))
            .arg("-d")
            .arg(&classes)
            .status();
        assert!(status.unwrap().success());
        classes
    });
    format!("{}:standin.StandIn${name}", CLASSES.display())
}

/// What `look` finds within a minute.
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let found = (0..3000).find_map(|_| {
        look().or_else(|| {
            sleep(Duration::from_millis(20));
            None
        })
    });
    found.expect("it did not happen within a minute")
}
