//! The opponents that candidates are scored against, and how much each one counts.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::SynthSettings;
use super::card::{Card, Fixture};
use crate::microrts::arena::Player;
use crate::microrts::script::Script;
use crate::microrts::sim::Bot;

/// A Defense or passive bot's weight beside a rush or a named opponent.
const DEFENSE_WEIGHT: f64 = 0.25;
/// What a season does to the pressure on a game that the leader must win, if it fails and if not.
const PRESSURE_STEPS: [f64; 2] = [1.4, 0.93];
/// The highest pressure on a native game, and on a Java one, which weighs more to begin with.
const MAX_PRESSURES: [f64; 2] = [6.0, 2.0];
/// How much more a native target counts beside Java opponents, lest it be given up for them.
const BESIDE_JAVA: f64 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    /// The built-in bots, and named opponents that the simulator plays.
    Founders,
    /// The search's own best scripts.
    Regulars,
    /// Scripts of the reserve, which stay for a few seasons.
    Visitors,
    Java,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Member {
    pub id: u32,
    pub player: Player,
    /// See [`sim::Player::WithReflexes`](crate::microrts::sim::Player::WithReflexes).
    pub has_reflexes: bool,
    pub group: Group,
    /// Relative to the others of its group.
    pub weight: f64,
    /// A regular's own results against the league.
    pub card: Option<Card>,
    /// For a named opponent or a rush: what multiplies its weight in fitness, by map and side.
    pressures: Option<Vec<f64>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Visitor {
    pub script: Script,
    pub has_reflexes: bool,
}

/// A fixture with its two weights, each of which sums to 1 over the league.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Weighted {
    pub fixture: Fixture,
    /// In a script's score.
    pub share: f64,
    /// In its fitness, where a game counts for more while the leader keeps failing it.
    pub focus: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct League {
    members: Vec<Member>,
    next_id: u32,
    maps: usize,
    java_share: f64,
    visitors_share: f64,
    fixtures: Vec<Weighted>,
}

impl League {
    pub fn empty(settings: &SynthSettings) -> Self {
        Self {
            members: Vec::new(),
            next_id: 0,
            maps: settings.maps.len(),
            java_share: settings.tuning.java_share,
            visitors_share: settings.tuning.visitors_share,
            fixtures: Vec::new(),
        }
    }

    /// The named native opponents and, for self-play, the built-in bots.
    pub fn found(settings: &SynthSettings) -> Self {
        let mut league = Self::empty(settings);
        let named = settings.opponents.iter().map(|opponent| &opponent.player);
        for player in named.filter(|player| player.native().is_some()) {
            league.add_target(player.clone(), Group::Founders);
        }
        for &bot in Bot::VARIANTS.iter().filter(|_| settings.is_self_play()) {
            match Player::Bot(bot) {
                player if league.has(&player) => {}
                player if Bot::RUSHES.contains(&bot) => league.add_target(player, Group::Founders),
                player => league.add(player, Group::Founders).weight = DEFENSE_WEIGHT,
            }
        }
        league.list_fixtures();
        league
    }

    pub fn join_java(&mut self, settings: &SynthSettings) {
        for opponent in settings.opponents.iter().filter(|named| named.player.native().is_none()) {
            self.add_target(opponent.player.clone(), Group::Java);
        }
        self.list_fixtures();
    }

    pub fn fixtures(&self) -> &[Weighted] {
        &self.fixtures
    }

    pub fn java_fixtures(&self) -> u64 {
        self.fixtures.iter().filter(|weighted| weighted.fixture.is_java).count() as u64
    }

    pub fn member(&self, id: u32) -> &Member {
        self.members.iter().find(|member| member.id == id).expect("cards are aligned")
    }

    pub fn has(&self, player: &Player) -> bool {
        self.members.iter().any(|member| member.player == *player && !member.has_reflexes)
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn regulars(&self) -> impl Iterator<Item = (u32, &Card)> {
        self.members.iter().filter_map(|member| Some((member.id, member.card.as_ref()?)))
    }

    pub fn regulars_cards(&mut self) -> Vec<&mut Card> {
        self.members.iter_mut().filter_map(|member| member.card.as_mut()).collect()
    }

    /// The longest-staying first.
    pub fn visitors(&self) -> impl Iterator<Item = (u32, Visitor)> {
        self.members.iter().filter_map(|member| match &member.player {
            Player::Script(script) if member.group == Group::Visitors => Some((
                member.id,
                Visitor { script: script.clone(), has_reflexes: member.has_reflexes },
            )),
            _ => None,
        })
    }

    /// Adds a regular, unless it is a member already.
    pub fn admit(&mut self, card: Card) {
        let player = Player::Script(card.script.clone());
        if !self.has(&player) {
            self.add(player, Group::Regulars).card = Some(card);
            self.list_fixtures();
        }
    }

    /// This league with more visitors, each counting as the others do.
    pub fn visited_by(mut self, visitors: impl IntoIterator<Item = Visitor>) -> Self {
        for Visitor { script, has_reflexes } in visitors {
            self.add(Player::Script(script), Group::Visitors).has_reflexes = has_reflexes;
        }
        self.list_fixtures();
        self
    }

    /// This league without the `count` visitors that have stayed longest.
    pub fn left_by(mut self, count: usize) -> Self {
        let leaving: Vec<_> = self.visitors().take(count).map(|(id, _)| id).collect();
        self.members.retain(|member| !leaving.contains(&member.id));
        self.list_fixtures();
        self
    }

    /// Sets the weights of the regulars. Those that are not listed retire, and are returned.
    pub fn reweigh(&mut self, weights: &[(u32, f64)]) -> Vec<Script> {
        let mut retired = Vec::new();
        self.members.retain_mut(|member| {
            let Some(card) = &member.card else { return true };
            let listed = weights.iter().find(|(id, _)| *id == member.id);
            match listed {
                Some((_, weight)) => member.weight = *weight,
                None => retired.push(card.script.clone()),
            }
            listed.is_some()
        });
        self.list_fixtures();
        retired
    }

    /// Raises the pressure on each game that `leader` should win and does not, and eases the rest.
    pub fn press(&mut self, leader: &Card) {
        for cell in leader.cells.iter().filter(|cell| cell.is_played()) {
            let Fixture { opponent, map, side, is_java, .. } = cell.fixture;
            let member = self.members.iter_mut().find(|member| member.id == opponent);
            if let Some(pressures) = member.and_then(|member| member.pressures.as_mut()) {
                let step = PRESSURE_STEPS[usize::from(cell.record.win_rate() > 0.75)];
                let pressure = &mut pressures[2 * map + side];
                *pressure = (*pressure * step).clamp(1.0, MAX_PRESSURES[usize::from(is_java)]);
            }
        }
        self.list_fixtures();
    }

    fn add(&mut self, player: Player, group: Group) -> &mut Member {
        let id = self.next_id;
        self.next_id += 1;
        self.members.push_mut(Member {
            id,
            player,
            has_reflexes: false,
            group,
            weight: 1.0,
            card: None,
            pressures: None,
        })
    }

    fn add_target(&mut self, player: Player, group: Group) {
        self.add(player, group).pressures = Some(vec![1.0; 2 * self.maps]);
    }

    fn list_fixtures(&mut self) {
        let mut totals = [0.0; 4];
        self.members.iter().for_each(|member| totals[member.group as usize] += member.weight);
        let present = |group: Group, share| if totals[group as usize] > 0.0 { share } else { 0.0 };
        // A handful of visitors must not each count for more than a regular.
        let crowd = (totals[Group::Visitors as usize] / 12.0).min(1.0);
        let native = [
            present(Group::Founders, 0.4 * (1.0 - self.visitors_share)),
            present(Group::Regulars, 0.6 * (1.0 - self.visitors_share)),
            crowd * self.visitors_share,
        ];
        let java = present(Group::Java, self.java_share);
        let [founders, regulars, visitors] =
            native.map(|share| (1.0 - java) * share / native.iter().sum::<f64>());
        let shares = [founders, regulars, visitors, java];

        self.fixtures.clear();
        for member in &self.members {
            let (group, games) = (member.group as usize, 2 * self.maps);
            let share = shares[group] * member.weight / totals[group] / games as f64;
            let (is_java, is_target) = (member.group == Group::Java, member.pressures.is_some());
            let stress = if is_target && !is_java && java > 0.0 { BESIDE_JAVA } else { 1.0 };
            let pressure = |game: usize| member.pressures.as_ref().map_or(1.0, |all| all[game]);
            self.fixtures.extend((0..games).map(|game| Weighted {
                fixture: Fixture {
                    opponent: member.id,
                    map: game / 2,
                    side: game % 2,
                    is_java,
                    is_target,
                },
                share,
                focus: share * stress * pressure(game),
            }));
        }
        let focus: f64 = self.fixtures.iter().map(|weighted| weighted.focus).sum();
        self.fixtures.iter_mut().for_each(|weighted| weighted.focus /= focus);
    }
}
