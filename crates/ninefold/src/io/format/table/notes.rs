//! What a reading supposes and what it skips, in words.

use std::rc::Rc;

use super::Text;
use super::candidate::Candidate;
use super::choice::Choice;
use super::kind::Kind;
use super::piece::{Origin, Parting, Piece};
use crate::base::reading::ReadGrid;
use crate::base::words::{plural, quoted};
use crate::base::{Note, NoteKind, Reading};
use crate::io::format::costs::Habit::{DoubtfulTotal, StatedTotal};
use crate::io::text::Document;

/// Of a batch, only the first grids are spoken of.
const MOST_GRIDS_NOTED: usize = 8;

impl<'a> Text<'a> {
    pub(super) fn notes(&self, Candidate { bill, choices }: &Candidate<'a>) -> Vec<Note> {
        let (pieces, document, table) = (&self.pieces, self.document, &choices[0].table);
        let mut is_skipped = Vec::from_iter(pieces.iter().map(|piece| piece.parting() == Parting::Text));
        for Choice { table, bill, .. } in choices.iter().map(Rc::as_ref) {
            let totals = bill.habits.iter().filter(|known| matches!(known.0, StatedTotal | DoubtfulTotal));
            let totals = totals
                .map(|total| pieces.partition_point(|piece| piece.text.as_ptr() <= total.1.as_ptr()) - 1);
            let used = table.rows.iter().map(|row| row.at).chain(table.header.lines.iter().copied());
            used.chain(totals).for_each(|at| is_skipped[at] = false);
        }
        let first = table.first().at;
        let (line, mut skipped) =
            (|at: usize| document.line_of(pieces[at].text), (0..pieces.len()).filter(|&at| is_skipped[at]));
        let skip = |text| Note::new(NoteKind::Skipped, text);
        let mut notes = Vec::new();
        if pieces[first].origin == Origin::Line {
            let end = skipped.clone().rfind(|&at| at < first);
            notes.extend(end.and_then(|end| title_note(&pieces[..=end], document)));
            notes.extend(skipped.find(|&at| at > first).map(|at| {
                skip(format!(
                    "skipped what is not the grid, from line {} on: {}",
                    line(at),
                    quoted(pieces[at].text.trim())
                ))
            }));
        } else {
            let place = lines(line(first), line(table.last().at));
            let others =
                if choices.len() > 1 { format!(", and {} more", choices.len() - 1) } else { String::new() };
            notes.push(skip(format!("read the grid in the source text on {place}{others}")));
            notes.extend(skipped.find(|&at| pieces[at].kind == Kind::Cells).map(|at| {
                skip(format!(
                    "skipped what is too small or seems to be a solution, first the table on line {}",
                    line(at)
                ))
            }));
        }
        let guess = |words: &str, place: &str| {
            let text = format!("read {}", words.replace("{}", &document.line_of(place).to_string()));
            (!words.is_empty()).then(|| Note::new(NoteKind::Ambiguous, text))
        };
        notes.extend(
            self.parted
                .and_then(|line| guess(&format!("line {{}} as {}", plural(table.rows.len(), "row")), line)),
        );
        notes.extend(
            bill.habits
                .iter()
                .filter(|_| choices.len() > 1)
                .filter_map(|(habit, place)| guess(habit.words(), place)),
        );
        for choice in choices.iter().take(MOST_GRIDS_NOTED) {
            notes.extend(choice.bill.habits.iter().filter_map(|(habit, place)| guess(habit.words(), place)));
            notes.extend(choice.meaning().and_then(|meaning| meaning.note.clone()));
        }
        notes
    }

    /// These candidates for the user to choose from, each with the notes that not all of them have.
    pub(super) fn readings(&self, candidates: &[&Candidate<'a>]) -> Vec<Reading> {
        let notes = Vec::from_iter(candidates.iter().map(|candidate| self.notes(candidate)));
        let reading = |(candidate, own): (&&Candidate<'a>, &Vec<Note>)| {
            let is_own = |note: &&Note| notes.len() == 1 || !notes.iter().all(|other| other.contains(note));
            let mut differences = Vec::from_iter(own.iter().filter(is_own).map(|note| note.text.clone()));
            differences.dedup();
            differences.extend(candidate.is_impossible().then(|| "it has no solution".into()));
            let records = candidate.choices.iter().filter_map(|choice| choice.record().ok().cloned());
            let grids = records.filter_map(|record| {
                record.puzzle.map(ReadGrid::Puzzle).or(record.layout.map(ReadGrid::Layout))
            });
            Reading { grids: grids.collect(), differences }
        };
        candidates.iter().zip(&notes).map(reading).collect()
    }
}

/// The note that these lines were skipped, unless they are all empty.
pub(in crate::io::format) fn title_note(title: &[Piece<'_>], document: &Document) -> Option<Note> {
    let mut filled = title.iter().filter(|piece| piece.kind != Kind::Empty).map(|piece| piece.text);
    let first = filled.next()?;
    let place = lines(document.line_of(first), document.line_of(filled.next_back().unwrap_or(first)));
    Some(Note::new(NoteKind::Skipped, format!("skipped {place} as a title: {}", quoted(first.trim()))))
}

fn lines(first: u64, last: u64) -> String {
    if first == last { format!("line {first}") } else { format!("lines {first} to {last}") }
}
