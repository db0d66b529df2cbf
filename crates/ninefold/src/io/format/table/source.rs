//! The lists and strings in source code, as the lines that they stand for.

use super::cut::{Cut, bare, is_token};
use super::kind::Kind;
use super::piece::{Origin, Piece};
use super::{keys, labels};
use crate::io::format::symbols::Legend;

/// A bracket that is open, or the text around all of them.
#[derive(Default)]
struct Group<'a> {
    start: usize,
    /// Whether a row has been found within it.
    has_rows: bool,
    /// How deeply brackets are nested in it.
    height: usize,
    strings: Vec<&'a str>,
}

impl<'a> Group<'a> {
    /// The strings so far, unless they are single cells.
    fn take_rows(&mut self, legend: Legend<'_>) -> Vec<&'a str> {
        let strings = std::mem::take(&mut self.strings);
        let is_padded_row = |string: &str| string.len() > 2 && string.contains(' ');
        let is_cell = |string: &&&str| {
            is_token(string, legend) && !string.ends_with('.') && !is_padded_row(string) || string.len() < 2
        };
        if 2 * strings.iter().filter(is_cell).count() > strings.len() { Vec::new() } else { strings }
    }
}

/// A list or a string, and what it stands in.
struct Item<'a> {
    text: &'a str,
    is_list: bool,
    parent: usize,
    /// Whether it goes on from the item before, rather than after a name or a new statement.
    follows: bool,
}

/// The lines of a text, with the rows of each table in its lists and strings in the place of that table.
pub(super) fn pieces<'a>(text: &'a str, legend: Legend<'_>) -> Vec<Piece<'a>> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let has_sign = b"[{(\"'`".iter().any(|&sign| memchr::memchr(sign, text.as_bytes()).is_some());
    // The quotes around a sheet's column labels make no rows.
    let is_sheet = text.lines().next().and_then(labels::of_columns).is_some_and(|(_, is_sure)| is_sure);
    let items = if has_sign && !is_sheet { items(text, legend) } else { Vec::new() };
    let width = (!items.is_empty()).then(|| keys::width(text)).flatten();
    let (mut pieces, mut done) = (Vec::new(), 0);
    let push_lines = |pieces: &mut Vec<Piece<'a>>, from: usize, to: usize| {
        for line in text[from..to].split_terminator('\n') {
            let is_whole = (from == 0 || offset(line) > from) && offset(line) + line.len() < to;
            let piece = Piece::new(line, legend);
            let kind = if line.contains(char::is_alphabetic) { Kind::Words } else { Kind::Rule };
            pieces.push(if is_whole { piece } else { Piece::in_source(line, kind, Origin::Code) });
        }
    };
    for siblings in items.chunk_by(|a, b| a.parent == b.parent && a.is_list == b.is_list && b.follows) {
        let rows = rows(siblings, width, legend);
        if rows.iter().filter(|row| is_row(row)).count() < 2 || offset(rows[0].text) < done {
            continue;
        }
        push_lines(&mut pieces, done, offset(rows[0].text));
        pieces.push(Piece::in_source(&rows[0].text[..0], Kind::Break, Origin::Code));
        done = offset(rows[0].text);
        for row in rows {
            // Cells between two rows are a row that has lost its brackets or quotes.
            let between = text[done..offset(row.text)].lines().map(|line| Piece::new(line, legend));
            let is_row = |piece: &Piece<'_>| {
                piece.kind == Kind::Cells && piece.text.matches(char::is_numeric).count() > 1
            };
            pieces.extend(between.filter(is_row).chain([row]));
            done = offset(row.text) + row.text.len();
        }
        pieces.push(Piece::in_source(&text[done..done], Kind::Break, Origin::Code));
    }
    push_lines(&mut pieces, done, text.len());
    pieces
}

/// Whether the text is a program: its lists and strings hold half as much as any run of plain rows, or more.
pub(super) fn is_program(pieces: &[Piece<'_>]) -> bool {
    let runs = pieces
        .chunk_by(|a, b| (a.kind, a.origin) == (b.kind, b.origin))
        .filter(|run| run[0].kind == Kind::Cells);
    let width = |row: &Piece<'_>| row.text.split([' ', ',']).map(str::len).sum::<usize>();
    let size = |run: &[Piece<'_>]| run.len() * run.iter().map(width).min().unwrap_or(0);
    let (plain, listed): (Vec<_>, Vec<_>) = runs.partition(|run| run[0].origin == Origin::Line);
    listed.into_iter().map(|run| 2 * size(run)).max()
        > plain.into_iter().filter(|run| run.len() > 1).map(size).max()
}

/// Takes the lines outside the tables for code, but for a header at the top.
pub(super) fn mark_code(pieces: &mut [Piece<'_>]) {
    let mut is_in_table = false;
    for (at, piece) in pieces.iter_mut().enumerate() {
        is_in_table ^= piece.kind == Kind::Break;
        if !is_in_table && (at > 1 || piece.numbers().is_empty()) {
            *piece = Piece::in_source(piece.text, piece.kind, Origin::Code);
        }
    }
}

fn is_row(piece: &Piece<'_>) -> bool {
    !piece.is_blank() && piece.kind != Kind::Rule
}

/// The rows that neighbouring items stand for, unless most of them are none.
fn rows<'a>(siblings: &[Item<'a>], width: Option<usize>, legend: Legend<'_>) -> Vec<Piece<'a>> {
    let string = |text| Piece { origin: Origin::String, ..Piece::new(text, legend) };
    let rows: Vec<_> = match (siblings, width) {
        ([item], _) if item.is_list => {
            flat_rows(item.text, width).into_iter().map(|row| list(row, legend)).collect()
        }
        ([item, ..], _) if item.is_list => siblings.iter().map(|item| list(item.text, legend)).collect(),
        ([item], Some(width)) if is_flat(item.text, width) => {
            (0..item.text.len()).step_by(width).map(|at| string(&item.text[at..at + width])).collect()
        }
        _ => {
            let lines = siblings.iter().flat_map(|item| item.text.split_terminator("\\n"));
            let lines = lines.flat_map(|line| line.split_terminator('\n'));
            lines.map(|line| string(line.trim_end_matches('\\'))).collect()
        }
    };
    let words = rows.iter().filter(|row| row.kind == Kind::Words).count();
    if 2 * words >= rows.iter().filter(|row| is_row(row)).count() {
        return Vec::new();
    }
    // Among rows, an item with a slip in it is a row too, and will be refused.
    let (are_items, mut rows) = (rows.len() == siblings.len(), rows);
    for row in rows.iter_mut().filter(|row| row.origin == Origin::List || are_items && is_row(row)) {
        *row = Piece::in_source(row.text, Kind::Cells, row.origin);
    }
    rows
}

/// Whether one string holds several rows of this width, with nothing between them.
fn is_flat(text: &str, width: usize) -> bool {
    width > 2
        && text.len() / width > 2
        && text.len().is_multiple_of(width)
        && text.is_ascii()
        && text.contains(|symbol: char| symbol.is_ascii_digit())
        && !text.contains(['\n', '\\', ' ', ','])
}

/// A list is a row if its items are cells, or else all but those that are one and the same word.
fn list<'a>(text: &'a str, legend: Legend<'_>) -> Piece<'a> {
    let items = Cut::of_list(text).tokens(text);
    let mut words = items.iter().filter(|item| !is_token(item, legend) && item.parse::<i64>().is_err());
    let is_row =
        words.next().is_none_or(|first| !first.contains([' ', '=']) && words.all(|word| word == first));
    Piece::in_source(text, if is_row { Kind::Cells } else { Kind::Words }, Origin::List)
}

/// The rows of a list that has no lists in it: parted by bars or semicolons, or a line each, or of a stated width.
fn flat_rows(text: &str, width: Option<usize>) -> Vec<&str> {
    let separator = ['|', ';'].into_iter().find(|&separator| text.contains(separator)).unwrap_or('\n');
    let lines = text.split([separator, '\n']).map(|line| &line[..comment_start(line).unwrap_or(line.len())]);
    let rows: Vec<_> = lines.filter(|line| !line.trim().is_empty()).collect();
    let items: Vec<_> =
        rows.iter().flat_map(|row| row.split_inclusive(',')).filter(|item| !item.trim().is_empty()).collect();
    let is_one_line = rows.len() == 1 || rows.len() == items.len() && text.contains(',');
    let side = Some(items.len().isqrt()).filter(|side| side * side == items.len() && *side >= 4);
    match width.filter(|width| items.len().is_multiple_of(*width)).or(side) {
        Some(width) if is_one_line && width > 0 => {
            let offset = |item: &str| item.as_ptr().addr() - text.as_ptr().addr();
            items
                .chunks(width)
                .map(|row| &text[offset(row[0])..offset(row[width - 1]) + row[width - 1].len()])
                .collect()
        }
        // A list on one line has no shape.
        _ if is_one_line => Vec::new(),
        _ => rows,
    }
}

/// The innermost lists, and the strings that are not single cells.
fn items<'a>(text: &'a str, legend: Legend<'_>) -> Vec<Item<'a>> {
    let (mut items, mut open, mut at) = (Vec::<Item<'_>>::new(), vec![Group::default()], 0);
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let push = |items: &mut Vec<Item<'a>>, inner: &'a str, is_list: bool, parent| {
        let from = items.last().map_or(0, |last| offset(last.text) + last.text.len());
        let between = text.get(from..offset(inner)).unwrap_or(":");
        let code = between.lines().map(|line| comment_start(line).map_or(line, |start| &line[..start]));
        let parts = if is_list { ":=" } else { ":=;" };
        let follows = !code.clone().any(|line| line.contains(|symbol| parts.contains(symbol)))
            && between.matches('\n').count() <= 3;
        items.push(Item { text: inner, is_list, parent, follows });
    };
    while let Some(symbol) = text[at..].chars().next() {
        let (rest, depth) = (&text[at..], open.len() - 1);
        at += symbol.len_utf8();
        match symbol {
            '`' if rest.starts_with("```") => at += 2,
            '"' | '\'' | '`' => {
                let Some((string, len)) = string(rest) else { continue };
                at += len - 1;
                if !text[at..].trim_start_matches(' ').starts_with(':') {
                    open[depth].strings.push(string);
                }
            }
            '/' if rest.starts_with("/*") => at += rest.find("*/").unwrap_or(rest.len()).saturating_sub(1),
            '/' | '#' | '%' | '-' | ';' if starts_comment(rest) => {
                at += rest.find('\n').unwrap_or(rest.len()) - 1
            }
            '[' | '{' | '(' => {
                let parent = open[depth].start;
                open[depth]
                    .take_rows(legend)
                    .into_iter()
                    .for_each(|string| push(&mut items, string, false, parent));
                open.push(Group { start: at, ..Group::default() });
            }
            ']' | '}' | ')' if depth > 0 => {
                let Some(mut group) = open.pop() else { continue };
                let (inner, strings) = (text[group.start..at - 1].trim_matches('|'), group.take_rows(legend));
                // Of rows that have a list each, as `[["1.."], ["..2"]]`, the lists are nothing.
                let parent = if strings.len() == 1 { open[depth - 1].start } else { group.start };
                if let Some(only) = items
                    .last_mut()
                    .filter(|last| last.parent == group.start && last.text.len() + 2 == inner.len())
                {
                    only.parent = open[depth - 1].start;
                }
                // A cell may be wrapped, as in `Some(1)`. Looking no deeper keeps the time linear.
                let is_list = !group.has_rows
                    && group.height < 3
                    && strings.is_empty()
                    && is_list(inner, symbol, &text[at..]);
                open[depth - 1].height = open[depth - 1].height.max(group.height + 1);
                open[depth - 1].has_rows |= group.has_rows || is_list || !strings.is_empty();
                strings.into_iter().for_each(|string| push(&mut items, string, false, parent));
                if is_list {
                    push(&mut items, inner, true, open[depth - 1].start);
                }
            }
            _ => {}
        }
    }
    for mut group in open {
        group.take_rows(legend).into_iter().for_each(|string| push(&mut items, string, false, group.start));
    }
    items
}

/// Whether what stands between two brackets is several items, or a single one that is a row of its own.
fn is_list(inner: &str, close: char, after: &str) -> bool {
    let inner = inner.trim();
    inner.contains([',', ';'])
        || inner.contains([' ', '\n']) && !inner.contains(':') && bare(inner).len() > 1
        || close == ']' && !inner.is_empty() && after.starts_with([',', ']'])
}

/// The content of the string that starts here, and its length with its quotes.
fn string(text: &str) -> Option<(&str, usize)> {
    let quote = ["\"\"\"", "'''"].into_iter().find(|quote| text.starts_with(quote)).unwrap_or(&text[..1]);
    // An apostrophe opens nothing that reaches past its line, and nothing is searched for twice.
    let rest = &text[quote.len()..];
    let end = if quote == "'" {
        rest.find(['\'', '\n']).filter(|&end| rest[end..].starts_with('\''))?
    } else {
        rest.find(quote)?
    };
    let is_prose = quote == "\""
        && rest[..end].split_once('\n').is_some_and(|(first, _)| first.contains(char::is_alphabetic));
    (!is_prose).then_some((&rest[..end], end + 2 * quote.len()))
}

fn starts_comment(text: &str) -> bool {
    let has_words = |rest: &str| {
        rest.trim_start_matches(' ').chars().take(2).filter(|symbol| symbol.is_alphabetic()).count() == 2
    };
    text.starts_with('%') && !text.starts_with("%w")
        || text.starts_with("//")
        || ["#", "--", ";;"].iter().any(|sign| text.strip_prefix(sign).is_some_and(has_words))
}

fn comment_start(line: &str) -> Option<usize> {
    line.char_indices().map(|(at, _)| at).find(|&at| starts_comment(&line[at..]))
}
