//! What to draw: a grid of tiles, with a title above it and a key below.

mod answers;
mod labels;
mod lettering;
#[cfg(feature = "png")]
mod overlay;
mod ruling;
mod subject;
mod tile;

use std::ops::Range;

use ninefold::{Budget, Grid, Layout, Odds, Pos, Puzzle, Step};

use crate::error::{check_budget, check_pixels};
use crate::scene::Scene;
use crate::{Error, Result, font, svg};
pub(crate) use lettering::Lettering;
use ruling::Ruling;
use subject::Subject;
use tile::Tile;
pub(crate) use {labels::LARGE_TYPE as LABEL_TYPE, ruling::PITCH};

/// The heights in a scene between which tiles are drawn.
type Band = Range<f32>;
const WHOLE: Band = f32::MIN..f32::MAX;
/// What a shape takes in a scene and then as the text of an SVG or a PDF, measured.
const BYTES_A_SHAPE: usize = 210;

/// A puzzle, a solution, a layout, a hint or a heat map, ready to be drawn.
///
/// A cell takes at least 24 pixels, so the limit of 10^8 pixels allows about 410×410 of them, in
/// every format.
///
/// ```
/// use ninefold::{Budget, Grid, Puzzle, Rules};
/// use ninefold_picture::Figure;
///
/// let puzzle = Puzzle::new(Rules::Mines, Grid::from_rows(["1.", ".."])?)?.with_total(1);
/// let svg = Figure::puzzle(&puzzle).with_title("Tom & Jerry").to_svg(&Budget::default())?;
/// assert!(svg.contains("Tom &amp; Jerry") && svg.contains("1 mine"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figure {
    subject: Subject,
    pub(crate) title: String,
    highlights: Vec<Pos>,
    caption: Vec<String>,
    /// The size of the numbers of its rows and columns, if it has them.
    labels: Option<f32>,
    /// Whether the lines are faint, and run under the filled cells.
    is_picture: bool,
}

impl Figure {
    fn of(subject: Subject) -> Self {
        let labels = subject.is_labelled().then_some(labels::TYPE);
        let (title, highlights, caption) = Default::default();
        Self { subject, title, highlights, caption, labels, is_picture: false }
    }

    /// The clues, with the marks and the total if there are any.
    pub fn puzzle(puzzle: &Puzzle) -> Self {
        Self::of(Subject::Puzzle(puzzle.clone()))
    }

    /// The clues over their solution.
    pub fn solution(puzzle: &Puzzle, solution: &Layout) -> Self {
        Self::of(Subject::Solution(puzzle.clone(), solution.clone()))
    }

    /// Filled and empty cells alone.
    pub fn layout(layout: &Layout) -> Self {
        Self::of(Subject::Layout(layout.clone()))
    }

    /// A heat map of each cell's probability of being filled, with percentages. A safe cell has a tick and
    /// a certain one a mine; if none is safe, the first of the safest is boxed. Rows and columns are
    /// labelled.
    pub fn odds(puzzle: &Puzzle, odds: &Odds) -> Self {
        Self::of(Subject::Odds(puzzle.clone(), odds.clone()))
    }

    /// The puzzle with the cells that `steps` decide, and the clues that they cite boxed. Rows and columns
    /// are labelled.
    pub fn hint(puzzle: &Puzzle, steps: &[Step]) -> Self {
        Self::of(Subject::Hint(puzzle.clone(), steps.to_vec()))
    }

    /// The same figure over these words, a paragraph a line. They are never read as markup.
    fn with_caption(self, caption: &str) -> Self {
        Self { caption: caption.lines().map(font::printable).collect(), ..self }
    }

    /// The same figure under a title, which is never read as markup. Control characters become spaces. A
    /// long title is set smaller, then on several lines, and is drawn up to its 1,000th character.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: font::printable(title), ..self }
    }

    /// The same figure with these places boxed and tinted, such as the clues of a conflict. They are
    /// places in [`Puzzle::clues`], which includes the frame.
    #[must_use]
    pub fn with_highlights(self, places: &[Pos]) -> Self {
        Self { highlights: places.to_vec(), ..self }
    }

    /// A layout that still reads as a picture when it is small.
    pub(crate) fn picture(layout: &Layout) -> Self {
        Self { is_picture: true, ..Self::layout(layout) }
    }

    /// The same figure with its rows and columns numbered, of which there are under ten.
    pub(crate) fn with_labels(self) -> Self {
        Self { labels: Some(labels::LARGE_TYPE), ..self }
    }

    /// The figure as an SVG document.
    ///
    /// # Errors
    /// [`Error::TooLarge`] past the limit, and [`Error::Invalid`] for a grid with no cells, a solution, odds
    /// or steps that do not fit the puzzle, or a highlight off the grid. [`Error::Shortfall`] past the budget.
    pub fn to_svg(&self, budget: &Budget) -> Result<String> {
        check_budget(budget, self.bytes_to_draw()?)?;
        let scene = self.page(&self.tiles()?, WHOLE)?;
        check_budget(budget, 0)?;
        Ok(svg::write(&scene, &self.title, if scene.width.max(scene.height) < 600.0 { 2.0 } else { 1.0 }))
    }

    /// The figure as a PNG file, with cells of 96 pixels, or for large grids 72, 48 or 24. It holds the file and one
    /// band of pixels at a time.
    ///
    /// # Errors
    /// As for [`to_svg`](Self::to_svg).
    #[cfg(feature = "png")]
    pub fn to_png(&self, budget: &Budget) -> Result<Vec<u8>> {
        let tiles = self.tiles()?;
        let Scene { width, height, .. } = self.page(&tiles, 0.0..0.0)?;
        let zoom = (5500.0 / width.max(height)).floor().clamp(1.0, 4.0);
        let within = |band: Band| Ok(self.page(&tiles, band.start / zoom..band.end / zoom)?.scaled(zoom));
        let held = self.bytes() + size_of_val(tiles.cells());
        let check = |bytes| check_budget(budget, held + bytes);
        let size = ((width * zoom) as u32, (height * zoom) as u32);
        crate::raster::write(size, &|_, _| (), &within, &self.title, &check)
    }

    /// Whether a grid of this size could be drawn, at no cost.
    ///
    /// # Errors
    /// [`Error::TooLarge`] past the limit.
    pub fn check_size(rows: usize, cols: usize) -> Result<()> {
        let [height, width] = [rows, cols].map(|cells| Ruling { cells, frame: 0 }.length());
        let margins = 2 * type_size(width as f32).round() as u64;
        check_pixels(width.saturating_add(margins), height.saturating_add(margins))
    }

    /// The figure on paper of its own size.
    fn page(&self, tiles: &Grid<Tile>, band: Band) -> Result<Scene> {
        let (width, _) = self.grid_size()?;
        let (size, width) = (type_size(width), width.max(480.0));
        let (heading, key) = (self.heading(width, size), self.key(width, (size * 0.55).max(9.0)));
        let top = size.round() + heading.height.ceil();
        let grid = self.ruled(tiles, band.start - top..band.end - top);
        let page = Scene::stack([heading, grid, key], size.round());
        check_pixels(page.width as u64, page.height as u64)?;
        Ok(page)
    }

    /// About the memory that the figure itself holds.
    pub(crate) fn bytes(&self) -> usize {
        let (rows, cols, _) = self.subject.extent();
        size_of::<Self>() + 4 * rows * cols
    }

    /// About the most memory that it takes to draw the figure in one piece.
    pub(crate) fn bytes_to_draw(&self) -> Result<usize> {
        Ok(self.bytes() + BYTES_A_SHAPE * self.tiles()?.cells().iter().map(Tile::shapes).sum::<usize>())
    }

    /// The width and height of [`Self::grid`], without drawing it.
    pub(crate) fn grid_size(&self) -> Result<(f32, f32)> {
        let (down, across) = self.rulings();
        check_pixels(across.length(), down.length())?;
        self.subject.check()?;
        let (left, top) = if self.labels.is_some() { labels::MARGIN } else { (0.0, 0.0) };
        Ok((left + across.length() as f32, top + down.length() as f32))
    }

    pub(crate) fn grid(&self) -> Result<Scene> {
        Ok(self.ruled(&self.tiles()?, WHOLE))
    }

    fn tiles(&self) -> Result<Grid<Tile>> {
        self.grid_size()?;
        let mut tiles = self.subject.tiles();
        for &pos in &self.highlights {
            if tiles.get(pos).is_none() {
                return Err(Error::Invalid(format!("the highlight at {pos} is off the grid")));
            }
            tiles[pos].highlight();
        }
        Ok(tiles)
    }

    fn ruled(&self, tiles: &Grid<Tile>, band: Band) -> Scene {
        let (down, across) = self.rulings();
        let top = if self.labels.is_some() { labels::MARGIN.1 } else { 0.0 };
        let mut scene = Scene::new(across.length() as f32, down.length() as f32);
        if self.is_picture {
            ruling::draw_faintly(&mut scene, tiles, down, across);
        } else {
            ruling::draw(&mut scene, tiles, down, across, band.start - top..band.end - top);
        }
        match self.labels {
            Some(size) => labels::around(scene, down, across, size),
            None => scene,
        }
    }

    /// The title in type of at most `size`, no wider than `width`, with the gap below it.
    pub(crate) fn heading(&self, width: f32, size: f32) -> Scene {
        Lettering::PLAIN.heading(&self.title, width, size)
    }

    /// The total, what the signs mean and the caption, with the gap above them. The figure must have been
    /// checked.
    pub(crate) fn key(&self, width: f32, size: f32) -> Scene {
        let key = lettering::key(&self.subject.key(), width, size);
        if self.caption.is_empty() {
            return key;
        }
        Scene::stack([key, Lettering::PLAIN.caption(&self.caption, width, size.max(12.0))], 0.0)
    }

    fn rulings(&self) -> (Ruling, Ruling) {
        let (rows, cols, frame) = self.subject.extent();
        (Ruling { cells: rows, frame }, Ruling { cells: cols, frame })
    }
}

/// The size of the title, and of the margin, around a grid of this width.
fn type_size(width: f32) -> f32 {
    (width / 28.0).clamp(14.0, 64.0)
}
