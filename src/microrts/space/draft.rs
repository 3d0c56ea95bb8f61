//! A script of any language that may have holes, between its syntax tree and its `choice/1` terms.

use smallvec::SmallVec;

use super::Call;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Draft {
    pub nodes: Vec<Node>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Node {
    Command(Call),
    Loop(Vec<Node>),
    /// The blocks are `then` and `else`.
    Branch {
        condition: Call,
        negated: bool,
        blocks: [Vec<Node>; 2],
    },
}

impl Node {
    pub fn blocks(&self) -> &[Vec<Self>] {
        match self {
            Self::Command(_) => &[],
            Self::Loop(body) => std::slice::from_ref(body),
            Self::Branch { blocks, .. } => blocks,
        }
    }

    pub fn blocks_mut(&mut self) -> &mut [Vec<Self>] {
        match self {
            Self::Command(_) => &mut [],
            Self::Loop(body) => std::slice::from_mut(body),
            Self::Branch { blocks, .. } => blocks,
        }
    }

    pub fn is_command(&self) -> bool {
        matches!(self, Self::Command(_))
    }

    pub fn is_loop(&self) -> bool {
        matches!(self, Self::Loop(_))
    }

    pub fn is_branch(&self) -> bool {
        matches!(self, Self::Branch { .. })
    }

    /// Whether it is a loop or a branch with nothing in it.
    pub fn is_empty(&self) -> bool {
        !self.is_command() && self.blocks().iter().all(Vec::is_empty)
    }
}

/// A place in a draft: before a node, or at the end of a block.
#[derive(Debug, Clone, Default)]
pub struct Place {
    /// For each enclosing node, its index in its block, and which of its blocks leads on.
    within: SmallVec<(usize, usize), 4>,
    pub index: usize,
    pub in_loop: bool,
}

impl Draft {
    /// Every place in reading order, each with the node that follows it in its block.
    pub fn places(&self) -> Vec<(Place, Option<&Node>)> {
        fn add<'a>(block: &'a [Node], start: &Place, all: &mut Vec<(Place, Option<&'a Node>)>) {
            for index in 0..=block.len() {
                all.push((Place { index, ..start.clone() }, block.get(index)));
                let Some(node) = block.get(index) else { break };
                for (which, inner) in node.blocks().iter().enumerate() {
                    let mut start = start.clone();
                    start.within.push((index, which));
                    start.in_loop |= node.is_loop();
                    add(inner, &start, all);
                }
            }
        }
        let mut all = Vec::new();
        add(&self.nodes, &Place::default(), &mut all);
        all
    }

    /// The places of the nodes that are `wanted`, in reading order.
    pub fn places_of(&self, wanted: impl Fn(&Node) -> bool) -> Vec<Place> {
        let places = self.places().into_iter();
        places.filter(|(_, node)| node.is_some_and(&wanted)).map(|(place, _)| place).collect()
    }

    /// The block that `place` is in.
    pub fn block_mut(&mut self, place: &Place) -> &mut Vec<Node> {
        let steps = place.within.iter();
        steps.fold(&mut self.nodes, |block, &(index, which)| &mut block[index].blocks_mut()[which])
    }

    /// Puts the contents of the loop or branch at `place` where it stood.
    pub fn unwrap(&mut self, place: &Place) {
        let block = self.block_mut(place);
        let contents = block.remove(place.index).blocks().concat();
        block.splice(place.index..place.index, contents);
    }

    /// Every node in reading order, each before those inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Node> {
        let mut pending: Vec<_> = self.nodes.iter().rev().collect();
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.blocks().iter().flatten().rev());
            Some(node)
        })
    }

    pub fn instructions(&self) -> usize {
        self.walk().map(|node| 1 + usize::from(node.is_branch())).sum()
    }

    pub fn commands(&self) -> impl Iterator<Item = &Call> {
        self.walk().filter_map(|node| match node {
            Node::Command(call) => Some(call),
            _ => None,
        })
    }

    /// The commands and conditions in reading order.
    pub fn calls_mut(&mut self) -> Vec<&mut Call> {
        fn add<'a>(block: &'a mut [Node], all: &mut Vec<&'a mut Call>) {
            for node in block {
                match node {
                    Node::Command(call) => all.push(call),
                    Node::Loop(body) => add(body, all),
                    Node::Branch { condition, blocks, .. } => {
                        all.push(condition);
                        blocks.iter_mut().for_each(|block| add(block, all));
                    }
                }
            }
        }
        let mut all = Vec::new();
        add(&mut self.nodes, &mut all);
        all
    }

    /// Keeps the commands that `keep` accepts, given each one's index in reading order, and no
    /// empty loop or branch.
    pub fn retain_commands(&mut self, mut keep: impl FnMut(usize, &Call) -> bool) {
        fn retain(block: &mut Vec<Node>, keep: &mut dyn FnMut(&Call) -> bool) {
            block.retain_mut(|node| {
                node.blocks_mut().iter_mut().for_each(|inner| retain(inner, keep));
                if let Node::Command(call) = node { keep(call) } else { !node.is_empty() }
            });
        }
        let mut indices = 0..;
        retain(&mut self.nodes, &mut |call| indices.next().is_some_and(|at| keep(at, call)));
    }
}
