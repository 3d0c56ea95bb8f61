//! What a rule looks at: a board, the move that led to it, and what has been worked out so far.

use std::sync::OnceLock;

use shakmaty::fen::Fen;
use shakmaty::{
    Board, CastlingMode, Chess, Color, EnPassantMode, FromSetup, Move, Position as _,
    PositionError, Role, Setup, Square,
};

use super::MoveSet;
use super::calculation::shortfalls;
use super::lookahead::{Sequel, sequel};
use super::main_line::{MainLine, main_line};
use super::material::{self, Outcome};
use super::threats::Threats;

/// A chess position with the opponent's last move. It takes about 500 bytes with its legal moves,
/// which are listed on first use.
#[derive(Debug, Clone, Default)]
pub struct Position {
    chess: Chess,
    last_move: Option<Move>,
    own_last_move: Option<Move>,
    edited: Option<Box<Edited>>,
    moves: OnceLock<Box<[Move]>>,
    derived: OnceLock<Box<Derived>>,
}

/// A board with pieces removed. Most rules only look at it, so its legality is checked when needed.
#[derive(Debug, Clone)]
struct Edited {
    board: Board,
    /// `None` if chess does not allow the board. It then has no moves.
    chess: OnceLock<Option<Chess>>,
}

/// Costly facts that many rules ask for.
#[derive(Debug, Clone, Default)]
struct Derived {
    exchanges: OnceLock<Box<[i8]>>,
    outcomes: OnceLock<Box<[Outcome]>>,
    sequels: OnceLock<Box<[OnceLock<Sequel>]>>,
    main_lines: OnceLock<Box<[OnceLock<MainLine>]>>,
    passed: OnceLock<Box<Position>>,
    threats: OnceLock<Box<Threats>>,
    shortfalls: [OnceLock<Box<[i8]>>; 2],
    glances: OnceLock<Box<[i8]>>,
}

impl Position {
    /// `last_move` is the opponent's move that led to `chess`, if it is known.
    #[inline]
    pub fn new(chess: Chess, last_move: Option<Move>) -> Self {
        let (moves, derived) = (OnceLock::new(), OnceLock::new());
        Self { chess, last_move, own_last_move: None, edited: None, moves, derived }
    }

    /// Adds the move before the last one, which the side to move made.
    pub fn with_own_last_move(self, own_last_move: Option<Move>) -> Self {
        Self { own_last_move, ..self }
    }

    #[inline]
    pub fn chess(&self) -> &Chess {
        self.edited.as_ref().and_then(|edited| self.legal_form(edited)).unwrap_or(&self.chess)
    }

    #[cold]
    fn legal_form<'a>(&self, edited: &'a Edited) -> Option<&'a Chess> {
        let check = || {
            let setup =
                Setup { board: edited.board.clone(), ..self.chess.to_setup(EnPassantMode::Legal) };
            Chess::from_setup(setup, self.chess.castles().mode())
                .or_else(PositionError::ignore_invalid_castling_rights)
                .or_else(PositionError::ignore_invalid_ep_square)
                .or_else(PositionError::ignore_too_much_material)
                .or_else(PositionError::ignore_impossible_check)
                .ok()
        };
        edited.chess.get_or_init(check).as_ref()
    }

    #[inline]
    pub fn board(&self) -> &Board {
        self.edited.as_ref().map_or(self.chess.board(), |edited| &edited.board)
    }

    #[inline]
    pub fn turn(&self) -> Color {
        self.chess.turn()
    }

    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    pub fn own_last_move(&self) -> Option<Move> {
        self.own_last_move
    }

    pub(super) fn is_possible(&self) -> bool {
        self.edited.as_ref().is_none_or(|edited| self.legal_form(edited).is_some())
    }

    /// Whether the two are one position, however they were reached.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.board() == other.board() && self.chess() == other.chess()
    }

    pub fn fen(&self) -> String {
        Fen::from_position(self.chess(), EnPassantMode::Legal).to_string()
    }

    /// The legal moves, in the order that a [`MoveSet`] indexes.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        self.moves.get_or_init(|| match self.is_possible() {
            true => self.chess().legal_moves().as_slice().into(),
            false => Box::default(),
        })
    }

    pub fn all_moves(&self) -> MoveSet {
        MoveSet::all(self.moves().len())
    }

    pub fn index_of(&self, wanted: Move) -> Option<usize> {
        self.moves().iter().position(|legal| *legal == wanted)
    }

    /// The moves of `set` in UCI notation, sorted.
    pub fn uci(&self, set: MoveSet) -> Vec<String> {
        let text = |index: usize| self.moves()[index].to_uci(CastlingMode::Standard).to_string();
        let mut moves: Vec<_> = set.iter().map(text).collect();
        moves.sort();
        moves
    }

    /// The position after `legal`, which must be one of [`moves`](Self::moves).
    #[inline]
    pub fn after(&self, legal: Move) -> Self {
        let mut next = self.bare_copy();
        next.play(legal);
        next
    }

    /// A copy for which nothing has been worked out yet.
    #[inline(always)]
    pub(crate) fn bare_copy(&self) -> Self {
        Self::new(self.chess().clone(), self.last_move).with_own_last_move(self.own_last_move)
    }

    /// Only for a [`bare_copy`](Self::bare_copy).
    #[inline(always)]
    pub(crate) fn play(&mut self, legal: Move) {
        self.own_last_move = self.last_move.replace(legal);
        self.chess.play_unchecked(legal);
    }

    /// The same board with the other side to move, who may not capture a king left in check.
    pub(crate) fn passed(&self) -> &Self {
        self.derived().passed.get_or_init(|| {
            // `swap_turn` refuses a position in check, so there the king moves to where it stands.
            let mut next = self.chess().clone().swap_turn().map(Self::from).unwrap_or_else(|_| {
                let to = self.chess().board().king_of(self.turn()).expect("chess has kings");
                let stay =
                    Move::Normal { role: Role::King, from: to, to, capture: None, promotion: None };
                Self::from(self.after(stay).chess)
            });
            next.edited = self.edited.clone().filter(|_| !self.is_possible());
            let mut moves = next.chess.legal_moves();
            moves.retain(|legal| self.is_possible() && legal.capture() != Some(Role::King));
            next.moves = OnceLock::from(Box::from(moves.as_slice()));
            Box::new(next)
        })
    }

    /// This position, or the same board with `side` to move.
    pub(crate) fn for_side(&self, side: Color) -> &Self {
        if side == self.turn() { self } else { self.passed() }
    }

    /// The position with the piece on `square`, if any, taken off.
    pub(super) fn without(&self, square: Square) -> Self {
        let mut board = self.board().clone();
        board.discard_piece_at(square);
        let edited = Some(Box::new(Edited { board, chess: OnceLock::new() }));
        Self { edited, ..Self::new(self.chess.clone(), self.last_move) }
    }

    /// For each legal move, the material that it wins once the captures on its square are over.
    pub(crate) fn exchanges(&self) -> &[i8] {
        let exchange = |legal: &Move| material::exchange(self.chess(), *legal);
        self.derived().exchanges.get_or_init(|| self.moves().iter().map(exchange).collect())
    }

    /// For each legal move, what it leaves to be captured anywhere on the board.
    pub(crate) fn outcomes(&self) -> &[Outcome] {
        let outcome = |legal: &Move| material::outcome(self.chess(), *legal);
        self.derived().outcomes.get_or_init(|| self.moves().iter().map(outcome).collect())
    }

    pub(super) fn threats(&self) -> &Threats {
        self.derived().threats.get_or_init(|| Box::new(Threats::new(self)))
    }

    pub(super) fn shortfalls(&self, any_reply: bool) -> &[i8] {
        self.derived().shortfalls[usize::from(any_reply)]
            .get_or_init(|| shortfalls(self.chess(), any_reply))
    }

    /// For each legal move, how much less it nets than the best, to a player who looks only at its
    /// square and at the fresh threats.
    pub(super) fn glances(&self) -> &[i8] {
        self.derived().glances.get_or_init(|| {
            let net = |legal: &Move| material::net_on(self.chess(), *legal, self.threats().fresh);
            let nets: Vec<_> = self.moves().iter().map(net).collect();
            let most = nets.iter().copied().max().unwrap_or(0);
            nets.iter().map(|net| most - net).collect()
        })
    }

    /// How the legal move at `index` goes on.
    pub(super) fn sequel(&self, index: usize) -> &Sequel {
        let unknown = || self.moves().iter().map(|_| OnceLock::new()).collect();
        self.derived().sequels.get_or_init(unknown)[index]
            .get_or_init(|| sequel(self.chess(), self.moves()[index]))
    }

    pub(super) fn main_line(&self, index: usize) -> MainLine {
        let unknown = || self.moves().iter().map(|_| OnceLock::new()).collect();
        *self.derived().main_lines.get_or_init(unknown)[index]
            .get_or_init(|| main_line(self.chess(), self.moves()[index]))
    }

    fn derived(&self) -> &Derived {
        self.derived.get_or_init(Box::default)
    }
}

impl From<Chess> for Position {
    fn from(chess: Chess) -> Self {
        Self::new(chess, None)
    }
}

/// The squares that a move leaves and reaches. Castling is a move of the king.
#[inline]
pub fn endpoints(legal: Move) -> (Square, Square) {
    match legal {
        Move::Normal { from, to, .. } | Move::EnPassant { from, to } => (from, to),
        Move::Castle { king, rook } => {
            let side = shakmaty::CastlingSide::from_king_side(king < rook);
            (king, Square::from_coords(side.king_to_file(), king.rank()))
        }
        Move::Put { to, .. } => (to, to),
    }
}
