//! Measuring the final script on fresh games, on the Java engine where there is one.

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::record::Against;
use super::{SynthError, SynthSettings};
use crate::budget::Budget;
use crate::microrts::arena::{Arena, Backend, Entrant, Player, Record, Rules};
use crate::microrts::script::Script;
use crate::microrts::sim::Bot;

/// How often each side is played against a Java bot, time allowing.
const JAVA_ROUNDS: usize = 5;

/// The results against each named opponent, or else the four rushes. With `on_java`, a native game
/// is played on both engines, which must agree; without, Java bots are left out.
pub fn measure(
    (settings, arena, budget): (&SynthSettings, &Arena, &Budget),
    script: &Script,
    on_java: bool,
) -> Result<Vec<Against>, SynthError> {
    let mut opponents = settings.opponents.clone();
    opponents.retain(|opponent| on_java || opponent.player.native().is_some());
    if opponents.is_empty() {
        opponents = Bot::RUSHES.iter().map(|bot| Entrant::from(Player::Bot(*bot))).collect();
    }
    let player = Player::Script(script.clone());
    let mut results = opponents.iter().map(Against::new).collect_vec();
    for round in 0..JAVA_ROUNDS {
        let due = (0..opponents.len())
            .filter(|at| round == 0 || opponents[*at].player.native().is_none());
        let games = iproduct!(due, &settings.maps, 0..2).collect_vec();
        let played = games.par_iter().with_max_len(1).map(|&(at, map, side)| {
            let mut players = [&opponents[at].player; 2];
            players[side] = &player;
            let mut played = arena.play(&map.map, players, settings.rules)?;
            if on_java && played.backend == Backend::Native {
                let native = played.outcome;
                played = arena.play(
                    &map.map,
                    players,
                    Rules { backend: Some(Backend::Java), ..settings.rules },
                )?;
                if played.outcome != native {
                    let players = players.map(Player::to_string);
                    let outcomes = Box::new([native, played.outcome]);
                    return Err(SynthError::Disagreement {
                        map: map.name.clone(),
                        players,
                        outcomes,
                    });
                }
            }
            Ok((at, Record::of(played.outcome.winner, side), played.forfeit.is_some()))
        });
        for (at, record, forfeited) in played.collect::<Result<Vec<_>, SynthError>>()? {
            results[at].record += record;
            results[at].forfeits += u64::from(forfeited);
        }
        if budget.expired().is_some() {
            break;
        }
    }
    Ok(results)
}
