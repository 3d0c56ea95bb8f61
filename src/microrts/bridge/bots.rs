//! Bots that run in the JVM.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use strum::VariantArray;

use super::{BridgeError, Package};
use crate::microrts::sim::Bot;

/// A competition bot in the package.
pub(super) struct Champion {
    name: &'static str,
    pub jar: &'static str,
    class: &'static str,
}

/// In the order of the packaged engine's classpath.
pub(super) const CHAMPIONS: [Champion; 7] = [
    Champion { name: "Coac", jar: "Coac.jar", class: "ai.coac.CoacAI" },
    Champion { name: "Droplet", jar: "Droplet.jar", class: "GNS.Droplet" },
    Champion {
        name: "GRojoA3N",
        jar: "GRojoA3N.jar",
        class: "ai.competition.GRojoA3N.GuidedRojoA3N",
    },
    Champion { name: "Izanagi", jar: "Izanagi.jar", class: "ai.competition.IzanagiBot.Izanagi" },
    Champion { name: "MixedBot", jar: "MixedBot.jar", class: "ai.JZ.MixedBot" },
    Champion { name: "Tiamat", jar: "TiamatBot.jar", class: "ai.competition.tiamat.Tiamat" },
    Champion { name: "mayari", jar: "mayariBot.jar", class: "mayariBot.mayari" },
];

/// The engine's own bots that have a short name here and no native version.
const ENGINE_BOTS: [&str; 3] = ["ai.RandomAI", "ai.RandomBiasedAI", "ai.mcts.naivemcts.NaiveMCTS"];

/// A subclass of `ai.core.AI`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct JavaBot {
    pub class: String,
    pub home: Home,
}

/// Where a bot's classes are.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Home {
    /// On the engine's classpath.
    Engine,
    /// In this one of the package's jars.
    Package(String),
    /// In a user's jar or folder of classes.
    Path(PathBuf),
}

impl JavaBot {
    /// The names that [`named`](Self::named) knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        CHAMPIONS.iter().map(|champion| champion.name).chain(ENGINE_BOTS.map(simple_name))
    }

    /// A competition bot by its name, its class's or its jar's, in any letter case; or one of the
    /// engine's.
    pub fn named(name: &str) -> Option<Self> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        let champion = CHAMPIONS.iter().find(|champion| {
            let jar = champion.jar.trim_end_matches(".jar");
            is(champion.name) || is(simple_name(champion.class)) || is(jar)
        });
        let (class, home) = match champion {
            Some(champion) => (champion.class, Home::Package(champion.jar.to_owned())),
            None => (ENGINE_BOTS.into_iter().find(|class| is(simple_name(class)))?, Home::Engine),
        };
        Some(Self { class: class.to_owned(), home })
    }

    /// The name to show in tables.
    pub fn name(&self) -> &str {
        self.champion().map_or(simple_name(&self.class), |champion| champion.name)
    }

    fn champion(&self) -> Option<&'static Champion> {
        let packaged = matches!(self.home, Home::Package(_));
        CHAMPIONS.iter().find(|champion| packaged && champion.class == self.class)
    }

    /// Whether the bot is a user's, and so the first suspect when the JVM dies.
    pub(super) fn is_foreign(&self) -> bool {
        let is_built_in = Bot::VARIANTS.iter().any(|&bot| Self::from(bot) == *self);
        self.champion().is_none() && !is_built_in && !ENGINE_BOTS.contains(&self.class.as_str())
    }

    /// Whether the bot is known to repeat itself while nothing happens; see Lull.java.
    pub(super) fn is_steady(&self) -> bool {
        self.champion().is_some_and(|champion| ["Coac", "mayari"].contains(&champion.name))
    }

    /// The jar as the JVM is told it: empty for none.
    pub(super) fn jar(&self) -> Result<String, BridgeError> {
        Ok(match &self.home {
            Home::Engine => String::new(),
            Home::Package(jar) => Package::obtain()?.bot_jar(jar).display().to_string(),
            Home::Path(path) => path.display().to_string(),
        })
    }
}

/// The engine's own version of a bot that the simulator also has.
impl From<Bot> for JavaBot {
    fn from(bot: Bot) -> Self {
        let package = if bot == Bot::PassiveAI { "ai" } else { "ai.abstraction" };
        Self { class: format!("{package}.{bot}"), home: Home::Engine }
    }
}

/// The bot as a user names it.
impl Display for JavaBot {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &self.home {
            Home::Engine => f.write_str(&self.class),
            Home::Package(_) => f.write_str(self.name()),
            Home::Path(path) => write!(f, "{}:{}", path.display(), self.class),
        }
    }
}

fn simple_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}
