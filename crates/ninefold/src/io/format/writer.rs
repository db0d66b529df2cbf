//! From records to bytes.

use std::io::Write;

use super::dialect::Style;
use super::{Batch, Content, Format, Notes, Record};
use crate::base::{Error, Layout, Note, NoteKind, Puzzle, Result, Rules};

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
}

impl Page<'_> {
    pub(super) fn line(&mut self, line: impl std::fmt::Display) {
        // Writing to a vector cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    /// Writes each row as a line, with `gap` between its cells.
    pub(super) fn rows<T>(&mut self, grid: &crate::base::Grid<T>, gap: &str, symbol: impl Fn(&T) -> u8) {
        for row in grid.iter_rows() {
            for (col, cell) in row.iter().enumerate() {
                self.text.extend(if col == 0 { "" } else { gap }.bytes().chain([symbol(cell)]));
            }
            self.text.push(b'\n');
        }
    }

    pub(super) fn cannot_hold(&self, what: impl std::fmt::Display) -> Error {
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
}

/// Writes records in one format. Call [`close`](Self::close) after the last. Dropping it ends the file too,
/// but then nobody hears of an error or a note.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    format: Format,
    site: Option<String>,
    notes: Notes,
    written: u64,
    /// The first record, for a format that must know whether a second follows.
    held: Option<Record>,
    closing: &'static str,
    /// Ends the file, unless that has been done. `Drop` cannot ask for `W: Write` itself.
    end: Option<fn(&mut Self) -> Result<()>>,
}

impl<W> Drop for Writer<W> {
    fn drop(&mut self) {
        let _ = self.end.take().map(|end| end(self));
    }
}

impl<W: Write> Writer<W> {
    /// A writer that makes one write a record.
    pub fn new(out: W, format: Format) -> Self {
        Self {
            out,
            format,
            site: None,
            notes: Notes::default(),
            written: 0,
            held: None,
            closing: "",
            end: Some(Self::end),
        }
    }

    /// The address of the page that a [link](Format::LINK) opens.
    #[must_use]
    pub fn with_site(mut self, site: impl Into<Option<String>>) -> Self {
        self.site = site.into();
        self
    }

    /// Writes a record. Of a puzzle with its solution, a format that holds only one takes the puzzle if
    /// it can, and one that holds only clues takes a board or a game as its [position](Record::position).
    /// One that cannot mark doubts takes only what is [known](Record::known). Whatever is dropped gets a note.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the format cannot hold the record, or a second one; [`Error::Write`].
    pub fn write(&mut self, record: &Record) -> Result<()> {
        let format = self.format;
        if format.holds() == Content::Puzzles && record.puzzle.is_none() && record.is_played() {
            self.write(&Record { id: record.id.clone(), ..record.position()?.into() })?;
            self.notes.once("the mines", NoteKind::Dropped, || {
                format!("dropped the hidden mines: the {format} format holds what the player sees")
            });
            return Ok(());
        }
        if format.holds() != Content::Layouts
            && !format.0.keeps.contains(&Part::Labels)
            && record.has_doubts()
        {
            let puzzle = Some(record.known()?);
            self.write(&Record { puzzle, doubtful: None, cut: Vec::new(), ..record.clone() })?;
            self.notes.once("the doubts", NoteKind::Dropped, || {
                let unsure = "doubtful cells, and numbers that may count cells beyond the picture";
                format!("wrote only what is known: the {format} format cannot mark {unsure}")
            });
            return Ok(());
        }
        let batch = format.0.batch;
        let first = self.written == 0 && self.held.is_none();
        if batch == Batch::Never && !first {
            return Err(Error::Invalid(format!(
                "the {} format holds one grid, and there are more",
                self.format
            )));
        }
        let text = self.page(record, !first)?;
        if batch == Batch::Headed && first {
            self.held = Some(record.clone());
            return Ok(());
        }
        self.release(true)?;
        self.emit(&text)
    }

    /// Writes the numbers of a record's layout as `count` does: in a contest dialect as its answer, and
    /// otherwise as a puzzle with every clue. With no `rules` they are the record's, or else Minesweeper's.
    ///
    /// # Errors
    /// As [`write`](Self::write), and [`Error::Invalid`] if the record has no layout.
    pub fn write_counts(&mut self, record: &Record, rules: impl Into<Option<Rules>>) -> Result<()> {
        let rules = rules.into().or(record.rules).unwrap_or(Rules::Mines);
        let layout =
            record.layout.as_ref().ok_or_else(|| Error::Invalid("there is no layout to count".into()))?;
        let clues = crate::engine::count(layout, rules);
        let Some(style) = Style::new(self.format, rules) else {
            let puzzle = Puzzle::new(rules, clues)?;
            let mut counted = Record { id: record.id.clone(), ..puzzle.into() };
            if self.format == Format::JSON {
                counted.layout = Some(layout.clone());
            }
            return self.write(&counted);
        };
        let mut page =
            Page { format: self.format, text: Vec::new(), notes: &mut self.notes, shared: true, site: None };
        style.open(self.written + 1, layout.rows() as u64, layout.cols(), |text| page.text.extend(text));
        page.rows(&clues, if style.spaced { " " } else { "" }, |&clue| style.symbol(clue));
        let mut text = page.text;
        text.extend(style.close());
        self.emit(&text)
    }

    /// Ends the file, flushes it and returns the notes on what the format could not hold.
    ///
    /// # Errors
    /// [`Error::Write`].
    pub fn close(mut self) -> Result<Vec<Note>> {
        self.end = None;
        self.end().map(|()| self.notes.take())
    }

    fn end(&mut self) -> Result<()> {
        self.release(false)?;
        self.out.write_all(self.closing.as_bytes()).and_then(|()| self.out.flush()).map_err(Error::Write)
    }

    fn release(&mut self, shared: bool) -> Result<()> {
        let Some(record) = self.held.take() else { return Ok(()) };
        let text = self.page(&record, shared)?;
        self.emit(&text)
    }

    fn emit(&mut self, text: &[u8]) -> Result<()> {
        self.written += 1;
        self.out.write_all(text).map_err(Error::Write)
    }

    fn page(&mut self, record: &Record, shared: bool) -> Result<Vec<u8>> {
        let mut page = Page {
            format: self.format,
            text: Vec::new(),
            notes: &mut self.notes,
            shared,
            site: self.site.as_deref(),
        };
        let write = self
            .format
            .0
            .write
            .ok_or_else(|| Error::Invalid(format!("the {} format is only read", self.format)))?;
        write(record, &mut page)?;
        let text = page.text;
        self.closing = self.format.0.dialect.map_or("", |dialect| dialect.closing_line());
        self.note_losses(record);
        Ok(text)
    }

    fn note_losses(&mut self, record: &Record) {
        let format = self.format;
        let puzzle = record.puzzle.as_ref().filter(|_| format.holds() != Content::Layouts);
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
