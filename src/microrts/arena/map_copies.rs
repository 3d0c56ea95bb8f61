//! The copies of maps that a run folder keeps, so that it needs no other file.

use serde::{Deserialize, Serialize};

use super::NamedMap;
use crate::microrts::sim::{Map, MapError};
use crate::runs::{RunError, RunFolder, RunView, fingerprint};

/// What a run's settings say of a map.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct MapStamp {
    name: String,
    fingerprint: String,
}

impl MapStamp {
    pub fn of(named: &NamedMap) -> Self {
        Self { name: named.name.clone(), fingerprint: fingerprint(named.map.to_xml()) }
    }
}

fn map_file(index: usize) -> String {
    format!("map-{index}.xml")
}

pub(crate) fn save_maps(folder: &RunFolder, maps: &[NamedMap]) -> Result<(), RunError> {
    for (index, named) in maps.iter().enumerate() {
        folder.write(&map_file(index), named.map.to_xml())?;
    }
    Ok(())
}

pub(crate) fn load_maps(view: &RunView, stamps: Vec<MapStamp>) -> Result<Vec<NamedMap>, MapError> {
    let read = |(index, MapStamp { name, .. })| {
        Map::read(&view.path().join(map_file(index))).map(|map| NamedMap { name, map })
    };
    stamps.into_iter().enumerate().map(read).collect()
}
