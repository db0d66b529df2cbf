//! The figures of a run, titled and drawn as one file.

use ninefold::format::Id;
use ninefold::{Budget, Puzzle};
use ninefold_picture::{Figure, missing_note, pdf};

use crate::screenshot::Shot;
use crate::status::{Failure, Result, note};
use crate::target::{OutputFlags, Picture};

pub(crate) struct Page {
    pub(crate) id: Option<Id>,
    pub(crate) figure: Figure,
    pub(crate) solution: Option<Figure>,
}

/// About what this many pages of a puzzle hold before they are drawn: each has its own grids, and is moved from a
/// reply to a page and on to a list of figures.
pub(crate) fn bytes(pages: usize, puzzle: &Puzzle) -> usize {
    pages.saturating_mul(3 * size_of::<Page>() + 5 * puzzle.rows() * puzzle.cols())
}

pub(crate) fn draw(
    picture: Picture,
    pages: Vec<Page>,
    flags: &OutputFlags,
    screenshot: Option<&Shot>,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let (several, mut front, mut back, mut titles) = (pages.len() > 1, Vec::new(), Vec::new(), Vec::new());
    for (number, page) in (1..).zip(pages) {
        let own = flags.title_of(number, several).or(page.id.map(|id| id.to_string()));
        let title = own.or_else(|| several.then(|| format!("Puzzle {number}"))).unwrap_or_default();
        front.push(page.figure.with_title(&title));
        back.extend(page.solution.map(|solution| solution.with_title(&title)));
        titles.push(title);
    }
    if let Some(missing) = missing_note(titles.iter().map(String::as_str)).filter(|_| picture != Picture::Svg)
    {
        note(format_args!("{missing}; an SVG can use the reader's fonts"));
    }
    Ok(match (picture, front.first()) {
        (_, None) => return Err(Failure::new("the input has nothing to draw")),
        (Picture::Svg, Some(figure)) => figure.to_svg(budget)?.into_bytes(),
        (Picture::Png, Some(figure)) => match screenshot {
            Some(shot) => shot.draw(&front, budget)?,
            None => figure.to_png(budget)?,
        },
        (Picture::Pdf, _) => pdf(&front, &back, flags.paper, budget)?,
    })
}
