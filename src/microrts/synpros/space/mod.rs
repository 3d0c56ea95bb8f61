//! SynProS scripts as the answer sets of `asp/synpros`.

mod automaton;
mod calls;
mod slots;

use self::calls::{FUNCTIONS, call_of};
use super::{Branch, Building, Command, Condition, Program, Statement, Step};
use crate::microrts::script::Script;
use crate::microrts::sim::Kind;
use crate::microrts::space::call::term_for;
use crate::microrts::space::cfg::Rules;
use crate::microrts::space::encoding::{BuiltIn, Part};
use crate::microrts::space::network::{Blocks, Network};
use crate::microrts::space::{Call, Draft, Encoding, Form, Function, Grammar, Node, Searchable};
use crate::search::Sketch;
use crate::solver::Term;
use crate::source::{Diagnostic, Source};

#[derive(Debug)]
struct SynProS;

impl Searchable for Program {
    const ENCODING: &dyn Encoding = &SynProS;
}

impl Encoding for SynProS {
    fn functions(&self) -> &'static [Function] {
        &FUNCTIONS
    }

    fn grammars(&self) -> &'static [BuiltIn] {
        &[
            BuiltIn {
                name: "synpros",
                text: include_str!("../../../../grammars/synpros.cfg"),
                max_instructions: 10,
            },
            BuiltIn {
                name: "synpros-100",
                text: include_str!("../../../../grammars/synpros-100.cfg"),
                max_instructions: 10,
            },
        ]
    }

    fn parts(&self) -> [Part; 3] {
        [
            ("asp/synpros/script.lp", include_str!("../../../../asp/synpros/script.lp")),
            ("asp/synpros/hard.lp", include_str!("../../../../asp/synpros/hard.lp")),
            ("asp/synpros/features.lp", include_str!("../../../../asp/synpros/features.lp")),
        ]
    }

    fn unit_type(&self, kind: Kind) -> Term {
        if kind == Kind::Barracks { term_for(Building::Barrack) } else { term_for(kind) }
    }

    fn value(&self, function: &Function, parameter: Term, word: &str) -> Result<Term, String> {
        calls::value(function, parameter, word)
    }

    fn automaton(&self, source: &Source, rules: &Rules) -> Result<(Vec<Form>, String), Diagnostic> {
        let network = Network::unfold((source, rules), self, Blocks::Flat)?;
        automaton::facts(source, rules, &network).map(|facts| (network.forms, facts))
    }

    fn draft(&self, script: &Script) -> Option<Draft> {
        let command = |command: &Command| Node::Command(call_of(command.action.spelling()));
        let step = |step: &Step| match step {
            Step::Command(it) => command(it),
            Step::If(branch) => Node::Branch {
                condition: call_of(branch.condition.test.spelling()),
                negated: branch.negated,
                blocks: [&branch.then, &branch.otherwise]
                    .map(|it| it.iter().map(command).collect()),
            },
        };
        let nodes = script.as_synpros()?.statements.iter().map(|statement| match statement {
            Statement::Step(it) => step(it),
            Statement::For(steps) => Node::Loop(steps.iter().map(step).collect()),
        });
        Some(Draft { nodes: nodes.collect() })
    }

    fn script(&self, draft: &Draft, grammar: &Grammar) -> Script {
        let statements = draft.nodes.iter().filter_map(|node| match node {
            Node::Loop(body) => {
                let takes_u = |function: &Function| grammar.takes_u(function.term);
                Some(Statement::For(body.iter().filter_map(|node| step(node, &takes_u)).collect()))
            }
            _ => step(node, &|_| false).map(Statement::Step),
        });
        Program { statements: statements.collect() }.into()
    }

    fn read(&self, choices: &[Term]) -> Draft {
        slots::read(choices, &FUNCTIONS)
    }

    fn sketch(&self, draft: &Draft) -> Sketch {
        slots::sketch(draft)
    }

    fn tidy(&self, draft: &mut Draft) {
        draft.nodes = slots::tidy(std::mem::take(&mut draft.nodes), true);
    }

    fn recruit(&self, kind: Term) -> Vec<Call> {
        let support = match kind == self.unit_type(Kind::Worker) {
            true => Call::open(&FUNCTIONS, "harvest", None),
            false => Call::open(&FUNCTIONS, "build", Some(self.unit_type(Kind::Barracks))),
        };
        let [train, attack] =
            ["train", "attack"].map(|name| Call::open(&FUNCTIONS, name, Some(kind)));
        vec![support, train, attack]
    }
}

fn step(node: &Node, takes_u: &dyn Fn(&Function) -> bool) -> Option<Step> {
    let command = |node: &Node| {
        let Node::Command(call) = node else { return None };
        Some(Command { action: calls::action(call)?, per_unit: takes_u(call.function?) })
    };
    let Node::Branch { condition, negated, blocks } = node else {
        return command(node).map(Step::Command);
    };
    let condition =
        Condition { test: calls::test(condition)?, per_unit: takes_u(condition.function?) };
    let [then, otherwise] = blocks.each_ref().map(|it| it.iter().filter_map(command).collect());
    Some(Step::If(Branch { negated: *negated, condition, then, otherwise }))
}
