//! Fitting a prior on searches that no model steers, across generated maps.

use std::fmt::Write;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use strum::VariantArray;

use super::traits;
use crate::budget::{Budget, StopReason};
use crate::microrts::arena::{Arena, Entrant, NamedMap, Player};
use crate::microrts::script::LanguageName;
use crate::microrts::sim::Bot;
use crate::microrts::space::{Grammar, SpaceSettings};
use crate::microrts::synth::contest::Contest;
use crate::microrts::synth::{SynthError, SynthSettings, Synthesis};
use crate::search::psro::{Referee, Solvers, Training};
use crate::search::{Comparison, LinearModel, WEIGHT_SCALE};
use crate::seed;
use crate::solver::Term;

/// The comparisons in one fit, and the first fit's ridge penalty. Later ones change the weights less.
const BATCH: usize = 1_000;
const RIDGE: f64 = 200.0;
/// Smaller weights are left out.
const LEAST_WEIGHT: f64 = 0.015;
/// A search against the built-in bots has one part in this many of the games of a self-play.
const FIXED_ONE_IN: u64 = 6;

/// The options of `microrts prior`.
#[derive(Debug, Clone)]
pub struct PriorOptions {
    pub language: LanguageName,
    /// The maps are `generated0` and those after it.
    pub maps: u64,
    /// Of one self-play. Every other map is searched against the built-in bots instead.
    pub games: u64,
    pub seed: u64,
}

impl PriorOptions {
    /// The prior as a clingo program. If `budget` expires, it rests on the games played until then.
    pub fn fit(&self, budget: &Budget) -> Result<String, SynthError> {
        let maps = (0..self.maps as usize).into_par_iter().with_max_len(1);
        let by_map: Vec<_> =
            maps.map(|map| self.compare_on(map as u64, budget)).collect::<Result<_, _>>()?;
        let searched = by_map.iter().filter(|it| !it.is_empty()).count();
        let mut comparisons = by_map.concat();
        if comparisons.is_empty() {
            return Err(SynthError::NothingScored);
        }
        comparisons.shuffle(&mut seed::stream(self.seed, &[]));
        let mut model = LinearModel::default();
        for (batch, done) in comparisons.chunks(BATCH).zip(0..) {
            model.absorb(batch, RIDGE * (1.0 + f64::from(done) / 10.0))?;
        }
        Ok(self.write(&model, (comparisons.len(), searched)))
    }

    /// The comparisons of one search, with each feature crossed with each trait of the map.
    fn compare_on(&self, number: u64, budget: &Budget) -> Result<Vec<Comparison>, SynthError> {
        if budget.expired().is_some() {
            return Ok(Vec::new());
        }
        let mut settings =
            SynthSettings::new(vec![NamedMap::find(&format!("generated{number}"), None)?]);
        let is_extended = self.language == LanguageName::Microlanguage && number % 3 == 2;
        let extended = Grammar::named("extended").filter(|_| is_extended);
        settings.space =
            SpaceSettings::new(extended.unwrap_or_else(|| Grammar::standard(self.language)));
        settings.tuning.use_model = false;
        settings.tuning.seed = self.seed.wrapping_add(number);
        settings.tuning.self_play.sparring_share = 0.0;
        let mut games = self.games;
        if number % 2 == 1 {
            settings.opponents =
                Bot::VARIANTS.iter().map(|bot| Entrant::from(Player::Bot(*bot))).collect();
            games /= FIXED_ONE_IN;
        }
        let arena = Arena::default();
        let synthesis = Synthesis::prepare(&settings, &arena, &Budget::new(None, Some(games)))?;
        let (contest, tuning) = (Contest::new(&settings, &arena), &settings.tuning);
        let referee = Referee::new(&contest, &tuning.self_play, budget.counting_to(games), 0);
        let founders =
            settings.founders().into_iter().filter(|_| settings.is_self_play()).collect();
        let mut training = Training::new(&tuning.search(), vec![LinearModel::default()], founders);
        synthesis.fix_opponents(&mut training, &referee, false);

        let traits = traits::of(&settings.maps[0].map, &settings.space.grammar);
        let crossed = |features: &[Term]| {
            let pairs = features.iter().cartesian_product(&traits);
            pairs.map(|(it, name)| Term::function("on", &[*it, Term::constant(name)])).collect()
        };
        let (mut solvers, mut all) = ([Solvers::new(&synthesis.space)], Vec::new());
        let mut stopped: Option<StopReason> = None;
        while stopped.is_none() {
            stopped = training.iterate(&referee, &mut solvers, |_, turn, _| {
                all.extend(turn.outcomes.iter().flat_map(|it| &it.comparison).map(|it| {
                    Comparison {
                        gained: crossed(&it.gained),
                        lost: crossed(&it.lost),
                        outcome: it.outcome,
                    }
                }));
                Ok(())
            })?;
        }
        Ok(all)
    }

    fn write(&self, model: &LinearModel, (comparisons, searched): (usize, usize)) -> String {
        let Self { language, maps, games, seed } = self;
        let scaled = |weight: f64| (weight * WEIGHT_SCALE / 10.0).round() * 10.0;
        let mut text = format!(
            "% A prior for the linear model, fitted on {comparisons} comparisons from {searched} generated maps by\n\
             %   stratagem microrts prior --language {language} --maps {maps} --games {games} --seed {seed}\n\
             % part(F,T,W): where the trait T holds, the feature F weighs W/{WEIGHT_SCALE} more. The traits:\n\
             {}\n\
             model_format(1).\nresidual({}).\n\n\
             #defined feature/1.\n#defined part/3.\n#defined trait/1.\n\
             weight(F,W) :- part(F,_,_), W = #sum {{ P,T : part(F,T,P), trait(T) }}.\n\
             :~ feature(F), weight(F,W). [-W,F]\n",
            traits::LEGEND,
            scaled(model.residual()),
        );
        let parts = model.weights().into_iter().filter(|(_, weight)| weight.abs() >= LEAST_WEIGHT);
        let by_feature = parts
            .map(|(it, weight)| (it.arguments()[0], (it.arguments()[1], weight)))
            .into_group_map();
        for (feature, parts) in
            by_feature.into_iter().sorted_by_key(|(feature, _)| feature.to_string())
        {
            let parts =
                parts.iter().map(|(name, weight)| format!("{feature},{name},{}", scaled(*weight)));
            let _ = write!(text, "\npart({}).", parts.format("; "));
        }
        text + "\n"
    }
}
