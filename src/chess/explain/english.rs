//! Clauses as English sentences.

use itertools::Itertools;

use super::nouns::{Moment, Nouns, Quantity};
use crate::chess::rules::phrase::{self, Slot};
use crate::chess::rules::{Atom, Clause, Literal, Predicate, RuleSet, Term, Type, with_helpers};

/// One sentence that says when `predicate` holds, then one for each helper that it calls.
pub fn english(predicate: &Predicate) -> String {
    sentences("Play a move", predicate)
}

/// Like [`english`], but a rule of a scorecard is said to give its points.
pub fn english_in(rules: &RuleSet, predicate: &Predicate) -> String {
    worded_in(rules, predicate, "Play a move")
}

/// The same for a rule that describes how somebody plays, which must not read as advice.
pub(super) fn description_in(rules: &RuleSet, predicate: &Predicate) -> String {
    worded_in(rules, predicate, "The rule fits a move")
}

fn worded_in(rules: &RuleSet, predicate: &Predicate, opening: &str) -> String {
    let Some(points) = rules.points_of(predicate) else { return sentences(opening, predicate) };
    let verb = if points < 0 { "loses" } else { "gains" };
    let plural = if points.abs() == 1 { "" } else { "s" };
    sentences(&format!("A move {verb} {} point{plural}", points.abs()), predicate)
}

fn sentences(opening: &str, predicate: &Predicate) -> String {
    let sentence = |(index, predicate): (usize, &Predicate)| {
        let kinds = predicate.arguments().iter().map(|argument| argument.kind).collect_vec();
        let mut cases = predicate.clauses().iter().map(|clause| Case::new(clause, &kinds));
        match predicate.is_rule() {
            true if index == 0 => {
                format!("{opening} {}.", cases.map(Case::condition).join("; or "))
            }
            true => format!(
                "A move is {} {}.",
                quoted(predicate),
                cases.map(Case::condition).join("; or ")
            ),
            false => {
                let holds = |mut case: Case| format!("{}{}", case.arguments(), case.condition());
                format!(
                    "The relation {} holds {}.",
                    quoted(predicate),
                    cases.by_ref().map(holds).join("; or ")
                )
            }
        }
    };
    with_helpers([predicate.clone()]).iter().enumerate().map(sentence).join(" ")
}

fn quoted(predicate: &Predicate) -> String {
    format!("\"{}\"", predicate.name().replace('_', " "))
}

/// "a", "a and b", "a, b, and c".
fn listed(items: &[String]) -> String {
    match items {
        [start @ .., last] if start.len() > 1 => format!("{}, and {last}", start.join(", ")),
        _ => items.join(" and "),
    }
}

/// One clause being put into words.
struct Case<'a> {
    clause: &'a Clause,
    nouns: Nouns<'a>,
    /// No other noun has come between the move and the next condition, so "it" is clear.
    move_is_topic: bool,
}

/// The conditions of one conjunction, in words.
struct Conditions {
    /// "squares X and Y", or nothing if they introduce no variable.
    introduced: String,
    text: String,
}

impl<'a> Case<'a> {
    fn new(clause: &'a Clause, kinds: &[Type]) -> Self {
        Self { clause, nouns: Nouns::new(clause, kinds), move_is_topic: true }
    }

    fn arguments(&mut self) -> String {
        let written = self.clause.head.iter().filter(|it| !self.nouns.moments.contains_key(it));
        let nouns = written
            .collect_vec()
            .into_iter()
            .map(|it| self.nouns.value(*it, Quantity::Some))
            .collect_vec();
        if nouns.is_empty() { String::new() } else { format!("of {} ", listed(&nouns)) }
    }

    fn condition(mut self) -> String {
        let mut body = self.clause.body.iter().collect_vec();
        body.retain(|literal| !self.names_own_squares(literal));
        let given =
            self.clause.head.iter().chain(&self.nouns.origin).chain(&self.nouns.destination);
        let known = given.flat_map(|term| term.variables()).collect_vec();
        let Conditions { introduced, text } =
            self.conditions(body, &known, self.clause.head.first().copied());
        match (text.is_empty(), introduced.is_empty()) {
            (true, _) if self.nouns.own_move.is_some() => "if it is legal".to_owned(),
            (true, _) => "always".to_owned(),
            (false, true) => format!("if {text}"),
            (false, false) => format!("if, for some {introduced}, {text}"),
        }
    }

    /// Whether the literal says no more than that the rule's move is legal and what its squares are
    /// called. If so, they are called that from now on.
    fn names_own_squares(&mut self, literal: &Literal) -> bool {
        let (Literal::Is(atom), Some(own)) = (literal, self.nouns.own_move) else { return false };
        let here = atom.arguments.starts_with(&self.clause.head);
        let (from, to) = match (built_in_name(atom), &atom.arguments[..]) {
            ("legal_move", [_, _]) if here => (None, None),
            ("moves_from", &[_, _, from]) if here => (Some(from), None),
            ("moves_to", &[_, _, to]) if here => (None, Some(to)),
            ("from_square", &[it, from]) if it == own => (Some(from), None),
            ("to_square", &[it, to]) if it == own => (None, Some(to)),
            ("move", &[it, from, to, promotion])
                if it == own && from != to && self.nouns.is_single(promotion) =>
            {
                (Some(from), Some(to))
            }
            _ => return false,
        };
        let nouns = &mut self.nouns;
        let [from, to] = [from, to].map(|square| square.filter(|it| !nouns.is_single(*it)));
        let fits = |square: Option<Term>, called: Option<Term>, other: Option<Term>| {
            square.is_none_or(|it| {
                matches!(it, Term::Variable(_))
                    && called.is_none_or(|old| old == it)
                    && other != square
            })
        };
        let absorbed = fits(from, nouns.origin, nouns.destination)
            && fits(to, nouns.destination, nouns.origin);
        if absorbed {
            (nouns.origin, nouns.destination) = (nouns.origin.or(from), nouns.destination.or(to));
        }
        absorbed
    }

    /// Whether the literal makes a position. If so, that is described by how it is reached.
    fn names_position(&mut self, literal: &Literal) -> bool {
        let Literal::Is(atom) = literal else { return false };
        let [position, ref middle @ .., next @ Term::Variable(variable)] = atom.arguments[..]
        else {
            return false;
        };
        let nouns = &mut self.nouns;
        let Some(before) = nouns.moments.get(&position).cloned() else { return false };
        if nouns.moments.contains_key(&next) || nouns.is_single(next) || nouns.is_in_head(variable)
        {
            return false;
        }
        if !["make_move", "play", "pass", "remove_piece_at", "after_reply", "after_follow_up"]
            .contains(&built_in_name(atom))
        {
            return false;
        }
        // A move that occurs only here still gets a letter, so that its scope is clear.
        middle.iter().for_each(|term| nouns.mention(*term));
        let flipped = before.players_turn.map(|turn| !turn);
        if built_in_name(atom) == "make_move" && before.players_turn == Some(false) {
            nouns.replies.push(middle[0]);
        }
        let mut noun = |term| nouns.value(term, Quantity::Some);
        let (event, players_turn) = match (built_in_name(atom), middle) {
            ("make_move", &[played]) => (noun(played), flipped),
            ("make_move", &[side, kind, from, to]) => (
                format!(
                    "{} of {} goes from {} to {}",
                    noun(kind),
                    noun(side),
                    noun(from),
                    noun(to)
                ),
                None,
            ),
            ("play", &[from, to]) => (format!("a move from {} to {}", noun(from), noun(to)), None),
            ("after_reply", &[played]) => {
                (format!("{} and the reply", noun(played)), before.players_turn)
            }
            ("after_follow_up", &[played]) => {
                (format!("the follow-up to {}", noun(played)), flipped)
            }
            ("pass", []) => ("a pass".to_owned(), flipped),
            ("remove_piece_at", &[square]) => {
                (format!("clearing {}", noun(square)), before.players_turn)
            }
            _ => unreachable!("these are all the predicates that make a position"),
        };
        let is_one_step = before.after.is_empty() && !built_in_name(atom).starts_with("after_");
        let by = middle.first().copied().filter(|_| is_one_step);
        let after = if before.after.is_empty() {
            event
        } else {
            format!("{} and then {event}", before.after)
        };
        nouns.moments.insert(next, Moment { after, players_turn, by });
        true
    }

    /// `known` are the variables of the text around, which speaks of the position `context`.
    fn conditions(
        &mut self,
        mut body: Vec<&Literal>,
        known: &[u8],
        context: Option<Term>,
    ) -> Conditions {
        let positive = body.iter().filter(|literal| matches!(literal, Literal::Is(_)));
        let new = positive
            .flat_map(|it| it.variables())
            .filter(|it| !known.contains(it))
            .unique()
            .collect_vec();
        let known = [known, &new].concat();
        while let Some(index) = body.iter().position(|literal| self.names_position(literal)) {
            body.remove(index);
        }
        // Conditions on one position stay together. One without a position follows its neighbour.
        let mut current = context;
        let mut place = |literal: &Literal| {
            let first = literal.atoms()[0].arguments.first().copied();
            let is_known = |it: &Term| it.variables().all(|variable| known.contains(&variable));
            current =
                first.filter(|it| self.nouns.moments.contains_key(it) && is_known(it)).or(current);
            current
        };
        let placed = body.into_iter().map(|literal| (place(literal), literal)).collect_vec();
        let mut parts = Vec::new();
        for position in [context].into_iter().chain(placed.iter().map(|it| it.0)).unique() {
            let mut opening = self.opening(position, context);
            self.move_is_topic &=
                opening.is_empty() && new.iter().all(|it| !self.nouns.is_lettered(*it));
            for (_, literal) in placed.iter().filter(|it| it.0 == position) {
                parts.push(std::mem::take(&mut opening) + &self.literal(literal, &known, position));
            }
        }
        Conditions { introduced: self.introduce(&new), text: listed(&parts) }
    }

    fn opening(&self, position: Option<Term>, context: Option<Term>) -> String {
        match position.filter(|_| position != context).map(|it| &*self.nouns.moments[&it].after) {
            None => String::new(),
            Some("") => "in the present position, ".to_owned(),
            Some(after) => format!("after {after}, "),
        }
    }

    fn introduce(&mut self, variables: &[u8]) -> String {
        let lettered = variables.iter().filter(|it| self.nouns.is_lettered(**it)).collect_vec();
        let noun = |variable: &&u8| self.nouns.common_noun(Term::Variable(**variable));
        let nouns = lettered.iter().map(noun).collect_vec();
        let group = |&noun: &&str| {
            let members = lettered.iter().zip(&nouns).filter(|it| *it.1 == noun);
            let letters = members.map(|it| self.nouns.letter(**it.0)).collect_vec();
            let noun =
                if letters.len() == 1 { noun.to_owned() } else { noun.replace('y', "ie") + "s" };
            format!("{noun} {}", listed(&letters))
        };
        listed(&nouns.iter().unique().map(group).collect_vec())
    }

    fn literal(&mut self, literal: &Literal, known: &[u8], context: Option<Term>) -> String {
        let inner = match literal {
            Literal::Is(atom) => return self.atom(atom, false),
            Literal::Not(inner) => inner,
        };
        if let [Literal::Is(atom)] = &inner[..] {
            let is_plain = |term: &Term| {
                self.nouns.is_single(*term) || term.variables().all(|it| known.contains(&it))
            };
            if atom.arguments.iter().all(is_plain) {
                return self.atom(atom, true);
            }
        }
        self.move_is_topic = false;
        match self.conditions(inner.iter().collect(), known, context) {
            Conditions { introduced, text } if introduced.is_empty() => {
                format!("it is not true that ({text})")
            }
            Conditions { introduced, text } => {
                format!("for no {introduced} is it true that ({text})")
            }
        }
    }

    fn atom(&mut self, atom: &Atom, negated: bool) -> String {
        let deficit = match atom.arguments.last() {
            Some(Term::Constant(bound)) => bound.as_number().filter(|it| *it < 0).map(i32::abs),
            _ => None,
        };
        let as_a_loss = deficit.and(match built_in_name(atom) {
            "gains_at_least" => Some("{Move} loses [at most|more than] {#} on its square"),
            "nets_at_least" => Some("{Move} loses [at most|more than] {#} in all"),
            "ahead_by" => Some("{us} trails by [at most|more than] {#}"),
            "exchange" => Some("{Move} [loses|does not lose] exactly {#} on its square"),
            "net_gain" => Some("{Move} [loses|does not lose] exactly {#} in all"),
            "material" => Some("{us} [trails|does not trail] by exactly {#}"),
            _ => None,
        });
        let phrase = match (built_in_name(atom), &atom.arguments[..]) {
            _ if let Some(phrase) = as_a_loss => phrase,
            ("less", [Term::Constant(_), _]) => "{Number2} [is|is not] more than {Number}",
            ("at_most", [Term::Constant(_), _]) => "{Number2} [is at least|is less than] {Number}",
            ("move", [.., last]) if self.nouns.is_single(*last) => {
                "{Move} [goes|does not go] from {From} to {To}"
            }
            _ => match atom.predicate.phrase() {
                Some(phrase) => phrase,
                None => return self.helper(atom, negated),
            },
        };
        let term = |name: &str| {
            let index = atom.predicate.arguments().iter().position(|it| it.name == name);
            index.map(|index| atom.arguments[index])
        };
        let subject = phrase
            .strip_prefix('{')
            .and_then(|rest| term(rest.split('}').next()?.trim_start_matches('@')));
        let nobody = negated && subject.is_some_and(|it| self.nouns.is_single(it));
        self.move_is_topic &= subject.is_some() && subject == self.nouns.own_move;
        let mut text = phrase::fill(phrase, negated && !nobody, |slot| {
            let argument = |name| term(name).expect("a phrase names its arguments");
            let quantity = |name| match negated {
                true if nobody && term(name) == subject => Quantity::No,
                true => Quantity::Any,
                false => Quantity::Some,
            };
            match slot {
                Slot::Value("Move") if self.move_is_topic => "it".to_owned(),
                Slot::Value(name) => self.nouns.value(argument(name), quantity(name)),
                Slot::PieceOn(name) => self.nouns.piece_on(argument(name), atom, quantity(name)),
                Slot::Pawns("") if deficit == Some(1) => "1 pawn".to_owned(),
                Slot::Pawns("") => format!("{} pawns", deficit.unwrap_or(0)),
                Slot::Pawns(name) => self.nouns.pawns(argument(name), quantity(name)),
                Slot::SideToMove => self.nouns.side(atom, true).to_owned(),
                Slot::OtherSide => self.nouns.side(atom, false).to_owned(),
            }
        });
        if atom.predicate.takes_position() && !self.nouns.moments.contains_key(&atom.arguments[0]) {
            text += &format!(" in {}", self.nouns.value(atom.arguments[0], Quantity::Some));
        }
        text
    }

    fn helper(&mut self, atom: &Atom, negated: bool) -> String {
        let name = quoted(&atom.predicate);
        let placed = atom.arguments.first().is_some_and(|it| self.nouns.moments.contains_key(it));
        let written = &atom.arguments[usize::from(placed)..];
        self.move_is_topic &= atom.predicate.is_rule() && Some(written[0]) == self.nouns.own_move;
        let quantity = if negated { Quantity::Any } else { Quantity::Some };
        let nouns = written.iter().map(|term| self.nouns.value(*term, quantity)).collect_vec();
        let is_about_a_move =
            atom.predicate.is_rule() && placed && !self.nouns.is_single(written[0]);
        let (is, holds) = if negated { ("is not", "does not hold") } else { ("is", "holds") };
        match &nouns[..] {
            _ if self.move_is_topic => format!("it {is} {name}"),
            [only] if is_about_a_move => format!("{only} {is} {name}"),
            [] => format!("{name} {holds}"),
            _ => format!("{name} {holds} of ({})", nouns.join(", ")),
        }
    }
}

/// The name of a predicate of the vocabulary, and `""` for one that a file defines.
fn built_in_name(atom: &Atom) -> &str {
    if atom.predicate.is_built_in() { atom.predicate.name() } else { "" }
}
