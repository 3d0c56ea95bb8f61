//! The words of PGN movetext, as people and programs write them.

use shakmaty::CastlingSide;
use shakmaty::san::{San, SanPlus};

/// Those of the standard, and of games that were forfeited or adjudicated.
pub(super) const RESULTS: [&str; 10] =
    ["1-0", "0-1", "1/2-1/2", "*", "½-½", "1/2", "1/2-0", "0-1/2", "½-0", "0-½"];

/// `word` with plain hyphens.
pub(super) fn plain(word: &[u8]) -> String {
    String::from_utf8_lossy(word.trim_ascii()).replace(['–', '—'], "-")
}

/// Whether `word` is "e.p.", or a part of it between dots.
pub(super) fn is_en_passant(word: &[u8]) -> bool {
    matches!(without_check(word), b"e" | b"p" | b"ep")
}

/// A pawn's capture without the "ep", or the "e" of "e.p.", that is joined to it.
pub(super) fn without_en_passant(word: &[u8]) -> &[u8] {
    let marked = without_check(word);
    match marked.strip_suffix(b"ep").or(marked.strip_suffix(b"e")) {
        Some(capture @ [b'a'..=b'h', .., b'3' | b'6']) => capture,
        _ => word,
    }
}

fn without_check(word: &[u8]) -> &[u8] {
    &word[..word.iter().rposition(|byte| !b"+#".contains(byte)).map_or(0, |end| end + 1)]
}

pub(super) fn parse_san(word: &[u8]) -> Option<San> {
    if let Ok((parsed, length)) = SanPlus::from_ascii_prefix(word)
        && word[length..].iter().all(|byte| !byte.is_ascii_alphanumeric())
    {
        return Some(parsed.san);
    }
    let word = without_check(word);
    if without_en_passant(word) != word {
        return San::from_ascii(without_en_passant(word)).ok();
    }
    // A promotion without its `=`.
    if let [square @ .., b'1' | b'8', piece] = word
        && square.first().is_some_and(u8::is_ascii_lowercase)
        && b"QRBNqrbn".contains(piece)
    {
        let spelled_out = [&word[..word.len() - 1], &[b'=', piece.to_ascii_uppercase()]].concat();
        return San::from_ascii(&spelled_out).ok();
    }
    match plain(word).to_ascii_lowercase().as_str() {
        "0-0" | "o-o" => Some(San::Castle(CastlingSide::KingSide)),
        "0-0-0" | "o-o-o" => Some(San::Castle(CastlingSide::QueenSide)),
        "z0" => Some(San::Null),
        _ => None,
    }
}

#[inline]
pub(super) fn ends_word(byte: u8) -> bool {
    static ENDS: [bool; 256] = {
        let (mut ends, mut byte) = ([false; 256], 0);
        while byte < 128 {
            ends[byte as usize] = matches!(
                byte,
                0..=b' ' | b'.' | b'!' | b'?' | b'{' | b'}' | b'(' | b')' | b';' | b'[' | b'$'
            );
            byte += 1;
        }
        ends
    };
    ENDS[usize::from(byte)]
}
