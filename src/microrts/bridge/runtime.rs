//! The JDK, the engine's classpath, and the bridge's own classes compiled against it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use itertools::Itertools;

use super::cache::{build_once, log_tail, without_colon};
use super::{BridgeError, Package};
use crate::runs::fingerprint;
use crate::source::FileError;

macro_rules! java_sources {
    ($($class:literal),*) => {
        [$((concat!($class, ".java"), include_str!(concat!("../../../microrts/stratagem/", $class, ".java")))),*]
    };
}

const SOURCES: &[(&str, &str)] = &java_sources![
    "Bridge",
    "Codec",
    "CompactUsage",
    "IndexedBoard",
    "IndexedState",
    "Lull",
    "Players",
    "Referee",
    "RefereedState",
    "Regions",
    "Seat",
    "WaryPathFinding",
    "Watchdog",
    "Wire"
];

const JVM_OPTIONS: &[&str] = &[
    "-Djava.awt.headless=true",
    "-XX:+IgnoreUnrecognizedVMOptions",
    // The first size is given too, since a larger one in the user's environment would be refused.
    "-Xms64m",
    "-Xmn16m",
    "-Xmx1536m",
    "-XX:-UsePerfData",
    // Keeps the place in a crash report, which the JVM otherwise drops from hot code.
    "-XX:-OmitStackTraceInFastThrow",
    // A signal must not run the shutdown hook, which blames the bot that is thinking.
    "-Xrs",
];

/// One game at a time makes short-lived garbage: collect it on the same core, within its cache.
/// The JVM refuses two collectors, so any that the user's environment names is switched off.
const COLLECTOR: &[&str] = &[
    "-XX:+UseSerialGC",
    "-XX:-UseG1GC",
    "-XX:-UseParallelGC",
    "-XX:-UseConcMarkSweepGC",
    "-XX:-UseShenandoahGC",
    "-XX:-UseZGC",
];

/// Options in this variable override the command line's.
const LAST_OPTIONS: &str = "_JAVA_OPTIONS";

/// With its defaults the optimising compiler takes as much CPU as the first few hundred games.
/// Less inlining and loop work cuts that to a fraction. A user's own build keeps the defaults, so
/// that the official interpreter is timed as people run it.
const THRIFTY_COMPILER: &[&str] = &[
    "-XX:FreqInlineSize=70",
    "-XX:InlineSmallCode=700",
    "-XX:MaxInlineLevel=6",
    "-XX:LoopOptsCount=5",
    "-XX:LoopUnrollLimit=0",
    "-XX:-UseLoopPredicate",
];

/// Where the JDK's `tool` is: under `JAVA_HOME`, or else on the `PATH`.
pub fn jdk_tool(tool: &'static str) -> Result<PathBuf, BridgeError> {
    env::var_os("JAVA_HOME")
        .and_then(|home| which::which(Path::new(&home).join("bin").join(tool)).ok())
        .or_else(|| which::which(tool).ok())
        .ok_or(BridgeError::NoJdk(tool))
}

/// All that it takes to start a JVM.
#[derive(Debug)]
pub(super) struct Runtime {
    java: PathBuf,
    /// The engine's classpath, without the bridge.
    pub engine: String,
    classes: PathBuf,
    tuning: &'static [&'static str],
}

impl Runtime {
    /// On the packaged engine unless the user has a classpath of their own.
    pub fn prepare(own_classpath: Option<&str>) -> Result<Self, BridgeError> {
        let java = jdk_tool("java")?;
        let engine = engine_classpath(own_classpath)?;
        let inputs = SOURCES.iter().map(|(_, text)| *text).chain([engine.as_str()]).join("\n");
        let name = format!("bridge-{}", fingerprint(inputs.as_bytes()));
        let is_whole = |folder: &Path| folder.join("stratagem/Bridge.class").is_file();
        let classes = build_once(&name, is_whole, |scratch| compile(SOURCES, scratch, &engine))?;
        let tuning = if own_classpath.is_none() { THRIFTY_COMPILER } else { &[] };
        Ok(Self { java, engine, classes, tuning })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.java);
        if let Ok(options) = env::var(LAST_OPTIONS) {
            command.env(LAST_OPTIONS, format!("{options} {}", COLLECTOR.join(" ")));
        }
        command.args(JVM_OPTIONS).args(COLLECTOR).args(self.tuning).arg("-cp");
        command.arg(format!("{}:{}", self.classes.display(), self.engine));
        command.arg("stratagem.Bridge");
        command
    }
}

/// Compiles `sources`, which are file names and texts, against the engine, and gives the folder of
/// their classes within `scratch`.
pub fn compile_against(
    own_classpath: Option<&str>,
    sources: &[(&str, &str)],
    scratch: &Path,
) -> Result<PathBuf, BridgeError> {
    compile(sources, scratch, &engine_classpath(own_classpath)?)
}

fn engine_classpath(own_classpath: Option<&str>) -> Result<String, BridgeError> {
    let entries = match own_classpath {
        Some(classpath) => classpath_entries(classpath)?,
        None => Package::obtain()?.classpath(),
    };
    Ok(entries.iter().map(|entry| entry.display()).join(":"))
}

/// Java ignores an entry that is missing, and the user would hear only of a missing class.
fn classpath_entries(classpath: &str) -> Result<Vec<PathBuf>, BridgeError> {
    let entries = env::split_paths(classpath).filter(|entry| !entry.as_os_str().is_empty());
    let checked = entries.map(|entry| {
        let entry = std::path::absolute(&entry).map_err(FileError::reading(&entry))?;
        let is_wildcard = entry.file_name() == Some(OsStr::new("*"));
        if entry.exists() || is_wildcard && entry.parent().is_some_and(Path::is_dir) {
            Ok(without_colon(entry)?)
        } else {
            Err(BridgeError::NoSuchEntry(entry))
        }
    });
    checked.collect()
}

fn compile(
    sources: &[(&str, &str)],
    scratch: &Path,
    classpath: &str,
) -> Result<PathBuf, BridgeError> {
    for (name, text) in sources {
        fs::write(scratch.join(name), text).map_err(FileError::writing(scratch))?;
    }
    let output = Command::new(jdk_tool("javac")?)
        .args(["-J-XX:TieredStopAtLevel=1", "--release", "11", "-nowarn"])
        .args(["-proc:none", "-Xmaxerrs", "2", "-sourcepath", "", "-d", "classes"])
        .args(["-cp", classpath])
        .args(sources.iter().map(|(name, _)| name))
        .current_dir(scratch)
        .stdin(Stdio::null())
        .output()
        .map_err(BridgeError::Start)?;
    if !output.status.success() {
        let (classpath, log) = (classpath.to_owned(), log_tail(&output.stderr));
        return Err(BridgeError::Compile { classpath, log });
    }
    Ok(scratch.join("classes"))
}
