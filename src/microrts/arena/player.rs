//! Players, and the text that stands for each.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::VariantNames;

use super::ArenaError;
use crate::microrts::bridge::{Home, JavaBot};
use crate::microrts::script::Script;
use crate::microrts::sim::{self, Bot};
use crate::source::closest;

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

    pub(super) fn named_bot(name: &str) -> Option<Self> {
        let name = name.trim();
        name.parse().ok().map(Self::Bot).or_else(|| JavaBot::named(name).map(Self::Java))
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
        match Self::named_bot(given) {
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
