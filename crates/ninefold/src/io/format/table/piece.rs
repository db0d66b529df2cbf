//! What a line looks like by itself. That narrows the roles that it may have, and decides none.

use arrayvec::ArrayVec;

use super::cut::{Cut, bare, is_token, packed};
use super::keys;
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

/// A line, or a list or string in source code that stands for one.
#[derive(Clone, Copy)]
pub(in crate::io::format) struct Piece<'a> {
    pub(in crate::io::format) text: &'a str,
    pub(in crate::io::format) kind: Kind,
    pub(super) origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Line,
    List,
    String,
    /// What stands on a line beside its lists and strings. It is never a row.
    Code,
}

pub(super) type Numbers = ArrayVec<usize, 4>;

impl<'a> Piece<'a> {
    pub(super) fn new(text: &'a str, legend: Legend<'_>) -> Self {
        Self { text, kind: kind(text, legend), origin: Origin::Line }
    }

    /// Whether it has anything to skip.
    pub(super) fn is_filled(&self) -> bool {
        !matches!(self.kind, Kind::Empty | Kind::Blank | Kind::Rule | Kind::Break)
    }

    /// What stands before a remark at its end, and whether a sign such as `//` opens the remark.
    pub(super) fn before_remark(&self, legend: Legend<'_>) -> Option<(&'a str, bool)> {
        const SIGNS: [&str; 11] = ["//", "/*", "#", "%", ";", "--", "-", "<", "←", "(", "["];
        if !matches!(self.kind, Kind::Words | Kind::Signs) {
            return None;
        }
        let is_prose = |word: &str| {
            word.starts_with(['(', '←'])
                || word.starts_with("<-")
                || word.starts_with("<=")
                || has_word(word, legend) && !packed(word).all(|token| legend.knows(token))
        };
        let first = self.text.split_whitespace().skip(1).find(|word| is_prose(word))?;
        let before = self.text[..first.as_ptr().addr() - self.text.as_ptr().addr()].trim_end_matches(' ');
        let is_close = !self.text[before.len()..].starts_with("  ");
        let has_own_sign = SIGNS.iter().any(|sign| first.starts_with(sign));
        let sign = SIGNS.iter().find_map(|sign| {
            before.strip_suffix(sign).filter(|rest| is_close && !has_own_sign && rest.ends_with([' ', '\t']))
        });
        let is_signed = has_own_sign || sign.is_some();
        // After a separator, a bare word stands in a cell.
        let cells = sign.unwrap_or(before).trim_end_matches(' ');
        let is_past_wall = cells.starts_with('|') && !self.text.trim_end().ends_with('|');
        let is_apart = is_signed || is_past_wall || !cells.ends_with([',', ';', '\t', '|']);
        // `9 mines` and `9x9 easy` say something else.
        if keys::totals(self.text).any(|total| total.place == cells.trim())
            || !is_signed && cells.contains('x') && numbers(cells).is_some()
        {
            return None;
        }
        (is_apart
            && (cells.len() > 1 || is_signed || !is_close)
            && !SIGNS.contains(&cells.trim())
            && kind(cells, legend) != Kind::Rule)
            .then_some((cells, is_signed))
    }
}

/// The lines of a text.
pub(in crate::io::format) fn lines<'a>(text: &'a str, legend: Legend<'_>) -> Vec<Piece<'a>> {
    let mut pieces: Vec<_> = text.split_terminator('\n').map(|line| Piece::new(line, legend)).collect();
    mark_rules(&mut pieces);
    pieces
}

/// The words of a line that holds one to four numbers and nothing else, as a header does.
pub(super) fn typed_numbers(text: &str) -> Option<ArrayVec<&str, 4>> {
    let text = text.trim_start_matches(' ').trim_end_matches([',', ';', ' ', '\t']);
    if text.len() > 200 || !text.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let (is_slashed, mut numbers) = (text.matches('x').count() == 1, ArrayVec::new());
    for part in text.split(|symbol| ",;x×".contains(symbol) || is_slashed && symbol == '/') {
        part.split_whitespace().next()?;
        for word in part.split_whitespace() {
            let is_number =
                word.bytes().all(|byte| byte.is_ascii_digit()) && (word == "0" || !word.starts_with('0'));
            numbers.try_push(Some(word).filter(|_| is_number)?).ok()?;
        }
    }
    // So long a number alone is a packed row.
    Some(numbers).filter(|numbers| numbers.len() > 1 || text.len() < 9)
}

pub(super) fn numbers(text: &str) -> Option<Numbers> {
    Some(typed_numbers(text)?.iter().map(|number| number.parse().unwrap_or(usize::MAX)).collect())
}

fn kind(text: &str, legend: Legend<'_>) -> Kind {
    let line = text.trim();
    let has_only = |symbols: &str| line.chars().all(|symbol| symbols.contains(symbol));
    let is_drawn = |symbol: char| {
        matches!(symbol, '+' | '=' | '~' | '─'..='╿') && !legend.knows(symbol.encode_utf8(&mut [0; 4]))
    };
    let is_border = || {
        line.chars().all(|symbol| is_drawn(symbol) || "-_|: \t".contains(symbol))
            && (line.contains(is_drawn) && !has_only("+ ") && !has_only("~ ")
                || line.contains('|') && (line.contains("--") || line.contains(":-")) && !line.contains('_'))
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
    let is_known = |word: &str| {
        packed(word).all(|token| matches!(token.as_bytes(), [b'0'..=b'9']) || legend.knows(token))
            || legend.knows(bare(word))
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
    } else if line.split(PUNCTUATION).all(is_known) {
        Kind::Cells
    } else {
        Kind::Signs
    }
}

/// Whether different letters stand together, three or with a vowel, other than in the name of a cell.
pub(super) fn has_word(text: &str, legend: Legend<'_>) -> bool {
    let has_run = |word: &str| {
        word.split(|symbol: char| !symbol.is_alphabetic()).any(|run| {
            let is_mixed = run.chars().zip(run.chars().skip(1)).any(|(a, b)| a != b || !a.is_ascii());
            is_mixed && (run.len() > 2 || run.contains(VOWELS))
        })
    };
    let is_emoji = |word: &str| word.contains(':') && packed(word).all(|token| legend.knows(token));
    // Unlike `any`, the fold is vectorised.
    text.bytes().fold(false, |any, byte| any | (byte >= b'A'))
        && text.split(PUNCTUATION).any(|word| has_run(word) && !legend.knows(bare(word)) && !is_emoji(word))
}

/// Marks the lines that are rules only by their place: a banner's, and the empty heading that Markdown insists on.
pub(super) fn mark_rules(pieces: &mut [Piece<'_>]) {
    for index in 0..pieces.len() {
        let is_first = index == 0 || matches!(pieces[index - 1].kind, Kind::Empty | Kind::Words);
        let is_last_rule = pieces.get(index + 3).is_none_or(|piece| piece.kind != Kind::Rule);
        let [above, middle, below, ..] = &mut pieces[index..] else { return };
        let is_banner =
            |text: &str| text.len() > 2 && text.trim_end().bytes().all(|byte| byte == text.as_bytes()[0]);
        if is_first
            && middle.kind == Kind::Words
            && above.text == below.text
            && is_banner(above.text)
            && middle.text.starts_with(&above.text[..1])
            && middle.text.split_once(' ').is_some_and(|(first, _)| first.len() < above.text.trim_end().len())
        {
            (above.kind, below.kind) = (Kind::Rule, Kind::Rule);
        } else if is_first
            && is_last_rule
            && above.kind == Kind::Blank
            && above.text.contains('|')
            && middle.kind == Kind::Rule
        {
            above.kind = Kind::Rule;
        }
    }
}

/// Where the only line of cells, but for a header, is in equal parts, as `01.. 01..` and `0,1,?;0,1,?` are, it is
/// replaced by them. Returns it.
pub(super) fn part_rows<'a>(pieces: &mut Vec<Piece<'a>>, legend: Legend<'_>) -> Option<&'a str> {
    let is_row =
        |piece: &Piece<'_>| matches!(piece.kind, Kind::Cells | Kind::Signs) && numbers(piece.text).is_none();
    let index = pieces.iter().position(is_row).filter(|&index| {
        !pieces[index + 1..].iter().any(|piece| is_row(piece) || piece.kind == Kind::Cells)
    })?;
    let header = || pieces[..index].iter().filter(|piece| piece.kind == Kind::Cells);
    let line = Some(pieces[index])
        .filter(|_| header().count() < 3 && !header().any(|piece| piece.text.starts_with(' ')))?;
    let width = |part: &str| {
        let cut = if part.contains(',') { Cut::Sheet(',') } else { Cut::Spaced };
        cut.measure(part, legend).filter(|_| !is_token(part, legend)).map(|measure| measure.len)
    };
    let parts = [';', '/', '|', ',', ' '].into_iter().find_map(|separator| {
        let parts: Vec<_> =
            line.text.trim().trim_end_matches(separator).split(separator).map(str::trim).collect();
        let cols = width(parts[0]).filter(|&cols| cols > 2 && parts.len() > 1)?;
        parts.iter().all(|part| width(part) == Some(cols)).then_some(parts)
    })?;
    pieces.splice(index..=index, parts.into_iter().map(|text| Piece { text, ..line }));
    Some(line.text)
}
