//! Random edits of a script. They choose where it changes; the solver chooses what goes there.

use rand::Rng;
use rand::seq::{IndexedMutRandom, IndexedRandom, IteratorRandom};

use super::call::{Call, Function};
use super::draft::{Block, Draft, Scope};
use crate::seed::Random;
use crate::solver::Term;

/// `None` if there was nothing to apply the edit to.
type Edit = fn(&mut Draft, &mut Random) -> Option<()>;

/// The edits, and how often each is chosen.
const EDITS: [(Edit, u32); 11] = [
    (change_argument, 20),
    (replace_call, 8),
    (insert_command, 14),
    (remove_command, 6),
    (move_block, 8),
    (guard_command, 10),
    (insert_branch, 8),
    (change_branch, 4),
    (change_loop, 5),
    (change_soldiers, 4),
    (add_soldiers, 5),
];

/// How often a block is borrowed from another script.
const BORROWING: f64 = 0.06;
/// How often an edit is followed by another.
const ANOTHER_EDIT: f64 = 0.3;

impl Draft {
    /// Holes alone, in a random structure of about `size` instructions.
    pub fn random_structure(size: usize, random: &mut Random) -> Self {
        let growing: [(Edit, u32); 3] =
            [(insert_command, 12), (insert_branch, 2), (change_loop, 1)];
        let mut draft = Self::default();
        while draft.instructions() < size {
            draft.apply_one_of(&growing, random);
        }
        draft.shrink_to(size, random);
        draft
    }

    /// Makes one edit or a few, keeping to `max_instructions`.
    pub fn edit(
        &mut self,
        donor: impl FnOnce() -> Draft,
        max_instructions: usize,
        random: &mut Random,
    ) {
        if random.random_bool(BORROWING) {
            self.borrow_from(&donor(), random);
        } else {
            self.apply_one_of(&EDITS, random);
        }
        while random.random_bool(ANOTHER_EDIT) {
            self.apply_one_of(&EDITS, random);
        }
        self.shrink_to(max_instructions, random);
        // A solve costs as much as many models, so none is spent on a single script.
        if !self.calls_mut().any(|call| call.has_hole()) {
            change_argument(self, random);
            self.calls_mut().for_each(|call| call.avoid = None);
        }
    }

    /// Keeps the plan and forgets its details: some branches, loops and moves, and many arguments.
    pub fn vary(&mut self, max_instructions: usize, random: &mut Random) {
        let plainness = *[0.0, 0.5, 1.0].choose(random).expect("not empty");
        for block in &mut self.blocks {
            if random.random_bool(plainness) {
                (block.condition, block.scope) = (None, Scope::Top);
            }
        }
        self.retain_commands(|_, call| {
            let is_move = call.function.is_some_and(|function| function.name.starts_with("move"));
            !(is_move && random.random_bool(plainness))
        });
        while random.random_bool(0.4) {
            self.apply_one_of(&EDITS, random);
        }
        self.shrink_to(max_instructions, random);
        for call in self.calls_mut() {
            call.arguments.retain(|(name, _)| match name.name() {
                "type" => true,
                "direction" => random.random_bool(0.4),
                _ => random.random_bool(0.75),
            });
        }
    }

    fn apply_one_of(&mut self, edits: &[(Edit, u32)], random: &mut Random) {
        loop {
            let (edit, _) =
                edits.choose_weighted(random, |(_, odds)| *odds).expect("the odds are positive");
            if edit(self, random).is_some() {
                return self.tidy();
            }
        }
    }

    fn borrow_from(&mut self, donor: &Draft, random: &mut Random) {
        let start = random.random_range(0..=donor.blocks.len().saturating_sub(1));
        for block in donor.blocks.iter().skip(start).take(random.random_range(1..=3)) {
            self.insert(block.clone(), random);
        }
        self.tidy();
    }

    /// Removes random commands, sparing the holes while it can.
    pub fn shrink_to(&mut self, max_instructions: usize, random: &mut Random) {
        while self.instructions() > max_instructions {
            let filled = self.commands().enumerate().filter(|(_, call)| !call.has_hole());
            let removed = filled.choose(random).map_or(0, |(index, _)| index);
            self.retain_commands(|index, _| index != removed);
        }
    }

    /// Puts `block` at a random place. In the middle of a loop it joins the loop.
    fn insert(&mut self, mut block: Block, random: &mut Random) {
        let at = random.random_range(0..=self.blocks.len());
        let ends_loop = at > 0 && self.blocks[at - 1].scope != Scope::Top;
        if self.blocks.get(at).is_some_and(|next| next.scope == Scope::Inside)
            || (ends_loop && random.random_bool(0.5))
        {
            block.scope = Scope::Inside;
        }
        self.blocks.insert(at, block);
    }

    fn random_branch(&mut self, random: &mut Random) -> Option<&mut Block> {
        self.blocks.iter_mut().filter(|block| block.condition.is_some()).choose(random)
    }

    fn random_soldier(&self, random: &mut Random) -> Option<Term> {
        let types = self.commands().filter_map(|call| call.argument(Term::constant("type")));
        types.filter(|kind| SOLDIERS.contains(&kind.name())).choose(random)
    }
}

const SOLDIERS: [&str; 3] = ["light", "ranged", "heavy"];

fn hole_for(function: &str, kind: Term) -> Call {
    let arguments = vec![(Term::constant("type"), kind)];
    Call { function: Function::named(function), arguments, avoid: None }
}

fn change_argument(draft: &mut Draft, random: &mut Random) -> Option<()> {
    let call = draft.calls_mut().choose(random)?;
    let index = (0..call.arguments.len()).choose(random)?;
    call.avoid = Some(call.arguments.remove(index));
    Some(())
}

fn replace_call(draft: &mut Draft, random: &mut Random) -> Option<()> {
    *draft.calls_mut().choose(random)? = Call::default();
    Some(())
}

fn insert_command(draft: &mut Draft, random: &mut Random) -> Option<()> {
    if random.random_bool(0.15) {
        let branch = draft.random_branch(random)?;
        let commands =
            if random.random_bool(0.5) { &mut branch.then } else { &mut branch.otherwise };
        commands.insert(random.random_range(0..=commands.len()), Call::default());
    } else {
        draft.insert(Block::plain(Scope::Top, Call::default()), random);
    }
    Some(())
}

fn remove_command(draft: &mut Draft, random: &mut Random) -> Option<()> {
    let removed = (0..draft.commands().count()).choose(random)?;
    draft.retain_commands(|index, _| index != removed);
    Some(())
}

fn move_block(draft: &mut Draft, random: &mut Random) -> Option<()> {
    let block = draft.blocks.remove((0..draft.blocks.len()).choose(random)?);
    draft.insert(block, random);
    Some(())
}

/// Gives `block` an open condition, and often a loop in which `u` makes it a test of each unit.
fn guard(block: &mut Block, random: &mut Random) {
    block.condition = Some(Call::default());
    block.negated = random.random_bool(0.35);
    if block.scope == Scope::Top && random.random_bool(0.4) {
        block.scope = Scope::Inside;
    }
    if random.random_bool(0.2) {
        block.otherwise.push(Call::default());
    }
}

fn guard_command(draft: &mut Draft, random: &mut Random) -> Option<()> {
    guard(
        draft.blocks.iter_mut().filter(|block| block.condition.is_none()).choose(random)?,
        random,
    );
    Some(())
}

fn insert_branch(draft: &mut Draft, random: &mut Random) -> Option<()> {
    let mut block = Block::plain(Scope::Top, Call::default());
    guard(&mut block, random);
    draft.insert(block, random);
    Some(())
}

/// Negates a condition, drops it, or draws the next command into a branch.
fn change_branch(draft: &mut Draft, random: &mut Random) -> Option<()> {
    let at = (0..draft.blocks.len())
        .filter(|at| draft.blocks[*at].condition.is_some())
        .choose(random)?;
    match random.random_range(0..4) {
        0 => draft.blocks[at].negated ^= true,
        1 => draft.blocks[at].condition = None,
        side => {
            let next = draft.blocks.get_mut(at + 1).filter(|next| next.condition.is_none())?;
            let drawn = std::mem::take(&mut next.then);
            let branch = &mut draft.blocks[at];
            if side == 2 { &mut branch.then } else { &mut branch.otherwise }.extend(drawn);
        }
    }
    Some(())
}

fn change_loop(draft: &mut Draft, random: &mut Random) -> Option<()> {
    let block = draft.blocks.choose_mut(random)?;
    block.scope = if block.scope == Scope::Top { Scope::Inside } else { Scope::Top };
    Some(())
}

/// Swaps one type of soldier for another throughout, or removes it.
fn change_soldiers(draft: &mut Draft, random: &mut Random) -> Option<()> {
    let (old, new) = (draft.random_soldier(random)?, Term::constant(SOLDIERS.choose(random)?));
    if old == new {
        let about =
            |call: &Call, kind: Term| call.arguments.iter().any(|(_, value)| *value == kind);
        draft.retain_commands(|_, call| !about(call, old));
        if draft.random_soldier(random).is_none() {
            draft.retain_commands(|_, call| !about(call, Term::constant("barrack")));
        }
    }
    let values = draft.calls_mut().flat_map(|call| &mut call.arguments).map(|(_, value)| value);
    values.filter(|value| **value == old).for_each(|value| *value = new);
    Some(())
}

/// Opens the slots that the hard constraints let soldiers have only together.
fn add_soldiers(draft: &mut Draft, random: &mut Random) -> Option<()> {
    let kind = Term::constant(SOLDIERS.choose(random)?);
    let barracks = draft
        .random_soldier(random)
        .is_none()
        .then(|| hole_for("build", Term::constant("barrack")));
    for call in [hole_for("train", kind), hole_for("attack", kind)].into_iter().chain(barracks) {
        draft.insert(Block::plain(Scope::Top, call), random);
    }
    Some(())
}
