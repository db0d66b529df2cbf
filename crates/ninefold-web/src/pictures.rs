//! The orders that need a decoder or a font, and their replies.

use ninefold::format::{ReadOptions, Record};
use ninefold::{Budget, Note};
use ninefold_picture::{Picture, Reading, Sampling, Screenshot};
use serde::{Deserialize, Serialize};

use crate::given::Given;
use crate::wire::{Dimensions, Result, exchange, invalid};
use crate::{book, draw, make, open};

/// Some come with the bytes of a file.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum PictureOrder {
    /// The records in a screenshot.
    Scan(ReadOptions),
    /// The same, with all that the page shows of it.
    Screenshot(open::Framing),
    Draw(draw::Drawing),
    Legibility(Given),
    Load {
        pixels: Option<Dimensions>,
    },
    Sample(Sampling),
    Choices(Sampling),
    /// Its file, if it has one, is a font.
    Book(book::BookOrder),
    /// The English wording of a book.
    Wording(()),
}

/// The answer to the [`PictureOrder`] of the same name.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum PictureReply {
    Scan(Vec<Record>),
    Screenshot(Box<open::Read>),
    Draw(String),
    Legibility(Option<Note>),
    Load(Dimensions),
    Sample(make::Sampled),
    Choices(Vec<make::Choice>),
    Book(book::Printed),
    Wording(&'static str),
}

/// One conversation about pictures. It remembers only the last one loaded.
#[derive(Debug, Default)]
pub struct Pictures {
    picture: Option<Picture>,
}

impl Pictures {
    /// Replies to an order, both in JSON.
    pub fn answer(&mut self, message: &[u8], budget: &Budget) -> Vec<u8> {
        exchange(message, |order, file, notes| self.reply(order, file, notes, budget))
    }

    fn reply(
        &mut self,
        order: PictureOrder,
        file: &[u8],
        notes: &mut Vec<Note>,
        budget: &Budget,
    ) -> Result<PictureReply> {
        use {PictureOrder as Order, PictureReply as Reply};
        Ok(match order {
            Order::Scan(options) => {
                let grids = Screenshot::decode(file)?.read_all(&options)?;
                notes.extend(grids.iter().flat_map(Reading::notes).cloned());
                Reply::Scan(grids.iter().map(Reading::record).collect())
            }
            Order::Screenshot(framing) => Reply::Screenshot(open::screenshot(&framing, file).into()),
            Order::Draw(drawing) => Reply::Draw(draw::draw(&drawing, notes, budget)?),
            Order::Legibility(puzzle) => {
                Reply::Legibility(ninefold_picture::too_small_to_print(&puzzle.puzzle()?))
            }
            Order::Load { pixels } => {
                let (rows, cols) = self.picture.insert(make::load(file, pixels)?).own_size();
                Reply::Load(Dimensions { rows, cols })
            }
            Order::Sample(sampling) => Reply::Sample(make::sample(self.picture()?, &sampling)?),
            Order::Choices(sampling) => Reply::Choices(make::choices(self.picture()?, &sampling)?),
            Order::Book(order) => Reply::Book(book::print(order, file, budget)?),
            Order::Wording(()) => Reply::Wording(ninefold_picture::Wording::english()),
        })
    }

    fn picture(&self) -> Result<&Picture> {
        self.picture.as_ref().ok_or_else(|| invalid("no picture is loaded"))
    }
}
