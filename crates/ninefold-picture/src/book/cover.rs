//! Where a title stands: on a book's first page, before its solutions, and at the head of a sheet. And the notice.

use ninefold::{Difficulty, Grid, Puzzle, Rules};

use super::{Book, lesson};
use crate::figure::PITCH;
use crate::pdf::Pages;
use crate::scene::{INK, Scene};
use crate::{Error, Figure, Result};

pub(super) fn title_page(title: &str, book: &Book, pages: &Pages) -> Result<Scene> {
    let (em, kinds, wording) = (pages.em, book.kinds(), &book.request.wording);
    let line = |text: &str, size: f32| pages.lettering.balanced(text, pages.width, size * em);
    let kind = if let [only] = kinds[..] { book.name(only) } else { String::new() };
    let difficulties = book.entries.iter().map(|entry| entry.difficulty);
    let [easiest, hardest] =
        [difficulties.clone().min(), difficulties.max()].map(|end| end.unwrap_or(Difficulty::MAX));
    let range = wording.filled(
        "range",
        1 + usize::from(easiest < hardest),
        &[("easiest", &easiest), ("hardest", &hardest)],
    );
    let contents = wording.filled("contents", book.entries.len(), &[("kind", &kind)]);
    let page = |middle| {
        Scene::stack(
            [
                line(title, 3.2),
                line(&book.request.author, 1.5),
                middle,
                line(&contents, 1.4),
                line(&range, 1.0),
            ],
            0.0,
        )
    };
    let gap = || Scene::new(0.0, 3.0 * em);
    // The ornament takes what room the words leave it.
    let room = pages.height - page(Scene::default()).height - 7.0 * em;
    let ornament = ornament(kinds[0])?.scaled(1.9 * em / PITCH).shrunk_to(pages.width - 1.0, room);
    let middle = if ornament.height > 12.0 * em {
        Scene::stack([gap(), ornament, gap()], 0.0)
    } else {
        Scene::default()
    };
    Ok(centred(page(middle), pages))
}

/// The lines of the notice, in small type.
fn notice(book: &Book, pages: &Pages) -> Vec<Scene> {
    let paragraphs = Vec::from_iter(book.request.notice.lines().map(crate::font::printable));
    pages.lettering.lines(&paragraphs, pages.width, pages.small(0.85), INK)
}

/// The notice at the foot of the title page's back, or on as many pages as it needs.
pub(super) fn print_notice(book: &Book, pages: &mut Pages) -> Result<()> {
    let lines = notice(book, pages);
    let spare = pages.height - lines.iter().map(|line| line.height).sum::<f32>();
    match &lines[..] {
        [] => Ok(()),
        _ if spare < 0.0 => pages.flow(lines),
        _ => pages.print_unnumbered(Scene::column([Scene::new(0.0, spare)].into_iter().chain(lines))),
    }
}

/// A solved diamond, which gives none of the book's pictures away.
fn ornament(rules: Rules) -> Result<Scene> {
    let layout = Grid::from_fn(9, 9, |at| matches!(at.row.abs_diff(4) + at.col.abs_diff(4), 0 | 3 | 4));
    let clues = ninefold::count(&layout, rules);
    let clues =
        Grid::from_fn(clues.rows(), clues.cols(), |at| clues[at].filter(|_| (at.row + at.col) % 2 == 0));
    Figure::solution(&Puzzle::new(rules, clues).map_err(Error::invalid)?, &layout).grid()
}

pub(super) fn divider(title: &str, pages: &Pages) -> Scene {
    centred(pages.lettering.heading(title, pages.width, 2.6 * pages.em), pages)
}

/// A little above the middle of the page, where it looks centred.
fn centred(block: Scene, pages: &Pages) -> Scene {
    let (block, mut body) = (block.shrunk_to(pages.width + 1.0, pages.height), Scene::default());
    let at = ((pages.width - block.width) / 2.0, (pages.height - block.height) * 0.4);
    body.place(block, at);
    body
}

/// The title, the rules and the notice.
pub(super) fn masthead(title: &str, book: &Book, pages: &Pages) -> Vec<Scene> {
    let line = |(text, size): (&str, f32)| {
        let words = pages.lettering.heading(text, pages.width, size * pages.em);
        let mut line = Scene::new(pages.width, words.height);
        let left = (pages.width - words.width) / 2.0;
        line.place(words, (left, 0.0));
        line
    };
    let titles = [(title, 2.0), (&*book.request.author, 1.0)].map(line);
    let words = pages.prose(&lesson::in_brief(book)).into_iter().chain(notice(book, pages));
    titles.into_iter().chain(words).chain([Scene::new(0.0, 1.5 * pages.em)]).collect()
}
