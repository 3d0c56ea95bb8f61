//! Syntax highlighting, for scripts and for Prolog.

use askama::Template;
use itertools::Itertools;

const KEYWORDS: [&str; 5] = ["for", "if", "then", "else", "not"];

/// Program text, as spans with a class for each kind of word.
#[derive(Template)]
#[template(path = "code.html")]
pub(super) struct Code {
    tokens: Vec<(&'static str, String)>,
}

impl Code {
    pub fn new(text: &str) -> Self {
        let runs = text.chars().chunk_by(|letter| letter.is_alphanumeric() || *letter == '_');
        let words = runs.into_iter().map(|(_, letters)| String::from_iter(letters)).collect_vec();
        let class = |at: usize, word: &str| match word {
            _ if KEYWORDS.contains(&word) => "keyword",
            _ if !word.starts_with(char::is_alphanumeric) => "",
            _ if words.get(at + 1).is_some_and(|next| next.starts_with('(')) => "call",
            _ if word.starts_with(char::is_numeric) => "digits",
            _ => "constant",
        };
        let tokens = words.iter().enumerate().map(|(at, word)| (class(at, word), word.clone()));
        Self { tokens: tokens.collect() }
    }
}
