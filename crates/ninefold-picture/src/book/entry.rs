//! What may go in a book: a puzzle that is proved to have one solution, and graded.

use ninefold::format::Record;
use ninefold::generate::{self, PuzzleRequest};
use ninefold::report::{Answer, ExplainOptions};
use ninefold::{Budget, Difficulty, Error, Layout, Note, NoteKind, Puzzle, Result, Rules, report};

use super::sample::Source;
use super::{BookRequest, Sample};
use crate::{Figure, font};

/// One puzzle of a [`Book`](super::Book).
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) name: String,
    pub(super) puzzle: Puzzle,
    pub(super) solution: Layout,
    pub(super) difficulty: Difficulty,
    pub(super) source: Option<Source>,
    notes: Vec<Note>,
}

impl Entry {
    /// Solves and grades a puzzle. Its name, which may be empty, is printed only with its solution.
    ///
    /// # Errors
    /// [`Error::Unattainable`] unless it has exactly one solution, [`Error::Invalid`] if it is too large to draw,
    /// and [`Error::Stopped`] or [`Error::OutOfMemory`] if the budget runs out.
    pub fn graded(name: &str, puzzle: Puzzle, budget: &Budget) -> Result<Self> {
        Figure::puzzle(&puzzle).grid_size().map_err(|error| Error::Invalid(error.to_string()))?;
        let key = report::answer_key(&puzzle, None, budget)?;
        key.shortfall.map_or(Ok(()), Err)?;
        let Some(solution) = key.solution else {
            return Err(Error::Unattainable(key.warning.unwrap_or_default()));
        };
        let difficulty = if key.warning.is_none() { difficulty_of(&puzzle, budget)? } else { None };
        let several =
            || Error::Unattainable("multiple solutions; a puzzle in a book must have exactly one".into());
        let difficulty = difficulty.ok_or_else(several)?;
        Ok(Self {
            name: font::printable(name),
            puzzle,
            solution,
            difficulty,
            source: None,
            notes: Vec::new(),
        })
    }

    /// Hides picture `index` of a book's `count` in a puzzle. They rise evenly in difficulty; where one's is out of
    /// reach, it is the nearest found, with a note.
    ///
    /// # Errors
    /// Those of [`generate::puzzle`].
    pub fn generated(
        name: &str,
        Sample { cells, source }: Sample,
        (index, count): (usize, usize),
        book: &BookRequest,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let request = PuzzleRequest::from_picture(book.rules.unwrap_or(Rules::Mosaic), cells);
        let request = request.with_exact(book.exact).with_difficulty(book.aim(index, count));
        let made = generate::puzzle(&request, seed, budget)?;
        let difficulty =
            if made.difficulty.is_some() { made.difficulty } else { difficulty_of(&made.puzzle, budget)? };
        let changed =
            report::changed_pixels(&made.changed).map(|text| Note::new(NoteKind::PixelsChanged, text));
        let missed = made.miss.map(|miss| Note::new(NoteKind::DifficultyMissed, miss));
        Ok(Self {
            name: font::printable(name),
            difficulty: difficulty.ok_or(Error::Internal("a generated puzzle has no difficulty"))?,
            puzzle: made.puzzle,
            solution: made.solution,
            source: Some(source),
            notes: changed.into_iter().chain(missed).collect(),
        })
    }

    /// What messages call it.
    pub(super) fn called(&self, number: usize) -> String {
        let name = if self.name.is_empty() { String::new() } else { format!("{}, ", self.name) };
        format!("puzzle {number} ({name}{}×{})", self.puzzle.cols(), self.puzzle.rows())
    }

    /// Where the puzzle departs from what was asked for.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}

/// With its name as the `id`.
impl From<Entry> for Record {
    fn from(entry: Entry) -> Self {
        let mut record = Self::from(entry.puzzle);
        record.id = (!entry.name.is_empty()).then(|| entry.name.as_str().into());
        (record.layout, record.difficulty) = (Some(entry.solution), Some(entry.difficulty));
        record
    }
}

fn difficulty_of(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Difficulty>> {
    let graded = report::explain(puzzle.clone(), &ExplainOptions { grade: true, start: None }, budget)?;
    graded.shortfall().map_or(Ok(()), Err)?;
    Ok(graded.answer().and_then(|story| story.difficulty))
}
