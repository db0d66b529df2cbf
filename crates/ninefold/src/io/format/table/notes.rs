//! What a reading supposes and what it skips, in words.

use super::Text;
use super::candidate::Candidate;
use super::piece::{Kind, Origin, Piece};
use super::roles::Role;
use crate::base::sort::Sort;
use crate::base::words::{plural, quoted};
use crate::base::{Note, NoteKind};
use crate::io::text::Document;

/// Of a batch, only the first grids are spoken of.
const MOST_GRIDS_NOTED: usize = 8;

impl<'a> Text<'a> {
    fn line(&self, at: usize) -> u64 {
        self.document.line_of(self.pieces[at].text)
    }

    pub(super) fn notes(&self, candidate: &Candidate<'a>) -> Vec<Note> {
        let Candidate { parse, tables, choices, .. } = candidate;
        let mut notes = Vec::new();
        let is_in_grid = |at: usize| {
            let after = tables.partition_point(|table| table.lines.start <= at);
            after > 0 && at < tables[after - 1].lines.end
        };
        let totals = choices.iter().flat_map(|choice| &choice.way).filter(|way| way.2.mines.is_some());
        let mut totals = Vec::from_iter(totals.filter_map(|way| Some(way.2.guess?.0.as_ptr())));
        totals.order();
        let has_total = |line: &str| {
            let line = line.as_bytes().as_ptr_range();
            totals
                .get(totals.partition_point(|&total| total < line.start))
                .is_some_and(|total| line.contains(total))
        };
        let is_skipped = |&at: &usize| match parse.roles[at] {
            Role::Skipped if has_total(self.pieces[at].text) => false,
            Role::Skipped | Role::Slip => self.pieces[at].is_filled() && self.pieces[at].kind != Kind::Dashes,
            Role::Row | Role::RowWithRemark => !is_in_grid(at),
            _ => false,
        };
        let (first, mut skipped) = (&tables[0], (0..self.pieces.len()).filter(is_skipped));
        if first.origin == Origin::Line {
            let title = &self.pieces[..first.lines.start];
            let end = (0..title.len()).rev().find(|at| {
                is_skipped(at) || title[*at].kind == Kind::Dashes && (0..*at).any(|at| is_skipped(&at))
            });
            notes.extend(end.and_then(|end| title_note(&title[..=end], self.document)));
            if let Some(at) = skipped.find(|&at| at > first.lines.start) {
                let (line, text) = (self.line(at), quoted(self.pieces[at].text.trim()));
                notes.push(Note::new(
                    NoteKind::Skipped,
                    format!("skipped what is not the grid, from line {line} on: {text}"),
                ));
            }
        } else {
            let [from, to] = [first.lines.start, first.lines.end - 1].map(|at| self.line(at));
            let place = if from == to { format!("line {from}") } else { format!("lines {from} to {to}") };
            let others =
                if tables.len() > 1 { format!(", and {} more", tables.len() - 1) } else { String::new() };
            notes.push(Note::new(
                NoteKind::Skipped,
                format!("read the grid in the source text on {place}{others}"),
            ));
            if let Some(at) = skipped.find(|&at| parse.roles[at] == Role::Row) {
                let text = format!(
                    "skipped what is too small or seems to be a solution, first the table on line {}",
                    self.line(at)
                );
                notes.push(Note::new(NoteKind::Skipped, text));
            }
        }
        let guess = |place: &str, words: &str| {
            let line = self.document.line_of(place).to_string();
            Note::new(NoteKind::Ambiguous, format!("read {}", words.replace("{}", &line)))
        };
        notes.extend(
            self.parted.map(|line| guess(line, &format!("line {{}} as {}", plural(first.rows.len(), "row")))),
        );
        let is_of_grid =
            |at: usize| is_in_grid(at) || !matches!(parse.roles[at], Role::Row | Role::RowWithRemark);
        let guesses = parse.guesses.iter().filter(|guess| is_of_grid(guess.0)).take(MOST_GRIDS_NOTED);
        notes.extend(guesses.map(|&(at, habit)| guess(self.pieces[at].text, habit.words)));
        for (shape, meaning, total) in choices.iter().take(MOST_GRIDS_NOTED).flat_map(|choice| &choice.way) {
            notes.extend(
                shape.habit.map(|habit| guess("", habit.words)).into_iter().chain(meaning.note.clone()),
            );
            notes.extend(total.guess.map(|(place, habit)| guess(place, habit.words)));
        }
        notes
    }
}

/// The note that these lines were skipped, unless they are all empty.
pub(in crate::io::format) fn title_note(title: &[Piece<'_>], document: &Document) -> Option<Note> {
    let mut lines = title.iter().filter(|piece| piece.kind != Kind::Empty).map(|piece| piece.text);
    let first = lines.next()?;
    let (text, [first, last]) = (
        quoted(first.trim()),
        [first, lines.next_back().unwrap_or(first)].map(|line| document.line_of(line)),
    );
    let lines = if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
    Some(Note::new(NoteKind::Skipped, format!("skipped {lines} as a title: {text}")))
}
