//! A chess position as SVG, seen by the side to move, with arrows for moves.

use askama::Template;
use shakmaty::fen::Fen;
use shakmaty::{Color, File, Move, Rank, Role, Square};

use crate::chess::rules::endpoints;

const SQUARE: i32 = 40;

type Centre = (i32, i32);

#[derive(Template)]
#[template(path = "diagram.html")]
pub(super) struct Diagram {
    fen: String,
    turn: Color,
    /// The files from left to right, each with the rank as far from the top.
    coordinates: Vec<(File, Rank)>,
    pieces: Vec<(Centre, Color, char)>,
    marked: Vec<Centre>,
    arrows: Vec<Arrow>,
    caption: String,
}

struct Arrow {
    class: &'static str,
    from: Centre,
    length: i32,
    degrees: f64,
}

/// Boards side by side.
#[derive(Template, Default)]
#[template(path = "diagrams.html")]
pub(super) struct Diagrams {
    pub diagrams: Vec<Diagram>,
}

impl Diagram {
    /// `None` if `fen` cannot be read.
    pub fn new(fen: &str, caption: &str) -> Option<Self> {
        let setup = fen.parse::<Fen>().ok()?.into_setup();
        let turn = setup.turn;
        let mut coordinates: Vec<_> =
            File::ALL.into_iter().zip(Rank::ALL.into_iter().rev()).collect();
        if turn.is_black() {
            coordinates.reverse();
        }
        let pieces = setup.board.into_iter();
        Some(Self {
            fen: fen.to_owned(),
            turn,
            coordinates,
            pieces: pieces
                .map(|(at, piece)| (centre(at, turn), piece.color, glyph(piece.role)))
                .collect(),
            marked: Vec::new(),
            arrows: Vec::new(),
            caption: format!("{} to move. {caption}", turn.fold_wb("White", "Black")),
        })
    }

    pub fn mark(&mut self, square: Square) {
        self.marked.push(centre(square, self.turn));
    }

    /// Draws a move in the style `class`.
    pub fn arrow(&mut self, legal: Move, class: &'static str) {
        self.arrow_between(endpoints(legal).into(), class);
    }

    pub fn arrow_between(&mut self, ends: [Square; 2], class: &'static str) {
        let [from, to] = ends.map(|end| centre(end, self.turn));
        let (across, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
        let (length, degrees) = (across.hypot(down) as i32, down.atan2(across).to_degrees());
        self.arrows.push(Arrow { class, from, length, degrees });
    }
}

fn centre(square: Square, bottom: Color) -> Centre {
    let seen = bottom.fold_wb(square.flip_vertical(), square.flip_horizontal());
    (seen.file() as i32 * SQUARE + SQUARE / 2, seen.rank() as i32 * SQUARE + SQUARE / 2)
}

/// The solid shapes serve both colours, so that a square never shows through a piece.
fn glyph(role: Role) -> char {
    ['♟', '♞', '♝', '♜', '♛', '♚'][role as usize - 1]
}
