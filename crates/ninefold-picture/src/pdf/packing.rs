//! Grids on pages, in order and in rows. A page takes as many as fit at the least cell size, and then all its cells
//! grow together until it is full.

use ninefold::Difficulty;

use super::Pages;
use crate::figure::PITCH;
use crate::scene::{Colour, INK, QUIET_INK, Scene, Shape};
use crate::{Figure, Result, font};

// In ems.
const GAP: f32 = 1.8;
const LEAST_WIDTH: f32 = 10.5;
const LONGEST_NAME: f32 = 60.0;

const UNLIT: Colour = [208; 3];

/// What stands above a grid.
pub(crate) enum Label {
    /// The figure's own title, for one that has the page to itself. Its key stands below.
    Title,
    /// The same, in small type.
    SmallTitle,
    Puzzle {
        number: usize,
        difficulty: Difficulty,
        /// The difficulty in words.
        grade: String,
        remark: String,
    },
    /// With its number and its name.
    Solution(usize, String),
}

/// A puzzle's number, and its difficulty in words and as ten dots, as far as they fit beside it.
fn graded(number: &str, level: Difficulty, [grade, remark]: [&str; 2], width: f32, pages: &Pages) -> Scene {
    let (em, small, step) = (pages.em, pages.small(0.85), 0.6 * pages.em);
    let (large, baseline) = (1.5 * em, 1.2 * em);
    let mut scene = Scene::new(width, baseline + 0.3 * em);
    scene.text((0.0, baseline), number, large, INK);
    let grade_width = pages.lettering.font.width(grade) * small;
    let spare = width - font::width(number) * large - grade_width;
    let (has_grade, has_dots) = (spare > step, spare > 13.0 * step);
    let right = if has_dots { width - 11.0 * step } else { width };
    if has_grade {
        scene.text((right - grade_width, baseline), grade, small, INK);
    }
    for dot in (1..=10_u8).filter(|_| has_dots) {
        let colour = if f64::from(dot) <= level.get().round() { INK } else { UNLIT };
        let at = (right + (f32::from(dot) + 0.6) * step, baseline - font::DIGIT_HEIGHT * small / 2.0);
        scene.add(at, colour, Shape::Disc { radius: 0.38 * step });
    }
    let below = [if has_grade { "" } else { grade }, remark].map(str::to_owned);
    let below = Scene::column(pages.lettering.lines(&below, width, small, QUIET_INK));
    let (top, added) = (scene.height - 0.5 * small, (below.height - 0.5 * small).max(0.0));
    scene.place(below, (0.0, top));
    Scene { height: scene.height + added + 0.3 * em, ..scene }
}

/// A figure with its label.
struct Block<'a> {
    figure: &'a Figure,
    label: Label,
    /// The grid's width and height, in cells of one point.
    size: (f32, f32),
}

impl<'a> Block<'a> {
    fn new((figure, label): (&'a Figure, Label)) -> Result<Self> {
        let (width, height) = figure.grid_size()?;
        Ok(Self { figure, label, size: (width / PITCH, height / PITCH) })
    }

    /// A grid too wide for the page's cell size gets its own, rather than hold its neighbours back.
    fn cell(&self, usual: f32, pages: &Pages) -> f32 {
        usual.min(pages.width / self.size.0)
    }

    fn width(&self, cell: f32, pages: &Pages) -> f32 {
        let least = if let Label::Title = self.label { pages.width } else { LEAST_WIDTH * pages.em };
        (self.size.0 * self.cell(cell, pages)).max(least).min(pages.width)
    }

    /// The words above the grid, and those below it.
    fn words(&self, cell: f32, pages: &Pages) -> [Scene; 2] {
        let (figure, width, em) = (self.figure, self.width(cell, pages), pages.em);
        let shrunk = |words: [Scene; 2]| words.map(|words| words.shrunk_to(f32::MAX, pages.height / 3.0));
        match &self.label {
            Label::Title => shrunk([figure.heading(width, 1.9 * em), figure.key(width, em)]),
            Label::SmallTitle => shrunk([figure.heading(width, em), figure.key(width, 0.75 * em)]),
            Label::Puzzle { number, difficulty, grade, remark } => {
                [graded(&number.to_string(), *difficulty, [grade, remark], width, pages), Scene::default()]
            }
            Label::Solution(number, name) => {
                let name = pages.lettering.shortened(name, LONGEST_NAME.min(2.0 * pages.width / em));
                let text = if name.is_empty() { number.to_string() } else { format!("{number}. {name}") };
                [pages.lettering.fitted(&text, width, 0.75 * em..=em), Scene::default()]
            }
        }
    }
}

/// Blocks side by side, with the tops of their grids level.
struct Row<'a> {
    blocks: &'a [Block<'a>],
    width: f32,
    label_height: f32,
    height: f32,
}

fn rows<'a>(mut rest: &'a [Block<'a>], cell: f32, pages: &Pages) -> Vec<Row<'a>> {
    let (em, mut rows) = (pages.em, Vec::new());
    let width_of =
        |blocks: &[Block]| blocks.iter().map(|it| it.width(cell, pages) + GAP * em).sum::<f32>() - GAP * em;
    while !rest.is_empty() {
        let count = (2..=rest.len()).take_while(|&count| width_of(&rest[..count]) <= pages.width).last();
        let blocks;
        (blocks, rest) = rest.split_at(count.unwrap_or(1));
        let (label_height, below) = blocks.iter().fold((0.0_f32, 0.0_f32), |(above, below), block| {
            let [label, key] = block.words(cell, pages);
            (above.max(label.height), below.max(block.size.1 * block.cell(cell, pages) + key.height))
        });
        let height = label_height + below;
        rows.push(Row { blocks, width: width_of(blocks), label_height, height });
    }
    rows
}

fn height(rows: &[Row], em: f32) -> f32 {
    rows.iter().map(|row| row.height + GAP * em).sum::<f32>() - GAP * em
}

/// How one kind of grid shares pages.
pub(crate) struct Packing {
    pub(crate) most: usize,
    pub(crate) least_cell: f32,
    /// A grid takes a new page rather than have smaller cells than this under a heading.
    pub(crate) legible_cell: f32,
    pub(crate) largest_cell_in_ems: f32,
}

impl Packing {
    /// Prints the figures, starting under `lead`, and gives the cell size of each.
    pub(crate) fn print(
        &self,
        figures: &mut dyn Iterator<Item = (&Figure, Label)>,
        lead: Vec<Scene>,
        pages: &mut Pages,
    ) -> Result<Vec<f32>> {
        let blocks: Vec<Block> = figures.map(Block::new).collect::<Result<_>>()?;
        pages.held += blocks.iter().map(|block| block.figure.bytes()).sum::<usize>();
        let below = pages.height - lead.iter().map(|part| part.height).sum::<f32>();
        let is_squeezed = |first: &[Block]| {
            let [under, alone] =
                [below, pages.height].map(|room| first[0].cell(self.fill(first, room, pages).1, pages));
            under < self.legible_cell && alone > under + 0.02
        };
        let mut lead = if below < pages.height / 2.0 || blocks.get(..1).is_some_and(is_squeezed) {
            pages.flow(lead).map(|()| Scene::default())?
        } else {
            Scene::column(lead)
        };
        let mut cells = Vec::new();
        while cells.len() < blocks.len() {
            let (rest, mut body) = (&blocks[cells.len()..], std::mem::take(&mut lead));
            let (count, cell) = self.fill(rest, pages.height - body.height, pages);
            if pages.is_drawn() {
                pages.check(rest[..count].iter().map(|it| it.figure.bytes_to_draw()).sum::<Result<_>>()?)?;
                draw(&mut body, &rows(&rest[..count], cell, pages), cell, pages)?;
            }
            pages.print(body)?;
            cells.extend(rest[..count].iter().map(|it| it.cell(cell, pages)));
        }
        Ok(cells)
    }

    /// The cell size of a figure that has a page to itself.
    pub(crate) fn cell_alone(&self, figure: (&Figure, Label), pages: &Pages) -> Result<f32> {
        let block = [Block::new(figure)?];
        Ok(block[0].cell(self.fill(&block, pages.height, pages).1, pages))
    }

    /// How many of the first blocks go in `room`, and at what cell size.
    fn fill(&self, blocks: &[Block], room: f32, pages: &Pages) -> (usize, f32) {
        let fits = |count: usize, cell: f32| height(&rows(&blocks[..count], cell, pages), pages.em) <= room;
        let shared =
            (2..=self.most.min(blocks.len())).take_while(|&count| fits(count, self.least_cell)).last();
        let (count, mut cell) = shared.map_or((1, 0.01), |count| (count, self.least_cell));
        let mut too_large = (self.largest_cell_in_ems * pages.em).max(self.least_cell);
        while too_large - cell > 0.01 {
            let middle = cell.midpoint(too_large);
            *if fits(count, middle) { &mut cell } else { &mut too_large } = middle;
        }
        (count, cell)
    }
}

/// Adds the rows below what `body` holds. Some of the spare room goes between them, and the rest around.
fn draw(body: &mut Scene, rows: &[Row], cell: f32, pages: &Pages) -> Result<()> {
    let em = pages.em;
    let spare = (pages.height - body.height - height(rows, em)).max(0.0);
    let between = (spare / rows.len() as f32).min(GAP * em);
    let mut top = body.height + ((spare - between * (rows.len() - 1) as f32) / 3.0).min(3.0 * GAP * em);
    for row in rows {
        let beside = ((pages.width - row.width) / (row.blocks.len() + 1) as f32).max(0.0);
        let mut left = beside;
        for block in row.blocks {
            let width = block.width(cell, pages);
            let [label, key] = block.words(cell, pages);
            let grid = block.figure.grid()?.scaled(block.cell(cell, pages) / PITCH);
            for (y, part) in [(-label.height, label), (grid.height, key), (0.0, grid)] {
                let at = (left + (width - part.width) / 2.0, top + row.label_height + y);
                body.place(part, at);
            }
            left += width + GAP * em + beside;
        }
        top += row.height + GAP * em + between;
    }
    Ok(())
}
