//! Players, and how users name them.

use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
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

    /// Whether the simulator can play it. Such a player also plays the same game every time.
    pub fn is_native(&self) -> bool {
        self.native().is_some()
    }

    pub fn script(&self) -> Option<&Script> {
        if let Self::Script(script) = self { Some(script) } else { None }
    }
}

/// Text that `parse` reads back.
impl Display for Player {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Script(script) => script.fmt(f),
            Self::Bot(bot) => bot.fmt(f),
            Self::Java(bot) => bot.fmt(f),
        }
    }
}

/// Reads any player but a script file, without looking at any file.
impl FromStr for Player {
    type Err = ArenaError;

    fn from_str(given: &str) -> Result<Self, ArenaError> {
        match named_bot(given) {
            Some(bot) => Ok(bot),
            None if Script::looks_like_text(given) => Ok(Self::Script(given.parse()?)),
            None => java_class(given.trim()).map(Self::Java),
        }
    }
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A player with the name to show for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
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
        let path = Path::new(given);
        if path.extension().is_some_and(|ending| ending == "jar" || ending == "class") {
            return Err(ArenaError::NoClass(path.to_owned()));
        }
        if named_bot(given).is_none() && path.exists() {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            return Ok(Self { name, player: Player::Script(Script::load(path)?) });
        }
        let mut player = given.parse()?;
        if let Player::Java(JavaBot { home: Home::Path(jar), .. }) = &mut player {
            *jar = jar.canonicalize().map_err(FileError::reading(jar))?;
        }
        Ok(player.into())
    }
}

fn named_bot(name: &str) -> Option<Player> {
    let name = name.trim();
    name.parse().ok().map(Player::Bot).or_else(|| JavaBot::named(name).map(Player::Java))
}

fn java_class(given: &str) -> Result<JavaBot, ArenaError> {
    if let Some((jar, class)) = given.rsplit_once(':') {
        return Ok(JavaBot { class: class.to_owned(), home: Home::Path(jar.into()) });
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
