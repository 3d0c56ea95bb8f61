//! Maps: terrain and a starting state.

mod generated;
mod xml;

use std::path::Path;

use super::engine::Terrain;
use super::{Kind, State, Unit, UnitTable};
use crate::source::{Diagnostic, FileError, Source};

#[derive(Debug, thiserror::Error)]
pub enum MapError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Invalid(#[from] Diagnostic),
    #[error("cannot generate a map of size {0}: give {MIN_GENERATED} to {max}", max = Map::MAX_SIDE)]
    Size(usize),
}

const MIN_GENERATED: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    pub(super) terrain: Terrain,
    start: State,
}

impl Map {
    /// The largest width and height.
    pub const MAX_SIDE: usize = 254;

    /// Reads a map in the engine's XML format.
    pub fn read(path: &Path) -> Result<Self, MapError> {
        Ok(Self::parse(&Source::read(path)?)?)
    }

    /// An open square with a base, a worker and resources in each of two opposite corners.
    pub fn bases_and_workers(size: usize) -> Result<Self, MapError> {
        if !(MIN_GENERATED..=Self::MAX_SIDE).contains(&size) {
            return Err(MapError::Size(size));
        }
        let corner: &[_] = if size < 12 {
            &[(Kind::Resource, 0, 0, 20), (Kind::Base, 2, 1, 0), (Kind::Worker, 1, 1, 0)]
        } else {
            &[
                (Kind::Resource, 0, 0, 25),
                (Kind::Resource, 0, 1, 25),
                (Kind::Base, 2, 2, 0),
                (Kind::Worker, 1, 1, 0),
            ]
        };
        let units = for_both_sides(size, corner);
        Ok(Self::open_square(size, State { time: 0, resources: [5; 2], units }))
    }

    /// A square without walls, in which `start` must fit.
    pub(crate) fn open_square(size: usize, start: State) -> Self {
        Self { terrain: Terrain::new(size, size, &vec![false; size * size]), start }
    }

    pub fn width(&self) -> usize {
        self.terrain.width
    }

    pub fn height(&self) -> usize {
        self.terrain.height
    }

    /// Whether (`x`, `y`) is a wall or outside the map.
    pub fn is_wall(&self, x: usize, y: usize) -> bool {
        self.terrain.is_wall(x, y)
    }

    pub fn start(&self) -> &State {
        &self.start
    }

    /// The competition's limit on the length of a game on a map of this size.
    pub fn cycle_limit(&self) -> u32 {
        match self.width().max(self.height()) {
            ..=9 => 3000,
            10..=16 => 4000,
            17..=24 => 5000,
            25..=32 => 6000,
            33..=64 => 8000,
            _ => 12000,
        }
    }
}

/// A unit's kind, place and resources.
type Placed = (Kind, usize, usize, i32);

/// The first player's `corner` of a square, each unit followed by its twin in the opposite corner.
fn for_both_sides(size: usize, corner: &[Placed]) -> Vec<Unit> {
    let mut units = Vec::new();
    for &(kind, x, y, resources) in corner {
        for (side, x, y) in [(0, x, y), (1, size - 1 - x, size - 1 - y)] {
            let (id, x, y) = (units.len() as u32, x as u8, y as u8);
            let owner = (kind != Kind::Resource).then_some(side);
            let hit_points = UnitTable::default().stats(kind).hit_points;
            units.push(Unit { id, kind, owner, x, y, hit_points, resources, pending: None });
        }
    }
    units
}
