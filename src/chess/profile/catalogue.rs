//! The rules on which players are compared: an action, perhaps by one piece, perhaps in one setting.

use std::sync::{LazyLock, OnceLock};

use itertools::{Itertools, iproduct};
use serde::Deserialize;
use shakmaty::{File, Square};

use super::Fault;
use crate::chess::rules::{Rule, RuleSet};
use crate::source::Source;

/// The most parts that a pattern has besides its action.
pub(super) const MAX_DETAIL: usize = 2;

#[derive(Clone, Deserialize)]
struct Part {
    name: String,
    words: String,
    /// `@` stands for `Position, Move`.
    conditions: String,
}

#[derive(Deserialize)]
struct Actions {
    of_any_piece: Vec<Part>,
    others: Vec<Part>,
}

#[derive(Deserialize)]
struct Parts {
    pieces: Vec<Part>,
    phases: Vec<Part>,
    settings: Vec<Part>,
    lessons: Actions,
    warnings: Actions,
    styles: Actions,
}

pub(super) struct Pattern {
    /// Indexes into the catalogue's `kinds`: a move must be of both, which may be the same.
    pub kinds: [usize; 2],
    pub setting: Option<usize>,
    /// How narrow it is, from 0 to [`MAX_DETAIL`].
    pub detail: usize,
    /// The ways in which it can be a kind of mistake.
    pub faults: &'static [Fault],
    pub name: String,
    /// Such as "give check with your queen in the opening".
    pub words: String,
    conditions: String,
    rule: OnceLock<Rule>,
}

pub(super) struct Catalogue {
    /// Kinds of move: by each piece, and then the actions.
    pub kinds: Vec<Rule>,
    /// Each holds for all the moves of a position, or for none.
    pub settings: Vec<Rule>,
    pub patterns: Vec<Pattern>,
}

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let parts = toml::from_str(include_str!("../../../grammars/chess/habits.toml"));
    Catalogue::new(&parts.expect("the parts are tested"))
});

fn rule(name: &str, conditions: &str) -> Rule {
    let text = format!("{name}(Position, Move) :- {}.", conditions.replace('@', "Position, Move"));
    let rules = RuleSet::parse(&Source::new("habits.toml", &text));
    rules.unwrap_or_else(|error| panic!("{error}")).playbook()[0].clone()
}

impl Pattern {
    pub fn rule(&self) -> &Rule {
        self.rule.get_or_init(|| rule(&self.name, &self.conditions))
    }
}

impl Part {
    /// This action, by `piece`.
    fn by(&self, piece: &Self) -> Self {
        Self {
            name: format!("{}_{}", piece.name, self.name),
            words: match self.words.contains("{}") {
                true => self.words.replace("{}", &piece.words),
                false => format!("{} with {}", self.words, piece.words),
            },
            conditions: format!("{}, {}", piece.conditions, self.conditions),
        }
    }
}

/// The actions of moving to each file and rank, and those of moving to each square.
fn destinations() -> (Vec<Part>, Vec<Part>) {
    const RANKS: [&str; 8] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    let to = |name, place: String, conditions| Part {
        name,
        words: format!("move {{}} to {place}"),
        conditions,
    };
    let files = File::ALL.iter().zip(1..).map(|(file, number)| {
        to(format!("to_{file}_file"), format!("the {file}-file"), format!("to_file(@, {number})"))
    });
    let ranks = RANKS.iter().zip(1..).map(|(rank, number)| {
        to(format!("to_{rank}_rank"), format!("your {rank} rank"), format!("to_rank(@, {number})"))
    });
    let squares =
        Square::ALL.map(|at| to(format!("to_{at}"), at.to_string(), format!("moves_to(@, {at})")));
    (files.chain(ranks).collect(), squares.into())
}

impl Catalogue {
    fn new(parts: &Parts) -> Self {
        let settings = parts.phases.iter().chain(&parts.settings).collect_vec();
        let (mut kinds, mut patterns) = (parts.pieces.iter().collect_vec(), Vec::new());
        // Adds `action` anywhere, and in each of the first `in_settings` settings.
        let mut add = |action: &Part, kinds, (detail, in_settings), faults: &'static [Fault]| {
            for setting in [None].into_iter().chain((0..in_settings).map(Some)) {
                let own = [action].into_iter().chain(setting.map(|it: usize| settings[it]));
                patterns.push(Pattern {
                    kinds,
                    setting,
                    detail: detail + usize::from(setting.is_some()),
                    faults: if setting.is_none() { faults } else { &[] },
                    name: format!("habit_{}", own.clone().map(|it| &it.name).join("_")),
                    words: own.clone().map(|it| &it.words).join(" ").replace("{}", "a piece"),
                    conditions: own.map(|it| &it.conditions).join(", "),
                    rule: OnceLock::new(),
                });
            }
        };
        let (plain, pieces) = ((0, settings.len()), parts.pieces.iter().enumerate());
        for (kind, piece) in pieces.clone() {
            let action = Part { words: format!("move {}", piece.words), ..piece.clone() };
            add(&action, [kind; 2], plain, &[Fault::Costly]);
        }
        let (lines, squares) = destinations();
        let lines = Actions { of_any_piece: lines, others: Vec::new() };
        let groups: [(_, &[Fault]); 4] = [
            (&parts.lessons, &[Fault::Costly, Fault::Missed]),
            (&parts.warnings, &[Fault::Costly]),
            (&parts.styles, &[]),
            (&lines, &[]),
        ];
        for (actions, faults) in groups {
            for (number, action) in actions.of_any_piece.iter().chain(&actions.others).enumerate() {
                add(action, [kinds.len(); 2], plain, faults);
                for (kind, piece) in pieces.clone().filter(|_| number < actions.of_any_piece.len())
                {
                    add(&action.by(piece), [kinds.len(), kind], (1, parts.phases.len()), &[]);
                }
                kinds.push(action);
            }
        }
        for ((square, action), (kind, piece)) in iproduct!((kinds.len()..).zip(&squares), pieces) {
            add(&action.by(piece), [square, kind], (MAX_DETAIL, 0), &[]);
        }
        kinds.extend(&squares);
        let setting = |it: &&Part| rule("setting", &format!("legal_move(@), {}", it.conditions));
        Self {
            kinds: kinds.iter().map(|it| rule("kind", &it.conditions)).collect(),
            settings: settings.iter().map(setting).collect(),
            patterns,
        }
    }

    pub fn find(&self, name: &str) -> Option<&Pattern> {
        self.patterns.iter().find(|pattern| pattern.name == name)
    }
}

#[test]
fn each_pattern_has_its_own_name_and_the_moves_of_its_parts() {
    use crate::chess::learn::built_in_games;

    let Catalogue { kinds, settings, patterns } = &*CATALOGUE;
    assert!(patterns.iter().map(|pattern| &pattern.name).all_unique());
    let positions = built_in_games().next().unwrap().replay().step_by(17).collect_vec();
    for (pattern, (position, _)) in iproduct!(patterns, &positions) {
        let [one, other] = pattern.kinds.map(|kind| kinds[kind].moves(position));
        let applies = pattern.setting.is_none_or(|it| !settings[it].moves(position).is_empty());
        let expected = if applies { one & other } else { Default::default() };
        assert_eq!(pattern.rule().moves(position), expected, "{}", pattern.name);
        assert!(pattern.words.split(' ').count() < 15, "{}", pattern.words);
    }
}
