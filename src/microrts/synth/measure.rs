//! Measuring a script on games that played no part in choosing it.

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::record::{Against, Measured};
use super::{SynthError, Synthesis};
use crate::budget::Budget;
use crate::microrts::arena::{Backend, Entrant, Lineup, Player, Rules, Tournament};
use crate::microrts::script::Script;
use crate::stats::win_rate_interval;

impl Synthesis<'_> {
    fn gauntlet(&self, script: &Script, opponents: &[Entrant]) -> Result<Tournament, SynthError> {
        let own = Entrant { name: String::new(), player: Player::Script(script.clone()) };
        let lineup = Lineup { players: vec![own], opponents: opponents.to_vec() };
        Ok(Tournament::new(lineup, self.settings.maps.clone(), self.settings.rules)?)
    }

    /// Plays `script` against `opponents` as `microrts eval` does, in at most `rounds` rounds. The
    /// simulator's games go on until `grace` expires, and the others until `budget` does.
    pub(super) fn measure(
        &self,
        script: &Script,
        opponents: &[Entrant],
        rounds: u32,
        [grace, budget]: [&Budget; 2],
    ) -> Result<Measured, SynthError> {
        let opponents =
            opponents.iter().cloned().sorted_by_key(|it| !it.player.is_native()).collect_vec();
        let native = &opponents[..opponents.partition_point(|it| it.player.is_native())];
        let gauntlet = self.gauntlet(script, &opponents)?;
        let rounds = rounds.min(gauntlet.default_rounds());
        let mut games = match native {
            [] => Vec::new(),
            _ => self.gauntlet(script, native)?.play(
                self.arena,
                rounds,
                grace,
                Vec::new(),
                |_| Ok(()),
            )?,
        };
        games = gauntlet.play(self.arena, rounds, budget, games, |_| Ok(()))?;

        let mut standings = gauntlet.standings(&games).into_iter();
        let own = standings.find(|row| row.name.is_empty()).expect("every player has a row");
        let against = gauntlet.lineup().opponents.iter().zip(1..).map(|(opponent, index)| {
            let met = games.iter().filter(|game| game.key.players.contains(&index));
            let record = own.opponents.iter().find(|it| it.name == opponent.name);
            Against {
                name: opponent.name.clone(),
                player: opponent.player.clone(),
                record: record.map(|it| it.record).unwrap_or_default(),
                forfeits: met.filter(|game| game.forfeit.is_some()).count() as u64,
            }
        });
        let (met, left_out): (Vec<_>, Vec<_>) = against.partition(|it| it.record.games() > 0);
        // Opponents count alike, though the time may have given them unequal numbers of games.
        let win_rate = met.iter().map(|it| it.record.win_rate()).fold(0.0, |sum, rate| sum + rate)
            / met.len().max(1) as f64;
        Ok(Measured {
            win_rate,
            interval: Some(win_rate_interval(
                win_rate * own.independent_games as f64,
                own.independent_games,
            )),
            independent_games: own.independent_games,
            opponents: met,
            left_out: left_out.into_iter().map(|it| it.name).collect(),
        })
    }

    /// Whether the Java engine, in time, gives the games that the simulator does against the
    /// `opponents` that both have. A difference is an error.
    pub(super) fn confirm(
        &self,
        script: &Script,
        opponents: &[Entrant],
        budget: &Budget,
    ) -> Result<bool, SynthError> {
        let own = Player::Script(script.clone());
        let native = opponents.iter().map(|it| &it.player).filter(|it| it.is_native());
        let games = iproduct!(native, &self.settings.maps, 0..2).collect_vec();
        let confirmed = games.into_par_iter().with_max_len(1).map(|(opponent, map, side)| {
            let mut players = [opponent; 2];
            players[side] = &own;
            let on = |backend| {
                let rules = Rules { backend: Some(backend), ..self.settings.rules };
                self.arena.play_within(&map.map, players, rules, budget).map(|it| it.outcome)
            };
            match on(Backend::Native).and_then(|ours| Ok([ours, on(Backend::Java)?])) {
                Ok([ours, theirs]) if ours == theirs => Ok(true),
                Ok(outcomes) => Err(SynthError::Disagreement {
                    map: map.name.clone(),
                    players: players.map(Player::to_string),
                    outcomes: Box::new(outcomes),
                }),
                Err(error) if error.is_interrupt() => Ok(false),
                Err(error) => Err(error.into()),
            }
        });
        confirmed.try_reduce(|| true, |first, second| Ok(first && second))
    }
}
