//! Positions from the player's own games, and the PGN files that are made of them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shakmaty::{CastlingMode, Move, Position as _};

use super::catalogue::CATALOGUE;
use super::{Mate, Mistake, Subject, words};
use crate::chess::explain::{san, with_comments};
use crate::chess::input::{Game, ply};

/// One of the player's moves.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Moment {
    pub fen: String,
    /// Such as "12." or "12...".
    pub number: String,
    pub played: Notation,
    /// For a mistake, the engine's move if there was an engine, and the centipawns lost.
    pub best: Option<Notation>,
    pub cost: Option<i32>,
    #[serde(default)]
    pub mate: Option<Mate>,
    /// The players and the date, as far as the game names them.
    pub game: String,
    /// The game's web address, if it has one. On Lichess it leads to this position.
    pub link: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Notation {
    pub san: String,
    pub uci: String,
}

fn link(game: &Game, ply: u32) -> Option<String> {
    let is_address = |it: &&str| {
        (it.starts_with("https://") || it.starts_with("http://"))
            && it.chars().all(|letter| letter.is_ascii_graphic() && !"{}\"\\".contains(letter))
    };
    let address =
        ["Link", "GameURL", "Site"].iter().filter_map(|it| game.tag(it)).find(is_address)?;
    let is_lichess = address.contains("://lichess.org/") && !address.contains('#');
    Some(if is_lichess { format!("{address}#{ply}") } else { address.to_owned() })
}

impl Moment {
    pub(super) fn new(subject: &Subject, (game, at): (usize, usize)) -> Self {
        let (example, loss) = (&subject.games[game].moves[at], subject.choices[game][at].loss);
        let (game, position) = (&subject.games[game].game, &example.position);
        let notation = |legal: Move| Notation {
            san: san(position, legal),
            uci: legal.to_uci(CastlingMode::Standard).to_string(),
        };
        let known = |tag| game.tag(tag).filter(|it| !it.is_empty() && !it.starts_with('?'));
        let players = format!(
            "{} - {}",
            known("White").unwrap_or("White"),
            known("Black").unwrap_or("Black")
        );
        Self {
            fen: position.fen(),
            number: format!(
                "{}{}",
                position.chess().fullmoves(),
                position.turn().fold_wb(".", "...")
            ),
            played: notation(example.played),
            best: loss.and_then(|(loss, _)| loss.best).map(notation),
            cost: loss.map(|(loss, _)| loss.cost),
            mate: loss.and_then(|(loss, _)| loss.mate),
            game: [players.as_str()]
                .into_iter()
                .chain(known("Date").or(known("UTCDate")))
                .join(", "),
            link: link(game, ply(position.chess())),
        }
    }

    /// What was played and, for a mistake, what it lost.
    pub fn verdict(&self) -> String {
        let lost = self.cost.map(|cost| match self.mate {
            Some(Mate::Missed) => ", which missed a forced mate".to_owned(),
            Some(Mate::Allowed) => ", which allowed a forced mate".to_owned(),
            None => {
                format!(", which lost about {}", words::pawns((f64::from(cost) / 100.0).round()))
            }
        });
        let best = self.best.as_ref().map(|best| format!(" {} was better.", best.san));
        let (number, played) = (&self.number, &self.played.san);
        format!(
            "You played {number}{played}{}.{}",
            lost.unwrap_or_default(),
            best.unwrap_or_default()
        )
    }

    /// A chapter of a study. Its main line is the solution, where that is known.
    fn exercise(&self, title: &str) -> String {
        let Self { fen, number, played, .. } = self;
        let quoted = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
        let tags = [
            ("Event", title),
            ("ChapterName", title),
            ("Site", self.link.as_deref().unwrap_or("?")),
            ("Result", "*"),
            ("Orientation", if number.ends_with("...") { "black" } else { "white" }),
            ("SetUp", "1"),
            ("FEN", fen),
            ("Annotator", "Stratagem"),
        ];
        let tags = tags.map(|(name, value)| format!("[{name} \"{}\"]\n", quoted(value))).concat();
        let source =
            [self.game.replace(['{', '}'], "")].into_iter().chain(self.link.clone()).join(" ");
        let mistake = format!("{number} {} $2 {{ {} }}", played.san, self.verdict());
        let line = match &self.best {
            Some(best) => format!("{number} {} ({mistake})", best.san),
            None => mistake,
        };
        format!("{tags}\n{{ Find a better move than {}. From {source} }}\n{line} *\n\n", played.san)
    }
}

/// The exercises of all `mistakes`, as PGN.
pub(super) fn exercises(mistakes: &[Mistake]) -> String {
    let chapters = mistakes.iter().flat_map(|mistake| {
        let numbered = mistake.exercises.iter().zip(1..);
        numbered.map(|(moment, number)| moment.exercise(&format!("{} ({number})", mistake.title)))
    });
    chapters.collect()
}

impl Subject {
    /// The scored games as PGN, with a comment on each costly move that names any of `mistakes` in it.
    pub fn annotated(&self, mistakes: &[Mistake]) -> Vec<u8> {
        let mistakes =
            mistakes.iter().filter_map(|it| Some((it, CATALOGUE.find(&it.name)?))).collect_vec();
        let annotate = |&game: &usize| {
            let played = &self.games[game];
            with_comments(&played.game, |index, _, _| {
                let at = played.moves.iter().position(|it| played.index_of(it) == index)?;
                let choice = Some(&self.choices[game][at]).filter(|it| it.loss.is_some())?;
                let moment = Moment::new(self, (game, at));
                let kind =
                    mistakes.iter().find(|(it, pattern)| choice.cost(pattern, it.fault).is_some());
                let kind = kind.map(|(it, _)| format!(" {}.", it.title)).unwrap_or_default();
                let notes = played.game.notes_after(index + 1).trim_ascii_start();
                let glyph =
                    if notes.first().is_some_and(|it| b"!?$".contains(it)) { "" } else { "$2 " };
                let text = format!("{glyph}{{ Mistake. {}{kind}", moment.verdict());
                let arrow = moment.best.map(|best| format!("[%cal G{}]", &best.uci[..4]));
                Some(
                    text.split(' ')
                        .map(str::to_owned)
                        .chain(arrow)
                        .chain(["}".to_owned()])
                        .collect(),
                )
            })
        };
        self.scored.iter().flat_map(annotate).collect()
    }
}
