//! The rules, and a small puzzle of each kind as the explainer solves it.

use ninefold::{Budget, Grid, Puzzle, Rules, Step, report};

use super::Book;
use crate::figure::{LABEL_TYPE, PITCH};
use crate::pdf::{Pages, press};
use crate::scene::Scene;
use crate::{Error, Figure, Result};

/// An example with more steps skips to its solution.
const MOST_STEPS: usize = 5;

/// A small puzzle, and the steps that solve it.
fn worked(rules: Rules) -> ninefold::Result<(Puzzle, Vec<Step>)> {
    let rows: &[&str] = match rules {
        Rules::Mines => &[".....", ".1..1", ".32..", ".3.21"],
        Rules::Framed => &["..0...", "......", ".4...3", "....2.", "......"],
        _ => &[".0...", "..32.", ".6...", "....3"],
    };
    let puzzle = Puzzle::new(rules, Grid::from_rows(rows)?)?;
    let told = report::explain(puzzle.clone(), &Default::default(), &Budget::default())?;
    Ok((puzzle, told.answer().map(|story| story.steps.clone()).unwrap_or_default()))
}

/// The words for those steps that are shown.
pub(super) fn steps_in_english(rules: Rules) -> Vec<String> {
    let steps = worked(rules).map(|(_, steps)| steps).unwrap_or_default();
    let shown = if steps.len() > MOST_STEPS { MOST_STEPS - 1 } else { steps.len() };
    steps[..shown].iter().map(|step| crate::font::printable(&step.to_string())).collect()
}

/// The paragraphs of these keys, with each key running on from the last.
fn run_on(keys: &[impl AsRef<str>], book: &Book) -> Vec<String> {
    let texts = keys.iter().map(|key| book.request.wording.paragraphs(key.as_ref()).join("\n"));
    Vec::from_iter(texts).join(" ").lines().map(crate::font::printable).collect()
}

/// The keys of the rule, and of what else the book's puzzles of this kind give.
fn statement(rules: Rules, book: &Book) -> Vec<String> {
    let mut puzzles = book.entries.iter().map(|entry| &entry.puzzle).filter(|puzzle| puzzle.rules() == rules);
    let has_total = puzzles.clone().any(|puzzle| puzzle.total().is_some());
    let has_marks = puzzles
        .any(|puzzle| puzzle.marks().iter().any(|(at, mark)| mark.is_some() && puzzle.clues()[at].is_none()));
    let mut keys = vec![format!("{rules}-rules")];
    keys.extend(has_total.then(|| format!("{rules}-total-rule")));
    keys.extend(has_marks.then(|| "marks".to_owned()));
    keys
}

/// The rules of each kind of puzzle in the book.
pub(super) fn in_brief(book: &Book) -> Vec<String> {
    let (kinds, mut paragraphs) = (book.kinds(), Vec::new());
    if let [only] = kinds[..] {
        return run_on(&[statement(only, book), vec!["one-solution".into()]].concat(), book);
    }
    for rules in kinds {
        let mut own = run_on(&statement(rules, book), book);
        if let Some(first) = own.first_mut() {
            *first = format!("{}: {first}", book.name(rules));
        }
        paragraphs.extend(own);
    }
    [paragraphs, run_on(&["one-solution"], book)].concat()
}

/// The parts of one kind's section, none of which may be split between pages. The first says what holds for all.
pub(super) fn section(rules: Rules, book: &Book, pages: &Pages) -> Result<Vec<Scene>> {
    let (mut paragraphs, example) = (run_on(&statement(rules, book), book), example(rules, book, pages)?);
    if rules == book.entries[0].puzzle.rules() {
        let is_rising = book.entries.is_sorted_by_key(|entry| entry.difficulty);
        let keys: &[&str] =
            if is_rising { &["one-solution", "rising", "scale"] } else { &["one-solution", "scale"] };
        paragraphs.extend(run_on(keys, book));
        paragraphs.extend(run_on((!example.is_empty()).then_some("example").as_slice(), book));
    }
    paragraphs.extend(run_on((!example.is_empty()).then(|| format!("{rules}-example")).as_slice(), book));
    let heading = pages.heading(&book.request.wording.filled("how-to", 1, &[("kind", &book.name(rules))]));
    Ok([heading].into_iter().chain(pages.prose(&paragraphs)).chain(example).collect())
}

/// There is none on paper that is too small for its grid.
fn example(rules: Rules, book: &Book, pages: &Pages) -> Result<Vec<Scene>> {
    let ((puzzle, steps), wording) = (worked(rules).map_err(Error::invalid)?, &book.request.wording);
    let words = wording.paragraphs(&format!("{rules}-steps"));
    let (mut marks, mut figures) = (puzzle.marks().clone(), Vec::new());
    for (index, step) in steps.iter().enumerate() {
        step.filled.iter().for_each(|&cell| marks[cell] = Some(true));
        step.empty.iter().for_each(|&cell| marks[cell] = Some(false));
        let after = Figure::puzzle(&puzzle.clone().with_marks(marks.clone()).map_err(Error::invalid)?);
        let is_last = index + 1 == steps.len();
        match words.get(index..).unwrap_or_default() {
            [] if is_last && !figures.is_empty() => figures.push((after, wording.paragraphs("rest"))),
            [] => {}
            left => {
                figures.push((after.with_highlights(&step.clues), if is_last { left } else { &left[..1] }))
            }
        }
    }
    let mut parts = Vec::new();
    for (figure, words) in figures {
        let scale = (1.65 * pages.em / PITCH).max(press::LEAST_TYPE / LABEL_TYPE);
        let grid = figure.with_labels().grid()?.greyed().scaled(scale);
        if grid.width > pages.width || grid.height + pages.em > pages.height {
            return Ok(Vec::new());
        }
        parts.extend(panel(grid, words, pages));
    }
    Ok(parts)
}

/// A grid with its words to the right, or below it where they have no room there.
fn panel(grid: Scene, words: &[String], pages: &Pages) -> Vec<Scene> {
    let (em, left) = (pages.em, grid.width + 1.6 * pages.em);
    let beside =
        (pages.width - left > 12.0 * em).then(|| pages.lettering.caption(words, pages.width - left, em));
    let Some(beside) = beside.filter(|beside| beside.height + em < pages.height) else {
        let above = Scene::column([Scene::new(0.0, 0.9 * em), grid]);
        return [above].into_iter().chain(pages.prose(words)).collect();
    };
    let height = grid.height.max(beside.height);
    let mut panel = Scene::new(pages.width, height + 0.9 * em);
    for (x, part) in [(0.0, grid), (left, beside)] {
        let at = (x, 0.9 * em + (height - part.height) / 2.0);
        panel.place(part, at);
    }
    vec![panel]
}
