//! The built-in predicates, put together from the table, the background definitions and Rust.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use strum::VariantArray;

use super::check::{Known, define};
use super::parse::parse;
use super::predicate::{Body, Definition};
use super::table::TABLE;
use super::{Argument, Mode, Predicate, Type, native};
use crate::source::Source;

const BACKGROUND: &str = include_str!("../../../grammars/chess/background.pl");

/// The predicates whose last two arguments can be swapped.
pub(super) const SYMMETRIC: [&str; 9] = [
    "different",
    "different_pos",
    "other_color",
    "other_side",
    "=",
    "same_square",
    "same_file",
    "same_rank",
    "adjacent",
];

impl Predicate {
    /// Whether it only says that two squares or two sides are not the same.
    pub(crate) fn is_inequality(&self) -> bool {
        let names = ["different", "different_pos", "other_color", "other_side"];
        self.is_built_in() && names.contains(&self.name())
    }
}

/// Every built-in predicate, in the order of the reference page.
pub fn vocabulary() -> &'static [Predicate] {
    static VOCABULARY: LazyLock<Vec<Predicate>> = LazyLock::new(load);
    &VOCABULARY
}

/// The built-in predicate `name/arity`. A position counts as an argument, written or not.
pub fn lookup(name: &str, arity: usize) -> Option<Predicate> {
    vocabulary().iter().find(|it| it.name() == name && it.arity() == arity).cloned()
}

/// `=` between two values of one type.
pub(crate) fn equality(kind: Type) -> Predicate {
    static EQUALITIES: LazyLock<Vec<Predicate>> = LazyLock::new(|| {
        let of = |&kind: &Type| Definition {
            name: "=".to_owned(),
            arguments: ["A", "B"]
                .map(|name| Argument { name: name.to_owned(), kind, mode: Mode::Input })
                .into(),
            phrase: Some("{A} [is|is not] {B}"),
            implicit: false,
            body: Body::Native(native::equality(kind)),
        };
        Type::VARIANTS.iter().map(of).map(Arc::new).map(Predicate).collect()
    });
    EQUALITIES[kind as usize].clone()
}

/// The type that an argument's name in the table stands for.
fn type_of(name: &str) -> Type {
    match name.trim_end_matches('2') {
        "Position" | "Next" | "Replied" | "Final" => Type::Position,
        "Move" => Type::Move,
        "Side" => Type::Side,
        "Kind" => Type::Kind,
        "Piece" => Type::Piece,
        "Promotion" => Type::Promotion,
        "Squares" => Type::Squares,
        "Number" | "Gain" | "Loss" | "Lead" | "Value" | "Distance" | "File" | "Rank" => {
            Type::Number
        }
        _ => Type::Square,
    }
}

/// The rows of the table, each waiting for its body.
struct Row {
    name: &'static str,
    arguments: Vec<Argument>,
    phrase: &'static str,
    implicit: bool,
}

impl Row {
    fn new(signature: &'static str, phrase: &'static str, implicit: bool) -> Self {
        let (name, arguments) =
            signature.trim_end_matches(')').split_once('(').expect("a signature");
        let argument = |text: &str| Argument {
            name: text[1..].to_owned(),
            kind: type_of(&text[1..]),
            mode: text[..1].parse().expect("a mode"),
        };
        let arguments: Vec<_> = arguments.split(", ").map(argument).collect();
        Self { name, implicit: implicit && arguments[0].kind == Type::Position, arguments, phrase }
    }

    fn is(&self, name: &str, arity: usize) -> bool {
        self.name == name && self.arguments.len() == arity
    }

    fn with(&self, body: Body) -> Predicate {
        let (name, arguments) = (self.name.to_owned(), self.arguments.clone());
        Predicate(Arc::new(Definition {
            name,
            arguments,
            phrase: Some(self.phrase),
            implicit: self.implicit,
            body,
        }))
    }
}

fn load() -> Vec<Predicate> {
    let rows = TABLE
        .iter()
        .flat_map(|group| group.rows.iter().map(|row| Row::new(row.0, row.1, group.implicit)));
    let rows = rows.collect_vec();
    let source = Source::new("background.pl", BACKGROUND);
    let clauses = parse(&source).unwrap_or_else(|error| panic!("{error}"));
    let is_defined =
        |row: &Row| clauses.iter().any(|it| row.is(it.head.name, it.head.arguments.len()));
    let from_rust = |row: &Row| {
        let native =
            native::find(row.name).unwrap_or_else(|| panic!("{} has no definition", row.name));
        row.with(Body::Native(native))
    };
    let mut loaded = rows.iter().filter(|row| !is_defined(row)).map(from_rust).collect_vec();
    for ((name, arity), group) in
        &clauses.iter().chunk_by(|it| (it.head.name, it.head.arguments.len()))
    {
        let known = Known { helpers: &[], others: &loaded, names: &[] };
        let defined =
            define(&source, &group.collect_vec(), &known).unwrap_or_else(|error| panic!("{error}"));
        let row = rows
            .iter()
            .find(|row| row.is(name, arity))
            .unwrap_or_else(|| panic!("{name} has no row"));
        loaded.push(row.with(Body::Clauses(defined.clauses().to_vec())));
    }
    loaded.sort_by_cached_key(|it| rows.iter().position(|row| row.is(it.name(), it.arity())));
    loaded
}

/// The reference page of the vocabulary, in Markdown.
pub fn reference_page() -> String {
    let mut page = "# Chess vocabulary\n\n\
        `stratagem chess match --vocabulary` prints this page. [Chess rules](chess-rules.md) describes the language.\n\n\
        A `+` argument must get its value from the head or another literal. A `?` argument may be unbound, and \
        then takes each value that fits. So may a `-` argument, which has at most one value once the others are known.\n"
        .to_owned();
    let mut predicates = vocabulary().iter();
    for group in TABLE {
        let header = "| Predicate | Types | Meaning |\n|---|---|---|";
        let _ = writeln!(page, "\n## {}\n\n{}\n\n{header}", group.title, group.introduction);
        for predicate in predicates.by_ref().take(group.rows.len()) {
            let types = predicate.arguments().iter().map(|argument| argument.kind).join(", ");
            let meaning = super::phrase::fill(
                predicate.phrase().unwrap_or_default(),
                false,
                super::phrase::Slot::plain,
            );
            let _ = writeln!(page, "| `{}` | {types} | {meaning} |", predicate.signature());
        }
    }
    page
}
