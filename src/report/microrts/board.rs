//! A map as `templates/board.js` draws it.

use itertools::iproduct;
use serde::Serialize;

use crate::microrts::sim::Map;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Terrain {
    width: usize,
    height: usize,
    walls: Vec<(usize, usize)>,
}

impl Terrain {
    pub fn of(map: &Map) -> Self {
        let (width, height) = (map.width(), map.height());
        let walls = iproduct!(0..width, 0..height).filter(|&(x, y)| map.is_wall(x, y)).collect();
        Self { width, height, walls }
    }
}
