//! The report of a player's habits and mistakes, addressed to them.

use askama::Template;
use shakmaty::uci::UciMove;

use super::diagram::{Diagram, Diagrams};
use crate::chess::input::parse_fen;
use crate::chess::profile::{Moment, Profile};
use crate::report::ReportError;
use crate::report::page::Page;
use crate::report::table::count;
use crate::runs::RunView;

const BOARDS: usize = 3;

#[derive(Template)]
#[template(path = "finding.html")]
struct Finding<'a> {
    english: &'a str,
    note: String,
    diagrams: Diagrams,
    /// Each address with its game.
    links: Vec<(&'a str, &'a str)>,
}

impl<'a> Finding<'a> {
    fn new(english: &'a str, note: String, moments: &'a [Moment]) -> Self {
        let shown = || moments.iter().take(BOARDS);
        let diagrams = Diagrams { diagrams: shown().filter_map(board).collect() };
        let links = shown().filter_map(|it| Some((it.link.as_deref()?, &*it.game))).collect();
        Self { english, note, diagrams, links }
    }
}

fn board(moment: &Moment) -> Option<Diagram> {
    let chess = parse_fen(&moment.fen).ok()?;
    let mut diagram =
        Diagram::new(&moment.fen, &format!("{} ({})", moment.verdict(), moment.game))?;
    let best = moment.best.iter().map(|best| (best, "suggested"));
    for (notation, class) in best.chain([(&moment.played, "played")]) {
        diagram.arrow(notation.uci.parse::<UciMove>().ok()?.to_move(&chess).ok()?, class);
    }
    Some(diagram)
}

pub fn page(run: &RunView) -> Result<Page, ReportError> {
    let profile: Profile =
        run.result()?.ok_or_else(|| ReportError::NothingYet(run.path().into()))?;
    let mut page = Page::new("Chess", format!("A profile of {}", profile.player));
    page.fact("Games", count(profile.games));
    page.fact("Habits", profile.habits.len());
    page.fact("Kinds of mistake", profile.mistakes.len());
    page.text(format!(
        "{} A blue arrow is your move, and a green one a better move.",
        profile.basis()
    ));
    page.heading("Your habits");
    page.text(profile.about_habits());
    for habit in &profile.habits {
        let shares = habit.shares.map(|shares| {
            let [own, usual] = shares.map(|share| 100.0 * share);
            format!(" That is {own:.1}% of your moves, against {usual:.1}% of theirs.")
        });
        let note = format!(
            "You did so {} times, where your peers would have about {:.0} times in the same positions.{}",
            habit.played,
            habit.expected,
            shares.unwrap_or_default()
        );
        page.add(&Finding::new(&habit.english, note, &habit.boards))?;
    }
    page.heading("Your mistakes");
    page.text(profile.about_mistakes());
    for mistake in &profile.mistakes {
        let note = format!(
            "It happened {} times. The file exercises.pgn has {} of them to try again; import it into a Lichess study.",
            mistake.moves,
            mistake.exercises.len()
        );
        page.add(&Finding::new(&mistake.english, note, &mistake.exercises))?;
    }
    Ok(page)
}
