//! The Java source of an exported bot: its own class, and a copy of the interpreters.

use askama::Template;

use super::{ClassName, ExportedBot};
use crate::microrts::script::{LanguageName, Script};

macro_rules! interpreters {
    ($($class:literal),*) => {
        [$(($class, include_str!(concat!("../../../microrts/export/", $class, ".java")))),*]
    };
}

/// The package that the interpreters have in this project, and that each bot replaces.
const PACKAGE: &str = "stratagem.export";

const INTERPRETERS: &[(&str, &str)] = &interpreters![
    "Assignments",
    "Board",
    "Call",
    "CloseCombat",
    "Crew",
    "Direction",
    "Dispatch",
    "Foe",
    "Interpreter",
    "MapKey",
    "Microlanguage",
    "Paths",
    "Script",
    "ScriptedAI",
    "Statement",
    "SynProS",
    "SynProSCommands",
    "SynProSConditions",
    "SynProSEconomy",
    "SynProSMemory",
    "Tactics",
    "Task",
    "Turn",
    "Units"
];

#[derive(Template)]
#[template(path = "exported-bot.java", escape = "none")]
struct BotClass<'a> {
    class: &'a ClassName,
    fallback: Listing,
    /// Each map's key, name and script.
    maps: Vec<(u32, String, Listing)>,
}

struct Listing {
    language: LanguageName,
    lines: Vec<String>,
}

impl Listing {
    fn of(script: &Script) -> Self {
        Self {
            language: script.language(),
            lines: script.indented().lines().map(str::to_owned).collect(),
        }
    }
}

impl ExportedBot {
    /// Each source file's path and text.
    pub(super) fn sources(&self) -> Vec<(String, String)> {
        // A name stands in a comment, where a line end or a `\u` escape would make it code.
        let plain = |name: &str| {
            name.replace(|next: char| next == '\\' || !(' '..='~').contains(&next), "?")
        };
        let maps = self
            .by_map
            .iter()
            .map(|(&key, (name, script))| (key, plain(name), Listing::of(script)));
        let bot = BotClass {
            class: &self.class,
            fallback: Listing::of(&self.fallback),
            maps: maps.collect(),
        };
        let package = self.class.interpreter_package();
        let interpreters = INTERPRETERS.iter().map(|(class, text)| {
            (format!("{package}.{class}"), text.replacen(PACKAGE, &package, 1))
        });
        let classes =
            [(self.class.to_string(), format!("{bot}\n"))].into_iter().chain(interpreters);
        classes.map(|(class, text)| (class.replace('.', "/") + ".java", text)).collect()
    }
}
