//! Tests of whether a player plays one pattern more or less than their peers.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::norms::{Lean, Rate};
use super::subject::Usage;

/// A count with less variance than this is too far from normal to test, unless it is as large
/// as the second number.
pub(super) const LEAST_INFORMATION: f32 = 5.0;
const LEAST_COUNT: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Difference {
    pub value: f64,
    pub variance: f64,
    pub p_value: f64,
    /// The player's count over the peers'.
    pub ratio: f64,
    /// About twice the log-likelihood that it explains. Strong traits all have tiny p-values, and
    /// this tells which form of one fits best.
    pub deviance: f64,
}

/// How often the peers would have played it in the same positions.
pub(super) fn usual_count(usage: &Usage, peers: Lean) -> f64 {
    let surplus = usage.lean.map_or(0.0, |own| peers.rate.0 * own.information);
    (usage.expected + f64::from(surplus)).max(0.5)
}

impl Difference {
    /// In how far each side leans beyond what its positions lead one to expect.
    pub fn of_leans(usage: &Usage, peers: Lean) -> Option<Self> {
        let ratio = (usage.played as f64).max(0.5) / usual_count(usage, peers);
        Self::new(usage, peers, [usage.lean?.rate, peers.rate], ratio)
    }

    /// In its share of their moves, which also counts the positions that a player steers for.
    pub fn of_shares(usage: &Usage, peers: Lean, shares @ [own, usual]: [Rate; 2]) -> Option<Self> {
        let ratio = Some(f64::from(own.0 / usual.0)).filter(|it| it.is_normal())?;
        let found = Self::new(usage, peers, shares, ratio)?;
        // More chances to play it make a share vary more than the peers', so its own variance counts.
        Some(Self { deviance: found.value.powi(2) / found.variance, ..found })
    }

    fn new(usage: &Usage, peers: Lean, [rate, usual]: [Rate; 2], ratio: f64) -> Option<Self> {
        let own = usage.lean?;
        if own.information < LEAST_INFORMATION && usage.played < LEAST_COUNT {
            return None;
        }
        // Few games can agree by chance, so they are taken to vary at least as much as the peers'.
        let if_alike = usual.1.powi(2) * peers.information / own.information;
        let variance = f64::from(rate.1.powi(2).max(if_alike) + usual.1.powi(2));
        let value = f64::from(rate.0 - usual.0);
        let student = StudentsT::new(0.0, 1.0, own.games.min(peers.games) as f64 - 1.0).ok()?;
        // The score statistic overstates a count that is many times its expectation.
        let damping = 2.0 * (ratio * ratio.ln() - ratio + 1.0) / (ratio - 1.0).powi(2);
        let deviance = value.powi(2) / f64::from(if_alike + usual.1.powi(2)) * damping.min(1.0);
        let p_value = || 2.0 * student.sf(value.abs() / variance.sqrt());
        (variance > 0.0).then(|| Self { value, variance, p_value: p_value(), ratio, deviance })
    }
}
