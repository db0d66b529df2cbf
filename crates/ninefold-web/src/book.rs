//! Puzzles from the shelf as a book.

use base64::prelude::{BASE64_STANDARD, Engine};
use ninefold::report::Fault;
use ninefold::{Budget, Note, Puzzle};
use ninefold_picture::{Book, BookRequest, Entry, Font};
use serde::{Deserialize, Serialize};

use crate::wire::Result;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct BookOrder {
    /// Each with its name.
    puzzles: Vec<(String, Puzzle)>,
    request: BookRequest,
}

#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum Printed {
    /// The `pdf` is in base64.
    Book { pdf: String, pages: usize, notes: Vec<Note> },
    /// All the puzzles that cannot go in it, by index.
    Refused { faults: Vec<(usize, Fault)> },
}

pub(crate) fn print(mut order: BookOrder, font: &[u8], budget: &Budget) -> Result<Printed> {
    if !font.is_empty() {
        order.request.font = Font::parse(font.to_vec())?;
    }
    let (mut entries, mut faults) = (Vec::new(), Vec::new());
    for (index, (name, puzzle)) in order.puzzles.into_iter().enumerate() {
        match Entry::graded(&name, puzzle, budget) {
            Ok(entry) => entries.push(entry),
            Err(error) => faults.push((index, error.into())),
        }
    }
    if !faults.is_empty() {
        return Ok(Printed::Refused { faults });
    }
    let book = Book::new(entries, &order.request).print(budget)?;
    Ok(Printed::Book { pdf: BASE64_STANDARD.encode(book.pdf), pages: book.pages, notes: book.notes })
}
