//! The figures of a run, titled and drawn as one file.

use ninefold::format::Id;
use ninefold_picture::Figure;

use crate::status::{Failure, Result, note};
use crate::target::{OutputFlags, Paper, Picture};

pub(crate) struct Page {
    pub(crate) id: Option<Id>,
    pub(crate) figure: Figure,
    pub(crate) solution: Option<Figure>,
}

pub(crate) fn draw(picture: Picture, pages: Vec<Page>, flags: &OutputFlags) -> Result<Vec<u8>> {
    let (several, mut front, mut back, mut missing) = (pages.len() > 1, Vec::new(), Vec::new(), Vec::new());
    for (number, page) in (1..).zip(pages) {
        let title = match (&flags.title, page.id) {
            (Some(title), _) if several => format!("{title} {number}"),
            (Some(title), _) => title.clone(),
            (None, Some(id)) => id.to_string(),
            (None, _) if several => format!("Puzzle {number}"),
            (None, _) => String::new(),
        };
        missing.extend(ninefold_picture::missing_characters(&title));
        front.push(page.figure.with_title(&title));
        back.extend(page.solution.map(|solution| solution.with_title(&title)));
    }
    if picture != Picture::Svg && !missing.is_empty() {
        missing.sort_unstable();
        missing.dedup();
        let missing = ninefold::report::escaped(&String::from_iter(missing));
        note(format_args!(
            "the font has no {missing}, so a box is drawn instead; an SVG can use the reader's fonts"
        ));
    }
    let paper = match flags.paper {
        Paper::A4 => ninefold_picture::Paper::A4,
        Paper::Letter => ninefold_picture::Paper::Letter,
    };
    Ok(match (picture, front.first()) {
        (_, None) => return Err(Failure::new("the input has nothing to draw")),
        (Picture::Svg, Some(figure)) => figure.to_svg()?.into_bytes(),
        (Picture::Png, Some(figure)) => figure.to_png()?,
        (Picture::Pdf, _) => ninefold_picture::pdf(&front, &back, paper)?,
    })
}
