//! Players, and how users name them.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use itertools::Itertools;
use strum::VariantNames;

use super::ArenaError;
use crate::microrts::bridge::{Home, JavaBot};
use crate::microrts::script::Script;
use crate::microrts::sim::{self, Bot};
use crate::source::{FileError, closest};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Player {
    Script(Script),
    /// A built-in bot, which both backends have.
    Bot(Bot),
    Java(JavaBot),
}

impl Player {
    /// The player for the simulator, unless it runs only in Java.
    pub fn native(&self) -> Option<sim::Player<'_>> {
        match self {
            Self::Script(script) => Some(script.into()),
            Self::Bot(bot) => Some((*bot).into()),
            Self::Java(_) => None,
        }
    }

    pub fn script(&self) -> Option<&Script> {
        if let Self::Script(script) = self { Some(script) } else { None }
    }
}

/// Text that [`Entrant::find`] reads back.
impl Display for Player {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Script(script) => script.fmt(f),
            Self::Bot(bot) => bot.fmt(f),
            Self::Java(bot) => bot.fmt(f),
        }
    }
}

/// A player with the name to show for it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entrant {
    pub name: String,
    pub player: Player,
}

impl From<Player> for Entrant {
    fn from(player: Player) -> Self {
        let name = match &player {
            Player::Java(bot) => bot.name().to_owned(),
            native => native.to_string(),
        };
        Self { name, player }
    }
}

impl Entrant {
    /// Reads a bot's name, a script file, script text, `JAR:CLASS`, or the full name of a class on
    /// the engine's classpath. `NAME=` before any of them sets the name.
    pub fn find(given: &str) -> Result<Self, ArenaError> {
        let is_name = |name: &str| !name.is_empty() && !name.contains(['(', '/', '#']);
        match given.split_once('=') {
            Some((name, rest)) if is_name(name) && !Path::new(given).exists() => {
                Ok(Self { name: name.trim().to_owned(), ..Self::unnamed(rest)? })
            }
            _ => Self::unnamed(given),
        }
    }

    /// Reads players with commas between them. Commas inside a script's brackets separate nothing.
    pub fn find_all(list: &str) -> Result<Vec<Self>, ArenaError> {
        let mut depth = 0;
        let separates = |next| {
            depth += i32::from(next == '(') - i32::from(next == ')');
            next == ',' && depth <= 0
        };
        let items = list.split(separates).map(str::trim).filter(|item| !item.is_empty());
        items.map(Self::find).collect()
    }

    fn unnamed(given: &str) -> Result<Self, ArenaError> {
        let (word, path) = (given.trim(), Path::new(given));
        let player = if let Ok(bot) = word.parse() {
            Player::Bot(bot)
        } else if let Some(bot) = JavaBot::named(word) {
            Player::Java(bot)
        } else if Script::is_text(given) {
            Player::Script(given.parse()?)
        } else if path.extension().is_some_and(|ending| ending == "jar" || ending == "class") {
            return Err(ArenaError::NoClass(path.to_owned()));
        } else if path.exists() {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            return Ok(Self { name, player: Player::Script(Script::load(path)?) });
        } else {
            Player::Java(java_class(word)?)
        };
        Ok(player.into())
    }
}

fn java_class(given: &str) -> Result<JavaBot, ArenaError> {
    if let Some((jar, class)) = given.rsplit_once(':') {
        let jar = Path::new(jar);
        let home = Home::Path(jar.canonicalize().map_err(FileError::reading(jar))?);
        return Ok(JavaBot { class: class.to_owned(), home });
    }
    // Classes start with a capital, which tells `ai.RandomAI` from a mistyped `rush.txt`.
    let is_class = given.rsplit_once('.').is_some_and(|(package, class)| {
        let is_bundled = JavaBot::named(class).is_some();
        !package.contains('/') && (class.starts_with(char::is_uppercase) || is_bundled)
    });
    if is_class {
        return Ok(JavaBot { class: given.to_owned(), home: Home::Engine });
    }
    let bots = || Bot::VARIANTS.iter().copied().chain(JavaBot::names());
    let remedy = match closest(given, bots()) {
        _ if given.contains(['.', '/']) => "check the path".to_owned(),
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the bots are {}", bots().join(", ")),
    };
    Err(ArenaError::UnknownPlayer { given: given.to_owned(), remedy })
}
