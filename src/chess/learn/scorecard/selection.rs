//! Stepwise selection from a pool of rules, within limits on size.

use itertools::Itertools;

use super::entry::Entry;
use super::quadratic::Quadratic;

/// The likeliest changes that are tried before selection ends.
const TRIES: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub rules: usize,
    pub literals: usize,
    /// What a literal must save, in nats over all positions.
    pub fee: f64,
}

impl Limits {
    /// An inherited rule has paid on other games.
    pub fn fee_of(self, entry: &Entry) -> f64 {
        if entry.is_inherited() { 0.0 } else { self.fee * entry.literals as f64 }
    }

    /// Makes up to `most` changes to `choice`, each of which brings in a rule and drops what it must.
    pub fn select<'a>(self, mut choice: Quadratic<'a>, most: usize) -> Quadratic<'a> {
        choice = self.trimmed(choice, None);
        for _ in 0..most {
            let Some(better) = self.changed(&choice) else { break };
            choice = better;
        }
        choice
    }

    /// What a rule in `choice` saves beyond its fee, or one outside would, for each literal.
    fn rate(self, choice: &Quadratic, rule: usize) -> f64 {
        let entry = &choice.pool[rule];
        (choice.cost_of(rule).abs() - self.fee_of(entry)) / entry.literals as f64
    }

    fn changed<'a>(self, choice: &Quadratic<'a>) -> Option<Quadratic<'a>> {
        let pool = choice.pool;
        let outside = || (0..pool.len()).filter(|rule| !choice.is_chosen(*rule));
        // Literals are scarce, so each is charged what it could earn in another rule.
        let rate = |rule| self.rate(choice, rule);
        let longest = pool.iter().map(|it| it.clauses[0].fragments().len()).max()?;
        let has_literals = literals(choice) + longest <= self.literals;
        let price = match has_literals {
            true => outside().map(rate).fold(0.0, f64::max) / 2.0,
            false => choice.chosen().map(rate).reduce(f64::min).unwrap_or(0.0).max(0.0),
        };
        let charge = |rule: usize| match &pool[rule] {
            entry if entry.is_inherited() && has_literals => 0.0,
            entry => self.fee_of(entry) + price * entry.literals as f64,
        };
        let has_room = choice.chosen().count() < self.rules;
        let estimate = |new| {
            let swaps =
                choice.chosen().map(|old| (choice.cost_of_swap(new, old) - charge(old), Some(old)));
            let ways = swaps.chain(has_room.then(|| (choice.cost_of(new), None)));
            let (cost, old) = ways.min_by(|a, b| a.0.total_cmp(&b.0))?;
            Some((cost + charge(new), new, old))
        };
        let objective = |it: &Quadratic| it.loss() + it.chosen().map(charge).sum::<f64>();
        let likeliest =
            outside().filter_map(estimate).k_smallest_by(TRIES, |a, b| a.0.total_cmp(&b.0));
        let make = |(_, new, old): (f64, usize, Option<usize>)| {
            let mut next = choice.clone();
            [new].into_iter().chain(old).for_each(|rule| next.toggle(rule));
            self.trimmed(next, Some(new))
        };
        likeliest
            .map(make)
            .find(|next| self.allow(next) && objective(next) < objective(choice) - 1.0)
    }

    fn allow(self, choice: &Quadratic) -> bool {
        literals(choice) <= self.literals && choice.chosen().count() <= self.rules
    }

    /// Drops the rules that save least, but for `spared`, until all pay and the limits are kept.
    fn trimmed<'a>(self, mut choice: Quadratic<'a>, spared: Option<usize>) -> Quadratic<'a> {
        loop {
            let others = choice.chosen().filter(|rule| Some(*rule) != spared);
            let rated = others.map(|rule| (self.rate(&choice, rule), rule));
            match rated.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((rate, rule)) if rate < 0.0 || !self.allow(&choice) => choice.toggle(rule),
                _ => return choice,
            }
        }
    }
}

fn literals(choice: &Quadratic) -> usize {
    choice.chosen().map(|rule| choice.pool[rule].literals).sum()
}
