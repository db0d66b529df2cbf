//! Reading a grid in any notation, by weighing whole readings against each other.
//!
//! | Step | Module |
//! |---|---|
//! | The text becomes lines, with the rows of lists and strings in their place | `piece`, with `kind` and `source` |
//! | The lines are divided into sections, each with one table | `sections` |
//! | Every line of a section gets a role | `rows`, `header` and `skips`, with `cut`, `labels` and `slips` |
//! | Each table gets a shape and meanings for its tokens | `choice`, with `shape`, `edges`, `part` and `symbols` |
//! | Whole readings are ranked | `candidate`, with `asides`, `totals` and `keys` |
//! | The one that is taken, or the question, is put in words | `notes`, `fault` |
//!
//! No step decides: each passes on its alternatives with their `costs`. A slip is an alternative too, so where it is
//! the likeliest, it is the error.

mod asides;
mod candidate;
mod choice;
mod cut;
mod edges;
mod fault;
mod header;
pub(super) mod keys;
pub(super) mod kind;
mod labels;
mod notes;
mod part;
pub(super) mod piece;
mod rows;
mod sections;
mod shape;
mod skips;
mod slips;
mod source;
mod totals;

use std::collections::VecDeque;
use std::ops::Range;

use candidate::Candidate;
use cut::Cut;
use fault::Fault;
use kind::Kind;
pub(super) use notes::title_note;
use piece::{Origin, Parting, Piece};

use super::symbols::{Context, Legend};
use super::{Format, Reader, Record};
use crate::base::words::plural;
use crate::base::{ErrorKind, InputError, Result, Rules};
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
    /// Whether any line has spaces that are not simply between its cells.
    has_loose_spaces: bool,
    /// Whether only its last cell is quoted, as we write a sheet whose empty edge would otherwise be left out.
    is_vouched: bool,
    /// The line that was parted into rows, if there is one.
    parted: Option<&'a str>,
}

impl<'a> Text<'a> {
    fn new(document: &'a Document, context: Context<'a>, asked: Option<Format>) -> Self {
        let (text, legend) = (document.text(), context.legend);
        let mut pieces = source::pieces(text, legend);
        if source::is_program(&pieces) {
            source::mark_code(&mut pieces);
        }
        piece::mark_rules(&mut pieces);
        let parted = piece::part_rows(&mut pieces, legend);
        let is_loose = |piece: &Piece<'_>| {
            let row = cut::within_walls(piece.text);
            let is_grouped =
                || cut::is_spaced(row) && cut::words(row).any(|word| !cut::is_token(word, legend));
            row.starts_with(' ')
                || row.ends_with(' ')
                || row.contains("  ")
                || piece.numbers().is_empty() && is_grouped()
        };
        let has_loose_spaces = pieces
            .iter()
            .any(|piece| piece.kind != Kind::Rule && piece.origin != Origin::Code && is_loose(piece));
        let has_tabs = text.contains('\t');
        let is_vouched = text.trim_end().ends_with('"') && text.matches('"').nth(2).is_none();
        Self { document, pieces, context, asked, has_tabs, has_loose_spaces, is_vouched, parted }
    }

    fn legend(&self) -> Legend<'a> {
        self.context.legend
    }

    fn frame(&self) -> usize {
        self.context.rules.map_or(0, Rules::frame)
    }

    /// How firmly these lines part what is above them from what is below.
    fn parting(&self, lines: Range<usize>) -> Parting {
        self.pieces[lines].iter().map(Piece::parting).max().unwrap_or(Parting::Nothing)
    }

    fn error(&self, fault: &Fault<'_>) -> InputError {
        self.document.fault(fault.place, &*fault.cause).of_kind(fault.kind)
    }

    /// The one of the closest readings that is to be taken. It may have a fault, after the grids above that.
    fn choose<'c>(
        &self,
        closest: &'c [Candidate<'a>],
        number: Option<usize>,
    ) -> Result<&'c Candidate<'a>, InputError> {
        let sound = Vec::from_iter(closest.iter().filter(|each| each.fault().is_none()).take(MOST_READINGS));
        // The rules may settle the rest, so they are asked for first.
        let lacks_rules =
            |each: &&Candidate<'_>| each.fault().is_some_and(|fault| fault.kind == ErrorKind::RulesUnknown);
        if let Some(faulty) =
            closest.iter().find(lacks_rules).or(closest.first().filter(|_| sound.is_empty()))
        {
            return Ok(faulty);
        }
        let question = |cause| Fault::new(sound[0].choices[0].table.first().cells, cause);
        let fault = match number {
            None if closest.len() == 1 => return Ok(&closest[0]),
            Some(number @ 1..) if number <= sound.len() => return Ok(sound[number - 1]),
            Some(number) => question(format!(
                "there is no reading {number}: this input has {}",
                plural(sound.len(), "reading")
            )),
            // A slip may be as likely as the readings are.
            None => (closest.iter().find_map(Candidate::fault).cloned()).unwrap_or_else(|| {
                question(format!("this input can be read in {}", plural(sound.len(), "way")))
            }),
        };
        Err(self.error(&fault).with_readings(self.readings(&sound)))
    }

    /// Queues the records of the reading that is taken, and returns it unless it ends in an error.
    fn queue<'c>(&self, closest: &'c [Candidate<'a>], reader: &mut Reader<'_>) -> Option<&'c Candidate<'a>> {
        let taken = self.choose(closest, reader.reading).and_then(|candidate| {
            if candidate.fault().is_none_or(|fault| fault.kind == ErrorKind::RulesUnknown) {
                self.notes(candidate).into_iter().for_each(|note| reader.notes.unless_made(note));
            }
            for (index, choice) in candidate.choices.iter().enumerate() {
                let record = choice.record().map_err(|fault| self.error(fault))?;
                // A fault above the next grid may be in a row of this one.
                if let Some(next) =
                    candidate.choices.get(index + 1).filter(|_| choice.table.header.rows.is_none())
                    && let Err(fault) = next.record()
                    && fault.place.as_ptr() < next.table.first().cells.as_ptr()
                {
                    return Err(self.error(fault));
                }
                reader.note_total(choice.total.filter(|_| record.puzzle.is_some()));
                reader
                    .queue
                    .push_back((self.document.line_of(choice.table.first().cells), Ok(record.clone())));
            }
            Ok(candidate)
        });
        taken.map_err(|error| reader.queue.push_back((error.line(), Err(error.into())))).ok()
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
        let first = text.pieces.iter().find(|piece| piece.parting() == Parting::Text);
        let cause = "expected a grid, a game ID or a JSON record, found only text";
        return Err(document.fault(first.map_or(document.text(), |piece| piece.text.trim()), cause).into());
    }
    let Some(Candidate { choices, .. }) = text.queue(&closest, reader) else {
        return Ok(asked.unwrap_or(Format::GRID));
    };
    // With symbols of its own, a contest's input is not streamed, but it is answered in kind.
    let are_fields = !symbols.is_empty()
        && (document.text().trim_end().ends_with("\n0 0")
            || choices.len() > 1 && document.text().contains('*'))
        && choices.iter().all(|choice| choice.table.header.rows.is_some())
        && choices.iter().all(|choice| choice.record().is_ok_and(|record| record.layout.is_some()));
    Ok(asked.unwrap_or(match &choices[..] {
        _ if are_fields => Format::UVA,
        [only] if matches!(only.table.form.cut, Cut::Sheet(_)) => Format::CSV,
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
    let text = Text::new(document, reader.context(Legend(&symbols)), None);
    let is_wanted = |choice: &choice::Choice<'_>| {
        choice.table.first().piece.origin != Origin::Line
            && solution.is_none_or(|size| choice.size() == size && choice.has_clues())
    };
    let closest = candidate::closest(&text);
    if closest.first().is_some_and(|best| is_wanted(&best.choices[0])) {
        text.queue(&closest, reader);
        reader.queue.truncate(if solution.is_some() { 1 } else { usize::MAX });
    }
    !reader.queue.is_empty()
}
