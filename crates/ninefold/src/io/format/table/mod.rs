//! Reading a grid in any notation, by weighing whole readings against each other.
//!
//! | Step | Module |
//! |---|---|
//! | The text becomes lines, with the rows of lists and strings in their place | `piece`, `source` |
//! | Every line gets a role, under some way to cut rows into tokens | `roles`, with `cut` and `labels` |
//! | Each table gets a shape, meanings for its tokens and a total | `found` and `choice`, with `shape`, `part` and `symbols` |
//! | Whole readings are ranked | `candidate`, with `slips`, `totals` and `keys` |
//! | The one that is taken, or the question, is put in words | `notes`, `fault` |
//!
//! No step decides: each passes on its alternatives with their `costs`. A slip is an alternative too, so where it is
//! the likeliest, it is the error.

mod candidate;
mod choice;
mod cut;
mod fault;
mod found;
pub(super) mod keys;
mod labels;
mod notes;
mod part;
pub(super) mod piece;
mod roles;
mod shape;
mod slips;
mod source;
mod totals;

use std::collections::VecDeque;

use candidate::Candidate;
use cut::Cut;
pub(super) use notes::title_note;
use piece::{Kind, Origin, Piece};

use super::symbols::{Context, Legend};
use super::{Format, Reader, Record};
use crate::base::reading::ReadGrid;
use crate::base::words::plural;
use crate::base::{Error, ErrorKind, InputError, Note, Reading, Result, Rules};
use crate::io::text::{Document, Lines};

/// A batch is held this much at a time.
const BATCH_BYTES: usize = 1 << 20;
/// Larger readings are compared without solving them.
const MOST_CELLS_SOLVED: usize = 1 << 14;
const MOST_READINGS: usize = 6;

/// The records of the text that has been read, each with the line on which it starts.
pub(super) type Queue = VecDeque<(u64, Result<Record>)>;

/// A text, and all that is known of it before it is read.
struct Text<'a> {
    document: &'a Document,
    pieces: Vec<Piece<'a>>,
    context: Context<'a>,
    asked: Option<Format>,
    has_tabs: bool,
    /// The line that was parted into rows, if there is one.
    parted: Option<&'a str>,
}

impl<'a> Text<'a> {
    fn new(document: &'a Document, context: Context<'a>, asked: Option<Format>) -> Self {
        let mut pieces = source::pieces(document.text(), context.legend);
        piece::mark_rules(&mut pieces);
        let parted = piece::part_rows(&mut pieces, context.legend);
        Self { document, pieces, context, asked, has_tabs: document.text().contains('\t'), parted }
    }

    fn legend(&self) -> Legend<'a> {
        self.context.legend
    }

    fn frame(&self) -> usize {
        self.context.rules.map_or(0, Rules::frame)
    }

    /// The question which of these readings is meant. A slip may be as likely as they are.
    fn question(&self, candidates: &[&Candidate<'a>], slip: Option<InputError>) -> InputError {
        let notes: Vec<_> = candidates.iter().map(|candidate| self.notes(candidate)).collect();
        let reading = |(candidate, own): (&&Candidate<'a>, &Vec<Note>)| {
            let is_own = |note: &&Note| notes.len() == 1 || !notes.iter().all(|other| other.contains(note));
            let mut differences: Vec<_> = own.iter().filter(is_own).map(|note| note.text.clone()).collect();
            differences.dedup();
            differences.extend(candidate.is_impossible().then(|| "it has no solution".into()));
            let grid = |record: &Record| {
                record.puzzle.clone().map(ReadGrid::Puzzle).or(record.layout.clone().map(ReadGrid::Layout))
            };
            Reading {
                grids: candidate.choices.iter().filter_map(|choice| grid(choice.record().ok()?)).collect(),
                differences,
            }
        };
        let readings = candidates.iter().zip(&notes).map(reading).collect();
        let start = candidates[0].tables[0].rows[0];
        let cause = format!("this input can be read in {}", plural(candidates.len(), "way"));
        slip.unwrap_or_else(|| self.document.fault(start, cause)).with_readings(readings)
    }

    /// The one of the closest readings that is to be taken. It may have a fault, after the grids above that.
    fn choose<'c>(
        &self,
        closest: &'c [Candidate<'a>],
        number: Option<usize>,
    ) -> Result<&'c Candidate<'a>, InputError> {
        let sound: Vec<_> =
            closest.iter().filter(|candidate| candidate.fault().is_none()).take(MOST_READINGS).collect();
        let lacks_rules = |candidate: &&Candidate<'_>| {
            candidate.fault().is_some_and(|fault| fault.kind == ErrorKind::RulesUnknown)
        };
        // The rules may settle the rest, so they are asked for first.
        if let Some(faulty) =
            closest.iter().find(lacks_rules).or(closest.first().filter(|_| sound.is_empty()))
        {
            return Ok(faulty);
        }
        match number {
            None if closest.len() == 1 => Ok(&closest[0]),
            None => Err(self.question(
                &sound,
                closest.iter().find_map(Candidate::fault).map(|fault| fault.placed(self.document)),
            )),
            Some(number) => sound.get(number.wrapping_sub(1)).copied().ok_or_else(|| {
                let cause = format!(
                    "there is no reading {number}: this input has {}",
                    plural(sound.len(), "reading")
                );
                self.question(&sound, Some(self.document.fault(sound[0].tables[0].rows[0], cause)))
            }),
        }
    }

    /// Queues the records of the reading that is taken, and returns it.
    fn queue<'c>(&self, closest: &'c [Candidate<'a>], reader: &mut Reader<'_>) -> Option<&'c Candidate<'a>> {
        let candidate = match self.choose(closest, reader.reading) {
            Ok(candidate) => candidate,
            Err(question) => {
                reader.queue.push_back((question.line(), Err(question.into())));
                return None;
            }
        };
        let fault = candidate.fault();
        if fault.is_none_or(|fault| fault.kind == ErrorKind::RulesUnknown) {
            self.notes(candidate).into_iter().for_each(|note| reader.notes.unless_made(note));
        }
        let is_above_fault = |next: Option<&found::Found<'_>>| {
            fault.is_none_or(|fault| next.is_some_and(|next| next.rows[0].as_ptr() <= fault.place.as_ptr()))
        };
        for (_, choice) in candidate
            .choices
            .iter()
            .enumerate()
            .take_while(|(index, _)| is_above_fault(candidate.tables.get(index + 1)))
        {
            let Ok(record) = choice.record() else { break };
            reader.note_total(choice.total().filter(|_| record.puzzle.is_some()));
            reader.queue.push_back((self.document.line_of(choice.place), Ok(record.clone())));
        }
        reader.queue.extend(
            fault
                .map(|fault| fault.placed(self.document))
                .map(|error| (error.line(), Err(Error::from(error)))),
        );
        Some(candidate)
    }
}

/// The next record of a text that is not streamed.
pub(super) fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    if reader.queue.is_empty() && reader.lines.ahead(0, 0)?.is_some() {
        let asked = reader.format()?;
        load(reader, Some(asked))?;
    }
    take(reader)
}

pub(super) fn take(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let Some((line, record)) = reader.queue.pop_front() else { return Ok(None) };
    (reader.begun, reader.record_line) = (reader.begun + 1, line);
    record.map(Some)
}

/// Queues the records of the input, or of the next part of a long batch, and says what format they are in.
pub(super) fn load(reader: &mut Reader<'_>, asked: Option<Format>) -> Result<Format> {
    let (document, symbols) = (gather(&mut reader.lines)?, reader.symbols.clone());
    let text = Text::new(&document, reader.context(Legend(&symbols)), asked);
    let closest = candidate::closest(&text);
    if closest.is_empty() {
        let first = text
            .pieces
            .iter()
            .find(|piece| piece.is_filled())
            .map_or(document.text(), |piece| piece.text.trim());
        return Err(document
            .fault(first, "expected a grid, a game ID or a JSON record, found only text")
            .into());
    }
    let Some(Candidate { tables, choices, .. }) = text.queue(&closest, reader) else {
        return Ok(asked.unwrap_or(Format::GRID));
    };
    // With symbols of its own, a contest's input is not streamed, but it is answered in kind.
    let are_fields = !symbols.is_empty()
        && (document.text().trim_end().ends_with("\n0 0")
            || tables.len() > 1 && document.text().contains('*'))
        && tables.iter().all(|table| table.form.rows.is_some())
        && choices.iter().all(|choice| choice.record().is_ok_and(|record| record.layout.is_some()));
    Ok(asked.unwrap_or(match &tables[..] {
        _ if are_fields => Format::UVA,
        [table] if matches!(table.form.cut, Cut::Sheet(_)) => Format::CSV,
        _ => Format::GRID,
    }))
}

/// The rest of the input, or as much of a long batch as ends above a header.
fn gather(lines: &mut Lines<'_>) -> Result<Document> {
    let mut document = Document::new(lines.next_number());
    while let Some(line) = lines.next()? {
        document.push(line)?;
        if document.text().len() >= BATCH_BYTES
            && let Some((header, len)) = lines.ahead(0, 0)?
            && let (Some(&[_, cols, ..]), own) = (header.numbers().as_deref(), header.width())
            && lines.ahead(len, 1)?.is_some_and(|(row, _)| row.width() as u64 == cols && row.width() != own)
        {
            break;
        }
    }
    Ok(document)
}

/// Queues the grids in the lists and strings of a document, and says whether it has any. Given the size of a
/// `solution`, only its puzzle is wanted.
pub(super) fn queue_source(
    reader: &mut Reader<'_>,
    document: &Document,
    solution: Option<(usize, usize)>,
) -> bool {
    let symbols = reader.symbols.clone();
    let mut text = Text::new(document, reader.context(Legend(&symbols)), None);
    for piece in
        text.pieces.iter_mut().filter(|piece| piece.origin == Origin::Line && piece.kind != Kind::Cells)
    {
        piece.origin = Origin::Code;
    }
    let is_wanted = |table: &found::Found<'_>| {
        table.origin != Origin::Line
            && solution.is_none_or(|size| table.size() == size && table.has(|cell| cell.clue().is_some()))
    };
    let closest = candidate::closest(&text);
    if closest.first().is_some_and(|best| is_wanted(&best.tables[0])) {
        text.queue(&closest, reader);
        reader.queue.truncate(if solution.is_some() { 1 } else { usize::MAX });
    }
    !reader.queue.is_empty()
}
