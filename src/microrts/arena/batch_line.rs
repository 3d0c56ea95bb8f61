//! One line of a batch.

use std::collections::BTreeSet;
use std::fmt::{self, Formatter};
use std::ops::RangeInclusive;

use serde::Deserializer;
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::Rules;
use crate::microrts::sim::UnitTable;
use crate::source::{Diagnostic, Source};

const KEYS: [&str; 7] = ["id", "map", "p0", "p1", "utt", "max_cycles", "id_offset"];

/// Keeps every ID within the 32 bits that both engines have for it.
const MAX_ID_OFFSET: u32 = 1_000_000_000;

#[derive(Default)]
pub struct Line {
    pub id: Option<Value>,
    pub map: Option<String>,
    pub p0: String,
    pub p1: String,
    pub utt: Option<UnitTable>,
    pub max_cycles: Option<u32>,
    pub id_offset: Option<u32>,
}

impl Line {
    pub const EXAMPLE: &str = r#"write one game a line, as in {"id": 1, "map": "basesWorkers8x8A", "p0": "harvest(1)", "p1": "LightRush"}"#;

    /// Reads `text`, a line of `source`, and adds the keys that it has no use for to `unused`.
    pub fn parse(
        source: &Source,
        text: &str,
        unused: &mut BTreeSet<String>,
    ) -> Result<Self, Diagnostic> {
        let mut reader = serde_json::Deserializer::from_str(text);
        let line = reader.deserialize_map(Keys { unused });
        line.and_then(|line| reader.end().map(|()| line)).map_err(|error| {
            let at = source.span_of(text).start + error.column().saturating_sub(1);
            let problem = error.to_string();
            let problem = problem.split(" at line ").next().unwrap_or_default();
            source.error(at..at + 1, problem, Self::EXAMPLE)
        })
    }
}

struct Keys<'a> {
    unused: &'a mut BTreeSet<String>,
}

impl<'de> Visitor<'de> for Keys<'_> {
    type Value = Line;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Line, A::Error> {
        let (mut line, mut given) = (Line::default(), [false; KEYS.len()]);
        while let Some(key) = map.next_key::<String>()? {
            if let Some(at) = KEYS.iter().position(|known| *known == key)
                && std::mem::replace(&mut given[at], true)
            {
                return Err(Error::duplicate_field(KEYS[at]));
            }
            match key.as_str() {
                "id" => line.id = map.next_value()?,
                "map" => line.map = map.next_value()?,
                "p0" => line.p0 = map.next_value()?,
                "p1" => line.p1 = map.next_value()?,
                "utt" => {
                    let table = whole(&mut map, &key, 1..=2)?.map(|it| (it as u8).try_into());
                    line.utt = table.transpose().map_err(Error::custom)?;
                }
                "max_cycles" => line.max_cycles = whole(&mut map, &key, 1..=Rules::MAX_CYCLES)?,
                "id_offset" => line.id_offset = whole(&mut map, &key, 0..=MAX_ID_OFFSET)?,
                _ => {
                    if !self.unused.contains(&key) {
                        refuse_misspelling(&key)?;
                        self.unused.insert(key);
                    }
                    map.next_value::<IgnoredAny>()?;
                }
            }
        }
        let is_missing = |(key, given): &(&str, bool)| ["p0", "p1"].contains(key) && !given;
        let missing = KEYS.into_iter().zip(given).find(is_missing);
        missing.map_or(Ok(line), |(key, _)| Err(Error::missing_field(key)))
    }
}

/// A whole number, which data frames write as `2.0` once its column has a gap.
fn whole<'de, A: MapAccess<'de>>(
    map: &mut A,
    key: &str,
    range: RangeInclusive<u32>,
) -> Result<Option<u32>, A::Error> {
    let Some(value) = map.next_value::<Option<Value>>()? else { return Ok(None) };
    let number = value.as_f64().filter(|&number| f64::from(number as u32) == number);
    number.map(|number| number as u32).filter(|it| range.contains(it)).map(Some).ok_or_else(|| {
        let (least, most) = range.into_inner();
        Error::custom(format!("`{key}` is {value}, not a whole number from {least} to {most}"))
    })
}

/// A key that is one of ours but for its case, its separators or one letter was meant to be read.
fn refuse_misspelling<E: Error>(key: &str) -> Result<(), E> {
    let plain = |key: &str| key.to_lowercase().replace(['_', '-', ' '], "");
    let is_meant = |known: &&&str| {
        let slips = usize::from(known.contains('_'));
        strsim::damerau_levenshtein(&plain(key), &plain(known)) <= slips
    };
    let meant = KEYS.iter().find(is_meant);
    meant.map_or(Ok(()), |meant| {
        Err(E::custom(format!("unknown key `{key}`; did you mean `{meant}`?")))
    })
}
