//! Seeded games and puzzles, drawn as programs draw them. Nothing here is shared with the training script.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{DynamicImage, RgbImage, RgbaImage};
use ninefold::{Grid, Layout, Pos, Puzzle, Rules, count};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};
use ttf_parser::{Face, OutlineBuilder};

type Colour = [u8; 3];

pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn layout(&mut self, percent: usize) -> Layout {
        Grid::from_fn(8 + self.below(4), 8 + self.below(8), |_| self.below(100) < percent)
    }

    /// A game after an opening and some lucky clicks, with about half the mines in sight flagged.
    pub(crate) fn game(&mut self) -> Puzzle {
        self.game_with_mines().0
    }

    pub(crate) fn game_with_mines(&mut self) -> (Puzzle, Layout) {
        let mines = self.layout(17);
        let all = Puzzle::new(Rules::Mines, count(&mines, Rules::Mines)).unwrap();
        let mut seen = mines.map(|_| None);
        let safe = || all.clues().iter().filter(|(_, clue)| clue.is_some());
        let mut clicks = Vec::from_iter(safe().filter(|_| self.below(8) == 0).map(|(pos, _)| pos));
        clicks.extend(safe().find(|(_, clue)| **clue == Some(0)).map(|(pos, _)| pos));
        while let Some(pos) = clicks.pop() {
            if std::mem::replace(&mut seen[pos], all.clues()[pos]).is_none() && seen[pos] == Some(0) {
                clicks.extend(all.cells_around(pos));
            }
        }
        let flags = Grid::from_fn(mines.rows(), mines.cols(), |pos| {
            let is_in_sight = all.cells_around(pos).any(|near| seen[near].is_some());
            (mines[pos] && is_in_sight && self.below(2) == 0).then_some(true)
        });
        (Puzzle::new(Rules::Mines, seen).unwrap().with_marks(flags).unwrap().with_total(mines.total()), mines)
    }

    /// A Mosaic whose upper half is done.
    pub(crate) fn mosaic(&mut self) -> Puzzle {
        let picture = self.layout(50);
        let clues = count(&picture, Rules::Mosaic).map(|clue| clue.filter(|_| self.below(2) == 0));
        let marks = Grid::from_fn(picture.rows(), picture.cols(), |pos| {
            (2 * pos.row < picture.rows()).then_some(picture[pos])
        });
        Puzzle::new(Rules::Mosaic, clues).unwrap().with_marks(marks).unwrap()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Skin {
    /// One grey, where only a bevel tells covered from blank, under a counter.
    Bevelled,
    BevelledDark,
    /// Flat tiles with gaps between them.
    Tiles,
    TilesDark,
    /// Two faint checkerboards, and no lines.
    Lawn,
    /// Covered cells that darken across the board.
    Glass,
    /// A Mosaic in black and white, with crosses.
    Crosses,
    /// A Mosaic whose undecided cells are tinted.
    Tints,
}

const INKS: [Colour; 5] = [[0, 0, 230], [0, 120, 0], [220, 0, 0], [0, 0, 120], [120, 0, 0]];
const PALE_INKS: [Colour; 3] = [[130, 200, 255], [110, 200, 110], [255, 130, 140]];
const RED: Colour = [235, 10, 10];

/// A canvas measured in cells, from the grid's corner.
pub(crate) struct Canvas {
    pixels: Pixmap,
    cells: Transform,
    font: Face<'static>,
}

impl Canvas {
    fn fill(&mut self, path: PathBuilder, [red, green, blue]: Colour, place: Transform) {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, 255);
        let place = self.cells.pre_concat(place);
        self.pixels.fill_path(&path.finish().unwrap(), &paint, FillRule::Winding, place, None);
    }

    fn polygon(&mut self, (x, y): (f32, f32), corners: &[(f32, f32)], colour: Colour) {
        let mut path = PathBuilder::new();
        path.move_to(corners[0].0, corners[0].1);
        corners.iter().for_each(|&(x, y)| path.line_to(x, y));
        self.fill(path, colour, Transform::from_translate(x, y));
    }

    fn rect(&mut self, at: (f32, f32), [left, top, right, bottom]: [f32; 4], colour: Colour) {
        self.polygon(at, &[(left, top), (right, top), (right, bottom), (left, bottom)], colour);
    }

    fn letter(&mut self, (x, y): (f32, f32), letter: char, height: f32, colour: Colour) {
        let mut pen = Pen(PathBuilder::new());
        let bounds = self.font.outline_glyph(self.font.glyph_index(letter).unwrap(), &mut pen).unwrap();
        let (scale, middle) = (height / 1500.0, f32::from(bounds.x_min + bounds.x_max) / 2.0);
        let place =
            Transform::from_row(scale, 0.0, 0.0, -scale, x + 0.5 - middle * scale, y + 0.5 + height / 2.0);
        self.fill(pen.0, colour, place);
    }

    /// Grey type above the right half of the board, after a mine if it has an icon.
    pub(crate) fn caption(&mut self, text: &str, has_icon: bool) {
        if has_icon {
            self.mine((3.0, -2.0), [60; 3]);
        }
        for (at, letter) in text.chars().enumerate() {
            self.letter((4.0 + 0.5 * at as f32, -2.0), letter, 0.5, [60; 3]);
        }
    }

    fn mine(&mut self, at: (f32, f32), colour: Colour) {
        let point = |n: usize| {
            let (reach, angle) =
                (if n.is_multiple_of(4) { 0.4 } else { 0.25 }, n as f32 * std::f32::consts::TAU / 32.0);
            (0.5 + reach * angle.cos(), 0.5 + reach * angle.sin())
        };
        self.polygon(at, &Vec::from_iter((0..32).map(point)), colour);
    }

    /// Shows the mines that have no flag, with the fatal one on red, and a crossed mine for each wrong flag.
    pub(crate) fn lose(&mut self, position: &Puzzle, mines: &Layout, fatal: Option<Pos>) {
        for (pos, &is_mine) in
            mines.iter().filter(|&(pos, &is_mine)| is_mine != position.marks()[pos].is_some())
        {
            let at = (pos.col as f32, pos.row as f32);
            self.rect(at, [0.06, 0.06, 0.96, 0.96], if fatal == Some(pos) { RED } else { [192; 3] });
            self.mine(at, [0; 3]);
            for (from, to) in [(0.15, 0.85), (0.85, 0.15)].into_iter().filter(|_| !is_mine) {
                self.polygon(
                    at,
                    &[(from - 0.07, 0.15), (from + 0.07, 0.15), (to + 0.07, 0.85), (to - 0.07, 0.85)],
                    RED,
                );
            }
        }
    }

    /// Shades the filled cells with strokes, and crosses the empty ones.
    pub(crate) fn pencil(&mut self, marks: &Grid<Option<bool>>) {
        for (pos, mark) in marks.iter() {
            let hatching = (1..10)
                .map(|n| n as f32 * 0.17)
                .map(|sum| ((sum - 0.85).max(0.0), sum.min(0.85)))
                .map(|(a, b)| [a, b, b, a]);
            let strokes = match mark {
                Some(true) => Vec::from_iter(hatching),
                Some(false) => vec![[0.05, 0.1, 0.8, 0.78], [0.08, 0.8, 0.8, 0.08]],
                None => Vec::new(),
            };
            let width = if *mark == Some(true) { 0.12 } else { 0.06 };
            for [a, b, c, d] in strokes {
                let mut path = PathBuilder::new();
                path.move_to(a, b);
                [(a + width, b), (c + width, d), (c, d)].into_iter().for_each(|(x, y)| path.line_to(x, y));
                let mut paint = Paint::default();
                paint.set_color_rgba8(30, 30, 30, 140);
                let place = self.cells.pre_translate(pos.col as f32 + 0.04, pos.row as f32 + 0.07);
                self.pixels.fill_path(&path.finish().unwrap(), &paint, FillRule::Winding, place, None);
            }
        }
    }

    fn counter(&mut self, left: usize) {
        const LIT: [&str; 10] =
            ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"];
        let level = |top: f32| [0.16, top, 0.54, top + 0.17];
        let upright = |left: f32, top: f32| [left, top, left + 0.17, top + 0.5];
        let segments = [
            level(0.0),
            upright(0.53, 0.1),
            upright(0.53, 0.7),
            level(1.13),
            upright(0.0, 0.7),
            upright(0.0, 0.1),
            level(0.56),
        ];
        self.rect((0.0, -2.2), [0.0, 0.0, 2.7, 1.6], [0; 3]);
        for (place, digit) in [left / 100, left / 10 % 10, left % 10].into_iter().enumerate() {
            for (name, segment) in ('a'..).zip(segments) {
                let colour = if LIT[digit].contains(name) { RED } else { [70, 0, 0] };
                self.rect((0.15 + 0.85 * place as f32, -2.05), segment, colour);
            }
        }
    }

    fn face(&mut self, skin: Skin, puzzle: &Puzzle, pos: Pos) {
        let (at, is_open, mark) =
            ((pos.col as f32, pos.row as f32), puzzle.clues()[pos].is_some(), puzzle.marks()[pos]);
        let inset = |by: f32| [by, by, 1.0 - by, 1.0 - by];
        match skin {
            Skin::Bevelled | Skin::BevelledDark => {
                let [light, grey, dark] =
                    if skin == Skin::Bevelled { [255, 192, 128] } else { [120, 72, 32] };
                self.rect(at, inset(0.0), [dark; 3]);
                if !is_open {
                    self.polygon(at, &[(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)], [light; 3]);
                }
                self.rect(at, if is_open { [0.06, 0.06, 1.0, 1.0] } else { inset(0.125) }, [grey; 3]);
            }
            Skin::Tiles => self.rect(at, inset(0.05), if is_open { [222; 3] } else { [150, 160, 175] }),
            Skin::TilesDark => self.rect(at, inset(0.04), if is_open { [52; 3] } else { [95, 105, 125] }),
            Skin::Lawn => {
                let shades = if is_open {
                    [[230, 200, 160], [216, 186, 150]]
                } else {
                    [[160, 210, 90], [151, 202, 82]]
                };
                self.rect(at, [0.0, 0.0, 1.02, 1.02], shades[(pos.row + pos.col) % 2]);
            }
            Skin::Glass => {
                let far = (pos.row + pos.col) as u8;
                self.rect(at, inset(0.0), [25, 30, 50]);
                let colour = if is_open {
                    [225 - far, 232 - far, 245 - far]
                } else {
                    [160 - 4 * far, 205 - 5 * far, 250 - far]
                };
                self.rect(at, inset(0.04), colour);
            }
            Skin::Crosses | Skin::Tints => {
                let undecided = if skin == Skin::Tints { [160, 200, 190] } else { [255; 3] };
                self.rect(at, inset(-0.025), [100; 3]);
                self.rect(
                    at,
                    inset(0.025),
                    mark.map_or(undecided, |filled| if filled { [10; 3] } else { [255; 3] }),
                );
                for (from, to) in [(0.1, 0.9), (0.9, 0.1)]
                    .into_iter()
                    .filter(|_| skin == Skin::Crosses && mark == Some(false))
                {
                    self.polygon(
                        at,
                        &[(from - 0.04, 0.1), (from + 0.04, 0.1), (to + 0.04, 0.9), (to - 0.04, 0.9)],
                        [160; 3],
                    );
                }
            }
        }
    }
}

/// The puzzle under a line of text, with cells of `pitch` pixels.
pub(crate) fn draw(puzzle: &Puzzle, skin: Skin, pitch: f32, dice: &mut Dice) -> RgbImage {
    draw_with(puzzle, skin, pitch, dice, |_| {})
}

pub(crate) fn draw_with(
    puzzle: &Puzzle,
    skin: Skin,
    pitch: f32,
    dice: &mut Dice,
    finish: impl FnOnce(&mut Canvas),
) -> RgbImage {
    let fonts = [dejavu::sans::regular, dejavu::sans::bold, dejavu::serif::bold, dejavu::sans_mono::bold];
    let (width, height) =
        (((puzzle.cols() as f32 + 2.4) * pitch) as u32, ((puzzle.rows() as f32 + 5.0) * pitch) as u32);
    let mut canvas = Canvas {
        pixels: Pixmap::new(width, height).unwrap(),
        cells: Transform::from_row(pitch, 0.0, 0.0, pitch, (1.3 * pitch).round(), (4.2 * pitch).round()),
        font: Face::parse(dice.pick(&fonts)(), 0).unwrap(),
    };
    let is_dark = matches!(skin, Skin::BevelledDark | Skin::TilesDark);
    canvas.rect((0.0, 0.0), [-9.0, -9.0, 99.0, 99.0], if is_dark { [20; 3] } else { [246; 3] });
    for (at, letter) in "Game:Level2".chars().enumerate() {
        canvas.letter((0.6 * at as f32, -3.8), letter, 0.5, [128; 3]);
    }
    let flags = puzzle.marks().cells().iter().flatten().count();
    if let Some(total) = puzzle.total().filter(|_| matches!(skin, Skin::Bevelled | Skin::BevelledDark)) {
        canvas.counter(total - flags);
    }
    let (size, is_game) = (dice.pick(&[0.5, 0.58, 0.66]), puzzle.rules() == Rules::Mines);
    for (pos, &clue) in puzzle.clues().iter() {
        let (at, is_filled) = ((pos.col as f32, pos.row as f32), puzzle.marks()[pos] == Some(true));
        canvas.face(skin, puzzle, pos);
        if let Some(clue) = clue.filter(|&clue| clue > 0 || !is_game) {
            let inks: &[Colour] = if is_dark { &PALE_INKS } else { &INKS };
            let ink = if is_game {
                inks[usize::from(clue - 1) % inks.len()]
            } else {
                [255 * u8::from(is_filled); 3]
            };
            canvas.letter(at, char::from(b'0' + clue), size, ink);
        } else if is_filled && is_game {
            let pole = if is_dark { [220; 3] } else { [0; 3] };
            canvas.rect(at, [0.5, 0.2, 0.57, 0.75], pole);
            canvas.rect(at, [0.28, 0.7, 0.76, 0.8], pole);
            canvas.polygon(at, &[(0.57, 0.17), (0.22, 0.35), (0.57, 0.53)], RED);
        }
    }
    finish(&mut canvas);
    DynamicImage::from(RgbaImage::from_raw(width, height, canvas.pixels.take()).unwrap()).into_rgb8()
}

/// The picture rescaled and saved as a JPEG file.
pub(crate) fn worn(picture: &RgbImage, scale: f32, quality: u8) -> Vec<u8> {
    let [width, height] = [picture.width(), picture.height()].map(|side| (side as f32 * scale) as u32);
    let mut file = Vec::new();
    let scaled = resize(picture, width, height, FilterType::Triangle);
    JpegEncoder::new_with_quality(&mut file, quality).encode_image(&scaled).unwrap();
    file
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("TrueType outlines are quadratic");
    }

    fn close(&mut self) {
        self.0.close();
    }
}
