//! Measuring a script on games that played no part in choosing it.

use itertools::Itertools;

use super::record::{Against, Measured};
use super::{SynthError, Synthesis};
use crate::budget::Budget;
use crate::microrts::arena::{Backend, Entrant, GameRecord, Lineup, Player, Rules, Tournament};
use crate::microrts::script::Script;
use crate::stats::win_rate_interval;

impl Synthesis<'_> {
    fn gauntlet(
        &self,
        script: &Script,
        opponents: &[Entrant],
        rules: Rules,
    ) -> Result<Tournament, SynthError> {
        let own = Entrant { name: String::new(), player: Player::Script(script.clone()) };
        let lineup = Lineup { players: vec![own], opponents: opponents.to_vec() };
        Ok(Tournament::new(lineup, self.settings.maps.clone(), rules)?)
    }

    fn play(
        &self,
        gauntlet: &Tournament,
        rounds: u32,
        budget: &Budget,
    ) -> Result<Vec<GameRecord>, SynthError> {
        Ok(gauntlet.play(self.arena, rounds, budget, Vec::new(), |_| Ok(()))?)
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
        let gauntlet = self.gauntlet(script, &opponents, self.settings.rules)?;
        let rounds = rounds.min(gauntlet.default_rounds());
        let mut games = match native {
            [] => Vec::new(),
            _ => self.play(&self.gauntlet(script, native, self.settings.rules)?, rounds, grace)?,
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
        let native = opponents.iter().filter(|it| it.player.is_native()).cloned().collect_vec();
        if native.is_empty() {
            return Ok(true);
        }
        let on = |backend| {
            self.gauntlet(script, &native, Rules { backend: Some(backend), ..self.settings.rules })
        };
        let gauntlet = on(Backend::Java)?;
        let simulated = self.play(&on(Backend::Native)?, 1, budget)?;
        let refereed = self.play(&gauntlet, 1, budget)?;
        let ending = |game: &GameRecord| (game.winner, game.cycles);
        for (ours, theirs) in simulated.iter().cartesian_product(&refereed) {
            if ours.key == theirs.key && ending(ours) != ending(theirs) {
                return Err(SynthError::Disagreement {
                    map: self.settings.maps[ours.key.map].name.clone(),
                    players: ours
                        .key
                        .players
                        .map(|at| gauntlet.lineup().get(at).player.to_string()),
                    endings: [ending(ours), ending(theirs)],
                });
            }
        }
        Ok(refereed.len() == gauntlet.schedule(1).count())
    }
}
