//! The results of a sweep's scripts against each other.

use std::collections::HashMap;
use std::path::PathBuf;

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::{Group, Progress, State, SweepError};
use crate::runs::files::{load_json, save_json};
use crate::stats::{Interval, Sample};

const FILE: &str = "cross-play.json";

/// The figure that each trial gains: its script's win rate against those of all other trials.
pub const CROSS_PLAY_WIN_RATE: &str = "cross_play_win_rate";

/// A round robin among the trials that share their maps and rules.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct RoundRobin {
    /// The maps' names.
    pub on: String,
    /// The tournament's folder, within the sweep's.
    pub folder: PathBuf,
    pub trials: Vec<String>,
    /// Of each trial against each; `None` against itself.
    pub win_rates: Vec<Vec<Option<f64>>>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// The trials that were done at the time. With any others, the results are out of date.
    done: Vec<String>,
    round_robins: Vec<RoundRobin>,
}

/// A round robin, by group.
#[derive(Debug, Clone, Serialize)]
pub struct CrossPlay {
    pub on: String,
    pub folder: PathBuf,
    /// The best first.
    pub groups: Vec<CrossPlayRow>,
}

#[derive(Debug, Clone, Serialize)]
pub struct CrossPlayRow {
    pub label: String,
    pub name: String,
    /// The mean over its trials of [`CROSS_PLAY_WIN_RATE`].
    pub win_rate: f64,
    pub interval: Option<Interval>,
    /// Against each group in the order of the rows; `None` against itself.
    pub against: Vec<Option<f64>>,
}

impl RoundRobin {
    fn win_rate_of(&self, place: usize) -> Option<f64> {
        Some(Sample::of(self.win_rates.get(place)?.iter().flatten().copied())?.mean)
    }

    pub(super) fn by_group(&self, groups: &[Group], sweep: &Progress) -> CrossPlay {
        let places: HashMap<_, _> = self.trials.iter().zip(0..).collect();
        let taking_part = groups.iter().filter_map(|group| {
            let own =
                group.trials.iter().filter_map(|it| places.get(&it.id).copied()).collect_vec();
            let sample = Sample::of(own.iter().filter_map(|at| self.win_rate_of(*at)))?;
            Some((group, own, sample))
        });
        let ranked = taking_part.sorted_by(|a, b| b.2.mean.total_cmp(&a.2.mean)).collect_vec();
        let between = |own: &Vec<usize>, others: &Vec<usize>| {
            let rates = iproduct!(own, others).filter_map(|(a, b)| *self.win_rates[*a].get(*b)?);
            Sample::of(rates).filter(|_| own != others).map(|sample| sample.mean)
        };
        let is_one_problem = ranked.iter().map(|(group, ..)| &group.problem).all_equal();
        let rows = ranked.iter().map(|(group, own, sample)| CrossPlayRow {
            label: group.label.clone(),
            name: if is_one_problem { group.name.clone() } else { group.placed_name() },
            win_rate: sample.mean,
            interval: sample.interval().map(|interval| interval.within(0.0..=1.0)),
            against: ranked.iter().map(|(_, others, _)| between(own, others)).collect(),
        });
        let folder = sweep.folder.join(&self.folder);
        CrossPlay { on: self.on.clone(), folder, groups: rows.collect() }
    }
}

impl Progress {
    fn done_ids(&self) -> Vec<String> {
        let done = self.trials.iter().filter(|(_, state)| state.result().is_some());
        done.map(|(trial, _)| trial.id.clone()).sorted().collect()
    }

    pub(crate) fn save_cross_play(
        &mut self,
        round_robins: Vec<RoundRobin>,
    ) -> Result<(), SweepError> {
        save_json(&self.folder.join(FILE), &Stored { done: self.done_ids(), round_robins })?;
        self.load_cross_play()
    }

    pub(super) fn load_cross_play(&mut self) -> Result<(), SweepError> {
        let stored: Option<Stored> = load_json(&self.folder.join(FILE))?;
        let current = stored.filter(|stored| stored.done == self.done_ids());
        self.round_robins = current.map(|stored| stored.round_robins).unwrap_or_default();
        let win_rates = self.round_robins.iter().flat_map(|robin| {
            robin.trials.iter().zip(0..).filter_map(|(id, at)| Some((id, robin.win_rate_of(at)?)))
        });
        let win_rates: HashMap<_, _> = win_rates.collect();
        for (trial, state) in &mut self.trials {
            if let (State::Done(result), Some(win_rate)) = (state, win_rates.get(&trial.id)) {
                result.insert(CROSS_PLAY_WIN_RATE.to_owned(), (*win_rate).into());
            }
        }
        Ok(())
    }
}
