//! Which lines beside a table are rows with a slip in them, and so may not be skipped.

use super::cut::{self, Cut};
use super::fault::Fault;
use super::found::Found;
use super::piece::{self, Kind, Origin, Piece};
use super::roles::{Form, Parse, Role};
use super::{Text, keys};
use crate::base::words::quoted;
use crate::io::format::costs::{self, Cost};
use crate::io::format::symbols::{Context, Legend};

/// The first line that is a slip, and what the lines that were skipped beside the grids cost on top.
pub(super) fn slips<'a>(
    text: &Text<'a>,
    parse: &Parse,
    tables: &[Found<'a>],
    asides: &[Found<'a>],
) -> (Option<Fault<'a>>, Cost) {
    let (pieces, legend) = (&text.pieces, text.legend());
    let is_source = tables.iter().any(|table| table.origin != Origin::Line);
    let mut is_aside = vec![false; pieces.len()];
    asides.iter().for_each(|table| is_aside[table.lines.clone()].fill(true));
    let (mut faults, mut cost) = (Vec::new(), 0);
    for (index, table) in tables.iter().enumerate() {
        let (sample, lines) = (table.sample(), table.lines.clone());
        let from = index.checked_sub(1).map_or(0, |before| tables[before].lines.end);
        let to = tables.get(index + 1).map_or(pieces.len(), |next| next.lines.start);
        let sides: [&mut dyn Iterator<Item = usize>; 3] =
            [&mut (from..lines.start).rev(), &mut lines.clone(), &mut (lines.end..to)];
        for (side, range) in sides.into_iter().enumerate() {
            // Whether nothing but space and rules has come between the table and this line, and whether words have.
            let (mut is_next, mut is_past_words) = (true, false);
            for (distance, at) in range
                .enumerate()
                .take_while(|&(_, at)| side == 1 || !is_aside[at] || pieces[at].origin == Origin::Line)
                .filter(|&(_, at)| !is_aside[at])
            {
                let (piece, role) = (&pieces[at], parse.roles[at]);
                let is_number = || piece::numbers(piece.text).is_some_and(|numbers| numbers.len() == 1);
                let is_under_header = side == 0 && table.form.rows.is_some();
                let is_sealed = side != 1
                    && !is_under_header
                    && piece.kind == Kind::Blank
                    && (table.form.cols.is_some() || distance > 0);
                let fault = match role {
                    Role::Slip
                        if side != 1
                            && is_source
                            && piece.origin == Origin::Line
                            && (is_past_words || piece::numbers(piece.text).is_some()) =>
                    {
                        None
                    }
                    Role::Slip
                        if side != 1 && is_past_words && !is_number() && !sample.is_like(piece, legend) =>
                    {
                        None
                    }
                    Role::Slip => Some(sample.blame(piece.text, text.context)),
                    Role::Skipped
                        if !is_next
                            || is_sealed
                            || piece.origin == Origin::Code
                            || piece.kind == Kind::Rule =>
                    {
                        None
                    }
                    Role::Skipped if !table.form.cut.has_gaps() && sample.may_be_blank_row(piece) => {
                        cost += costs::BLANK_ROW_SKIPPED.when(side == 1 || distance == 0);
                        None
                    }
                    Role::Skipped
                        if side == 1 && piece.kind == Kind::Blank && piece.text.len() == sample.row.len() =>
                    {
                        None
                    }
                    Role::Skipped => {
                        let is_blank_edge = piece.kind == Kind::Blank
                            && table.rows.iter().any(|row| row.as_ptr() == piece.text.as_ptr());
                        let like_row = (!is_blank_edge && sample.is_like(piece, legend))
                            .then(|| sample.blame(piece.text, text.context));
                        let fault =
                            like_row.or_else(|| in_header(piece.text).filter(|_| side == 0 && distance == 0));
                        cost += costs::LIKE_A_ROW.when(fault.is_some());
                        fault
                    }
                    _ => None,
                };
                faults.extend(fault.filter(|_| faults.len() < 64).map(|fault| (at, fault)));
                is_next &= side == 1
                    || !piece.is_filled() && piece.kind != Kind::Break
                    || piece.kind == Kind::Dashes;
                is_past_words |= piece.kind == Kind::Words;
            }
        }
    }
    (faults.into_iter().min_by_key(|fault| fault.0).map(|fault| fault.1), cost)
}

/// A table as the lines around it are compared with it.
pub(super) struct Sample<'t, 'a> {
    pub(super) form: Form,
    pub(super) row: &'a str,
    pub(super) spellings: &'t [&'a str],
}

impl<'a> Sample<'_, 'a> {
    fn cells(&self, line: &'a str) -> &'a str {
        self.form.labels.strip(line).map_or(line, |stripped| stripped.0)
    }

    /// Why a line is no row of this table.
    fn blame(&self, line: &'a str, context: Context<'_>) -> Fault<'a> {
        let (row, cut) = (self.cells(line), self.form.cut);
        if matches!(cut, Cut::Sheet(_)) && row.matches('"').count() % 2 == 1 {
            return Fault::new(&row[row.len()..], "expected a closing quote, found the end of the line");
        }
        let is_strange = |token: &&str| !context.legend.knows(token) && !self.spellings.contains(token);
        match cut.tokens(row).into_iter().find(is_strange) {
            Some(token) => Fault::stranger(token, context),
            None if self.form.rows.is_some() && cut.tokens(row).len() == cut.tokens(self.row).len() => {
                Fault::new(row.trim(), "too many rows: the header says fewer")
            }
            None => Fault::wrong_width(row, cut, cut.tokens(self.row).len()),
        }
    }

    /// Whether a line that was skipped is more likely a row with a slip in it.
    fn is_like(&self, piece: &Piece<'a>, legend: Legend<'_>) -> bool {
        let cols = self.form.cut.tokens(self.row).len();
        let is_digit = |token: &str| token.parse::<u8>().is_ok();
        let has_only_digits = self.spellings.iter().all(|token| is_digit(token));
        // Rules and comments are made of signs that cells have too.
        let is_bare = piece.kind != Kind::Dashes && !piece.text.starts_with("# ");
        let is_familiar = |token: &&&str| {
            !token.is_empty()
                && (is_digit(token)
                    || self.spellings.contains(token)
                    || (has_only_digits || is_bare && !token.starts_with(char::is_alphabetic))
                        && legend.knows(token))
        };
        let is_like = |line: &'a str, cut: Cut, cols: usize| {
            let row = self.cells(line);
            let tokens = cut.tokens(row);
            let familiar = tokens.iter().filter(is_familiar).count();
            // Between spaces, so many cells are no title even if one more is lost.
            let least = cols.saturating_sub(usize::from(cut == Cut::Spaced)).max(3);
            let starts_as_row = tokens.len() > cols && tokens.iter().take_while(is_familiar).count() >= least;
            match cut {
                _ if starts_as_row && cols > 2 && is_bare => true,
                // A sheet's title stands in its first cell, and alone.
                Cut::Sheet(_) | Cut::Bars | Cut::Listed if tokens.len() > 1 => {
                    let filled = tokens.iter().filter(|token| !token.is_empty()).count();
                    let is_title = filled == 1 && familiar == 0 && tokens[0].len() > 1;
                    if tokens.len() == cols {
                        !is_title && (familiar > 0 || filled == 1)
                    } else {
                        2 * familiar > filled || filled == 0
                    }
                }
                // Where spaces are cells, a row may have nothing but its slip.
                Cut::Columns
                    if Piece::new(line, legend).kind == Kind::Signs && !row.starts_with(['#', '%']) =>
                {
                    true
                }
                Cut::Columns => {
                    2 * familiar > tokens.iter().filter(|token| !token.is_empty()).count().max(2)
                        && tokens.iter().filter(|token| !legend.knows(token)).count() < 2
                        && !row.starts_with("# ")
                }
                _ if cut::is_spaced(row) != cut::is_spaced(self.row) => false,
                _ if tokens.iter().filter(|token| piece::has_word(token, legend)).count() > 1 => false,
                _ => {
                    let signs = tokens.iter().filter(is_familiar).filter(|token| !is_digit(token)).count();
                    2 * familiar > tokens.len().max(cols)
                        || tokens.len() == cols && (signs > 0 || familiar > 0 && !is_name(row))
                        || familiar == tokens.len() && familiar + 1 == cols
                        || cut == Cut::Packed
                            && signs > 1
                            && piece.kind == Kind::Words
                            && !row.contains([':', '/'])
                }
            }
        };
        let is_comment = piece
            .text
            .strip_prefix("# ")
            .and_then(|rest| cut::words(rest).next())
            .is_some_and(|word| piece::has_word(word, legend));
        let is_spaced = cut::words(self.row).all(|word| cut::is_token(word, legend));
        let other = if is_spaced { Cut::Spaced } else { Cut::Packed };
        let is_like = |line| {
            is_like(line, self.form.cut, cols)
                || self.form.cut == Cut::Columns && is_like(line, other, other.tokens(self.row).len())
        };
        match piece.before_remark(legend) {
            _ if piece.kind == Kind::Empty || is_comment => false,
            // So deep an indent may be a row of gaps.
            _ if piece.text.len() - piece.text.trim_start().len() >= self.row.chars().count().max(3) => true,
            // Its spaces may be cells, though the other rows have none.
            None if piece.kind == Kind::Signs
                && (is_bare || piece.text.contains("  "))
                && piece.text.len() == self.row.len() =>
            {
                true
            }
            Some((cells, true)) if piece::numbers(cells).is_none() || cells.starts_with(' ') => {
                Piece::new(cells, legend).kind == Kind::Cells || is_like(cells)
            }
            remarked => is_like(piece.text) || remarked.is_some_and(|(cells, _)| is_like(cells)),
        }
    }

    /// Whether a line with nothing in it is as long as a row, so that its gaps may be cells.
    fn may_be_blank_row(&self, piece: &Piece<'_>) -> bool {
        let tabs = |text: &str| text.matches(['\t', '|']).count();
        match piece.kind {
            Kind::Empty => piece.text.len() == self.row.chars().count(),
            Kind::Blank => tabs(piece.text) > 0 && tabs(piece.text) == tabs(self.row),
            _ => false,
        }
    }
}

/// The slip in a line such as `4 four`, right above a table with no header.
fn in_header(line: &str) -> Option<Fault<'_>> {
    let [rows, word] = cut::words(line).take(3).collect::<Vec<_>>()[..] else { return None };
    let is_size = rows.len() < 4 && rows.parse::<u8>().is_ok() && keys::totals(line).next().is_none();
    is_size.then(|| {
        Fault::new(
            word,
            format!("expected the number of columns in a size, `ROWS COLS`, found {}", quoted(word)),
        )
    })
}

/// Whether it is a word and then a number, as `Level3` and `No.12` are.
fn is_name(line: &str) -> bool {
    let word = line.trim().trim_end_matches(|symbol: char| !symbol.is_alphabetic());
    word.contains(piece::VOWELS) && !word.contains(char::is_numeric)
}
