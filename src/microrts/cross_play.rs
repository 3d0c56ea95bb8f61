//! Playing the scripts of a sweep's trials against each other.

use std::path::Path;

use itertools::Itertools;
use serde_json::json;

use super::arena::{Arena, Entrant, Lineup, NamedMap, Player, Rules, Standing, Tournament};
use super::script::Script;
use super::synth::{SynthError, SynthRun};
use crate::budget::Budget;
use crate::note;
use crate::runs::sweep::{Progress, RoundRobin, Trial};
use crate::runs::{RunView, fingerprint};

/// The trials that share their maps and rules.
struct Field<'a> {
    maps: Vec<NamedMap>,
    rules: Rules,
    entries: Vec<(&'a Trial, Script)>,
}

/// A round robin for each field of two or more; `None` if `budget` expires first. The games are
/// kept in tournament folders, so none is played twice.
pub(crate) fn play(
    sweep: &Progress,
    budget: &Budget,
) -> Result<Option<Vec<RoundRobin>>, SynthError> {
    let fields = fields(sweep)?.into_iter().filter(|field| field.entries.len() > 1);
    fields.map(|field| field.play(sweep, budget)).collect()
}

fn fields(sweep: &Progress) -> Result<Vec<Field<'_>>, SynthError> {
    let mut fields = Vec::<Field>::new();
    for (trial, state) in &sweep.trials {
        let Some(result) = state.result() else { continue };
        let script = result.get("script").and_then(|text| text.as_str()?.parse().ok());
        let run = Some(trial.run_folder(&sweep.folder)).filter(|folder| folder.exists());
        let Some((script, run)) = script.zip(run) else {
            note!("Cross-play leaves out {}: its script or run folder is gone.", trial.id);
            continue;
        };
        let SynthRun { maps, rules, .. } = SynthRun::load(&RunView::open(&run)?)?;
        let rules = Rules { table: rules.table, max_cycles: rules.max_cycles, ..Rules::default() };
        match fields.iter_mut().find(|field| field.maps == maps && field.rules == rules) {
            Some(field) => field.entries.push((trial, script)),
            None => fields.push(Field { maps, rules, entries: vec![(trial, script)] }),
        }
    }
    Ok(fields)
}

impl Field<'_> {
    fn play(self, sweep: &Progress, budget: &Budget) -> Result<Option<RoundRobin>, SynthError> {
        let on = self.maps.iter().map(|map| &map.name).join(", ");
        let entrant = |(trial, script): &(&Trial, Script)| Entrant {
            name: sweep.design.brief(&trial.varied),
            player: Player::Script(script.clone()),
        };
        let players = self.entries.iter().map(entrant).collect();
        let lineup = Lineup { players, opponents: Vec::new() };
        let (tournament, arena) =
            (Tournament::new(lineup, self.maps, self.rules)?, Arena::default());
        let settings = json!(tournament.settings(&arena)?).to_string();
        let folder = Path::new("cross-play").join(fingerprint(settings));
        let result = tournament.run(Some(&sweep.folder.join(&folder)), &arena, None, budget)?;

        let names = || tournament.lineup().all().map(|entrant| &entrant.name);
        let against = |row: &Standing| {
            let met = |name: &String| row.opponents.iter().find(|it| it.name == *name);
            names().map(|name| met(name).map(|it| it.win_rate)).collect()
        };
        let rows = names().filter_map(|name| result.standings.iter().find(|it| it.name == *name));
        let trials = self.entries.iter().map(|(trial, _)| trial.id.clone()).collect();
        let round_robin = RoundRobin { on, folder, trials, win_rates: rows.map(against).collect() };
        Ok((result.games == result.scheduled).then_some(round_robin))
    }
}
