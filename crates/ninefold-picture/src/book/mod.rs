//! A book of puzzles, fit to print.

mod cover;
mod entry;
mod legibility;
mod lesson;
mod proof;
mod request;
mod sample;
mod wording;

use std::ops::RangeInclusive;

use ninefold::{Budget, Note, NoteKind, Rules};

use crate::pdf::{Footer, Label, MILLIMETRE, Packing, Pages, press};
use crate::sort::sorted;
use crate::{Error, Figure, Result, font};
pub use entry::Entry;
use legibility::LEGIBLE_CELL;
pub use legibility::too_small_to_print;
pub use request::{BookRequest, Difficulties, PuzzleOrder};
pub use sample::Sample;
pub use wording::Wording;

/// Puzzles share a page while their cells stay large enough to shade with a pencil.
const PUZZLES: Packing =
    Packing { most: 6, least_cell: 5.0 * MILLIMETRE, legible_cell: LEGIBLE_CELL, largest_cell_in_ems: 2.4 };
/// A solution is only looked at.
const SOLUTIONS: Packing =
    Packing { most: 12, least_cell: 2.0 * MILLIMETRE, legible_cell: 0.0, largest_cell_in_ems: 1.0 };
/// One with mines has numbers to read.
const WITH_MINES: Packing = Packing { least_cell: LEGIBLE_CELL, legible_cell: LEGIBLE_CELL, ..SOLUTIONS };
/// Arabic and its neighbours, the scripts of India, Tibetan and Burmese, and Khmer: their letters join or change places.
const SHAPED: [RangeInclusive<char>; 3] =
    ['\u{600}'..='\u{dff}', '\u{f00}'..='\u{109f}', '\u{1780}'..='\u{18af}'];

/// Puzzles as a print shop takes them, with a title page, the rules with a worked example, and the solutions.
///
/// ```
/// use ninefold::{Budget, Grid};
/// use ninefold_picture::{Book, BookRequest, Entry, Paper, Picture};
///
/// let request = BookRequest { title: "Teatime".into(), paper: Paper::A5, ..BookRequest::default() };
/// let cup = Grid::from_rows([".......", "XXXXX..", "XXXXXXX", "XXXXX.X", "XXXXXXX", ".XXX..."])?;
/// let sample = request.sample(&Picture::from_layout(&cup))?;
/// let entry = Entry::generated("Cup", sample, (0, 1), &request, 7, &Budget::default())?;
/// let printed = Book::new(vec![entry], &request).print(&Budget::default())?;
/// assert!(printed.pdf.starts_with(b"%PDF") && printed.pages == 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    entries: Vec<Entry>,
    request: BookRequest,
}

/// A [`Book`] as a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Printed {
    /// The PDF, in black and greys, with its font embedded.
    pub pdf: Vec<u8>,
    /// How many pages it has.
    pub pages: usize,
    /// What a reader or a print shop would mind, such as a grid that prints too small.
    pub notes: Vec<Note>,
}

impl Book {
    /// A book of these puzzles.
    pub fn new(mut entries: Vec<Entry>, request: &BookRequest) -> Self {
        if request.order == PuzzleOrder::Difficulty {
            entries = sorted(entries, |entry| entry.difficulty.get());
        }
        let [title, author] = [&request.title, &request.author].map(|text| font::printable(text));
        Self { entries, request: BookRequest { title, author, ..request.clone() } }
    }

    /// The puzzles in the order of their numbers.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Lays out and draws every page. `budget` is asked before each.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are no puzzles, [`Error::MissingCharacters`], [`Error::SmallPaper`] and
    /// [`Error::Shortfall`].
    pub fn print(&self, budget: &Budget) -> Result<Printed> {
        let request = &self.request;
        let title = match (&*request.title, &*self.kinds()) {
            (_, []) => return Err(Error::Invalid("a book needs at least one puzzle".to_owned())),
            ("", &[only]) => self.name(only),
            ("", _) => request.wording.line("puzzles"),
            (title, _) => title.to_owned(),
        };
        request.check_letters(self.entries.iter().map(|entry| &*entry.name))?;
        let blank = |footer| Pages::new(request.paper, footer, Some(&request.font), budget);
        // A thicker book needs a wider gutter, which may make it thicker still.
        let mut inner = press::inner_margin(0);
        let (footer, cells) = loop {
            let footer = if request.sheet { Footer::Nothing } else { Footer::Bound(&title, inner) };
            let mut counted = blank(footer);
            let cells = self.lay_out(&title, &mut counted)?;
            if request.sheet || press::inner_margin(counted.count) <= inner {
                break (footer, cells);
            }
            inner = press::inner_margin(counted.count);
        };
        let mut notes = self.small_grids(&cells, footer, budget)?;
        let mut pages = blank(footer).drawn()?;
        self.lay_out(&title, &mut pages)?;
        notes.extend(self.notes(pages.count));
        Ok(Printed { pages: pages.count, pdf: pages.finish(&title)?, notes })
    }

    /// Gives the cell size of each puzzle.
    fn lay_out(&self, title: &str, pages: &mut Pages) -> Result<Vec<f32>> {
        let (kinds, mut lead) = (self.kinds(), Vec::new());
        if self.request.sheet {
            lead = cover::masthead(title, self, pages);
        } else {
            pages.print_unnumbered(cover::title_page(title, self, pages)?)?;
            cover::print_notice(self, pages)?;
            for &rules in &kinds {
                pages.print_section(|pages| lesson::section(rules, self, pages))?;
            }
        }
        let puzzles = Vec::from_iter(self.entries.iter().map(|entry| Figure::puzzle(&entry.puzzle)));
        let labels = (0..puzzles.len()).map(|index| self.label(index, &kinds));
        let cells = PUZZLES.print(&mut puzzles.iter().zip(labels), lead, pages)?;

        let heading = self.request.wording.line(if self.request.sheet { "answer-key" } else { "solutions" });
        if pages.faces_last_page() {
            // The last puzzle must not lie open beside its solution.
            pages.print(cover::divider(&heading, pages))?;
        }
        let solutions = Vec::from_iter(self.entries.iter().map(|entry| match entry.puzzle.rules() {
            Rules::Mines => Figure::solution(&entry.puzzle, &entry.solution),
            _ => Figure::picture(&entry.solution),
        }));
        let labels =
            (1..).zip(&self.entries).map(|(number, entry)| Label::Solution(number, entry.name.clone()));
        let packing = if kinds.contains(&Rules::Mines) { WITH_MINES } else { SOLUTIONS };
        packing.print(&mut solutions.iter().zip(labels), vec![pages.heading(&heading)], pages)?;
        Ok(cells)
    }

    fn label(&self, index: usize, kinds: &[Rules]) -> Label {
        let (Entry { puzzle, difficulty, .. }, wording) = (&self.entries[index], &self.request.wording);
        let kind = (kinds.len() > 1).then(|| self.name(puzzle.rules()));
        let total =
            puzzle.total().map(|total| wording.filled(&format!("{}-total", puzzle.rules()), total, &[]));
        Label::Puzzle {
            number: index + 1,
            difficulty: *difficulty,
            grade: wording.filled("difficulty", 1, &[("difficulty", difficulty)]),
            remark: Vec::from_iter(kind.into_iter().chain(total)).join(" · "),
        }
    }

    fn notes(&self, pages: usize) -> impl Iterator<Item = Note> {
        let (request, least) = (&self.request, press::LEAST_PAGES);
        let thin = (!request.sheet && pages < least).then(|| {
            let text =
                format!("the book has {pages} pages, and a print-on-demand shop binds no fewer than {least}");
            Note::new(NoteKind::FewPages, text)
        });
        let keys = request.wording.left_out(&self.kinds()).join(", ");
        let english = (!keys.is_empty())
            .then(|| Note::new(NoteKind::Skipped, format!("the wording leaves these in English: {keys}")));
        let words =
            request.own_words().map(|(_, text)| text).chain(self.entries.iter().map(|entry| &*entry.name));
        let is_shaped = |letter| SHAPED.iter().any(|script| script.contains(&letter));
        let unshaped = words.flat_map(str::chars).any(is_shaped).then(|| {
            let text =
                "letters are set one by one, so a script that joins or reorders them will print wrongly";
            Note::new(NoteKind::MissingCharacters, text.into())
        });
        [thin, english, unshaped].into_iter().flatten()
    }

    fn name(&self, rules: Rules) -> String {
        self.request.wording.line(rules.name())
    }

    /// The rules that occur, in the order in which the reader meets them.
    fn kinds(&self) -> Vec<Rules> {
        let mut kinds = Vec::new();
        for rules in self.entries.iter().map(|entry| entry.puzzle.rules()) {
            if !kinds.contains(&rules) {
                kinds.push(rules);
            }
        }
        kinds
    }
}
