//! The players whose names are nearest to one that matches nobody.

use itertools::Itertools;
use shakmaty::Color;

use super::Game;

const MAX_NAMES: usize = 5;

/// Keeps the nearest names among the games that it is shown.
pub struct NearestNames {
    wanted: String,
    /// The nearest first.
    nearest: Vec<(f64, String)>,
}

impl NearestNames {
    pub fn new(wanted: &str) -> Self {
        Self { wanted: comparable(wanted), nearest: Vec::new() }
    }

    pub fn add(&mut self, game: &Game) {
        for name in Color::ALL.into_iter().filter_map(|side| game.player_bytes(side)) {
            let words = comparable(&String::from_utf8_lossy(name));
            let contains = f64::from(words.contains(&self.wanted));
            let nearness = strsim::jaro_winkler(&self.wanted, &words) + contains;
            let place = self.nearest.partition_point(|(other, _)| *other >= nearness);
            if place < MAX_NAMES && !words.is_empty() {
                let name = shown(name);
                if self.nearest.iter().all(|(_, known)| *known != name) {
                    self.nearest.insert(place, (nearness, name));
                    self.nearest.truncate(MAX_NAMES);
                }
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.nearest.iter().map(|(_, name)| name.as_str())
    }
}

/// "Carlsen, Magnus" and "magnus carlsen" are the same words.
fn comparable(name: &str) -> String {
    let name = name.to_lowercase();
    name.split([' ', ',', '.']).filter(|word| !word.is_empty()).sorted().join(" ")
}

/// Bytes that are not UTF-8 are escaped, as in `M\xfcller`.
fn shown(name: &[u8]) -> String {
    name.utf8_chunks()
        .map(|part| format!("{}{}", part.valid(), part.invalid().escape_ascii()))
        .collect()
}
