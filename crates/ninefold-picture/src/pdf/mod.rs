//! Figures as a booklet: which goes where on which page.

mod document;
mod typeface;

use ninefold::Budget;

use crate::error::{check_budget, unbounded};
use crate::figure::PITCH;
use crate::scene::{Colour, INK, QUIET_INK, Scene};
use crate::{Error, Figure, PageSize, Paper, Result, font};
pub(crate) use document::Document;

// Lengths are in points.
const MARGIN: f32 = 42.0;
const GUTTER: f32 = 24.0;
/// The room for the word above the solutions.
const BANNER: f32 = 36.0;
/// Columns and rows of solutions on a page, the most crowded first.
const ARRANGEMENTS: [(usize, usize); 4] = [(2, 3), (2, 2), (1, 2), (1, 1)];
/// Solutions share a page only while their cells stay this large.
const SMALLEST_SHARED_CELL: f32 = 4.0;

/// A width and a height.
type Area = (f32, f32);

/// The largest that a figure's parts may be.
struct Style {
    title: f32,
    key: f32,
    cell: f32,
}

const FULL: Style = Style { title: 20.0, key: 11.0, cell: 56.0 };
const SMALL: Style = Style { title: 11.0, key: 8.0, cell: 20.0 };

/// A PDF with a page for each of `pages`, turned to landscape where a wide grid gains by it, and then the
/// `solutions`, up to six a page. Pages are numbered if there are several.
///
/// ```
/// use ninefold::{Grid, Puzzle, Rules};
/// use ninefold_picture::{Figure, Paper, pdf};
///
/// let solution = Grid::from_rows(["X..", "XX.", "XXX"])?;
/// let puzzle = Puzzle::new(Rules::Mosaic, ninefold::count(&solution, Rules::Mosaic))?;
/// let front = [Figure::puzzle(&puzzle).with_title("Stairs")];
/// let back = [Figure::solution(&puzzle, &solution).with_title("Stairs")];
/// assert!(pdf(&front, &back, Paper::A4)?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`Figure::to_svg`], and [`Error::Invalid`] if there is no figure at all.
pub fn pdf(pages: &[Figure], solutions: &[Figure], paper: Paper) -> Result<Vec<u8>> {
    pdf_within(pages, solutions, paper.into(), &unbounded())
}

/// As [`pdf`], if `budget` allows. It is asked before each page.
///
/// # Errors
/// Also [`Error::Shortfall`].
pub fn pdf_within(
    pages: &[Figure],
    solutions: &[Figure],
    paper: PageSize,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let Some(first) = pages.iter().chain(solutions).next() else {
        return Err(Error::Invalid("a PDF needs at least one figure".to_owned()));
    };
    let mut sheets = Vec::new();
    for figure in pages {
        sheets.push(Sheet::alone(figure, paper, false)?);
    }
    let mut rest = solutions;
    while !rest.is_empty() {
        let sheet = Sheet::of_solutions(rest, paper)?;
        rest = &rest[sheet.figures.len()..];
        sheets.push(sheet);
    }

    let mut document = Document::new();
    let held = pages.iter().chain(solutions).map(Figure::bytes).sum::<usize>() + size_of_val(&*sheets);
    for (n, sheet) in sheets.iter().enumerate() {
        let drawing = sheet.figures.iter().map(Figure::bytes_to_draw).sum::<Result<usize>>()?;
        check_budget(budget, held + document.bytes() + drawing)?;
        let mut page = sheet.draw()?;
        if sheets.len() > 1 {
            let baseline = page.height - MARGIN * 0.6;
            centre(&mut page, &(n + 1).to_string(), baseline, 9.0, QUIET_INK);
        }
        document.add_page(&page)?;
    }
    document.finish(if pages.len() <= 1 { first.title() } else { "" })
}

/// The plan of one page.
struct Sheet<'a> {
    figures: &'a [Figure],
    size: Area,
    arrangement: (usize, usize),
    at_back: bool,
}

impl<'a> Sheet<'a> {
    fn alone(figure: &'a Figure, paper: PageSize, at_back: bool) -> Result<Self> {
        let (width, height) = paper.points;
        let on = |size| Self { figures: std::slice::from_ref(figure), size, arrangement: (1, 1), at_back };
        let (upright, turned) = (on((width, height)), on((height, width)));
        // Turning the page is a nuisance, worth it only where cells would be too small to write in.
        let cell = upright.smallest_cell()?;
        Ok(if cell < 16.0 && turned.smallest_cell()? > 1.1 * cell { turned } else { upright })
    }

    /// As many of the first `figures` as fit one page.
    fn of_solutions(figures: &'a [Figure], paper: PageSize) -> Result<Self> {
        for arrangement in ARRANGEMENTS {
            let figures = &figures[..figures.len().min(arrangement.0 * arrangement.1)];
            let sheet = Self { figures, size: paper.points, arrangement, at_back: true };
            if sheet.smallest_cell()? >= SMALLEST_SHARED_CELL {
                return Ok(sheet);
            }
        }
        Self::alone(&figures[0], paper, true)
    }

    fn style(&self) -> &'static Style {
        if self.at_back { &SMALL } else { &FULL }
    }

    fn top(&self) -> f32 {
        MARGIN + if self.at_back { BANNER } else { 0.0 }
    }

    fn slot(&self) -> Area {
        let share = |length: f32, parts: usize| (length + GUTTER) / parts as f32 - GUTTER;
        let (cols, rows) = self.arrangement;
        (share(self.size.0 - 2.0 * MARGIN, cols), share(self.size.1 - self.top() - MARGIN, rows))
    }

    /// The heading, the scale of the grid and the key with which `figure` fills a slot.
    fn fit(&self, figure: &Figure) -> Result<(Scene, f32, Scene)> {
        let ((width, height), grid, style) = (self.slot(), figure.grid_size()?, self.style());
        let (mut heading, key) = (figure.heading(width, style.title), figure.key(width, style.key));
        if heading.height > height / 3.0 {
            let scale = height / 3.0 / heading.height;
            heading = heading.scaled(scale);
        }
        let room = (height - heading.height - key.height).max(1.0);
        Ok((heading, (width / grid.0).min(room / grid.1).min(style.cell / PITCH), key))
    }

    fn smallest_cell(&self) -> Result<f32> {
        self.figures.iter().try_fold(f32::MAX, |least, figure| Ok(least.min(self.fit(figure)?.1 * PITCH)))
    }

    fn draw(&self) -> Result<Scene> {
        let mut page = Scene::new(self.size.0, self.size.1);
        if self.at_back {
            centre(&mut page, "Solutions", MARGIN + 16.0, 16.0, INK);
        }
        let ((width, height), cols) = (self.slot(), self.arrangement.0);
        for (n, figure) in self.figures.iter().enumerate() {
            let (heading, scale, key) = self.fit(figure)?;
            let block = Scene::stack([heading, figure.grid()?.scaled(scale), key], 0.0);
            let (row, col) = (n / cols, n % cols);
            let unused = cols - (self.figures.len() - row * cols).min(cols);
            let left = MARGIN + (col as f32 + unused as f32 / 2.0) * (width + GUTTER);
            let top = self.top() + row as f32 * (height + GUTTER);
            // A figure alone looks centred when it is a little above the middle.
            let drop = if self.at_back { 0.0 } else { (height - block.height) * 0.35 };
            let at = (left + (width - block.width) / 2.0, top + drop);
            page.place(block, at);
        }
        Ok(page)
    }
}

fn centre(page: &mut Scene, text: &str, baseline: f32, size: f32, colour: Colour) {
    page.text(((page.width - font::width(text) * size) / 2.0, baseline), text, size, colour);
}
