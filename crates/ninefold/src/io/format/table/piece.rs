//! A line, with what it may be besides a row: a header, labels, or cells and a remark.

use arrayvec::ArrayVec;

use super::cut::{Cut, is_token, packed};
use super::kind::{Kind, VOWELS, has_word, kind};
use super::{keys, labels};
use crate::io::format::symbols::Legend;

/// A line, or a list or string in source code that stands for one.
#[derive(Clone, Copy)]
pub(in crate::io::format) struct Piece<'a> {
    pub(in crate::io::format) text: &'a str,
    pub(in crate::io::format) kind: Kind,
    pub(super) origin: Origin,
    pub(super) remark: Option<Remark<'a>>,
    /// How many column labels it may be, and whether they are sure to be labels.
    pub(super) labels: Option<(usize, bool)>,
}

/// Words at the end of a line.
#[derive(Clone, Copy)]
pub(super) struct Remark<'a> {
    cells: &'a str,
    /// Whether what stands before them may be a row.
    has_cells: bool,
    /// Whether a sign such as `//` opens them.
    pub(super) is_signed: bool,
}

/// How firmly a line parts the rows above it from those below, the firmest last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Parting {
    Nothing,
    Rule,
    Empty,
    Text,
    Break,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Line,
    List,
    String,
    /// What stands on a line beside its lists and strings. It is never a row.
    Code,
}

impl<'a> Piece<'a> {
    pub(super) fn new(text: &'a str, legend: Legend<'_>) -> Self {
        let kind = kind(text, legend);
        let remark = matches!(kind, Kind::Words | Kind::Signs).then(|| remark(text, legend)).flatten();
        let is_given = text.starts_with(char::is_alphabetic)
            && packed(text).take(1).any(|first| legend.given(first).is_some());
        let labels = labels::of_columns(remark.map_or(text, |remark| remark.cells)).filter(|_| !is_given);
        Self { text, kind, origin: Origin::Line, remark, labels }
    }

    pub(super) fn in_source(text: &'a str, kind: Kind, origin: Origin) -> Self {
        Self { text, kind, origin, remark: None, labels: None }
    }

    /// What stands before any remark.
    pub(super) fn cells(&self) -> &'a str {
        self.remark.map_or(self.text, |remark| remark.cells)
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Empty | Kind::Blank)
    }

    pub(super) fn can_only_be_row(&self) -> bool {
        self.kind == Kind::Cells && self.labels.is_none() && self.numbers().is_empty()
    }

    pub(super) fn has_cells(&self) -> bool {
        self.origin != Origin::Code
            && (matches!(self.kind, Kind::Cells | Kind::Signs)
                || self.remark.is_some_and(|remark| remark.has_cells))
    }

    pub(super) fn parting(&self) -> Parting {
        match self.kind {
            Kind::Empty if self.text.is_empty() => Parting::Empty,
            Kind::Empty | Kind::Blank | Kind::Rule | Kind::Dashes => Parting::Rule,
            Kind::Words | Kind::Signs | Kind::Cells => Parting::Text,
            Kind::Break => Parting::Break,
        }
    }

    /// Its numbers, if it could be a header.
    pub(super) fn numbers(&self) -> ArrayVec<usize, 4> {
        let is_header =
            |numbers: &ArrayVec<_, 4>| self.remark.is_none_or(|remark| remark.is_signed || numbers.len() > 2);
        let typed = typed_numbers(self.cells())
            .filter(is_header)
            .filter(|_| matches!(self.origin, Origin::Line | Origin::String));
        typed.into_iter().flatten().map(|number| number.parse().unwrap_or(usize::MAX)).collect()
    }
}

fn remark<'a>(text: &'a str, legend: Legend<'_>) -> Option<Remark<'a>> {
    const SIGNS: [&str; 11] = ["//", "/*", "#", "%", ";", "--", "-", "<", "←", "(", "["];
    let is_prose = |word: &&str| {
        ["(", "←", "<-", "<="].iter().any(|sign| word.starts_with(sign))
            || has_word(word, legend) && (word.contains(VOWELS) || !word.is_ascii())
    };
    let first = text.split_whitespace().skip(1).find(is_prose)?;
    let before = text[..first.as_ptr().addr() - text.as_ptr().addr()].trim_end_matches(' ');
    let (is_close, has_own_sign) =
        (!text[before.len()..].starts_with("  "), SIGNS.iter().any(|sign| first.starts_with(sign)));
    let sign = SIGNS.iter().find_map(|sign| {
        before.strip_suffix(sign).filter(|rest| is_close && !has_own_sign && rest.ends_with([' ', '\t']))
    });
    let (is_signed, cells) = (has_own_sign || sign.is_some(), sign.unwrap_or(before).trim_end_matches(' '));
    // After a separator, a bare word stands in a cell.
    let is_past_wall = cells.starts_with('|') && !text.trim_end().ends_with('|');
    let is_apart = is_signed
        || (is_past_wall || !cells.ends_with([',', ';', '\t', '|'])) && (cells.len() > 1 || !is_close);
    // `9 mines` and `9x9 easy` say something else.
    let is_statement = keys::totals(text).any(|total| total.place == cells.trim())
        || !is_signed && is_close && cells.contains('x') && typed_numbers(cells).is_some();
    let kind = kind(cells, legend);
    (is_apart && !is_statement && !SIGNS.contains(&cells.trim()) && kind != Kind::Rule).then_some(Remark {
        cells,
        has_cells: !matches!(kind, Kind::Words | Kind::Empty),
        is_signed,
    })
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

/// Marks the lines that are rules only by their place: a banner's, and the empty heading that Markdown insists on.
pub(super) fn mark_rules(pieces: &mut [Piece<'_>]) {
    for index in 0..pieces.len() {
        let is_row =
            |piece: &Piece<'_>| piece.has_cells() && piece.numbers().is_empty() || piece.text.contains('|');
        let is_first = !pieces[..index].last().is_some_and(is_row);
        // It is a row if a rule follows each row, or if a header counts it.
        let mut walled = pieces[index..].iter().take_while(|piece| is_first && piece.text.contains('|'));
        let (lines, stated) =
            (walled.clone().count(), pieces[..index].last().map(Piece::numbers).unwrap_or_default());
        let is_heading = lines > 2
            && !walled.nth(3).is_some_and(|piece| piece.kind == Kind::Rule)
            && stated.first() != Some(&(lines - 1));
        let [above, middle, below, ..] = &mut pieces[index..] else { return };
        let (line, mut words) = (above.text.trim_end(), middle.text.split(' '));
        let is_banner =
            line.len() > 2 && line.bytes().all(|byte| byte == line.as_bytes()[0]) && above.text == below.text;
        let is_flanked = words
            .next()
            .is_some_and(|first| first.len() < line.len() && line.starts_with(first.get(..1).unwrap_or("?")));
        if is_first && is_banner && middle.kind == Kind::Words && is_flanked && words.next().is_some() {
            (above.kind, below.kind) = (Kind::Rule, Kind::Rule);
        } else if is_heading && above.kind == Kind::Blank && middle.kind == Kind::Rule {
            above.kind = Kind::Rule;
        }
    }
}

/// Where the only line of cells, but for a header, is in equal parts, as `01.. 01..` and `0,1,?;0,1,?` are, it is
/// replaced by them. Returns it.
pub(super) fn part_rows<'a>(pieces: &mut Vec<Piece<'a>>, legend: Legend<'_>) -> Option<&'a str> {
    let lines = pieces.iter().enumerate().filter(|(_, piece)| piece.has_cells()).take(4);
    let is_header = |piece: &Piece<'_>| !piece.numbers().is_empty() && !piece.text.starts_with(' ');
    let (numbers, rows): (Vec<_>, Vec<_>) = lines.partition(|(_, piece)| is_header(piece));
    let (&[(index, &line)], ..3) = (&rows[..], numbers.len()) else { return None };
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
    pieces
        .splice(index..=index, parts.into_iter().map(|text| Piece::in_source(text, line.kind, line.origin)));
    Some(line.text)
}
