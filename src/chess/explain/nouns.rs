//! What to call the variables and constants of one clause.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::chess::rules::{Atom, Clause, Constant, Term, Type};

/// A position of the clause, as the moves that lead to it.
#[derive(Debug, Clone)]
pub(super) struct Moment {
    /// "the move and reply R"; empty for the clause's own position.
    pub after: String,
    /// Whether the player is to move there, if that is known.
    pub players_turn: Option<bool>,
    /// The move, where it alone leads here.
    pub by: Option<Term>,
}

/// How a variable that occurs only once is spoken of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Quantity {
    Some,
    Any,
    No,
}

pub(super) struct Nouns<'a> {
    clause: &'a Clause,
    types: FxHashMap<u8, Type>,
    uses: std::collections::HashMap<u8, usize>,
    letters: FxHashMap<u8, String>,
    pub moments: FxHashMap<Term, Moment>,
    /// The rule's move, and the variables for the squares that it leaves and reaches.
    pub own_move: Option<Term>,
    pub origin: Option<Term>,
    pub destination: Option<Term>,
    /// Moves of the opponent.
    pub replies: Vec<Term>,
}

impl<'a> Nouns<'a> {
    pub fn new(clause: &'a Clause, head: &[Type]) -> Self {
        let in_body = clause.variables().filter_map(|it| Some((it, clause.variable_type(it)?)));
        let in_head = clause.head.iter().zip(head).flat_map(|(term, kind)| {
            let kind = if matches!(term, Term::Square(..)) { Type::Number } else { *kind };
            term.variables().map(move |variable| (variable, kind))
        });
        let is_rule = head == [Type::Position, Type::Move];
        let now = Moment { after: String::new(), players_turn: is_rule.then_some(true), by: None };
        let own_position = clause.head.first().filter(|_| head[0] == Type::Position);
        Self {
            clause,
            types: in_body.chain(in_head).collect(),
            uses: clause.variables().counts(),
            letters: FxHashMap::default(),
            moments: own_position.map(|position| (*position, now)).into_iter().collect(),
            own_move: is_rule.then(|| clause.head[1]),
            origin: None,
            destination: None,
            replies: Vec::new(),
        }
    }

    pub fn is_in_head(&self, variable: u8) -> bool {
        self.clause.head.iter().any(|term| term.variables().contains(&variable))
    }

    /// Whether the term is a variable that occurs once, and so needs no name.
    pub fn is_single(&self, term: Term) -> bool {
        matches!(term, Term::Variable(it) if self.uses[&it] == 1 && !self.is_in_head(it))
    }

    /// Counts one more use of the term's variables.
    pub fn mention(&mut self, term: Term) {
        term.variables().for_each(|variable| *self.uses.entry(variable).or_default() += 1);
    }

    /// Whether the variable is spoken of by a letter, which has to be introduced.
    pub fn is_lettered(&self, variable: u8) -> bool {
        let term = Term::Variable(variable);
        let described = [self.own_move, self.origin, self.destination].contains(&Some(term));
        !described && !self.is_single(term) && !self.moments.contains_key(&term)
    }

    pub fn kind(&self, term: Term) -> Type {
        match term {
            Term::Variable(variable) => self.types[&variable],
            Term::Constant(constant) => constant.kind(),
            Term::Square(..) => Type::Square,
        }
    }

    pub fn common_noun(&self, term: Term) -> &'static str {
        match self.kind(term) {
            Type::Move if self.replies.contains(&term) => "reply",
            Type::Move => "move",
            Type::Position => "position",
            Type::Square => "square",
            Type::Side => "side",
            Type::Kind => "kind",
            Type::Piece => "piece",
            Type::Promotion => "promotion",
            Type::Number => "number",
            Type::Squares => "set",
        }
    }

    pub fn letter(&mut self, variable: u8) -> String {
        let supply = match self.types[&variable] {
            Type::Square => "XYZWVU",
            Type::Side => "ST",
            Type::Kind => "KLJ",
            Type::Number => "NGH",
            Type::Move => "MR",
            _ => "PQ",
        };
        let numbered = (2..).flat_map(|round| supply.chars().map(move |it| format!("{it}{round}")));
        let mut candidates = supply.chars().map(String::from).chain(numbered);
        let free =
            candidates.find(|it| !self.letters.values().contains(it)).expect("there is no end");
        self.letters.entry(variable).or_insert(free).clone()
    }

    /// "square X", "a queen", "White".
    pub fn value(&mut self, term: Term, quantity: Quantity) -> String {
        let variable = match term {
            Term::Constant(constant) => return constant_noun(constant),
            Term::Square(file, rank) => {
                let [file, rank] = [file, rank].map(|it| self.value(it.into(), quantity));
                return format!("the square on file {file} and rank {rank}");
            }
            Term::Variable(variable) => variable,
        };
        let noun = self.common_noun(term);
        match self.kind(term) {
            _ if Some(term) == self.own_move => "the move".to_owned(),
            _ if Some(term) == self.origin => "the move's starting square".to_owned(),
            _ if Some(term) == self.destination => "the move's destination".to_owned(),
            Type::Kind if self.is_single(term) => quantity.of("piece"),
            Type::Squares if self.is_single(term) => quantity.of("squares"),
            _ if self.is_single(term) => quantity.of(noun),
            Type::Position if self.moments.contains_key(&term) => match &*self.moments[&term].after
            {
                "" => "the position".to_owned(),
                after => format!("the position after {after}"),
            },
            Type::Kind => format!("a piece of kind {}", self.letter(variable)),
            Type::Squares => format!("the squares of {}", self.letter(variable)),
            Type::Number => self.letter(variable),
            _ => format!("{noun} {}", self.letter(variable)),
        }
    }

    /// The piece that stands on `square` in the position of `atom`.
    pub fn piece_on(&mut self, square: Term, atom: &Atom, quantity: Quantity) -> String {
        let moment = self.moments.get(&atom.arguments[0]);
        let before = moment.is_some_and(|it| it.after.is_empty());
        let just_after = moment.is_some_and(|it| it.by.is_some() && it.by == self.own_move);
        match square {
            _ if Some(square) == self.origin && before => "the moving piece".to_owned(),
            _ if Some(square) == self.destination && just_after => "the moved piece".to_owned(),
            _ if self.is_single(square) => quantity.of("piece"),
            Term::Variable(it) if self.is_lettered(it) => {
                format!("the piece on {}", self.letter(it))
            }
            _ => format!("the piece on {}", self.value(square, quantity)),
        }
    }

    pub fn pawns(&mut self, number: Term, quantity: Quantity) -> String {
        match self.value(number, quantity) {
            one if one == "1" => "1 pawn".to_owned(),
            some if self.is_single(number) => format!("{some} of pawns"),
            several => format!("{several} pawns"),
        }
    }

    /// The side to move in the position of `atom`, or the other one.
    pub fn side(&self, atom: &Atom, to_move: bool) -> &'static str {
        match self.moments.get(&atom.arguments[0]).and_then(|moment| moment.players_turn) {
            Some(players_turn) if players_turn == to_move => "the player",
            Some(_) => "the opponent",
            None if to_move => "the side to move",
            None => "the side not to move",
        }
    }
}

impl Quantity {
    fn of(self, noun: &str) -> String {
        let word = match self {
            Self::Some => "some",
            Self::Any => "any",
            Self::No => "no",
        };
        format!("{word} {noun}")
    }
}

fn constant_noun(constant: Constant) -> String {
    let text = constant.to_string();
    match constant.kind() {
        Type::Side => text[..1].to_uppercase() + &text[1..],
        Type::Kind | Type::Piece => format!("a {}", text.replace('_', " ")),
        Type::Promotion if text == "[]" => "no promotion".to_owned(),
        Type::Promotion => format!("promotion to a {}", text.trim_matches(['[', ']'])),
        _ => text,
    }
}
