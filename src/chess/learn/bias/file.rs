//! Reads a bias file, and checks its literals against the vocabulary.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::{Bits, Shape, Slot, Variable};
use crate::chess::rules::{Argument, Constant, Mode, Predicate, Type, vocabulary};
use crate::source::{Diagnostic, Source, closest};

const MAX_LITERALS: usize = 16;
const MAX_FREE_OF_A_TYPE: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    max_literals: Spanned<usize>,
    max_variables: Spanned<usize>,
    #[serde(default)]
    negation: bool,
    #[serde(default)]
    context: Vec<Spanned<String>>,
    literals: Spanned<Vec<Spanned<String>>>,
    #[serde(default)]
    variables: BTreeMap<Spanned<String>, Spanned<usize>>,
}

/// A bias file whose names, types and modes are right.
pub(super) struct Checked {
    pub background: Vec<Predicate>,
    pub max_literals: usize,
    pub max_variables: usize,
    pub negation: bool,
    pub variables: Vec<Variable>,
    pub context: Vec<Shape>,
    pub patterns: Vec<Pattern>,
    pub patterns_span: Range<usize>,
}

/// A predicate and, for each argument, what may stand there.
pub(super) struct Pattern {
    pub predicate: Predicate,
    pub arguments: Vec<Vec<Filling>>,
    pub span: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Filling {
    pub slot: Slot,
    /// It must have a value before the literal is tried.
    pub is_input: bool,
}

/// What is wrong, and the remedy.
type Fault = (String, String);

pub(super) fn read(source: &Source, background: Vec<Predicate>) -> Result<Checked, Diagnostic> {
    let file: File = toml::from_str(source.text()).map_err(|error| {
        let remedy =
            "a bias is TOML; `stratagem chess generate --show-bias` prints one to start from";
        source.error(error.span().unwrap_or(0..0), error.message(), remedy)
    })?;
    let at =
        |span: Range<usize>| move |(problem, remedy): Fault| source.error(span, problem, remedy);
    let within = |value: &Spanned<usize>, range: RangeInclusive<usize>| {
        let remedy = format!("give a number from {} to {}", range.start(), range.end());
        let refusal = || source.error(value.span(), "this limit is out of range", remedy);
        range.contains(value.get_ref()).then_some(*value.get_ref()).ok_or_else(refusal)
    };
    let head =
        |name: &str, kind| Variable { name: name.to_owned(), kind, is_free: false, context: 0 };
    let mut checked = Checked {
        background,
        max_literals: within(&file.max_literals, 1..=MAX_LITERALS)?,
        max_variables: within(&file.max_variables, 2..=Bits::BITS as usize)?,
        negation: file.negation,
        variables: vec![head("Position", Type::Position), head("Move", Type::Move)],
        context: Vec::new(),
        patterns: Vec::new(),
        patterns_span: file.literals.span(),
    };
    for text in &file.context {
        checked.add_context(text.get_ref()).map_err(at(text.span()))?;
    }
    for (kind, count) in &file.variables {
        let count = within(count, 0..=MAX_FREE_OF_A_TYPE)?;
        checked.add_free_variables(kind.get_ref(), count).map_err(at(kind.span()))?;
    }
    for text in file.literals.get_ref() {
        checked.add_pattern(text.get_ref(), text.span()).map_err(at(text.span()))?;
    }
    Ok(checked)
}

impl Checked {
    fn add_variable(&mut self, variable: Variable) -> Result<Slot, Fault> {
        if self.variables.len() == Bits::BITS as usize {
            return Err((
                format!("a bias has at most {} variables", Bits::BITS),
                "declare fewer".into(),
            ));
        }
        self.variables.push(variable);
        Ok(Slot::Variable(self.variables.len() as u8 - 1))
    }

    fn add_free_variables(&mut self, kind: &str, count: usize) -> Result<(), Fault> {
        let remedy = "use position, move, square, side, kind, piece, promotion, number or squares";
        let kind: Type = (kind.to_lowercase().parse())
            .map_err(|_| (format!("`{kind}` is not a type"), remedy.to_owned()))?;
        (1..=count).try_for_each(|number| {
            let name = format!("{kind:?}{number}");
            self.add_variable(Variable { name, kind, is_free: true, context: 0 }).map(drop)
        })
    }

    fn add_context(&mut self, text: &str) -> Result<(), Fault> {
        let (predicate, words) = split(text, &self.background)?;
        let fault = |problem: &str| {
            let remedy = "write it like `make_move(Position, Move, Next)`: known variables, then new names or `_`";
            (problem.to_owned(), remedy.to_owned())
        };
        let words = words.ok_or_else(|| fault("a context literal needs its arguments"))?;
        if self.context.len() == MAX_LITERALS {
            return Err((
                format!("a context has at most {MAX_LITERALS} literals"),
                "declare fewer".into(),
            ));
        }
        let known =
            words.iter().filter_map(|word| self.variables.iter().find(|known| known.name == *word));
        let context = known.fold(1 << self.context.len(), |context, known| context | known.context);
        let mut arguments = Vec::new();
        for (word, argument) in words.iter().zip(predicate.arguments()) {
            let is_new =
                is_variable(word) && self.variables.iter().all(|known| known.name != *word);
            if is_new && argument.mode != Mode::Output {
                return Err(fault(&format!("the other arguments do not determine `{word}`")));
            }
            arguments.push(if is_new {
                let name = (*word).to_owned();
                self.add_variable(Variable { name, kind: argument.kind, is_free: false, context })?
            } else if let [only] = self.fillings(word, argument)?[..] {
                only.slot
            } else {
                return Err(fault(&format!("`{word}` stands for several things")));
            });
        }
        self.context.push(Shape { predicate, arguments: arguments.into(), negated: false });
        Ok(())
    }

    fn add_pattern(&mut self, text: &str, span: Range<usize>) -> Result<(), Fault> {
        let (predicate, words) = split(text, &self.background)?;
        let arguments = self.arguments(&predicate, words.as_deref())?;
        self.patterns.push(Pattern { predicate, arguments, span });
        Ok(())
    }

    /// Adds `offered`, unless a literal names a background predicate. A taught concept has many
    /// arguments, so at most two that could be `_` are filled, by free variables or those of the
    /// first context literal, and it is asked of the first two positions.
    pub fn offer_unless_named(&mut self, offered: Vec<Predicate>) {
        let named = self.patterns.iter().map(|it| &it.predicate);
        if !named.chain(self.context.iter().map(|it| &it.predicate)).all(Predicate::is_built_in) {
            return;
        }
        for predicate in offered {
            let Ok(mut all) = self.arguments(&predicate, None) else { continue };
            let mut optional = Vec::new();
            for (index, (fillings, argument)) in
                all.iter_mut().zip(predicate.arguments()).enumerate()
            {
                let is_late = |at: u8| self.variables[usize::from(at)].context > 1;
                match argument.kind {
                    Type::Position => fillings.truncate(2),
                    _ => {
                        fillings.retain(|it| !matches!(it.slot, Slot::Variable(at) if is_late(at)))
                    }
                }
                if fillings.len() > 1 && fillings.iter().any(|it| it.slot == Slot::Anonymous) {
                    optional.push(index);
                }
            }
            for blank in optional.iter().combinations(optional.len().saturating_sub(2)) {
                let (predicate, mut arguments) = (predicate.clone(), all.clone());
                blank.iter().for_each(|at| arguments[**at].retain(|it| it.slot == Slot::Anonymous));
                self.patterns.push(Pattern {
                    predicate,
                    arguments,
                    span: self.patterns_span.clone(),
                });
            }
        }
    }

    /// What may stand for each argument. Without `words`, the modes say.
    fn arguments(
        &self,
        predicate: &Predicate,
        words: Option<&[&str]>,
    ) -> Result<Vec<Vec<Filling>>, Fault> {
        let is_about_a_move =
            predicate.arguments().iter().any(|argument| argument.kind == Type::Move);
        let mut arguments = Vec::new();
        for (index, argument) in predicate.arguments().iter().enumerate() {
            let by_mode = match (argument.kind, argument.mode) {
                (Type::Position, Mode::Input) if is_about_a_move => "Position",
                (Type::Move, _) => "Move",
                (_, Mode::Input) => "+",
                _ => "-",
            };
            let alternatives = words.map_or(by_mode, |words| words[index]).split('|');
            let fillings = alternatives.map(|word| self.fillings(word.trim(), argument));
            let fillings = fillings.collect::<Result<Vec<_>, _>>()?.concat();
            if fillings.is_empty() {
                let kind = argument.kind;
                let problem =
                    format!("nothing can stand for the {kind} that is argument {}", index + 1);
                return Err((
                    problem,
                    format!("add `{kind} = 1` under [variables], or give a constant"),
                ));
            }
            arguments.push(fillings);
        }
        Ok(arguments)
    }

    fn fillings(&self, word: &str, argument: &Argument) -> Result<Vec<Filling>, Fault> {
        let (kind, must_be_bound) = (argument.kind, argument.mode == Mode::Input);
        let variables = (0..).zip(&self.variables).filter(|(_, variable)| variable.kind == kind);
        let named = variables.clone().find(|(_, variable)| variable.name == word);
        let variables = variables.map(|(index, _)| Slot::Variable(index));
        let slots = match (word, named) {
            ("-" | "_", _) if must_be_bound => {
                return Err((
                    format!("its {kind} must be known beforehand"),
                    format!("write `+` for `{word}`"),
                ));
            }
            ("+", _) => variables.collect(),
            ("-", _) => variables.chain([Slot::Anonymous]).collect(),
            ("*", _) => {
                let is_free = |slot: &Slot| matches!(slot, Slot::Variable(at) if self.variables[usize::from(*at)].is_free);
                variables.filter(is_free).collect()
            }
            ("_", _) => vec![Slot::Anonymous],
            ("#", _) => kind.constants().map(Slot::Constant).collect(),
            (_, Some((index, variable))) if !variable.is_free => vec![Slot::Variable(index)],
            _ => match Constant::parse(word).filter(|constant| constant.kind() == kind) {
                Some(constant) => vec![Slot::Constant(constant)],
                None => {
                    let remedy = "write `+`, `-`, `*`, `_`, `#`, a constant, or a variable of the head or the context";
                    return Err((format!("`{word}` is not a {kind}"), remedy.to_owned()));
                }
            },
        };
        Ok(slots
            .into_iter()
            .map(|slot| Filling { slot, is_input: word == "+" || must_be_bound })
            .collect())
    }
}

fn is_variable(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_uppercase())
        && word.chars().all(|letter| letter.is_ascii_alphanumeric())
}

/// Reads `name`, `name/arity` or `name(arguments)`. The background comes before the vocabulary.
fn split<'a>(
    text: &'a str,
    background: &[Predicate],
) -> Result<(Predicate, Option<Vec<&'a str>>), Fault> {
    let (name, words) = match text.trim().strip_suffix(')').and_then(|open| open.split_once('(')) {
        Some((name, words)) => {
            (name.trim(), Some(words.split(',').map(str::trim).collect::<Vec<_>>()))
        }
        None => (text.trim(), None),
    };
    let (name, arity) = match name.split_once('/') {
        Some((name, arity)) if words.is_none() => (name, arity.parse().ok()),
        _ => (name, words.as_ref().map(Vec::len)),
    };
    let all = || background.iter().chain(vocabulary());
    let namesakes: Vec<_> = all().filter(|known| known.name() == name).collect();
    let found = match (arity, &namesakes[..]) {
        (Some(arity), _) => namesakes.iter().find(|known| known.arity() == arity),
        (None, [first, others @ ..]) if others.is_empty() || !first.is_built_in() => Some(first),
        (None, _) => None,
    };
    found.map(|predicate| ((*predicate).clone(), words)).ok_or_else(|| {
        if namesakes.is_empty() {
            let meant = closest(name, all().map(Predicate::name));
            let remedy = meant.map_or(
                "see the vocabulary's page, or define it in a --background file".into(),
                |meant| format!("did you mean `{meant}`?"),
            );
            return (format!("`{name}` is not a predicate"), remedy);
        }
        let known: Vec<_> =
            namesakes.iter().map(|known| format!("{name}/{}", known.arity())).collect();
        (
            "the number of arguments is wrong or missing".to_owned(),
            format!("use {}", known.join(" or ")),
        )
    })
}
