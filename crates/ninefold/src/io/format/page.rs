//! One record's text, and what its format has no room for.

use std::fmt::Display;
use std::io::Write;

use super::{Content, Format, Notes, Record};
use crate::base::{Error, Grid, Layout, NoteKind, Puzzle, Result, Rules};

/// What a record has that a format may have no room for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Total,
    Flags,
    /// Empty marks on cells with no clue.
    Holes,
    /// Empty marks on clues, where the rules do not imply them.
    MarkedClues,
    /// A solution beside its clues.
    Both,
    Start,
    /// The actions, and the date.
    Game,
    /// The `id`, the level and the difficulty.
    Heading,
    /// All else that a JSON record has, such as its seed.
    Labels,
}

/// One record's text in the making.
pub(super) struct Page<'a> {
    pub(super) format: Format,
    pub(super) text: Vec<u8>,
    pub(super) notes: &'a mut Notes,
    /// Whether the file holds other records too.
    pub(super) shared: bool,
    pub(super) site: Option<&'a str>,
    /// Whether the format, which can hold puzzles, has taken this record's layout instead.
    pub(super) omits_puzzle: bool,
}

impl<'a> Page<'a> {
    pub(super) fn new(format: Format, notes: &'a mut Notes, shared: bool, site: Option<&'a str>) -> Self {
        Self { format, text: Vec::new(), notes, shared, site, omits_puzzle: false }
    }

    /// The text of a record, with a note on each part that was left out.
    pub(super) fn spell(mut self, record: &Record) -> Result<Vec<u8>> {
        let is_only_read = || Error::Invalid(format!("the {} format is only read", self.format));
        self.format.0.write.ok_or_else(is_only_read)?(record, &mut self)?;
        self.note_losses(record);
        Ok(self.text)
    }

    pub(super) fn line(&mut self, line: impl Display) {
        // Writing to a vector cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    /// Writes each row as a line, with `gap` between its cells.
    pub(super) fn rows<T>(&mut self, grid: &Grid<T>, gap: &str, symbol: impl Fn(&T) -> u8) {
        for row in grid.iter_rows() {
            for (col, cell) in row.iter().enumerate() {
                self.text.extend(if col == 0 { "" } else { gap }.bytes().chain([symbol(cell)]));
            }
            self.text.push(b'\n');
        }
    }

    pub(super) fn cannot_hold(&self, what: impl Display) -> Error {
        Error::Invalid(format!("the {} format cannot hold {what}", self.format))
    }

    /// The refusal of a record that lacks what the format needs.
    pub(super) fn lacks(&self, lack: Error) -> Error {
        lack.after(self.cannot_hold("this: "))
    }

    pub(super) fn layout<'r>(&self, record: &'r Record) -> Result<&'r Layout> {
        let layout = record.layout.as_ref().ok_or_else(|| self.lacks(Error::found_clues()))?;
        if layout.cells().is_empty() && self.format != Format::EXERCISM {
            return Err(self.cannot_hold("a grid with no cells"));
        }
        Ok(layout)
    }

    /// The record's puzzle, which must have the one kind of rules that the format can state.
    pub(super) fn puzzle<'r>(&self, record: &'r Record, rules: Rules) -> Result<&'r Puzzle> {
        match &record.puzzle {
            Some(puzzle) if puzzle.rules() == rules => Ok(puzzle),
            Some(puzzle) => Err(self.cannot_hold(format_args!("a {} puzzle, only {rules}", puzzle.rules()))),
            None => Err(self.lacks(Error::found_layout())),
        }
    }

    fn note_losses(&mut self, record: &Record) {
        let format = self.format;
        let puzzle =
            record.puzzle.as_ref().filter(|_| format.holds() != Content::Layouts && !self.omits_puzzle);
        let both = if puzzle.is_some() { "the solution" } else { "the clues" };
        let marked = |value: bool, on_clue: bool| {
            puzzle.is_some_and(|puzzle| {
                let has_clue = |cell| puzzle.clues()[puzzle.clue_over(cell)].is_some();
                puzzle.marks().iter().any(|(pos, &mark)| mark == Some(value) && has_clue(pos) == on_clue)
            })
        };
        let implied = puzzle.is_some_and(|puzzle| puzzle.rules().clue_cell_is_empty());
        let parts: [(Part, &str, &dyn Fn() -> bool); _] = [
            (Part::Total, "the mine total", &|| puzzle.is_some_and(|puzzle| puzzle.total().is_some())),
            (Part::Flags, "the filled marks", &|| marked(true, false)),
            (Part::Holes, "the empty marks", &|| marked(false, false)),
            (Part::MarkedClues, "the marks on clues", &|| marked(true, true)),
            (Part::MarkedClues, "the marks on clues", &|| !implied && marked(false, true)),
            (Part::Both, both, &|| record.puzzle.is_some() && record.layout.is_some()),
            (Part::Start, "the start", &|| record.start.is_some()),
            (Part::Game, "the date", &|| record.date.is_some()),
            (Part::Game, "the clicks", &|| record.actions.as_ref().is_some_and(|all| all.len() > 1)),
            (Part::Heading, "the id", &|| record.id.is_some()),
            (Part::Heading, "the level", &|| record.level.is_some()),
            (Part::Heading, "the difficulty", &|| record.difficulty.is_some()),
            (Part::Labels, "the seed", &|| record.seed.is_some()),
            (Part::Labels, "the changed pixels", &|| {
                record.changed.as_ref().is_some_and(|all| !all.is_empty())
            }),
            (Part::Labels, "the fatal click", &|| record.fatal.is_some()),
        ];
        for (part, name, present) in parts {
            if !format.0.keeps.contains(&part) && present() {
                self.notes.once(name, NoteKind::Dropped, || {
                    format!("dropped {name}: the {format} format has no room for that")
                });
            }
        }
    }
}
