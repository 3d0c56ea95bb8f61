//! The types of arguments, and their constants.

use std::fmt;

use shakmaty::{Color, Piece, Role, Square};

/// What an argument stands for.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Type {
    Position,
    Move,
    Square,
    /// `white` or `black`.
    Side,
    /// `pawn` to `king`.
    Kind,
    /// `white_pawn` to `black_king`.
    Piece,
    /// `[]`, or a list of one kind such as `[queen]`.
    Promotion,
    /// A whole number from -31 to 32.
    Number,
    /// A set of squares.
    Squares,
}

impl Type {
    /// The codes of the type's constants, as bits; 0 for a type that has none.
    pub(super) const fn domain(self) -> u64 {
        match self {
            Self::Position | Self::Move | Self::Squares => 0,
            Self::Square | Self::Number => u64::MAX,
            Self::Side => 0b11,
            Self::Kind => 0b111_1110,
            Self::Piece => 0b0111_1110_0111_1110,
            Self::Promotion => 0b11_1101,
        }
    }

    pub(super) const fn is_finite(self) -> bool {
        self.domain() != 0
    }

    /// Every value that can be written down. Positions, moves and sets of squares have none.
    pub fn constants(self) -> impl Iterator<Item = Constant> {
        let codes = (0..64).filter(move |code| self.domain() >> code & 1 == 1);
        codes.map(move |code| Constant { kind: self, code })
    }

    /// The type as a noun with its article.
    pub(crate) fn described(self) -> &'static str {
        match self {
            Self::Position => "a position",
            Self::Move => "a move",
            Self::Square => "a square",
            Self::Side => "a side",
            Self::Kind => "a kind of piece",
            Self::Piece => "a coloured piece",
            Self::Promotion => "a promotion",
            Self::Number => "a number",
            Self::Squares => "a set of squares",
        }
    }
}

/// The code of the number 0.
pub(super) const ZERO: i32 = 31;

/// A value written in a rule. Each type has at most 64, so a set of them is one machine word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Constant {
    pub(super) kind: Type,
    pub(super) code: u8,
}

impl Constant {
    /// Reads `queen`, `white`, `white_queen`, `e4`, `-3`, `[]` or `[queen]`.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(number) = text.parse::<i32>() {
            return Self::number(number);
        }
        if let Some(square) = text.parse::<Square>().ok().filter(|at| at.to_string() == text) {
            return Some(square.into());
        }
        let named = [Type::Kind, Type::Side, Type::Promotion, Type::Piece];
        named.into_iter().flat_map(Type::constants).find(|constant| constant.to_string() == text)
    }

    /// `None` outside -31 to 32.
    pub fn number(number: i32) -> Option<Self> {
        let code = u8::try_from(number.checked_add(ZERO)?).ok().filter(|code| *code < 64)?;
        Some(Self { kind: Type::Number, code })
    }

    pub fn kind(self) -> Type {
        self.kind
    }

    pub fn as_square(self) -> Option<Square> {
        (self.kind == Type::Square).then(|| Square::new(self.code.into()))
    }

    pub fn as_number(self) -> Option<i32> {
        (self.kind == Type::Number).then(|| i32::from(self.code) - ZERO)
    }
}

impl From<Square> for Constant {
    fn from(square: Square) -> Self {
        Self { kind: Type::Square, code: square as u8 }
    }
}

impl From<Color> for Constant {
    fn from(side: Color) -> Self {
        Self { kind: Type::Side, code: side as u8 }
    }
}

impl From<Role> for Constant {
    fn from(role: Role) -> Self {
        Self { kind: Type::Kind, code: role as u8 }
    }
}

impl From<Piece> for Constant {
    fn from(piece: Piece) -> Self {
        Self { kind: Type::Piece, code: 8 * piece.color as u8 + piece.role as u8 }
    }
}

#[inline]
pub(super) fn decode_side(code: u64) -> Color {
    Color::from_white(code == Color::White as u64)
}

#[inline]
pub(super) fn decode_role(code: u64) -> Role {
    Role::ALL[code as usize - 1]
}

#[inline]
pub(super) fn decode_piece(code: u64) -> Piece {
    decode_role(code % 8).of(decode_side(code / 8))
}

pub(crate) fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = u64::from(self.code);
        match self.kind {
            Type::Square => write!(f, "{}", Square::new(self.code.into())),
            Type::Side => write!(f, "{}", decode_side(code)),
            Type::Kind => f.write_str(role_name(decode_role(code))),
            Type::Piece => {
                let piece = decode_piece(code);
                write!(f, "{}_{}", piece.color, role_name(piece.role))
            }
            Type::Promotion if code == 0 => f.write_str("[]"),
            Type::Promotion => write!(f, "[{}]", role_name(decode_role(code))),
            _ => write!(f, "{}", i32::from(self.code) - ZERO),
        }
    }
}
