//! A checked grammar file, and the facts that stand for it.

use std::collections::BTreeSet;
use std::fmt::Write;

use indexmap::IndexSet;
use strum::VariantArray;

use super::encoding::BuiltIn;
use super::{Call, Encoding, Form, cfg};
use crate::microrts::script::LanguageName;
use crate::solver::Term;
use crate::source::{Diagnostic, Source};

/// The most states that a grammar's automaton may have.
const MAX_STATES: usize = 500;

#[derive(Debug, Clone)]
pub struct Grammar {
    language: LanguageName,
    forms: Vec<Form>,
    facts: String,
    max_instructions: usize,
}

fn built_in(name: &str) -> Option<(LanguageName, &'static BuiltIn)> {
    LanguageName::VARIANTS.iter().find_map(|language| {
        let mut grammars = language.encoding().grammars().iter();
        Some((*language, grammars.find(|it| it.name.eq_ignore_ascii_case(name))?))
    })
}

impl Grammar {
    pub(crate) fn has_function(&self, name: &str) -> bool {
        self.forms().iter().any(|form| form.function.name == name)
    }

    /// The text of `synpros`, `synpros-100`, `microlanguage` or `extended`.
    pub fn built_in(name: &str) -> Option<Source> {
        built_in(name).map(|(_, it)| Source::new(format!("grammars/{}.cfg", it.name), it.text))
    }

    /// A built-in grammar.
    pub fn named(name: &str) -> Option<Self> {
        let (language, BuiltIn { max_instructions, .. }) = built_in(name)?;
        let grammar = Self::parse_in(language, &Self::built_in(name)?).expect("it is tested");
        Some(Self { max_instructions: *max_instructions, ..grammar })
    }

    /// The language as its authors define it.
    pub fn standard(language: LanguageName) -> Self {
        Self::named(language.encoding().grammars()[0].name).expect("it is built in")
    }

    /// The competition's grammar and function table.
    pub fn synpros() -> Self {
        Self::standard(LanguageName::SynProS)
    }

    /// Reads a grammar of the language whose functions it names most; of equals, the first.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let rules = cfg::parse(source)?;
        let known = |language: &&LanguageName| cfg::known_calls(&rules, language.encoding());
        let language = LanguageName::VARIANTS.iter().rev().max_by_key(known);
        Self::parse_in(language.copied().unwrap_or_default(), source)
    }

    pub fn parse_in(language: LanguageName, source: &Source) -> Result<Self, Diagnostic> {
        let encoding = language.encoding();
        let (forms, structure) = encoding.automaton(source, &cfg::parse(source)?)?;
        let facts = form_facts(&forms) + &structure;
        Ok(Self {
            language,
            forms,
            facts,
            max_instructions: encoding.grammars()[0].max_instructions,
        })
    }

    pub fn language(&self) -> LanguageName {
        self.language
    }

    /// The size of the largest script, unless the user gives another.
    pub fn usual_max_instructions(&self) -> usize {
        self.max_instructions
    }

    /// The facts that the language's `script.lp` reads.
    pub fn facts(&self) -> &str {
        &self.facts
    }

    pub(crate) fn encoding(&self) -> &'static dyn Encoding {
        self.language.encoding()
    }

    pub(super) fn forms(&self) -> &[Form] {
        &self.forms
    }

    /// A call of the function `name` with every argument open, if the grammar has one.
    pub(super) fn open_call(&self, name: &str) -> Option<Call> {
        let form = self.forms().iter().find(|form| form.function.name == name)?;
        Some(Call::new(form.function, []))
    }

    pub(crate) fn takes_u(&self, function: Term) -> bool {
        self.forms.iter().any(|form| form.takes_u && form.function.term == function)
    }
}

fn form_facts(forms: &[Form]) -> String {
    let mut facts = String::new();
    for (index, form) in forms.iter().enumerate() {
        let name = form.function.term;
        let kind = if form.function.is_condition { "condition" } else { "command" };
        let _ = write!(facts, "form({index},{name}). function({name},{kind}).");
        if form.takes_u {
            let _ = write!(facts, " takes_u({name}).");
        }
        for (parameter, values) in form.function.parameters.iter().zip(&form.values) {
            let values = itertools::join(values, ";");
            let _ = write!(facts, "\n  allows({index},{parameter},({values})).");
        }
        facts.push('\n');
    }
    facts
}

/// The facts `group(G,I)`: the form I is in the set G.
pub fn group_facts(groups: &IndexSet<&BTreeSet<usize>>) -> String {
    let mut facts = String::new();
    for (group, forms) in groups.iter().enumerate() {
        facts.extend(forms.iter().map(|form| format!("group({group},{form}). ")));
        facts.push('\n');
    }
    facts
}

fn at_start_rule(source: &Source, rules: &cfg::Rules, problem: &str, remedy: &str) -> Diagnostic {
    source.error(source.span_of(rules.keys()[0]), problem, remedy)
}

pub fn check_states(source: &Source, rules: &cfg::Rules, states: usize) -> Result<(), Diagnostic> {
    if states <= MAX_STATES {
        return Ok(());
    }
    let problem = format!("the grammar needs more than the limit of {MAX_STATES} states");
    Err(at_start_rule(source, rules, &problem, "move its finer distinctions to a constraints file"))
}

pub fn no_script(source: &Source, rules: &cfg::Rules) -> Diagnostic {
    let remedy = "let it end, after at least one command";
    at_start_rule(source, rules, "the start rule gives no script", remedy)
}
