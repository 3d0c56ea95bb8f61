//! The values that a sweep file's lists and ranges stand for.

use rand::RngExt;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::Settings;
use super::design::Halving;
use crate::seed::{Random, stream};

pub(super) const MAX_TRIALS: usize = 100_000;

/// Sampled numbers keep this many significant digits, so that tables stay readable.
const SAMPLED_DIGITS: usize = 4;

/// What is wrong with a value. The caller knows where it is.
pub(super) struct Fault {
    pub problem: String,
    pub remedy: &'static str,
}

fn fault(problem: impl Into<String>, remedy: &'static str) -> Fault {
    Fault { problem: problem.into(), remedy }
}

pub(super) fn too_many() -> Fault {
    fault(format!("the sweep has over {MAX_TRIALS} trials"), "split it, or sample with [random]")
}

/// One option's value: text, a number, a switch, or a list of those.
pub(super) fn setting(value: &toml::Value) -> Result<Value, Fault> {
    let single = |value: &toml::Value| match value {
        toml::Value::String(text) => Ok(text.as_str().into()),
        toml::Value::Integer(number) => Ok((*number).into()),
        toml::Value::Float(number) if number.is_finite() => Ok((*number).into()),
        toml::Value::Boolean(switch) => Ok((*switch).into()),
        other => Err(fault(
            format!("an option cannot take this {}", other.type_str()),
            "give text in quotes, a finite number, true, false, or a list of those",
        )),
    };
    value.as_array().map_or_else(|| single(value), |items| items.iter().map(single).collect())
}

/// The values of one line of `[grid]`.
pub(super) fn grid_values(value: &toml::Value) -> Result<Vec<Value>, Fault> {
    match Choices::read(value)? {
        Choices::Listed(values) => Ok(values),
        Choices::Whole { min, max, .. } if max.abs_diff(min) >= MAX_TRIALS as u64 => {
            Err(too_many())
        }
        Choices::Whole { min, max, log: false } => Ok((min..=max).map(Value::from).collect()),
        _ => Err(fault(
            "a range in a grid counts in ones",
            "list the values, or move the range to [random]",
        )),
    }
}

/// A list of values, or a range with both ends included.
pub(super) enum Choices {
    Listed(Vec<Value>),
    Whole { min: i64, max: i64, log: bool },
    Real { min: f64, max: f64, log: bool },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bounds<T> {
    min: T,
    max: T,
    #[serde(default)]
    log: bool,
}

impl Choices {
    pub fn read(value: &toml::Value) -> Result<Self, Fault> {
        match value {
            toml::Value::Array(items) if items.is_empty() => {
                Err(fault("the list is empty, so nothing would run", "give at least one value"))
            }
            toml::Value::Array(items) => {
                items.iter().map(setting).collect::<Result<_, _>>().map(Self::Listed)
            }
            toml::Value::Table(_) => Self::range(value),
            single => Ok(Self::Listed(vec![setting(single)?])),
        }
    }

    fn range(table: &toml::Value) -> Result<Self, Fault> {
        let remedy = "write a range as { min = 1, max = 10 }, with `log = true` if you wish";
        let Bounds::<f64> { min, max, log } =
            table.clone().try_into().map_err(|error| fault(error.message(), remedy))?;
        if !(max - min).is_finite() || min > max || (log && min <= 0.0) {
            let remedy = "give finite ends with min <= max, and min > 0 on a log scale";
            return Err(fault("the range holds no values", remedy));
        }
        Ok(match table.clone().try_into() {
            Ok(Bounds::<i64> { min, max, log }) if min <= max => Self::Whole { min, max, log },
            _ => Self::Real { min, max, log },
        })
    }

    fn draw(&self, random: &mut Random) -> Value {
        let share: f64 = random.random();
        let between = |min: f64, max: f64, log| match log {
            true => min * (max / min).powf(share),
            false => min + (max - min) * share,
        };
        match *self {
            Self::Listed(ref values) => values[(share * values.len() as f64) as usize].clone(),
            Self::Whole { min, max, log } => {
                (between(min as f64, max as f64 + 1.0, log).floor() as i64).clamp(min, max).into()
            }
            Self::Real { min, max, log } => {
                let rounded = format!("{:.*e}", SAMPLED_DIGITS - 1, between(min, max, log));
                rounded.parse().unwrap_or(min).clamp(min, max).into()
            }
        }
    }
}

/// A value depends only on the seed, the sample's number and the option's name, so more samples
/// leave the earlier ones as they were.
pub(super) fn sample(
    ranges: &[(String, Choices)],
    count: usize,
    seed: u64,
) -> Result<Vec<Settings>, Fault> {
    let draw = |index: u64, (option, choices): &(String, Choices)| {
        let name = crc32fast::hash(option.as_bytes()).into();
        (option.clone(), choices.draw(&mut stream(seed, &[index, name])))
    };
    let one_sample = |index| ranges.iter().map(|range| draw(index, range)).collect();
    match count {
        0 => Err(fault("no samples, so nothing would run", "ask for at least one")),
        1..=MAX_TRIALS => Ok((0..count as u64).map(one_sample).collect()),
        _ => Err(too_many()),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HalvingTable {
    pub budget: Spanned<String>,
    min: toml::Value,
    max: toml::Value,
    factor: Option<usize>,
}

impl HalvingTable {
    pub fn rounds(&self, option: String) -> Result<Halving, Fault> {
        let amount = |value: &toml::Value| match value {
            toml::Value::String(time) => Some(humantime::parse_duration(time).ok()?.as_secs()),
            count => count.as_integer()?.try_into().ok(),
        };
        match (amount(&self.min), amount(&self.max), self.factor.unwrap_or(2)) {
            (Some(min @ 1..), Some(max), factor @ 2..) if min <= max => {
                let next = |budget: &u64| {
                    (*budget < max).then(|| budget.saturating_mul(factor as u64).min(max))
                };
                let budgets = std::iter::successors(Some(min), next).collect();
                Ok(Halving { option, budgets, factor, by_problem: true })
            }
            _ => Err(fault(
                "these budgets make no rounds",
                "give counts or times (\"30s\") with 0 < min <= max, and a factor of 2 or more",
            )),
        }
    }
}
