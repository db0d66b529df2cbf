//! From records to bytes.

use std::io::Write;

use super::dialect::Style;
use super::{Batch, Content, Format, Notes, Page, Part, Record};
use crate::base::{Error, Note, NoteKind, Puzzle, Result, Rules};

/// Writes records in one format. Call [`close`](Self::close) after the last. Dropping it ends the file too,
/// but then nobody hears of an error or a note.
#[derive(Debug)]
pub struct Writer<W: Write> {
    out: W,
    format: Format,
    site: Option<String>,
    notes: Notes,
    written: u64,
    /// The first record, for a format that must know whether a second follows.
    held: Option<Record>,
    closing: &'static str,
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

impl<W: Write> Writer<W> {
    /// A writer that makes one write a record.
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, site: None, notes: Notes::default(), written: 0, held: None, closing: "" }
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
            return Err(Error::Invalid(format!("the {format} format holds one grid, and there are more")));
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
        let mut page = Page::new(self.format, &mut self.notes, true, None);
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
        self.end().map(|()| self.notes.take())
    }

    /// A second call writes nothing.
    fn end(&mut self) -> Result<()> {
        let released = self.release(false);
        let closing = std::mem::take(&mut self.closing);
        released?;
        self.out.write_all(closing.as_bytes()).and_then(|()| self.out.flush()).map_err(Error::Write)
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
        let text = Page::new(self.format, &mut self.notes, shared, self.site.as_deref()).spell(record)?;
        self.closing = self.format.0.dialect.map_or("", |dialect| dialect.closing_line());
        Ok(text)
    }
}
