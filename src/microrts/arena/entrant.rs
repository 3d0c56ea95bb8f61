//! Players as users give them, alone or in sets, and the names that tell them apart.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{ArenaError, Player};
use crate::microrts::bridge::{Home, JavaBot};
use crate::microrts::script::{Listed, Script, ScriptError};
use crate::output;
use crate::source::{FileError, Source};

/// The longest path that the system takes.
const MAX_PATH_BYTES: usize = 4096;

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
    /// Reads a bot's name, script text, a script file, a run folder, `-` for stdin, `JAR:CLASS`, or
    /// the full name of a class on the engine's classpath. `NAME=` before any of them sets the name.
    pub fn find(given: &str) -> Result<Self, ArenaError> {
        Ok(Self::find_with_file(given)?.0)
    }

    pub(super) fn find_with_file(given: &str) -> Result<(Self, Option<PathBuf>), ArenaError> {
        let found = find(given)?;
        if found.len() > 1 {
            let file = if given.contains('\n') { "the text" } else { given }.to_owned();
            return Err(ScriptError::Many { file, count: found.len() }.into());
        }
        Ok(tell_apart(found).remove(0))
    }

    /// [`find_set`](Self::find_set) for one list.
    pub fn find_all(list: &str) -> Result<Vec<Self>, ArenaError> {
        Self::find_set(&[list])
    }

    /// Reads a set of players with distinct names. Each of `lists` has commas between its items:
    /// all that [`find`](Self::find) takes, files of many scripts, and folders of script files or
    /// of run folders. A comma inside a script or a path that exists separates nothing.
    pub fn find_set(lists: &[impl AsRef<str>]) -> Result<Vec<Self>, ArenaError> {
        Self::find_sets([lists]).map(|[set]| set)
    }

    /// [`find_set`](Self::find_set), with the file or run folder that each script is from.
    pub fn find_set_with_files(
        lists: &[impl AsRef<str>],
    ) -> Result<Vec<(Self, Option<PathBuf>)>, ArenaError> {
        Ok(tell_apart(find_listed(lists)?))
    }

    /// Reads several [sets](Self::find_set), such as players and opponents, with no name in two.
    pub fn find_sets<const N: usize>(
        sets: [&[impl AsRef<str>]; N],
    ) -> Result<[Vec<Self>; N], ArenaError> {
        let (mut found, mut sizes) = (Vec::new(), [0; N]);
        for (lists, size) in sets.into_iter().zip(&mut sizes) {
            let players = find_listed(lists)?;
            *size = players.len();
            found.extend(players);
        }
        let mut entrants = tell_apart(found).into_iter().map(|(entrant, _)| entrant);
        Ok(sizes.map(|size| entrants.by_ref().take(size).collect()))
    }
}

/// A player with the names that it could have, the shortest first.
struct Found {
    player: Player,
    names: Vec<String>,
    file: Option<PathBuf>,
}

fn find_listed(lists: &[impl AsRef<str>]) -> Result<Vec<Found>, ArenaError> {
    lists.iter().flat_map(|list| items(list.as_ref())).map(find).flatten_ok().collect()
}

/// Gives each player the first of its names that no other kind of player wants, then numbers any
/// that are still alike.
fn tell_apart(mut found: Vec<Found>) -> Vec<(Entrant, Option<PathBuf>)> {
    loop {
        let wishes = found.iter().map(|it| &it.names).unique().counts_by(|names| names[0].clone());
        let mut contested =
            found.iter_mut().filter(|it| wishes[&it.names[0]] > 1 && it.names.len() > 1).peekable();
        if contested.peek().is_none() {
            break;
        }
        contested.for_each(|it| _ = it.names.remove(0));
    }
    let (mut taken, mut copies) = (HashSet::new(), HashMap::new());
    let entrant = |Found { player, names, file }| {
        let (wanted, mut name) = (&names[0], names[0].clone());
        while !taken.insert(name.clone()) {
            let copy = copies.entry(wanted.clone()).or_insert(1);
            *copy += 1;
            name = format!("{wanted}#{copy}");
        }
        (Entrant { name, player }, file)
    };
    found.into_iter().map(entrant).collect()
}

/// The items of a list with commas between them.
fn items(list: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut rest = list;
    while !rest.is_empty() {
        let ends = || rest.match_indices(',').map(|(at, _)| at).chain([rest.len()]);
        let is_path = |&end: &usize| is_on_disk(split_name(rest[..end].trim()).1);
        let end = ends().take_while(|&end| end <= MAX_PATH_BYTES).filter(is_path).last();
        let end = end.unwrap_or_else(|| end_of_text(rest));
        items.push(rest[..end].trim());
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    items.retain(|item| !item.is_empty());
    items
}

/// Where the first comma outside a script's brackets and comments is.
fn end_of_text(list: &str) -> usize {
    let (mut depth, mut in_comment) = (0, false);
    let separates = |&(at, next): &(usize, char)| {
        let starts_word = list[..at].ends_with([' ', '\t', '\n', ')', '}']) || at == 0;
        let opens_comment = starts_word && (next == '#' || list[at..].starts_with("//"));
        in_comment = next != '\n' && (in_comment || opens_comment);
        if !in_comment {
            depth += i32::from("({".contains(next)) - i32::from(")}".contains(next));
        }
        next == ',' && depth <= 0 && !in_comment
    };
    list.char_indices().find(separates).map_or(list.len(), |(at, _)| at)
}

fn is_on_disk(given: &str) -> bool {
    Script::is_loadable(given) || jar_and_class(given).is_some()
}

/// The parts of `JAR:CLASS`, if that jar exists.
fn jar_and_class(given: &str) -> Option<(&Path, &str)> {
    let (jar, class) = given.rsplit_once(':')?;
    (Path::new(jar).exists() && !class.contains([',', '/'])).then_some((Path::new(jar), class))
}

/// Takes `NAME=` off the front, unless it is part of a path or a script.
fn split_name(given: &str) -> (Option<&str>, &str) {
    let is_name = |name: &str| !name.is_empty() && !name.contains(['(', '/', '#', ',']);
    match given.split_once('=') {
        Some((name, rest)) if is_name(name) && !is_on_disk(given) => (Some(name.trim()), rest),
        _ => (None, given),
    }
}

/// The players that one item stands for: at least one.
fn find(given: &str) -> Result<Vec<Found>, ArenaError> {
    let (name, given) = split_name(given);
    let mut found = find_unnamed(given)?;
    match (name, found.as_mut_slice()) {
        (None, _) => {}
        (Some(name), [only]) => only.names = vec![name.to_owned()],
        (Some(name), all) => {
            all.iter_mut().flat_map(|it| &mut it.names).for_each(|it| *it = format!("{name}/{it}"));
        }
    }
    Ok(found)
}

fn find_unnamed(given: &str) -> Result<Vec<Found>, ArenaError> {
    let plain = |player: Player| {
        let Entrant { name, player } = player.into();
        Found { names: vec![name], player, file: None }
    };
    let path = Path::new(given);
    if let Some(bot) = Player::named_bot(given) {
        Ok(vec![plain(bot)])
    } else if !Script::is_loadable(given)
        && let Some((jar, class)) = jar_and_class(given)
    {
        Ok(vec![java_bot(jar, class)?])
    } else if path.extension().is_some_and(|ending| ending == "jar" || ending == "class") {
        Err(ArenaError::NoClass(path.to_owned()))
    } else if Script::is_loadable(given) {
        scripts_under(path)
    } else if Script::looks_like_text(given) {
        let listed = Script::parse_all(&Source::new("script", given))?;
        Ok(listed.into_iter().map(|it| plain(Player::Script(it.script))).collect())
    } else {
        match given.parse()? {
            Player::Java(JavaBot { class, home: Home::Path(jar) }) => {
                Ok(vec![java_bot(&jar, &class)?])
            }
            player => Ok(vec![plain(player)]),
        }
    }
}

fn java_bot(jar: &Path, class: &str) -> Result<Found, ArenaError> {
    let home = Home::Path(jar.canonicalize().map_err(FileError::reading(jar))?);
    output::protect(jar);
    let bot = JavaBot { class: class.to_owned(), home };
    let with_jar = path_names(jar).into_iter().map(|jar| format!("{jar}:{}", bot.name()));
    let names = [bot.name().to_owned()]
        .into_iter()
        .chain(with_jar)
        .chain([format!("{}:{class}", jar.display())]);
    Ok(Found { names: names.collect(), player: Player::Java(bot), file: None })
}

/// The scripts of a file, a run folder, or a folder of either.
fn scripts_under(path: &Path) -> Result<Vec<Found>, ArenaError> {
    if !path.is_dir() || Script::file_of_run(path).is_some() {
        return scripts_in(path);
    }
    Script::paths_in(path)?.iter().map(|path| scripts_in(path)).flatten_ok().collect()
}

fn scripts_in(path: &Path) -> Result<Vec<Found>, ArenaError> {
    let (listed, names) = (Script::load_all(path)?, path_names(path));
    let is_alone = listed.len() == 1;
    let found = |Listed { label, script }| {
        let name = |file: &String| if is_alone { file.clone() } else { format!("{file}:{label}") };
        let (player, file) = (Player::Script(script), Some(path.to_owned()));
        Found { names: names.iter().map(name).collect(), player, file }
    };
    Ok(listed.into_iter().map(found).collect())
}

/// A file's stem or a folder's name, then that with ever more folders before it, then the path.
fn path_names(path: &Path) -> Vec<String> {
    if path == "-" {
        return vec!["stdin".to_owned()];
    }
    let resolved = path.file_name().is_none().then(|| path.canonicalize().ok()).flatten();
    let path = resolved.as_deref().unwrap_or(path);
    let bare = if path.is_dir() { path.to_owned() } else { path.with_extension("") };
    let parts: Vec<_> = bare.components().collect();
    let tails = (0..parts.len()).rev().map(|start| PathBuf::from_iter(&parts[start..]));
    tails.chain([path.to_owned()]).map(|name| name.display().to_string()).collect()
}
