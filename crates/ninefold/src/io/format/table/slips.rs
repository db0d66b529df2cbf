//! Telling a row with a slip in it from a title or a comment.

use super::cut::{self, Cut};
use super::kind::{Kind, VOWELS, has_word};
use super::piece::Piece;
use super::rows::{Form, Table};

impl<'a> Table<'a> {
    /// Rules and comments are made of signs that cells have too. Such a line is neither, unless the rows are.
    pub(super) fn is_bare(&self, piece: &Piece<'_>) -> bool {
        piece.kind != Kind::Dashes && (!piece.text.starts_with("# ") || self.uses("#"))
    }

    /// Whether a line is more likely one of its rows than text.
    pub(super) fn is_like(&self, piece: &Piece<'a>) -> bool {
        let (line, row) = (piece.text, self.sample());
        let comment = line.strip_prefix("# ").and_then(|rest| cut::words(rest).next());
        // So deep an indent may be a row of gaps, and so may signs that are just as long as a row.
        let is_indented = line.len() - line.trim_start().len() >= row.chars().count().max(3);
        let is_as_long = piece.kind == Kind::Signs
            && line.len() == row.len()
            && (self.is_bare(piece) || line.contains("  "));
        let is_remarked = piece.remark.is_some_and(|remark| remark.is_signed)
            && piece.has_cells()
            && piece.numbers().is_empty();
        // Words after one of the rows' own signs are a stray letter, or a remark beyond some gaps.
        let is_damaged = line
            .get(..1)
            .is_some_and(|first| !first.contains(char::is_alphanumeric) && self.uses(first))
            && (line.len() == row.len() && !line.contains(' ') || piece.has_cells() && line.contains("   "));
        let has_cells = || {
            self.has_cells_of(piece, line)
                || piece.remark.is_some() && self.has_cells_of(piece, piece.cells())
        };
        !comment.is_some_and(|word| has_word(word, self.text.legend()))
            && (is_indented || is_as_long || is_remarked || is_damaged || has_cells())
    }

    fn sample(&self) -> &'a str {
        std::cmp::max_by_key(self.first().cells, self.last().cells, |row| row.len())
    }

    /// Whether enough of the tokens in a `part` of this line are such as the rows have.
    fn has_cells_of(&self, piece: &Piece<'a>, part: &'a str) -> bool {
        let (legend, Form { cut, labels, width, .. }, is_bare) =
            (self.text.legend(), self.form, self.is_bare(piece));
        let is_digit = |token: &str| token.parse::<u8>().is_ok();
        let is_familiar = |token: &&&str| match legend.knows(token) {
            true => is_digit(token) || self.uses(token) || is_bare && !token.starts_with(char::is_alphabetic),
            false => is_digit(token) || self.uses(token) && token.len() < 3,
        };
        let row = labels.strip(part).map_or(part, |stripped| stripped.0);
        let tokens = cut.tokens(row);
        let filled = Vec::from_iter(tokens.iter().copied().filter(|token| !token.is_empty()));
        let familiar = filled.iter().filter(is_familiar).count();
        let signs = filled.iter().filter(is_familiar).filter(|token| !is_digit(token)).count();
        let words = cut::words(row).filter(|word| has_word(word, legend)).count();
        let is_known = is_bare && tokens.iter().all(|token| legend.knows(token));
        // One stray symbol hides none of the cells after it.
        let leading =
            filled.iter().take_while(|token| familiar + 1 == filled.len() || is_familiar(token)).count();
        match cut {
            _ if is_bare && leading.min(familiar) + 1 >= width.max(4) => true,
            // Where spaces are cells, a row may have nothing but its slip.
            Cut::Columns
                if piece.has_cells() && piece.kind != Kind::Cells && !row.starts_with(['#', '%']) =>
            {
                true
            }
            Cut::Columns => 2 * familiar > filled.len().max(2) && filled.len() < familiar + 2,
            Cut::Spaced | Cut::Grouped if cut::is_spaced(row) != cut::is_spaced(self.sample()) => false,
            Cut::Spaced | Cut::Grouped if words > usize::from(cut == Cut::Spaced) => false,
            Cut::Spaced | Cut::Grouped => {
                2 * familiar > tokens.len().max(width)
                    || tokens.len() == width && (signs > 0 || familiar > 0 && !is_name(row))
                    || tokens.len() + 1 == width && (familiar == tokens.len() || is_known)
                    || signs > 1 && !row.starts_with('#') && !row.trim().contains([' ', ':', '/'])
            }
            // A sheet's title stands in its first cell, and alone.
            _ if tokens.len() == 1 || filled.len() == 1 && familiar == 0 && tokens[0].len() > 1 => false,
            _ if tokens.len().abs_diff(width) == 1 && tokens.len() > filled.len() => true,
            _ if tokens.len() != width => 2 * familiar > filled.len(),
            _ => filled.len() == 1 || filled.iter().any(|token| cut::is_token(token, legend)),
        }
    }
}

/// Whether it is a word and then a number, as `Level3` and `No.12` are.
fn is_name(line: &str) -> bool {
    let word = line.trim().trim_end_matches(|symbol: char| !symbol.is_alphabetic());
    word.contains(VOWELS) && !word.contains(char::is_numeric)
}
