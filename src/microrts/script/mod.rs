//! SynProS scripts and their notations.

mod syntax;

pub use syntax::{
    Action, Behaviour, Branch, Building, Command, Condition, Direction, Heading, Script, Statement,
    Step, Team, Test, Units,
};
