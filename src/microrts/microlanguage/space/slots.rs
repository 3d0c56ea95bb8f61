//! Drafts as the `choice/1` terms of `asp/microlanguage/script.lp`.

use std::iter::Peekable;

use super::needs_unit;
use crate::microrts::space::call::read_slots;
use crate::microrts::space::{Call, Draft, Function, Node};
use crate::search::Sketch;
use crate::solver::Term;

#[derive(Debug, Clone, Default)]
struct Slot {
    depth: i32,
    /// Whether it stands in the `else` of the slot around it.
    in_else: bool,
    /// A loop has no function.
    call: Call,
}

pub fn read(choices: &[Term], functions: &'static [Function]) -> Draft {
    fn block(
        slots: &mut Peekable<impl Iterator<Item = Slot>>,
        depth: i32,
        in_else: bool,
    ) -> Vec<Node> {
        let mut nodes = Vec::new();
        while let Some(Slot { call, .. }) =
            slots.next_if(|slot| slot.depth == depth && slot.in_else == in_else)
        {
            nodes.push(match call.function {
                None => Node::Loop(block(slots, depth + 1, false)),
                Some(function) if function.is_condition => {
                    let blocks = [false, true].map(|in_else| block(slots, depth + 1, in_else));
                    Node::Branch { condition: call, negated: false, blocks }
                }
                Some(_) => Node::Command(call),
            });
        }
        nodes
    }
    let slots = read_slots(choices, |slot: &mut Slot, name, rest| match (name, rest) {
        ("depth", [depth]) => slot.depth = depth.as_number().unwrap_or(0),
        ("side", [side]) => slot.in_else = side.name() == "else",
        _ => slot.call.read_choice(name, rest, functions),
    });
    Draft { nodes: block(&mut slots.into_iter().peekable(), 0, false) }
}

pub fn sketch(draft: &Draft) -> Sketch {
    fn add(block: &[Node], (depth, side): (i32, &str), length: &mut i32, sketch: &mut Sketch) {
        for node in block {
            *length += 1;
            let slot = Term::number(*length);
            let (role, call) = match node {
                Node::Command(call) => ("command", Some(call)),
                Node::Loop(_) => ("for", None),
                Node::Branch { condition, .. } => ("if", Some(condition)),
            };
            let values = [
                ("role", Term::constant(role)),
                ("depth", Term::number(depth)),
                ("side", Term::constant(side)),
            ];
            sketch.require.extend(values.map(|(name, value)| Term::function(name, &[slot, value])));
            call.into_iter().for_each(|call| call.require_in(slot, sketch));
            for (inner, side) in node.blocks().iter().zip(["main", "else"]) {
                add(inner, (depth + 1, side), length, sketch);
            }
        }
    }
    let (mut sketch, mut length) = (Sketch::default(), 0);
    add(&draft.nodes, (0, "main"), &mut length, &mut sketch);
    sketch.require.insert(0, Term::function("length", &[Term::number(length)]));
    sketch
}

/// The language has no `not`, and whatever is about `u` needs a loop around it.
pub fn tidy(block: Vec<Node>, in_loop: bool) -> Vec<Node> {
    let mut tidied = Vec::new();
    for node in if in_loop { block } else { enclose(block) } {
        tidied.push(match node {
            Node::Command(_) => node,
            Node::Loop(body) => match <[Node; 1]>::try_from(tidy(body, true)) {
                Ok([inner @ Node::Loop(_)]) => inner,
                Ok(single) => Node::Loop(single.into()),
                Err(body) => Node::Loop(body),
            },
            Node::Branch { condition, negated, mut blocks } => {
                if negated {
                    blocks.reverse();
                }
                let blocks = blocks.map(|block| tidy(block, in_loop));
                Node::Branch { condition, negated: false, blocks }
            }
        });
    }
    tidied.retain(|node| !node.is_empty());
    tidied
}

/// Moves each node that needs a unit into the loop beside it, or else into a new one.
fn enclose(block: Vec<Node>) -> Vec<Node> {
    let stands_alone = |node: &Node| match node {
        Node::Command(_) => false,
        Node::Loop(_) => true,
        Node::Branch { condition, blocks, .. } => {
            condition.function.is_some_and(|function| !needs_unit(function))
                && !blocks.iter().flatten().any(Node::is_command)
        }
    };
    let (mut enclosed, mut is_new_loop) = (Vec::new(), false);
    for mut node in block {
        match (&mut node, enclosed.last_mut()) {
            (Node::Loop(rest), Some(Node::Loop(body))) if is_new_loop => {
                body.append(rest);
                is_new_loop = false;
            }
            (alone, _) if stands_alone(alone) => {
                enclosed.push(node);
                is_new_loop = false;
            }
            (_, Some(Node::Loop(body))) => body.push(node),
            _ => {
                enclosed.push(Node::Loop(vec![node]));
                is_new_loop = true;
            }
        }
    }
    enclosed
}
