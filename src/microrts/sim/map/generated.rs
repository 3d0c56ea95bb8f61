//! Varied maps from a seed, alike for both players.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Map, Placed, for_both_sides};
use crate::microrts::sim::engine::Terrain;
use crate::microrts::sim::{Kind, State, Unit};
use crate::seed::{self, Random};

impl Map {
    /// A square of side 8 to 32, in which the second player's half is the first's, turned about the
    /// centre. Some have walls, a barracks, a second base, or resources far from the base.
    pub fn generated(number: u64) -> Self {
        let random = &mut seed::stream(number, &[]);
        let size = (8.0 * 4.1_f64.powf(random.random::<f64>().powf(1.3))) as usize;
        let units = for_both_sides(size, &corner(size, random));
        let stock = *[5, 5, 5, 5, 10, 20].choose(random).expect("there are stocks");
        let terrain = Terrain::new(size, size, &walls(size, &units, random));
        Self { terrain, start: State { time: 0, resources: [stock; 2], units } }
    }
}

/// The first player's units and resources, all left of the middle.
fn corner(size: usize, random: &mut Random) -> Vec<Placed> {
    let is_distant = size >= 16 && random.random_bool(0.25);
    let x = random.random_range(2..=2 + size / 12) + if is_distant { size / 6 } else { 0 };
    let y = random.random_range(1..=1 + size / 8) + if is_distant { size / 6 } else { 0 };
    let (piles, load) = (random.random_range(1..=1 + size / 8), random.random_range(3..=6) * 5);
    let mut units: Vec<_> = (0..piles).map(|y| (Kind::Resource, 0, y, load)).collect();
    units.extend([(Kind::Base, x, y, 0), (Kind::Worker, x - 1, y, 0)]);
    match random.random_range(0..7) {
        0 => units.push((Kind::Barracks, x, y + 2, 0)),
        1 => units.extend([
            (Kind::Resource, 0, size - 1, load),
            (Kind::Base, 2, size - 2, 0),
            (Kind::Worker, 1, size - 2, 0),
        ]),
        _ => {}
    }
    units
}

/// A few straight walls, which keep away from the units and leave the border open.
fn walls(size: usize, units: &[Unit], random: &mut Random) -> Vec<bool> {
    let mut walls = vec![false; size * size];
    let is_crowded = |x: usize, y: usize| {
        units.iter().any(|unit| x.abs_diff(unit.x.into()).max(y.abs_diff(unit.y.into())) <= 2)
    };
    for _ in 0..random.random_range(0..=size / 6) * usize::from(random.random_bool(0.6)) {
        let [x, y] = [(); 2].map(|()| random.random_range(1..size - 1));
        let (dx, dy) = if random.random() { (1, 0) } else { (0, 1) };
        let cells =
            (0..random.random_range(2..=size / 2)).map(|step| (x + dx * step, y + dy * step));
        for (x, y) in cells.filter(|&(x, y)| x.max(y) < size - 1 && !is_crowded(x, y)) {
            walls[y * size + x] = true;
            walls[size * size - 1 - (y * size + x)] = true;
        }
    }
    walls
}
