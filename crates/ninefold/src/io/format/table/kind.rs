//! What a line looks like by itself. That narrows the roles that it may have, and decides none.

use super::cut::{bare, packed};
use crate::io::format::symbols::Legend;

/// What parts cells or closes them in.
const PUNCTUATION: [char; 14] = [' ', '\t', ',', ';', '|', '"', '\'', '`', '[', ']', '(', ')', '{', '}'];
pub(super) const VOWELS: [char; 12] = ['a', 'e', 'i', 'o', 'u', 'y', 'A', 'E', 'I', 'O', 'U', 'Y'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::io::format) enum Kind {
    /// Nothing but spaces.
    Empty,
    /// Nothing but separators.
    Blank,
    /// A border, a fence, a date, or brackets that close.
    Rule,
    /// The end of a table in source code.
    Break,
    /// It has a word.
    Words,
    /// A rule or a row: dashes or underscores.
    Dashes,
    /// An ornament or a row: it starts as a comment does, or has a symbol that is not known.
    Signs,
    /// Nothing but cells and their separators.
    Cells,
}

pub(super) fn kind(text: &str, legend: Legend<'_>) -> Kind {
    let line = text.trim();
    let has_only = |symbols: &str| line.chars().all(|symbol| symbols.contains(symbol));
    let is_drawn = |symbol: char| {
        matches!(symbol, '+' | '=' | '~' | '─'..='╿') && !legend.knows(symbol.encode_utf8(&mut [0; 4]))
    };
    let is_border = || {
        line.chars().all(|symbol| is_drawn(symbol) || "-_|: \t".contains(symbol))
            && (line.contains(is_drawn) && !has_only("+ ") && !has_only("~ ")
                || line.contains('|')
                    && (line.starts_with('|') && line.contains("--") || line.contains(":-"))
                    && !line.contains('_'))
    };
    let is_syntax = || {
        has_only("`'\"[](){};, ")
            && (line.contains(['`', '{', '}', '(', ')'])
                || line.contains("\"\"\"")
                || line.contains("'''")
                || line.matches('[').count() != line.matches(']').count())
    };
    // No row starts with `20`, as a clue at the edge counts no cell that its neighbour does not.
    let is_date = || {
        let date = line.split(' ').next().unwrap_or(line);
        date.starts_with("20")
            && date.split(['-', '/']).map(str::len).eq([4, 2, 2])
            && has_only("0123456789-/: ")
    };
    if line.is_empty() {
        if text.contains('\t') { Kind::Blank } else { Kind::Empty }
    } else if is_border() || is_syntax() || is_date() {
        Kind::Rule
    } else if has_only(",;|[]\" \t") && line != "\"\"" {
        Kind::Blank
    } else if has_only("-_| ") {
        Kind::Dashes
    } else if has_word(line, legend) {
        Kind::Words
    } else if line.starts_with(['#', '%']) || line.starts_with("// ") || line.ends_with(')') {
        Kind::Signs
    } else if line.split(PUNCTUATION).all(|word| is_known(word, legend)) {
        Kind::Cells
    } else {
        Kind::Signs
    }
}

/// Whether different letters stand together, three or with a vowel, other than as cells.
pub(super) fn has_word(text: &str, legend: Legend<'_>) -> bool {
    let has_run = |word: &str| {
        word.split(|symbol: char| !symbol.is_alphabetic()).any(|run| {
            let is_mixed = run.chars().zip(run.chars().skip(1)).any(|(a, b)| a != b || !a.is_ascii());
            // A long run with few unknown letters is a row with strange symbols in it.
            let is_new = |&(at, letter): &(usize, &str)| !legend.knows(letter) && !run[..at].contains(letter);
            let unknown = || run.match_indices(|_| true).take(64).filter(is_new).count();
            is_mixed
                && (run.len() > 2 || run.contains(VOWELS))
                && 4 * unknown() >= run.chars().count().min(16)
        })
    };
    // Unlike `any`, the fold is vectorised.
    text.bytes().fold(false, |any, byte| any | (byte >= b'A'))
        && text.split(PUNCTUATION).any(|word| has_run(word) && !is_known(word, legend))
}

fn is_known(word: &str, legend: Legend<'_>) -> bool {
    packed(word).all(|token| matches!(token.as_bytes(), [b'0'..=b'9']) || legend.knows(token))
        || legend.knows(bare(word))
}
