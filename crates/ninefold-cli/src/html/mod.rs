//! A puzzle as one HTML file that plays offline. `player.js` is the page's board, bundled from `web/src/embed`.

use ninefold::format::Record;
use ninefold::report::{self, Answer, ExplainOptions};
use ninefold::{Budget, Error, Rules};

use crate::reply::{Item, Reply, json};
use crate::status::{Failure, Result};
use crate::target::Target;

/// As on the page, the grid is gone over after every move.
const MOST_CELLS: usize = 250_000;

/// The file has no solver, so its hints are the steps of the explanation.
pub(crate) fn page(record: &Record, budget: &Budget) -> Result<Reply> {
    let Some(puzzle) = record.puzzle.as_ref().map(|_| record.known()).transpose()? else {
        return Err(
            Target::Html.cannot_hold("a board or a layout, only a puzzle", "json, and play that on the page")
        );
    };
    if puzzle.rules() == Rules::Framed || puzzle.rows() * puzzle.cols() > MOST_CELLS {
        return Err(Failure::new("only a Mosaic or a Minesweeper of up to 250,000 cells can be played"));
    }
    let report = report::explain(puzzle.clone(), &ExplainOptions::default(), budget)?;
    report.shortfall().map_or(Ok(()), |shortfall| Err(Error::from(shortfall)))?;
    let Some(story) = report.answer() else {
        return Err(Failure::new(
            "this puzzle has no solution, so it cannot be played; `ninefold solve` says why",
        ));
    };
    let title = record.id.as_ref().map(ToString::to_string);
    let mut shown = Record::from(puzzle);
    (shown.id, shown.level, shown.difficulty) =
        (title.as_deref().map(Into::into), story.level, record.difficulty);
    // No user's text may end the script, or start an element.
    let data =
        format!(r#"{{"record":{},"steps":{}}}"#, json(&shown), json(&story.steps)).replace('<', "\\u003c");
    let title = title.as_deref().unwrap_or("A puzzle").replace('&', "&amp;").replace('<', "&lt;");
    let page =
        format!(include_str!("page.html"), title = title, data = data, script = include_str!("player.js"));
    let mut reply = Reply::from(Item::Text(page));
    if story.level.is_none() {
        reply.remarks.push("this puzzle has several solutions, so its hints stop where they differ".into());
    }
    Ok(reply)
}
