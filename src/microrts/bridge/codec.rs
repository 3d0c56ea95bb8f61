//! Maps, states and actions as words. The other half is microrts/stratagem/Codec.java.

use std::io;

use itertools::iproduct;
use strum::VariantArray;

use super::jvm::Jvm;
use crate::microrts::script::Direction;
use crate::microrts::sim::{Issued, Map, Pending, State, Unit, UnitAction};

const NO_ACTION: i32 = -1;
const NO_OWNER: i32 = -1;

pub(super) fn garbled() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it sent a message that makes no sense")
}

/// The enums list their variants in the order of the engine's codes.
fn variant<T: VariantArray + Copy>(code: i32) -> io::Result<T> {
    T::VARIANTS.get(code as usize).copied().ok_or_else(garbled)
}

impl Jvm {
    pub fn put_map(&mut self, map: &Map) {
        self.put([map.width() as i32, map.height() as i32]);
        let cells = iproduct!(0..map.height(), 0..map.width());
        self.put_bytes(cells.map(|(y, x)| u8::from(map.is_wall(x, y))).collect::<Vec<_>>());
        let start = map.start();
        self.put(start.resources);
        self.put([start.units.len() as i32]);
        for unit in &start.units {
            let owner = unit.owner.map_or(NO_OWNER, |side| side as i32);
            self.put([unit.id as i32, owner, unit.kind as i32, unit.x.into(), unit.y.into()]);
            self.put([unit.resources, unit.hit_points]);
        }
    }

    pub fn put_orders(&mut self, orders: &[Issued]) {
        self.put([orders.len() as i32]);
        for order in orders {
            self.put([order.unit as i32]);
            self.put(match order.requested {
                UnitAction::Wait(cycles) => [0, cycles, 0],
                UnitAction::Move(direction) => [1, direction as i32, 0],
                UnitAction::Harvest(direction) => [2, direction as i32, 0],
                UnitAction::Return(direction) => [3, direction as i32, 0],
                UnitAction::Produce(direction, kind) => [4, direction as i32, kind as i32],
                UnitAction::Attack { x, y } => [5, x.into(), y.into()],
            });
        }
    }

    pub fn read_state(&mut self, state: &mut State) -> io::Result<()> {
        let [time, stock_0, stock_1, units] = self.words()?;
        (state.time, state.resources) = (time as u32, [stock_0, stock_1]);
        state.units.clear();
        for _ in 0..units {
            let [id, owner, kind, x, y, resources, hit_points, action] = self.words()?;
            let pending = if action == NO_ACTION {
                None
            } else {
                let [first, second, since] = self.words()?;
                Some(Pending { action: unit_action([action, first, second])?, since: since as u32 })
            };
            let (id, kind, x, y) = (id as u32, variant(kind)?, x as u8, y as u8);
            let owner = usize::try_from(owner).ok();
            state.units.push(Unit { id, kind, owner, x, y, hit_points, resources, pending });
        }
        Ok(())
    }

    pub fn read_issued(&mut self) -> io::Result<Vec<Issued>> {
        let [count] = self.words()?;
        let read = |_| {
            let [unit, side, x, y] = self.words()?;
            let (unit, side, x, y) = (unit as u32, side as usize, x as u8, y as u8);
            let (requested, action) = (unit_action(self.words()?)?, unit_action(self.words()?)?);
            Ok(Issued { unit, side, x, y, requested, action, command: None })
        };
        (0..count).map(read).collect()
    }
}

fn unit_action([code, first, second]: [i32; 3]) -> io::Result<UnitAction> {
    let direction = || variant::<Direction>(first);
    Ok(match code {
        0 => UnitAction::Wait(first),
        1 => UnitAction::Move(direction()?),
        2 => UnitAction::Harvest(direction()?),
        3 => UnitAction::Return(direction()?),
        4 => UnitAction::Produce(direction()?, variant(second)?),
        5 => UnitAction::Attack { x: first as u8, y: second as u8 },
        _ => return Err(garbled()),
    })
}
