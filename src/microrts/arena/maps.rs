//! Finding a map by its path or its name.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::ArenaError;
use crate::microrts::bridge::Package;
use crate::microrts::sim::Map;
use crate::source::{FileError, closest};

const BUILT_IN: &str = "builtin";
const GENERATED: &str = "generated";
const BUILT_IN_SIZE: usize = 8;
const MAX_FOLDER_DEPTH: usize = 4;

/// A map with the name to show for it: its file's stem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedMap {
    pub name: String,
    pub map: Map,
}

impl NamedMap {
    /// Reads a file, a path or name under `folder`, or a map made on the spot: `builtin`,
    /// `builtin16x16` or `generated7`. The folder is by default the engine's `maps/`, fetched if need be.
    pub fn find(given: &str, folder: Option<&Path>) -> Result<Self, ArenaError> {
        let path = Path::new(given);
        if let Some(inside) = folder.map(|folder| folder.join(path)).filter(|path| path.is_file()) {
            return Self::read(&inside);
        }
        if path.is_file() || path.is_absolute() || given.starts_with('.') {
            return Self::read(path);
        }
        if let Some(size) = built_in_size(given) {
            let name = format!("{BUILT_IN}{size}x{size}");
            return Ok(Self { name, map: Map::bases_and_workers(size)? });
        }
        if let Some(Ok(number)) = given.to_lowercase().strip_prefix(GENERATED).map(str::parse) {
            return Ok(Self { name: format!("{GENERATED}{number}"), map: Map::generated(number) });
        }
        let folder = match folder {
            Some(folder) => folder.to_owned(),
            None => Package::obtain()?.maps(),
        };
        Self::read(&search(&folder, given)?)
    }

    fn read(path: &Path) -> Result<Self, ArenaError> {
        Ok(Self { name: stem(path), map: Map::read(path)? })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn built_in_size(given: &str) -> Option<usize> {
    let given = given.to_lowercase().replace('-', "");
    match given.strip_prefix(BUILT_IN)? {
        "" => Some(BUILT_IN_SIZE),
        size => size.split('x').all_equal_value().ok()?.parse().ok(),
    }
}

/// The one map whose path ends with `given`, whatever the letter case, `.xml` and `maps/`.
fn search(folder: &Path, given: &str) -> Result<PathBuf, ArenaError> {
    let key = |path: &str| PathBuf::from(path.to_lowercase().trim_end_matches(".xml"));
    let wanted = key(given.replace('\\', "/").trim_start_matches("maps/"));
    let mut files = Vec::new();
    list_maps(folder, MAX_FOLDER_DEPTH, &mut files)?;
    let relative = |file: &PathBuf| file.strip_prefix(folder).unwrap_or(file).display().to_string();
    let named = |file: &&PathBuf| !given.is_empty() && key(&relative(file)).ends_with(&wanted);
    let given = given.to_owned();
    match files.iter().filter(named).collect_vec()[..] {
        [file] => Ok(file.clone()),
        [] => {
            let (names, wanted) =
                (files.iter().map(|file| stem(file)).collect_vec(), stem(&wanted));
            let containing = names.iter().filter(|name| name.to_lowercase().contains(&wanted));
            let meant = containing.map(String::as_str).min_by_key(|name| (name.len(), *name));
            let remedy = match meant.or(closest(&wanted, names.iter().map(String::as_str))) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "give a map's file, or a name such as basesWorkers8x8A".to_owned(),
            };
            Err(ArenaError::UnknownMap { given, folder: folder.to_owned(), remedy })
        }
        ref several => {
            let paths = several.iter().copied().map(relative).sorted().collect();
            Err(ArenaError::AmbiguousMap { given, paths })
        }
    }
}

fn list_maps(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<(), FileError> {
    for entry in fs::read_dir(folder).map_err(FileError::reading(folder))? {
        let path = entry.map_err(FileError::reading(folder))?.path();
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xml")) {
            files.push(path);
        } else if depth > 0 && path.is_dir() {
            list_maps(&path, depth - 1, files)?;
        }
    }
    Ok(())
}
