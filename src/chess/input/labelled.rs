//! Moves that a user has labelled as positive or negative examples of a concept.

use std::iter;

use itertools::Itertools;
use shakmaty::Move;

use super::archive::Text;
use super::csv_file::{self, Cells, Line};
use super::epd::parse_move;
use super::{InputError, Puzzle, ReadError, Reading, Selection, parse_fen};
use crate::chess::rules::Position;
use crate::note;

const POSITIVE: [&str; 9] = ["1", "+", "+1", "yes", "y", "true", "positive", "pos", "bm"];
const NEGATIVE: [&str; 9] = ["0", "-", "-1", "no", "n", "false", "negative", "neg", "am"];

/// A position, and some of its moves with whether each is positive.
pub(super) struct Labelled {
    position: Position,
    moves: Vec<(Move, bool)>,
}

impl Labelled {
    /// Each of `words` is a move with its label. The error is the reason to skip the record.
    pub fn new<'a>(
        position: Position,
        words: impl Iterator<Item = (&'a str, bool)>,
    ) -> Result<Self, String> {
        let mut moves = Vec::new();
        for (word, is_positive) in words.filter(|(word, _)| !word.is_empty()) {
            let legal = parse_move(position.chess(), word)
                .ok_or_else(|| format!("`{word:.20}` is not a legal move here"))?;
            if moves.contains(&(legal, !is_positive)) {
                return Err(format!("`{word}` is both positive and negative"));
            }
            moves.push((legal, is_positive));
        }
        if moves.is_empty() { Err("no move is given".into()) } else { Ok(Self { position, moves }) }
    }

    pub fn examples_of(&self, concept: &str) -> impl Iterator<Item = Puzzle> {
        let themes = move |is_positive| if is_positive { concept } else { "" };
        self.moves.iter().map(move |(legal, label)| example(&self.position, *legal, themes(*label)))
    }
}

fn example(position: &Position, solution: Move, themes: &str) -> Puzzle {
    Puzzle { position: position.bare_copy(), solution, length: 0, themes: themes.to_owned() }
}

pub(super) fn check_name(concept: &str) -> Result<(), ReadError> {
    if concept.is_empty() || concept.contains(char::is_whitespace) {
        let problem = format!("`{concept}` cannot name a concept; use one word, such as `outpost`");
        return Err(ReadError::Usage(problem));
    }
    Ok(())
}

/// `examples`, and if none is negative, the other legal moves of their positions as negative ones.
pub(super) fn completed(
    examples: Vec<Puzzle>,
    selection: &Selection,
) -> Result<Vec<Puzzle>, ReadError> {
    let positives = examples.iter().filter(|it| !it.themes.is_empty()).count();
    if positives == 0 {
        let why = format!(
            "none of the {} labelled moves is positive; mark some with `bm` in EPD, or `yes` in CSV",
            examples.len()
        );
        return Err(ReadError::NoExamples { why });
    }
    if positives < examples.len() {
        return Ok(examples);
    }
    note!("No move is labelled negative, so the other legal moves of each position count as such.");
    let by_position = examples.into_iter().map(|it| (it.position.fen(), it));
    let by_position = by_position.sorted_by(|a, b| a.0.cmp(&b.0)).chunk_by(|it| it.0.clone());
    let groups = by_position.into_iter().map(|(_, group)| group.map(|it| it.1).collect_vec());
    let all = groups.sorted_by_key(|given| given[0].fingerprint()).flat_map(|given| {
        let position = &given[0].position;
        let others = position.moves().iter().filter(|it| given.iter().all(|g| g.solution != **it));
        let negatives = others.map(|other| example(position, *other, "")).collect_vec();
        given.into_iter().chain(negatives)
    });
    Ok(all.take(selection.positions.unwrap_or(usize::MAX)).collect())
}

enum Columns {
    Labels {
        fen: usize,
        moves: usize,
        label: usize,
    },
    /// The positive moves, and the negative ones.
    Lists {
        fen: usize,
        lists: [Option<usize>; 2],
    },
}

impl Columns {
    fn of(cells: &Cells) -> Option<Line<Self>> {
        let Some(fen) = cells.find(&["fen", "epd", "position"]) else {
            let is_row = parse_fen(&cells.get(0)).is_ok() && label(&cells.get(2)).is_ok();
            return is_row.then_some(Line::Row(Self::Labels { fen: 0, moves: 1, label: 2 }));
        };
        let labels = cells.find(&["label", "class", "positive"]);
        if let Some((moves, label)) = cells.find(&["move", "moves", "uci", "san"]).zip(labels) {
            return Some(Line::Header(Self::Labels { fen, moves, label }));
        }
        let lists = [["bm", "positive"], ["am", "negative"]].map(|names| cells.find(&names));
        (lists != [None; 2]).then_some(Line::Header(Self::Lists { fen, lists }))
    }

    fn read(&self, cells: &Cells) -> Result<Labelled, String> {
        let (fen, lists) = match *self {
            Self::Lists { fen, lists } => (fen, lists),
            Self::Labels { fen, moves, label: at } if label(&cells.get(at))? => {
                (fen, [Some(moves), None])
            }
            Self::Labels { fen, moves, .. } => (fen, [None, Some(moves)]),
        };
        let board = parse_fen(&cells.get(fen)).map_err(|error| error.to_string())?;
        let lists = lists.map(|column| column.map(|at| cells.get(at)).unwrap_or_default());
        let words = (lists.iter().zip([true, false]))
            .flat_map(|(list, label)| list.split([' ', ',', '\u{a0}']).zip(iter::repeat(label)));
        Labelled::new(board.into(), words)
    }
}

fn label(cell: &str) -> Result<bool, String> {
    match &*cell.trim().to_lowercase() {
        word if POSITIVE.contains(&word) => Ok(true),
        word if NEGATIVE.contains(&word) => Ok(false),
        _ => Err(format!("`{cell:.20}` is not a label; write yes or no, or 1 or 0")),
    }
}

pub(super) fn stream_csv(
    input: Text,
) -> Result<impl Iterator<Item = Reading<Labelled>>, InputError> {
    let file = input.name.clone();
    csv_file::stream(input, Columns::of, Columns::read)?.ok_or_else(|| {
        let cause = "it has no columns FEN, Move and Label, nor FEN, bm and am".to_owned();
        InputError::Nothing { file, what: "labelled moves", cause }
    })
}
