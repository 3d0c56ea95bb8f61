//! Numbers as a coach would say them.

/// Such as "twice as often as".
pub(super) fn as_often_as(ratio: f64) -> String {
    const TIMES: [&str; 4] = ["twice", "three times", "four times", "five times"];
    const PARTS: [&str; 4] = ["half", "a third", "a quarter", "a fifth"];
    let factor = ratio.max(ratio.recip());
    let named = |names: [&'static str; 4]| {
        let is_near = (factor / factor.round() - 1.0).abs() < 0.1;
        names.get((factor.round() as usize).checked_sub(2)?).copied().filter(|_| is_near)
    };
    match named(if ratio > 1.0 { TIMES } else { PARTS }) {
        Some(name) => format!("{name} as often as"),
        None if ratio > 2.0 => format!("{ratio:.1} times as often as"),
        None if ratio > 1.0 => format!("{:.0}% more often than", 100.0 * (ratio - 1.0)),
        None => format!("{:.0}% less often than", 100.0 * (1.0 - ratio)),
    }
}

pub(super) fn pawns(pawns: f64) -> String {
    match (10.0 * pawns).round() as i64 {
        ..=0 => "next to nothing".to_owned(),
        1 => "a tenth of a pawn".to_owned(),
        2 => "a fifth of a pawn".to_owned(),
        3 => "a third of a pawn".to_owned(),
        4..=6 => "half a pawn".to_owned(),
        7 | 8 => "three quarters of a pawn".to_owned(),
        9 | 10 => "a pawn".to_owned(),
        tenths => format!("{} pawns", tenths as f64 / 10.0),
    }
}
