//! Random edits of a script. They choose where it changes; the solver chooses what goes there.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::call::term_for;
use super::draft::Place;
use super::variant::neighbour;
use super::{Call, Draft, Grammar, Node};
use crate::microrts::script::Team;
use crate::microrts::sim::Kind;
use crate::seed::Random;
use crate::solver::Term;

const SOLDIERS: [Kind; 3] = [Kind::Light, Kind::Ranged, Kind::Heavy];

/// A draft that is being changed. It is tidy between edits.
pub struct Editor<'a> {
    pub draft: Draft,
    pub grammar: &'a Grammar,
    pub random: &'a mut Random,
}

/// `None` if there was nothing to apply the edit to.
type Edit = fn(&mut Editor) -> Option<()>;

/// The edits, and how often each is chosen.
const EDITS: [(Edit, u32); 14] = [
    (change_argument, 20),
    (replace_call, 8),
    (insert_command, 14),
    (vary_command, 12),
    (remove_command, 6),
    (move_node, 8),
    (guard_command, 10),
    (insert_branch, 8),
    (change_branch, 4),
    (change_loop, 12),
    (give_own_loop, 5),
    (advance, 8),
    (change_soldiers, 3),
    (add_soldiers, 3),
];

/// How often nodes are borrowed from another script.
const CROSSOVER: f64 = 0.06;
/// How often an edit is followed by another.
const ANOTHER_EDIT: f64 = 0.2;

impl Editor<'_> {
    /// Adds holes in a random structure, up to about `size` instructions.
    pub fn grow_to(&mut self, size: usize) {
        while self.draft.instructions() < size {
            self.apply_one_of(&[(insert_command, 12), (insert_branch, 2), (change_loop, 1)]);
        }
        self.shrink_to(size);
    }

    /// Makes at least so many `edits`, keeping to `max_instructions`.
    pub fn edit(&mut self, donor: impl Fn() -> Draft, edits: usize, max_instructions: usize) {
        for _ in 0..edits {
            if self.random.random_bool(CROSSOVER) {
                self.borrow_from(donor());
            } else {
                self.apply_one_of(&EDITS);
            }
        }
        while self.random.random_bool(ANOTHER_EDIT) {
            self.apply_one_of(&EDITS);
        }
        self.shrink_to(max_instructions);
        self.suggest_numbers();
        // A solve costs as much as many models, so none is spent on a single script.
        if !self.draft.calls_mut().iter().any(|call| call.has_hole()) {
            change_argument(self);
            self.draft.calls_mut().into_iter().for_each(|call| call.prefer = call.avoid.take());
        }
    }

    /// Has the solver often try a number next to the one that an edit opened, or else a small one. A step
    /// matters most among small numbers, and a uniform choice seldom makes it.
    pub fn suggest_numbers(&mut self) {
        let number = Term::constant("number");
        for call in self.draft.calls_mut() {
            let allowed = call.function.and_then(|function| self.grammar.values(function, number));
            let is_open =
                call.function.is_none() || allowed.is_some() && call.argument("number").is_none();
            let value = match call.avoid.zip(allowed) {
                _ if !is_open => None,
                Some(((_, old), allowed)) if self.random.random() => {
                    neighbour(allowed, old, self.random)
                }
                // In an open call it also decides for a function that has a number.
                _ => (self.random.random_bool(if allowed.is_some() { 0.55 } else { 0.3 }))
                    .then(|| Term::number(self.random.random_range(1..=4))),
            };
            call.prefer = value.map(|value| (number, value));
        }
    }

    fn apply_one_of(&mut self, edits: &[(Edit, u32)]) {
        loop {
            let chosen = edits.choose_weighted(self.random, |(_, odds)| *odds);
            if chosen.expect("the odds are positive").0(self).is_some() {
                return self.grammar.encoding().tidy(&mut self.draft);
            }
        }
    }

    fn borrow_from(&mut self, mut donor: Draft) {
        if let Some(place) = donor.places_of(|_| true).choose(self.random) {
            let length = self.random.random_range(1..=3);
            let run = donor.block_mut(place).drain(place.index..).take(length);
            run.for_each(|node| self.insert(node));
        }
        self.grammar.encoding().tidy(&mut self.draft);
    }

    /// Removes random commands, sparing the holes while it can.
    pub fn shrink_to(&mut self, max_instructions: usize) {
        while self.draft.instructions() > max_instructions {
            let filled = self.draft.commands().enumerate().filter(|(_, call)| !call.has_hole());
            let removed = filled.choose(self.random).map_or(0, |(index, _)| index);
            self.draft.retain_commands(|index, _| index != removed);
            self.grammar.encoding().tidy(&mut self.draft);
        }
    }

    fn random_place(&mut self) -> Place {
        let mut places = self.draft.places();
        places.swap_remove(self.random.random_range(0..places.len())).0
    }

    fn random_node(&mut self, wanted: impl Fn(&Node) -> bool) -> Option<Place> {
        self.draft.places_of(wanted).into_iter().choose(self.random)
    }

    fn insert(&mut self, node: Node) {
        let place = self.random_place();
        self.draft.block_mut(&place).insert(place.index, node);
    }

    /// Puts `command` at `place` under an open condition, and often in a loop, where that can be a
    /// test of each unit.
    fn insert_guarded(&mut self, command: Node, place: &Place) {
        let otherwise = self.random.random_bool(0.2).then(|| Node::Command(Call::default()));
        let mut node = Node::Branch {
            condition: Call::default(),
            negated: self.random.random_bool(0.35),
            blocks: [vec![command], otherwise.into_iter().collect()],
        };
        if !place.in_loop && self.random.random_bool(0.4) {
            node = Node::Loop(vec![node]);
        }
        self.draft.block_mut(place).insert(place.index, node);
    }

    pub fn any_soldier(&mut self) -> Term {
        self.grammar
            .encoding()
            .unit_type(*SOLDIERS.choose(self.random).expect("there are soldiers"))
    }

    fn soldier_in_script(&mut self) -> Option<Term> {
        let soldiers = SOLDIERS.map(|kind| self.grammar.encoding().unit_type(kind));
        let types = self.draft.commands().filter_map(|call| call.argument("type"));
        types.filter(|kind| soldiers.contains(kind)).choose(self.random)
    }
}

fn change_argument(editor: &mut Editor) -> Option<()> {
    let calls = editor.draft.calls_mut().into_iter();
    let call = calls.filter(|call| !call.arguments.is_empty()).choose(editor.random)?;
    let index = editor.random.random_range(0..call.arguments.len());
    call.avoid = Some(call.arguments.remove(index));
    Some(())
}

fn replace_call(editor: &mut Editor) -> Option<()> {
    *editor.draft.calls_mut().into_iter().choose(editor.random)? = Call::default();
    Some(())
}

fn insert_command(editor: &mut Editor) -> Option<()> {
    editor.insert(Node::Command(Call::default()));
    Some(())
}

/// Repeats a command with one argument open: mostly before it under an open condition, and
/// otherwise anywhere.
fn vary_command(editor: &mut Editor) -> Option<()> {
    let place = editor.random_node(Node::is_command)?;
    let Node::Command(mut call) = editor.draft.block_mut(&place)[place.index].clone() else {
        return None;
    };
    let open = (0..call.arguments.len()).choose(editor.random);
    call.avoid = open.map(|index| call.arguments.remove(index));
    if editor.random.random_bool(0.65) {
        editor.insert_guarded(Node::Command(call), &place);
    } else {
        editor.insert(Node::Command(call));
    }
    Some(())
}

fn remove_command(editor: &mut Editor) -> Option<()> {
    let place = editor.random_node(Node::is_command)?;
    editor.draft.block_mut(&place).remove(place.index);
    Some(())
}

fn move_node(editor: &mut Editor) -> Option<()> {
    let place = editor.random_node(|node| !node.is_loop())?;
    let node = editor.draft.block_mut(&place).remove(place.index);
    editor.insert(node);
    Some(())
}

fn guard_command(editor: &mut Editor) -> Option<()> {
    let place = editor.random_node(Node::is_command)?;
    let command = editor.draft.block_mut(&place).remove(place.index);
    editor.insert_guarded(command, &place);
    Some(())
}

fn insert_branch(editor: &mut Editor) -> Option<()> {
    let place = editor.random_place();
    editor.insert_guarded(Node::Command(Call::default()), &place);
    Some(())
}

/// Negates a condition, drops it, or draws the next node into a branch.
fn change_branch(editor: &mut Editor) -> Option<()> {
    let place = editor.random_node(Node::is_branch)?;
    let block = editor.draft.block_mut(&place);
    match (editor.random.random_range(0..4), &mut block[place.index..]) {
        (side @ 0..2, [_, _, ..]) => {
            let next = block.remove(place.index + 1);
            block[place.index].blocks_mut()[side].push(next);
        }
        (2, [Node::Branch { negated, .. }, ..]) => *negated ^= true,
        (3, _) => editor.draft.unwrap(&place),
        _ => return None,
    }
    Some(())
}

/// Drops a loop, splits one, or puts a node in one.
fn change_loop(editor: &mut Editor) -> Option<()> {
    let place = editor.random_node(|_| true)?;
    match &mut editor.draft.block_mut(&place)[place.index] {
        Node::Loop(body) if body.len() > 1 && editor.random.random_bool(0.5) => split_loop(editor)?,
        Node::Loop(_) => editor.draft.unwrap(&place),
        node => *node = Node::Loop(vec![node.clone()]),
    }
    Some(())
}

/// Ends a loop before one of its nodes, and starts another.
pub fn split_loop(editor: &mut Editor) -> Option<()> {
    let place = editor.random_node(|node| matches!(node, Node::Loop(body) if body.len() > 1))?;
    let block = editor.draft.block_mut(&place);
    let body = &mut block[place.index].blocks_mut()[0];
    let rest = body.split_off(editor.random.random_range(1..body.len()));
    block.insert(place.index + 1, Node::Loop(rest));
    Some(())
}

/// Moves a node out of its loop into a first or last one, where it has the first or last claim on
/// units and resources.
fn give_own_loop(editor: &mut Editor) -> Option<()> {
    let places = editor.draft.places_of(|node| !node.is_loop()).into_iter();
    let place = places.filter(|place| place.in_loop).choose(editor.random)?;
    let node = editor.draft.block_mut(&place).remove(place.index);
    let at = if editor.random.random() { 0 } else { editor.draft.nodes.len() };
    editor.draft.nodes.insert(at, Node::Loop(vec![node]));
    Some(())
}

/// Has attackers head for one enemy and strike whichever comes into range. That takes two commands
/// at once.
pub fn advance(editor: &mut Editor) -> Option<()> {
    let (idle, mut march) =
        (editor.grammar.open_call("idle")?, editor.grammar.open_call("moveToUnit")?);
    let place = editor.random_node(|node| matches!(node, Node::Command(it) if it.is("attack")))?;
    march.arguments.push((Term::constant("team"), term_for(Team::Enemy)));
    editor.draft.block_mut(&place).insert(place.index, Node::Command(march));
    if !editor.draft.commands().any(|call| call.is("idle")) {
        editor.draft.nodes.insert(0, Node::Command(idle));
    }
    Some(())
}

/// Swaps one type of soldier for another throughout, or removes it.
fn change_soldiers(editor: &mut Editor) -> Option<()> {
    let (old, new) = (editor.soldier_in_script()?, editor.any_soldier());
    if old == new {
        editor.draft.retain_commands(|_, call| call.argument("type") != Some(old));
        if editor.soldier_in_script().is_none() {
            let barracks = editor.grammar.encoding().unit_type(Kind::Barracks);
            editor.draft.retain_commands(|_, call| call.argument("type") != Some(barracks));
        }
    }
    let arguments = editor.draft.calls_mut().into_iter().flat_map(|call| &mut call.arguments);
    arguments.filter(|(_, value)| *value == old).for_each(|(_, value)| *value = new);
    Some(())
}

/// Opens the slots that the hard constraints let soldiers have only together, and the numbers of
/// workers, who have to pay for them.
fn add_soldiers(editor: &mut Editor) -> Option<()> {
    let (soldier, has_barracks) = (editor.any_soldier(), editor.soldier_in_script().is_some());
    let economy =
        editor.draft.calls_mut().into_iter().filter(|it| it.is("harvest") || it.is("train"));
    for call in economy.filter(|_| !has_barracks) {
        call.arguments.retain(|(parameter, _)| parameter.name() != "number");
    }
    for call in editor.grammar.encoding().recruit(soldier) {
        if !(has_barracks && call.is("build")) {
            editor.insert(Node::Command(call));
        }
    }
    Some(())
}
