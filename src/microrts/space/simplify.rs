//! Making a script shorter without leaving the user's space.

use super::ScriptSpace;
use super::draft::{Draft, Scope};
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
        let sketch = Draft::from_script(script).to_sketch();
        let found = self.proposer.first(&sketch, &mut seed::stream(0, &[]))?;
        Ok(found.is_some_and(|candidate| self.space.script(&candidate) == *script))
    }
}

impl ScriptSpace {
    /// `script` with only the commands whose index `keep` accepts, and no empty block.
    pub fn retaining(&self, script: &Script, keep: impl Fn(usize) -> bool) -> Script {
        let mut draft = Draft::from_script(script);
        draft.retain_commands(|index, _| keep(index));
        draft.to_script(&self.grammar)
    }

    /// Every way to leave out one command, one condition or one loop.
    pub fn simplifications(&self, script: &Script) -> Vec<Script> {
        let whole = Draft::from_script(script);
        let mut simpler: Vec<_> = (0..script.command_count())
            .map(|dropped| self.retaining(script, |index| index != dropped))
            .collect();
        let mut add = |change: &dyn Fn(&mut Draft)| {
            let mut draft = whole.clone();
            change(&mut draft);
            draft.tidy();
            simpler.push(draft.to_script(&self.grammar));
        };
        for (at, block) in whole.blocks.iter().enumerate() {
            if block.condition.is_some() {
                add(&|draft| draft.blocks[at].condition = None);
            }
            if block.scope == Scope::Opens {
                add(&|draft| {
                    let inside = draft.blocks[at + 1..]
                        .iter()
                        .take_while(|next| next.scope == Scope::Inside)
                        .count();
                    draft.blocks[at..=at + inside]
                        .iter_mut()
                        .for_each(|block| block.scope = Scope::Top);
                });
                add(&|draft| draft.blocks[at].scope = Scope::Inside);
            }
        }
        simpler.retain(|other| other.instructions() < script.instructions());
        simpler
    }
}
