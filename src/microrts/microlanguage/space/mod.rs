//! Microlanguage programs as the answer sets of `asp/microlanguage`.

mod automaton;
mod slots;

use std::sync::LazyLock;

use strum::VariantNames;

use super::{Branch, Command, Condition, Parameter, Policy, Program, Statement};
use crate::microrts::microlanguage;
use crate::microrts::script::{Heading, Script, Team};
use crate::microrts::sim::Kind;
use crate::microrts::space::call::{name_value, number_value, term_for};
use crate::microrts::space::cfg::Rules;
use crate::microrts::space::encoding::{BuiltIn, Part};
use crate::microrts::space::network::{Blocks, Network};
use crate::microrts::space::{Call, Draft, Encoding, Form, Function, Grammar, Node, Searchable};
use crate::search::Sketch;
use crate::solver::Term;
use crate::source::{Diagnostic, Source};

fn table() -> impl Iterator<Item = (&'static microlanguage::Function, bool)> {
    let commands = <Command as microlanguage::Call>::FUNCTIONS.iter().map(|it| (it, false));
    commands.chain(<Condition as microlanguage::Call>::FUNCTIONS.iter().map(|it| (it, true)))
}

fn entry(function: &Function) -> Option<&'static microlanguage::Function> {
    table().map(|(it, _)| it).find(|it| it.readable == function.name)
}

static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let function = |(it, is_condition): (&microlanguage::Function, bool)| Function {
        name: it.readable,
        term: term_for(it.readable),
        parameters: it.parameters.iter().map(term_for).collect(),
        is_condition,
        may_take_u: false,
    };
    table().map(function).collect()
});

#[derive(Debug)]
struct Microlanguage;

impl Searchable for Program {
    const ENCODING: &dyn Encoding = &Microlanguage;
}

impl Encoding for Microlanguage {
    fn functions(&self) -> &'static [Function] {
        &FUNCTIONS
    }

    fn grammars(&self) -> &'static [BuiltIn] {
        &[
            BuiltIn {
                name: "microlanguage",
                text: include_str!("../../../../grammars/microlanguage.cfg"),
                max_instructions: 17,
            },
            BuiltIn {
                name: "extended",
                text: include_str!("../../../../grammars/extended.cfg"),
                max_instructions: 20,
            },
        ]
    }

    fn parts(&self) -> [Part; 3] {
        [
            (
                "asp/microlanguage/script.lp",
                include_str!("../../../../asp/microlanguage/script.lp"),
            ),
            ("asp/microlanguage/hard.lp", include_str!("../../../../asp/microlanguage/hard.lp")),
            (
                "asp/microlanguage/features.lp",
                include_str!("../../../../asp/microlanguage/features.lp"),
            ),
        ]
    }

    fn unit_type(&self, kind: Kind) -> Term {
        term_for(kind)
    }

    fn value(&self, function: &Function, parameter: Term, word: &str) -> Result<Term, String> {
        let mut parameters = entry(function).into_iter().flat_map(|it| it.parameters);
        let parameter = parameters.find(|it| term_for(it) == parameter);
        let names = match parameter {
            Some(Parameter::Type) => &Kind::VARIANTS[1..],
            Some(Parameter::Direction) => Heading::VARIANTS,
            Some(Parameter::Team) => Team::VARIANTS,
            Some(Parameter::Policy) => Policy::VARIANTS,
            Some(Parameter::Number) | None => return number_value(word),
        };
        name_value(parameter.and_then(|it| it.read(word)), names)
    }

    fn automaton(&self, source: &Source, rules: &Rules) -> Result<(Vec<Form>, String), Diagnostic> {
        let network = Network::unfold((source, rules), self, Blocks::Nested)?;
        let mut facts = automaton::facts(source, rules, &network)?;
        let about_unit = network.forms.iter().filter(|form| needs_unit(form.function));
        facts.extend(about_unit.map(|form| format!("about_unit({}).\n", form.function.term)));
        Ok((network.forms, facts))
    }

    fn draft(&self, script: &Script) -> Option<Draft> {
        let Script::Microlanguage(program) = script else { return None };
        Some(Draft { nodes: nodes(&program.statements) })
    }

    fn script(&self, draft: &Draft, _: &Grammar) -> Script {
        Program { statements: statements(&draft.nodes) }.into()
    }

    fn read(&self, choices: &[Term]) -> Draft {
        slots::read(choices, &FUNCTIONS)
    }

    fn sketch(&self, draft: &Draft) -> Sketch {
        slots::sketch(draft)
    }

    fn tidy(&self, draft: &mut Draft) {
        draft.nodes = slots::tidy(std::mem::take(&mut draft.nodes), false);
    }

    fn recruit(&self, kind: Term) -> Vec<Call> {
        let open = |name, kind| Call::open(&FUNCTIONS, name, kind);
        match kind == term_for(Kind::Worker) {
            true => vec![open("harvest", None), open("train", Some(kind)), open("attack", None)],
            false => vec![open("build", Some(term_for(Kind::Barracks))), open("train", Some(kind))],
        }
    }
}

fn needs_unit(function: &Function) -> bool {
    entry(function).is_some_and(|it| it.about_unit)
}

fn call_of(call: &impl microlanguage::Call) -> Call {
    let (function, arguments) = call.parts();
    let function = Function::among(&FUNCTIONS, function.readable).expect("the table is the same");
    Call::new(function, arguments.iter().map(term_for))
}

/// `None` if the call has a hole.
fn assemble<T: microlanguage::Call>(call: &Call) -> Option<T> {
    let function = entry(call.function?)?;
    let arguments = function.parameters.iter().zip(call.words()).map(|(it, word)| it.read(&word));
    T::assemble(function, &arguments.collect::<Option<Vec<_>>>()?)
}

fn nodes(statements: &[Statement]) -> Vec<Node> {
    let node = |statement: &Statement| match statement {
        Statement::Command(command) => Node::Command(call_of(command)),
        Statement::For(body) => Node::Loop(nodes(body)),
        Statement::If(branch) => Node::Branch {
            condition: call_of(&branch.condition),
            negated: false,
            blocks: [nodes(&branch.then), nodes(&branch.otherwise)],
        },
    };
    statements.iter().map(node).collect()
}

fn statements(nodes: &[Node]) -> Vec<Statement> {
    let statement = |node: &Node| match node {
        Node::Command(call) => assemble(call).map(Statement::Command),
        Node::Loop(body) => Some(Statement::For(statements(body))),
        Node::Branch { condition, blocks, .. } => {
            let [then, otherwise] = blocks.each_ref().map(|block| statements(block));
            Some(Statement::If(Branch { condition: assemble(condition)?, then, otherwise }))
        }
    };
    nodes.iter().filter_map(statement).collect()
}
