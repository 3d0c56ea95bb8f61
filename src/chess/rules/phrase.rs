//! Fills in the English phrases of the vocabulary's table.

/// A gap in a phrase. The text is the name of an argument.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot<'a> {
    Value(&'a str),
    PieceOn(&'a str),
    Pawns(&'a str),
    SideToMove,
    OtherSide,
}

impl<'a> Slot<'a> {
    fn parse(text: &'a str) -> Self {
        match text.split_at(1) {
            ("@", name) => Self::PieceOn(name),
            ("#", name) => Self::Pawns(name),
            _ if text == "us" => Self::SideToMove,
            _ if text == "them" => Self::OtherSide,
            _ => Self::Value(text),
        }
    }

    /// The words for a phrase on its own.
    pub(super) fn plain(self) -> String {
        match self {
            Self::Value(name) => name.to_owned(),
            Self::PieceOn(name) => format!("the piece on {name}"),
            Self::Pawns(name) => format!("{name} pawns"),
            Self::SideToMove => "the side to move".to_owned(),
            Self::OtherSide => "the other side".to_owned(),
        }
    }
}

/// `phrase`, or its denial, with the `words` for each gap from left to right.
pub(crate) fn fill<'a>(
    phrase: &'a str,
    negated: bool,
    mut words: impl FnMut(Slot<'a>) -> String,
) -> String {
    let mut text = String::new();
    for piece in phrase.split_inclusive(['}', ']']) {
        let (before, gap) = piece.split_once(['{', '[']).unwrap_or((piece, ""));
        text += before;
        if let Some(slot) = gap.strip_suffix('}') {
            text += &words(Slot::parse(slot));
        } else if let Some((yes, no)) = gap.trim_end_matches(']').split_once('|') {
            text += if negated { no } else { yes };
        }
    }
    text
}
