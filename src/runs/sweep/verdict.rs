//! Which settings won on a problem, and whether that is more than chance.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{Comparison, Design, Group, Measure, Settings, Untested, setting_text};

/// A lead is real if chance alone gives it less often than this.
const SIGNIFICANCE: f64 = 0.05;
/// Equal figures that were summed in another order differ by less than this share.
const ROUNDING: f64 = 1e-12;

/// The outcome on one problem.
#[derive(Debug, Clone, Serialize)]
pub struct Verdict {
    pub problem: String,
    /// The name of the group with the best mean; none in a tie, or if the figures do not compare.
    pub best: Option<String>,
    /// Whether it beats every other group at the 5% level, after Holm's correction.
    pub significant: bool,
    pub text: String,
}

impl Verdict {
    /// `groups` are those of one problem, the best first. One group alone gets no verdict.
    pub(super) fn on(
        groups: &[&Group],
        comparisons: &[Comparison],
        measure: &Measure,
    ) -> Option<Self> {
        let (best, others) = groups.split_first().filter(|(_, others)| !others.is_empty())?;
        let verdict = |winner: Option<&Group>, significant, text| {
            let name = winner.map(|group| group.name.clone());
            Some(Self { problem: best.problem.clone(), best: name, significant, text })
        };
        let (name, mean, metric) = (&best.name, best.sample.mean, &measure.metric);
        if groups.iter().any(|group| group.against_own_league) {
            let text = format!(
                "No ranking: a self-play trial's {metric} is against opponents of its own. Set \
                 test-opponents to compare them."
            );
            return verdict(None, false, text);
        }
        let rivals = others.iter().filter(|it| it.round() == best.round()).collect_vec();
        let Some(second) = rivals.first() else {
            let text =
                format!("{name} alone reached the last round, with a {metric} of {mean:.3}.");
            return verdict(Some(best), false, text);
        };
        if (second.sample.mean - mean).abs() <= ROUNDING * mean.abs() {
            return verdict(None, false, format!("{name} and {} tie at {mean:.3}.", second.name));
        }
        let p_against = |rival: &Group| {
            let pair =
                comparisons.iter().find(|it| it.first == best.label && it.second == rival.label);
            pair.map(|pair| pair.p_holm)
        };
        let lead = format!("{mean:.3} against {:.3} for {}", second.sample.mean, second.name);
        let ps: Option<Vec<_>> = rivals.iter().map(|rival| p_against(rival)).collect();
        let p = ps.map(|ps| ps.into_iter().fold(0.0, f64::max));
        let text = match p {
            Some(..0.001) => format!("{name} wins, {lead}. The lead is real (p < 0.001)."),
            Some(p @ ..SIGNIFICANCE) => {
                format!("{name} wins, {lead}. The lead is real (p = {p:.3}).")
            }
            Some(p) => format!("{name} leads, {lead}. That may be chance (p = {p:.3})."),
            None => {
                let why = rivals.iter().find_map(|it| it.untested).unwrap_or(Untested::OneTrial);
                format!("{name} leads, {lead}. There is no test: {why}.")
            }
        };
        verdict(Some(best), p.is_some_and(|p| p < SIGNIFICANCE), text)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem.as_str() {
            "" => f.write_str(&self.text),
            problem => write!(f, "On {problem}: {}", self.text),
        }
    }
}

impl Design {
    /// Whether a trial with the `varied` settings scores `measure` against a league that it grew.
    pub(super) fn scores_own_league(&self, varied: &Settings, measure: &Measure) -> bool {
        let setting = |option| varied.get(option).or(self.fixed.get(option));
        self.command == "microrts synth"
            && ["score", "win_rate", "training_win_rate"].contains(&measure.metric.as_str())
            && setting("opponents").is_none_or(|it| setting_text(it).is_empty())
    }
}
