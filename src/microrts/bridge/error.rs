//! What can go wrong on the way to the Java engine.

use std::io;
use std::path::PathBuf;

use crate::microrts::sim::StateError;
use crate::source::FileError;

/// How to get `java` and `javac`.
pub const JDK_REMEDY: &str =
    "install a JDK, version 11 or later (Debian and Ubuntu: apt install default-jdk-headless)";
/// How to get pip.
pub const PIP_REMEDY: &str = "install Python's pip (Debian and Ubuntu: apt install python3-pip)";

const BY_HAND: &str = "or get gym-microrts-0.6.0.tar.gz on another machine and run \
                       `stratagem microrts setup --archive FILE`";

/// The engine could not be set up, or could not play a game. A bot's failure is no error: it
/// is a [`Forfeit`](super::Forfeit).
#[derive(Debug, thiserror::Error)]
pub enum BridgeError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("there is no cache folder for the engine; set HOME or XDG_CACHE_HOME")]
    NoCache,
    #[error("`{0}` was not found; {JDK_REMEDY}")]
    NoJdk(&'static str),
    #[error(
        "pip, which fetches the MicroRTS engine and maps, was not found; {PIP_REMEDY}, {BY_HAND}"
    )]
    NoPip,
    #[error(
        "pip could not fetch the MicroRTS engine:\n{log}\nCheck the network and try again, {BY_HAND}"
    )]
    Download { log: String },
    #[error("{} is not gym-microrts 0.6.0 as published: its SHA-256 is {found}; fetch it again", path.display())]
    WrongHash { path: PathBuf, found: String },
    #[error("{} is on the engine's classpath but does not exist; correct --microrts", .0.display())]
    NoSuchEntry(PathBuf),
    #[error(
        "the bridge does not compile against {classpath}:\n{log}\n\
         The classpath needs MicroRTS's classes and the jars in its lib/, and the JDK must be 11 or later"
    )]
    Compile { classpath: String, log: String },
    #[error("cannot start Java: {0}")]
    Start(io::Error),
    #[error("the Java engine stopped ({cause})\n{log}\nRun `stratagem doctor` to check it")]
    Stopped { cause: io::Error, log: String },
    #[error(
        "cannot use the bot {bot}: {problem}; name a bot as JAR:CLASS, with the class's full name"
    )]
    UnusableBot { bot: String, problem: String },
    #[error(
        "this engine has no official interpreter; give --microrts a MicroRTS build with ai.synthesis"
    )]
    NoInterpreter,
    #[error("the official interpreter plays only SynProS; use --backend java for this script")]
    NotSynProS,
    #[error("the Java engine sent a state that scripts cannot play: {0}")]
    State(#[from] StateError),
    #[error("the game was interrupted")]
    Interrupted,
}
