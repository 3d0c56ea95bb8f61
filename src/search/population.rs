//! Which strategies are edited next, and which of their children take their place.

use std::collections::HashSet;

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{Candidate, Method, Scored, Settings};
use crate::seed::Random;

/// Under `asp` the best few of each niche; under `anneal` the state of each chain.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Population<D> {
    members: Vec<Member<D>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Member<D> {
    scored: Scored<D>,
    children: u32,
}

impl<D> Member<D> {
    fn standing(&self, settings: &Settings) -> f64 {
        self.scored.score - settings.fatigue * f64::from(self.children)
    }
}

impl<D> Population<D> {
    pub fn new() -> Self {
        Self { members: Vec::new() }
    }

    pub fn get(&self, index: usize) -> &Scored<D> {
        &self.members[index].scored
    }

    pub fn iter(&self) -> impl Iterator<Item = &Scored<D>> {
        self.members.iter().map(|member| &member.scored)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Scored<D>> {
        self.members.iter_mut().map(|member| &mut member.scored)
    }

    pub fn retain(&mut self, keep: impl Fn(&Scored<D>) -> bool) {
        self.members.retain(|member| keep(&member.scored));
    }

    pub fn revive(&mut self, settings: &Settings, scored: Scored<D>) {
        self.retain(|kept| kept.candidate.choices != scored.candidate.choices);
        self.admit(settings, scored);
    }

    /// The member to edit, or `None` to start from nothing.
    pub fn choose(&self, settings: &Settings, random: &mut Random) -> Option<usize> {
        let indices: Vec<_> = (0..self.members.len()).collect();
        match settings.method {
            Method::Random => None,
            Method::Anneal => indices.choose(random).copied(),
            Method::Asp if random.random_bool(settings.blank_share) => None,
            Method::Asp => {
                // By rank, so that a niche far behind still gets the edits it needs to catch up.
                let standing = |index: &usize| self.members[*index].standing(settings);
                let by_standing =
                    indices.iter().sorted_by(|a, b| standing(b).total_cmp(&standing(a)));
                let ranked = by_standing.copied().enumerate().collect_vec();
                let odds =
                    |(rank, _): &(usize, usize)| (*rank as f64 + 1.0).powf(-settings.selection);
                ranked.choose_weighted(random, odds).ok().map(|(_, index)| *index)
            }
        }
    }

    /// The scores that a child of `parent` needs in order to be worth evaluating whole: in its
    /// parent's niche, and in another.
    pub fn bars(
        &self,
        settings: &Settings,
        (candidate, parent): (&Candidate, Option<usize>),
        round: u64,
        random: &mut Random,
    ) -> [f64; 2] {
        let standing = |at: usize| self.members[at].standing(settings);
        let in_its_niche = || self.to_replace(settings, candidate).map_or(f64::MIN, standing);
        let Some(parent) = parent.map(|at| &self.members[at]) else { return [in_its_niche(); 2] };
        if settings.method == Method::Anneal {
            // Drawing Metropolis's random number first lets a race stop against it.
            let cooled = (round % settings.cooling_rounds) as f64 / settings.cooling_rounds as f64;
            let temperature = settings.temperature * 0.1_f64.powf(cooled);
            return [parent.scored.score + temperature * random.random::<f64>().ln(); 2];
        }
        let staying = parent.standing(settings).max(parent.scored.score - settings.drift);
        let leaping = parent.standing(settings) - settings.leap;
        let stays = candidate.niche.iter().all(|mark| parent.scored.candidate.niche.contains(mark));
        [staying, if stays { leaping } else { leaping.max(in_its_niche()) }]
    }

    /// Notes a round's children, and keeps the good ones. Each completed candidate comes with its
    /// parent if it cleared its bar.
    pub fn advance(
        &mut self,
        settings: &Settings,
        parents: impl Iterator<Item = usize>,
        mut completed: Vec<(Option<usize>, Scored<D>)>,
        are_alike: impl Fn(&D, &D) -> bool,
    ) {
        if settings.method == Method::Asp {
            parents.for_each(|parent| self.members[parent].children += 1);
        }
        // The best goes last, so that it is the one that a chain moves to.
        completed.sort_by(|a, b| a.1.score.total_cmp(&b.1.score));
        for (cleared, scored) in completed {
            match (settings.method, cleared) {
                (Method::Asp, _) => {
                    let twin = self.iter().position(|kept| are_alike(&kept.detail, &scored.detail));
                    match twin {
                        // It inherits its twin's fatigue, or a dead end would be fresh again.
                        Some(at) if scored.score > self.get(at).score => {
                            self.members[at].scored = scored
                        }
                        Some(_) => {}
                        None => self.admit(settings, scored),
                    }
                }
                (Method::Anneal, Some(chain)) => self.members[chain].scored = scored,
                (Method::Anneal | Method::Random, _) => self.admit(settings, scored),
            }
        }
        if self.members.len() > settings.parents {
            self.members.sort_by(|a, b| b.standing(settings).total_cmp(&a.standing(settings)));
            // No niche keeps a second member while another loses its only one.
            let members = std::mem::take(&mut self.members);
            self.members = best_of_each_niche_first(members, |member| &member.scored.candidate);
            self.members.truncate(settings.parents);
        }
    }

    fn admit(&mut self, settings: &Settings, scored: Scored<D>) {
        let member = Member { scored, children: 0 };
        match self.to_replace(settings, &member.scored.candidate) {
            None => self.members.push(member),
            Some(at) if member.scored.score > self.members[at].standing(settings) => {
                self.members[at] = member;
            }
            Some(_) => {}
        }
    }

    /// The weakest member that `candidate` competes with, or `None` while there is room.
    fn to_replace(&self, settings: &Settings, candidate: &Candidate) -> Option<usize> {
        let (room, by_niche) = match settings.method {
            Method::Asp => (settings.elites_per_niche, true),
            Method::Anneal | Method::Random => (settings.chains, false),
        };
        let rivals = || {
            let competes = move |member: &Member<D>| {
                !by_niche || member.scored.candidate.niche == candidate.niche
            };
            self.members.iter().enumerate().filter(move |(_, member)| competes(member))
        };
        let weakest =
            rivals().min_by(|a, b| a.1.standing(settings).total_cmp(&b.1.standing(settings)));
        weakest.filter(|_| rivals().count() >= room).map(|(at, _)| at)
    }
}

/// Moves the first item of each niche ahead of all the others.
pub(crate) fn best_of_each_niche_first<T>(
    best_first: Vec<T>,
    candidate: impl Fn(&T) -> &Candidate,
) -> Vec<T> {
    let mut met = HashSet::new();
    let (firsts, others): (Vec<_>, Vec<_>) =
        best_first.into_iter().partition(|item| met.insert(candidate(item).niche.clone()));
    firsts.into_iter().chain(others).collect()
}
