//! Phrases that the English readings of both languages share.

use super::Heading;

pub(crate) const EACH_UNIT: &str = "For each of your units in turn:";

pub(crate) fn counted(count: i32, noun: &str) -> String {
    let ending = if count == 1 || noun.ends_with('s') { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

pub(crate) fn fewer_than(limit: i32, noun: &str) -> String {
    if limit == 1 { format!("no {noun}") } else { format!("fewer than {}", counted(limit, noun)) }
}

pub(crate) fn placed(heading: Heading, maker: &str) -> String {
    match heading {
        Heading::Up => format!("above {maker}"),
        Heading::Down => format!("below {maker}"),
        Heading::Left => format!("to the left of {maker}"),
        Heading::Right => format!("to the right of {maker}"),
        Heading::EnemyDir => format!("on the enemy's side of {maker}"),
    }
}
