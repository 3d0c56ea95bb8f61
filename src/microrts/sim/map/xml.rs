//! The engine's map files.

use std::fmt::Write;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use roxmltree::{Attribute, Document, Node};
use rustc_hash::FxHashSet;
use strum::VariantNames;

use super::Map;
use crate::microrts::sim::engine::Terrain;
use crate::microrts::sim::{Kind, State, Unit};
use crate::source::{Diagnostic, Source, closest};

const ROOT: &str = "rts.PhysicalGameState";
const MAX_AMOUNT: i32 = 1_000_000_000;

impl Map {
    /// Reads the engine's XML format.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let document = Document::parse(source.text()).map_err(|error| {
            let at = offset(source.text(), error.pos());
            let remedy = format!("a map is an XML file with a <{ROOT}> element");
            source.error(at..at + 1, format!("this is not well-formed XML: {error}"), remedy)
        })?;
        let root = Element { source, node: document.root_element() };
        let terrain = root.terrain()?;
        let resources = root.child("players")?.stocks()?;
        let units = root.child("units")?.units(&terrain)?;
        Ok(Self { terrain, start: State { time: 0, resources, units } })
    }

    /// The map in the engine's XML format.
    pub fn to_xml(&self) -> String {
        self.xml_at(&self.start)
    }

    /// The map's file, with the units and stocks of `state` in place of those at the start.
    pub(crate) fn xml_at(&self, state: &State) -> String {
        let (width, height) = (self.width(), self.height());
        let cells = (0..height).cartesian_product(0..width);
        let terrain: String =
            cells.map(|(y, x)| if self.is_wall(x, y) { '1' } else { '0' }).collect();
        let mut xml = format!("<{ROOT} width=\"{width}\" height=\"{height}\">\n");
        _ = writeln!(xml, "  <terrain>{terrain}</terrain>\n  <players>");
        for (side, stock) in state.resources.iter().enumerate() {
            _ = writeln!(xml, "    <rts.Player ID=\"{side}\" resources=\"{stock}\"/>");
        }
        xml += "  </players>\n  <units>\n";
        for Unit { id, kind, owner, x, y, hit_points, resources, .. } in &state.units {
            let player = owner.map_or(-1, |side| side as i32);
            _ = writeln!(
                xml,
                "    <rts.units.Unit type=\"{kind}\" ID=\"{id}\" player=\"{player}\" x=\"{x}\" \
                 y=\"{y}\" resources=\"{resources}\" hitpoints=\"{hit_points}\"/>"
            );
        }
        xml + &format!("  </units>\n</{ROOT}>\n")
    }
}

fn offset(text: &str, place: roxmltree::TextPos) -> usize {
    let line: usize = text.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
    line + text[line..].chars().take(place.col as usize - 1).map(char::len_utf8).sum::<usize>()
}

#[derive(Clone, Copy)]
struct Element<'a> {
    source: &'a Source,
    node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    fn name_span(self) -> Range<usize> {
        let start = self.node.range().start + 1;
        start..start + self.name().len()
    }

    fn error(self, problem: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.source.error(self.name_span(), problem, remedy)
    }

    fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    fn child(self, name: &str) -> Result<Self, Diagnostic> {
        self.children().find(|child| child.name() == name).ok_or_else(|| {
            let remedy = format!("a map is a <{ROOT}> with <terrain>, <players> and <units>");
            self.error(format!("<{}> has no <{name}>", self.name()), remedy)
        })
    }

    fn attribute(self, name: &str) -> Result<Attribute<'a, 'a>, Diagnostic> {
        self.node.attribute_node(name).ok_or_else(|| {
            self.error(format!("<{}> has no `{name}`", self.name()), format!("add {name}=\"…\""))
        })
    }

    fn number(self, name: &str, allowed: RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        let attribute = self.attribute(name)?;
        let value = attribute.value();
        value.trim().parse().ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
            let remedy = match allowed.into_inner() {
                (low, high) if low == high => format!("it must be {low} here"),
                (low, high) => format!("give a whole number from {low} to {high}"),
            };
            self.source.error(attribute.range_value(), format!("`{name}` cannot be that"), remedy)
        })
    }

    fn terrain(self) -> Result<Terrain, Diagnostic> {
        let element = self.child("terrain")?;
        let width = self.number("width", 1..=Map::MAX_SIDE as i32)? as usize;
        let height = self.number("height", 1..=Map::MAX_SIDE as i32)? as usize;
        let text: String = element.node.text().unwrap_or_default().split_whitespace().collect();
        let runs = terrain_runs(&text).ok_or_else(|| {
            let remedy = "write 0 for ground and 1 for a wall, or runs of them such as A12B3";
            element.error("the terrain has an unknown symbol", remedy)
        })?;
        let cells = runs.iter().fold(0usize, |sum, (_, length)| sum.saturating_add(*length));
        if cells != width * height {
            let remedy = format!("a map of {width}x{height} needs {}", width * height);
            return Err(element.error(format!("the terrain has {cells} cells"), remedy));
        }
        let walls = runs.into_iter().flat_map(|(wall, length)| std::iter::repeat_n(wall, length));
        Ok(Terrain::new(width, height, &walls.collect_vec()))
    }

    fn stocks(self) -> Result<[i32; 2], Diagnostic> {
        let Some([first, second]) = self.children().collect_array() else {
            let problem = format!("the map has {} players", self.children().count());
            return Err(self.error(problem, "list two, with the IDs 0 and 1"));
        };
        first.number("ID", 0..=0)?;
        second.number("ID", 1..=1)?;
        Ok([
            first.number("resources", 0..=MAX_AMOUNT)?,
            second.number("resources", 0..=MAX_AMOUNT)?,
        ])
    }

    fn units(self, terrain: &Terrain) -> Result<Vec<Unit>, Diagnostic> {
        let (mut ids, mut cells) = (FxHashSet::default(), FxHashSet::default());
        let read = |element: Self| {
            let unit @ Unit { id, x, y, .. } = element.unit(terrain)?;
            if !ids.insert(id) {
                Err(element.error(format!("a second unit has the ID {id}"), "give it its own ID"))
            } else if terrain.is_wall(x.into(), y.into()) || !cells.insert((x, y)) {
                let problem = format!("a wall or another unit is already at ({x}, {y})");
                Err(element.error(problem, "move this unit to a free cell"))
            } else {
                Ok(unit)
            }
        };
        self.children().map(read).collect()
    }

    fn kind(self) -> Result<Kind, Diagnostic> {
        // The oldest maps name the type in the element: <rts.units.Light>.
        if let Some(Ok(kind)) = self.name().strip_prefix("rts.units.").map(str::parse) {
            return Ok(kind);
        }
        let name = self.attribute("type")?;
        name.value().parse().map_err(|_| {
            let remedy = match closest(name.value(), Kind::VARIANTS.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the types are {}", Kind::VARIANTS.join(", ")),
            };
            self.source.error(name.range_value(), "unknown unit type", remedy)
        })
    }

    fn unit(self, terrain: &Terrain) -> Result<Unit, Diagnostic> {
        let kind = self.kind()?;
        let owners = if kind == Kind::Resource { -1..=-1 } else { 0..=1 };
        Ok(Unit {
            id: self.number("ID", 0..=MAX_AMOUNT)?.unsigned_abs(),
            kind,
            owner: self.number("player", owners)?.try_into().ok(),
            x: self.number("x", 0..=terrain.width as i32 - 1)? as u8,
            y: self.number("y", 0..=terrain.height as i32 - 1)? as u8,
            hit_points: self.number("hitpoints", 0..=MAX_AMOUNT)?,
            resources: self.number("resources", 0..=MAX_AMOUNT)?,
            pending: None,
        })
    }
}

/// Runs of (wall, length), from a digit for each cell or from the compressed form `A12B3`.
fn terrain_runs(text: &str) -> Option<Vec<(bool, usize)>> {
    if !text.starts_with(['A', 'B']) {
        return text.chars().map(|digit| Some((digit.to_digit(2)? == 1, 1))).collect();
    }
    let lengths = text.split(['A', 'B']).skip(1);
    let run = |(letter, length): (&str, &str)| {
        Some((letter == "B", if length.is_empty() { 1 } else { length.parse().ok()? }))
    };
    text.matches(['A', 'B']).zip(lengths).map(run).collect()
}
