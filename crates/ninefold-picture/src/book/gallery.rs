//! Grids on pages, in order and in rows. A page takes as many as fit at the least cell size, and then all its cells
//! grow together until it is full.

use ninefold::Difficulty;

use super::press::Press;
use crate::figure::{PITCH, lettering};
use crate::scene::{Colour, INK, QUIET_INK, Scene, Shape};
use crate::{Figure, Result, font};

// In ems.
const GAP: f32 = 1.8;
const LEAST_WIDTH: f32 = 10.5;
const LONGEST_NAME: f32 = 60.0;

const UNLIT: Colour = [208; 3];

/// What stands above a grid.
pub(super) enum Label {
    Puzzle { number: usize, difficulty: Difficulty, remark: String },
    Solution(String),
}

impl Label {
    pub(super) fn solution(number: usize, name: &str) -> Self {
        let name = lettering::shortened(name, LONGEST_NAME);
        Self::Solution(if name.is_empty() { number.to_string() } else { format!("{number}. {name}") })
    }

    fn draw(&self, width: f32, em: f32) -> Scene {
        let (number, difficulty, remark) = match self {
            Self::Solution(text) => return lettering::fitted(text, width, 0.75 * em..=em),
            Self::Puzzle { number, difficulty, remark } => (number.to_string(), difficulty, remark),
        };
        let (large, small, baseline) = (1.5 * em, 0.85 * em, 1.2 * em);
        let mut scene = Scene::new(width, baseline + 0.6 * em);
        scene.text((0.0, baseline), &number, large, INK);
        // The figure is also shown as ten dots, where there is room for them.
        let grade = format!("Difficulty {difficulty}");
        let (grade_width, step) = (font::width(&grade) * small, 0.6 * em);
        let has_dots = width > font::width(&number) * large + grade_width + 13.0 * step;
        let right = if has_dots { width - 11.0 * step } else { width };
        scene.text((right - grade_width, baseline), &grade, small, INK);
        for dot in (1..=10_u8).filter(|_| has_dots) {
            let colour = if f64::from(dot) <= difficulty.get().round() { INK } else { UNLIT };
            let at = (right + (f32::from(dot) + 0.6) * step, baseline - font::DIGIT_HEIGHT * small / 2.0);
            scene.add(at, colour, Shape::Disc { radius: 0.38 * step });
        }
        if !remark.is_empty() {
            scene.height += 1.2 * em;
            scene.text((0.0, baseline + 1.2 * em), remark, small.min(width / font::width(remark)), QUIET_INK);
        }
        scene
    }
}

pub(super) struct Exhibit {
    figure: Figure,
    label: Label,
    /// The grid's width and height, in cells of one point.
    size: (f32, f32),
}

impl Exhibit {
    pub(super) fn new(figure: Figure, label: Label) -> Result<Self> {
        let (width, height) = figure.grid_size()?;
        Ok(Self { figure, label, size: (width / PITCH, height / PITCH) })
    }

    /// A grid too wide for the page's cell size gets its own, rather than hold its neighbours back.
    fn cell(&self, usual: f32, press: &Press) -> f32 {
        usual.min(press.width / self.size.0)
    }

    fn width(&self, cell: f32, press: &Press) -> f32 {
        (self.size.0 * self.cell(cell, press)).max(LEAST_WIDTH * press.em)
    }
}

/// Exhibits side by side, with the tops of their grids level.
struct Row<'a> {
    exhibits: &'a [Exhibit],
    width: f32,
    label_height: f32,
    height: f32,
}

fn rows<'a>(mut rest: &'a [Exhibit], cell: f32, press: &Press) -> Vec<Row<'a>> {
    let (em, mut rows) = (press.em, Vec::new());
    let width_of = |exhibits: &[Exhibit]| {
        exhibits.iter().map(|it| it.width(cell, press) + GAP * em).sum::<f32>() - GAP * em
    };
    while !rest.is_empty() {
        let count = (2..=rest.len()).take_while(|&count| width_of(&rest[..count]) <= press.width).last();
        let exhibits;
        (exhibits, rest) = rest.split_at(count.unwrap_or(1));
        let label_height =
            exhibits.iter().map(|it| it.label.draw(it.width(cell, press), em).height).fold(0.0, f32::max);
        let height =
            label_height + exhibits.iter().map(|it| it.size.1 * it.cell(cell, press)).fold(0.0, f32::max);
        rows.push(Row { exhibits, width: width_of(exhibits), label_height, height });
    }
    rows
}

fn height(rows: &[Row], em: f32) -> f32 {
    rows.iter().map(|row| row.height + GAP * em).sum::<f32>() - GAP * em
}

/// How one kind of grid shares pages.
pub(super) struct Gallery {
    pub(super) most: usize,
    pub(super) least_cell: f32,
    pub(super) largest_cell_in_ems: f32,
}

impl Gallery {
    /// Prints the exhibits, starting under `lead`, and gives the cell size of each.
    pub(super) fn hang(&self, exhibits: &[Exhibit], mut lead: Scene, press: &mut Press) -> Result<Vec<f32>> {
        if lead.height > press.height / 2.0 {
            press.flow(vec![std::mem::take(&mut lead)])?;
        }
        let mut cells = Vec::new();
        while cells.len() < exhibits.len() {
            let (rest, mut body) = (&exhibits[cells.len()..], std::mem::take(&mut lead));
            let (count, cell) = self.fill(rest, press.height - body.height, press);
            press.check(rest[..count].iter().map(|it| it.figure.bytes_to_draw()).sum::<Result<_>>()?)?;
            draw(&mut body, &rows(&rest[..count], cell, press), cell, press)?;
            press.print(body)?;
            cells.extend(rest[..count].iter().map(|it| it.cell(cell, press)));
        }
        Ok(cells)
    }

    /// How many of the first exhibits go in `room`, and at what cell size.
    fn fill(&self, exhibits: &[Exhibit], room: f32, press: &Press) -> (usize, f32) {
        let fits = |count: usize, cell: f32| height(&rows(&exhibits[..count], cell, press), press.em) <= room;
        let shared =
            (2..=self.most.min(exhibits.len())).take_while(|&count| fits(count, self.least_cell)).last();
        let (count, mut cell) = shared.map_or((1, 0.01), |count| (count, self.least_cell));
        let mut too_large = (self.largest_cell_in_ems * press.em).max(self.least_cell);
        while too_large - cell > 0.01 {
            let middle = cell.midpoint(too_large);
            *if fits(count, middle) { &mut cell } else { &mut too_large } = middle;
        }
        (count, cell)
    }
}

/// Adds the rows below what `body` holds. Some of the spare room goes between them, and the rest around.
fn draw(body: &mut Scene, rows: &[Row], cell: f32, press: &Press) -> Result<()> {
    let em = press.em;
    let spare = (press.height - body.height - height(rows, em)).max(0.0);
    let between = (spare / rows.len() as f32).min(GAP * em);
    let mut top = body.height + ((spare - between * (rows.len() - 1) as f32) / 3.0).min(3.0 * GAP * em);
    for row in rows {
        let beside = ((press.width - row.width) / (row.exhibits.len() + 1) as f32).max(0.0);
        let mut left = beside;
        for exhibit in row.exhibits {
            let width = exhibit.width(cell, press);
            let (label, grid) = (
                exhibit.label.draw(width, em),
                exhibit.figure.grid()?.scaled(exhibit.cell(cell, press) / PITCH),
            );
            for (y, part) in [(row.label_height - label.height, label), (row.label_height, grid)] {
                let at = (left + (width - part.width) / 2.0, top + y);
                body.place(part, at);
            }
            left += width + GAP * em + beside;
        }
        top += row.height + GAP * em + between;
    }
    Ok(())
}
