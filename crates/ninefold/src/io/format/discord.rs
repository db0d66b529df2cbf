//! A board as one Discord message, with each covered cell in a spoiler.

use super::{Content, Page, Part, Recognise, Record, Spec};
use crate::base::words::plural;
use crate::base::{Error, Result, Rules};
use crate::engine::{Game, count};

pub(super) const SPEC: Spec = Spec {
    keeps: &[Part::Start],
    write: Some(write),
    ..Spec::new("discord", Content::Layouts, Recognise::Otherwise, |_| {
        Err(Error::Invalid("the discord format is only written".into()))
    })
};

/// Discord drops what follows the 99th spoiler of a message. So many stay well within its 2,000 characters.
const MOST_CELLS: usize = 99;
const NUMBERS: [&str; 9] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let layout = page.layout(record)?;
    if layout.cells().len() > MOST_CELLS {
        let (cols, rows) = (layout.cols(), layout.rows());
        return Err(page.cannot_hold(format_args!(
            "a {cols}x{rows} board: one message shows {MOST_CELLS} cells, such as 11x9 or 9x9"
        )));
    }
    let game = Game::new(&record.to_board().map_err(|lack| page.lacks(lack))?);
    page.line(plural(layout.total(), "mine"));
    for (numbers, shown) in count(layout, Rules::Mines).iter_rows().zip(game.clues().iter_rows()) {
        let cell = |(number, shown): (&Option<u8>, &Option<u8>)| {
            let name = number.map_or("boom", |number| NUMBERS[usize::from(number)]);
            if shown.is_some() { format!(":{name}:") } else { format!("||:{name}:||") }
        };
        page.line(String::from_iter(numbers.iter().zip(shown).map(cell)));
    }
    Ok(())
}
