//! Drafts as the `choice/1` terms of `asp/synpros/script.lp`.

use strum::{Display, EnumString, IntoStaticStr};

use crate::microrts::space::call::read_slots;
use crate::microrts::space::{Call, Draft, Function, Node};
use crate::search::Sketch;
use crate::solver::Term;

/// How a slot stands to loops.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    #[default]
    Top,
    Opens,
    Inside,
}

/// How a slot stands to branches.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    #[default]
    Plain,
    If,
    Unless,
    Then,
    Else,
}

pub fn read(choices: &[Term], functions: &'static [Function]) -> Draft {
    let slots =
        read_slots(choices, |slot: &mut (Scope, Role, Call), name, rest| match (name, rest) {
            ("scope", [scope]) => slot.0 = scope.name().parse().unwrap_or_default(),
            ("role", [role]) => slot.1 = role.name().parse().unwrap_or_default(),
            _ => slot.2.read_choice(name, rest, functions),
        });
    let mut nodes = Vec::new();
    for (scope, role, call) in slots {
        if scope == Scope::Opens {
            nodes.push(Node::Loop(Vec::new()));
        }
        let block = match (scope, nodes.last_mut()) {
            (Scope::Opens | Scope::Inside, Some(Node::Loop(body))) => body,
            _ => &mut nodes,
        };
        match (role, block.last_mut()) {
            (Role::If | Role::Unless, _) => {
                let (negated, blocks) = (role == Role::Unless, Default::default());
                block.push(Node::Branch { condition: call, negated, blocks });
            }
            (Role::Then | Role::Else, Some(Node::Branch { blocks, .. })) => {
                blocks[usize::from(role == Role::Else)].push(Node::Command(call));
            }
            _ => block.push(Node::Command(call)),
        }
    }
    Draft { nodes }
}

pub fn sketch(draft: &Draft) -> Sketch {
    fn list<'a>(node: &'a Node, role: Role, slots: &mut Vec<(Role, &'a Call)>) {
        match node {
            Node::Command(call) => slots.push((role, call)),
            Node::Loop(body) => body.iter().for_each(|node| list(node, role, slots)),
            Node::Branch { condition, negated, blocks } => {
                slots.push((if *negated { Role::Unless } else { Role::If }, condition));
                for (role, block) in [Role::Then, Role::Else].into_iter().zip(blocks) {
                    block.iter().for_each(|node| list(node, role, slots));
                }
            }
        }
    }
    let (mut sketch, mut length) = (Sketch::default(), 0);
    for node in &draft.nodes {
        let mut slots = Vec::new();
        list(node, Role::Plain, &mut slots);
        for (index, (role, call)) in slots.into_iter().enumerate() {
            length += 1;
            let slot = Term::number(length);
            let scope = match (node.is_loop(), index) {
                (false, _) => Scope::Top,
                (true, 0) => Scope::Opens,
                (true, _) => Scope::Inside,
            };
            sketch.require.push(Term::function("scope", &[slot, Term::constant(scope.into())]));
            sketch.require.push(Term::function("role", &[slot, Term::constant(role.into())]));
            call.require_in(slot, &mut sketch);
        }
    }
    sketch.require.insert(0, Term::function("length", &[Term::number(length)]));
    sketch
}

/// Loops stand only at the top, and branches hold only commands.
pub fn tidy(block: Vec<Node>, may_loop: bool) -> Vec<Node> {
    let mut tidied = Vec::new();
    for node in block {
        match node {
            Node::Command(_) => tidied.push(node),
            Node::Loop(body) if may_loop => tidied.push(Node::Loop(tidy(body, false))),
            Node::Loop(body) => tidied.extend(tidy(body, false)),
            Node::Branch { condition, mut negated, blocks } => {
                let mut blocks = blocks.map(|block| tidy(block, false));
                let inner = blocks
                    .each_mut()
                    .map(|block| block.extract_if(.., |node| node.is_branch()).collect::<Vec<_>>());
                if !blocks[1].is_empty() && (negated || blocks[0].is_empty()) {
                    blocks.reverse();
                    negated = !negated;
                }
                tidied.push(Node::Branch { condition, negated, blocks });
                tidied.extend(inner.into_iter().flatten());
            }
        }
    }
    tidied.retain(|node| !node.is_empty());
    tidied
}
