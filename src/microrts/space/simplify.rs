//! Making a script shorter without leaving the user's space.

use super::{Draft, Node, ScriptSpace};
use crate::microrts::script::Script;
use crate::search::{Proposer, SearchError};
use crate::seed;

/// Asks clingo whether a space has a script.
pub struct Membership<'a> {
    pub space: &'a ScriptSpace,
    proposer: Proposer<'a>,
}

impl<'a> Membership<'a> {
    pub fn new(space: &'a ScriptSpace) -> Result<Self, SearchError> {
        Ok(Self { space, proposer: Proposer::new(space.space())? })
    }

    pub fn contains(&mut self, script: &Script) -> Result<bool, SearchError> {
        let encoding = self.space.encoding();
        let Some(draft) = encoding.draft(script) else { return Ok(false) };
        let found = self.proposer.first(&encoding.sketch(&draft), &mut seed::stream(0, &[]))?;
        Ok(found.is_some_and(|candidate| self.space.script(&candidate) == *script))
    }
}

impl ScriptSpace {
    fn changed(&self, script: &Script, change: impl FnOnce(&mut Draft)) -> Script {
        let Some(mut draft) = self.encoding().draft(script) else { return script.clone() };
        change(&mut draft);
        self.encoding().tidy(&mut draft);
        self.encoding().script(&draft, &self.grammar)
    }

    /// `script` with only the commands whose index `keep` accepts, and no empty block.
    pub fn retaining(&self, script: &Script, keep: impl Fn(usize) -> bool) -> Script {
        self.changed(script, |draft| draft.retain_commands(|index, _| keep(index)))
    }

    /// Every way to leave out one command, one condition or one loop.
    pub fn simplifications(&self, script: &Script) -> Vec<Script> {
        let mut simpler: Vec<_> = (0..script.command_count())
            .map(|dropped| self.retaining(script, |index| index != dropped))
            .collect();
        let whole = self.encoding().draft(script).unwrap_or_default();
        for place in whole.places_of(|node| !node.is_command()) {
            simpler.push(self.changed(script, |draft| draft.unwrap(&place)));
            simpler.push(self.changed(script, |draft| {
                if let [Node::Loop(first), Node::Loop(second), ..] =
                    &mut draft.block_mut(&place)[place.index..]
                {
                    first.append(second);
                }
            }));
        }
        simpler.retain(|other| other.instructions() < script.instructions());
        simpler
    }
}
