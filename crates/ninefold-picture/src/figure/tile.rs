//! How one cell looks.

use crate::font;
use crate::scene::{Colour, INK, PAPER, Point, Scene, Shape};

/// The side of a cell between its lines.
pub(super) const SIDE: f32 = 23.0;

const HIGHLIGHT: Colour = [196, 30, 30];
const HIGHLIGHT_TINT: Colour = [255, 226, 220];

const TICK: &[Point] = &[(-0.8, 0.05), (-0.25, 0.6), (0.8, -0.6)];
const PENNANT: &[Point] = &[(-0.45, -1.0), (0.95, -0.45), (-0.45, 0.1)];
const POLE: &[Point] = &[(-0.5, -0.95), (-0.5, 0.95)];
const DIAGONALS: [&[Point]; 2] = [&[(-0.7, -0.7), (0.7, 0.7)], &[(-0.7, 0.7), (0.7, -0.7)]];
const AXES: [&[Point]; 2] = [&[(-1.0, 0.0), (1.0, 0.0)], &[(0.0, -1.0), (0.0, 1.0)]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Mine,
    Flag,
    /// Marked as empty.
    Cross,
    /// Proved to be empty.
    Tick,
    /// A chance that is neither none nor certain: 0 stands for under 1%, and 100 for over 99%.
    Percent(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tile {
    pub(super) fill: Colour,
    pub(super) ink: Colour,
    pub(super) clue: Option<u8>,
    pub(super) sign: Option<Sign>,
    pub(super) border: Option<Colour>,
}

impl Tile {
    pub(super) const BLANK: Self = Self::plain(PAPER, INK);

    pub(super) const fn plain(fill: Colour, ink: Colour) -> Self {
        Self { fill, ink, clue: None, sign: None, border: None }
    }

    pub(super) const fn with(self, sign: Sign) -> Self {
        Self { sign: Some(sign), ..self }
    }

    pub(super) fn highlight(&mut self) {
        self.border = Some(HIGHLIGHT);
        if self.fill == PAPER {
            self.fill = HIGHLIGHT_TINT;
        }
    }

    /// How many shapes it adds to a scene.
    pub(super) fn shapes(&self) -> usize {
        let sign = self.sign.map_or(0, |sign| match sign {
            Sign::Mine => 5,
            Sign::Flag | Sign::Cross => 2,
            Sign::Tick | Sign::Percent(_) => 1,
        });
        usize::from(self.fill != PAPER)
            + usize::from(self.clue.is_some())
            + sign
            + self.border.map_or(0, |_| 4)
    }

    /// Everything but the fill, which goes under the grid's lines.
    pub(super) fn draw(&self, scene: &mut Scene, (x, y): Point) {
        if let Some(colour) = self.border {
            scene.frame((x, y), (SIDE, SIDE), 2.0, colour);
        }
        let at = |right: f32, down: f32| (x + SIDE / 2.0 + right, y + SIDE / 2.0 + down);
        match (self.clue.map(|clue| clue.to_string()), self.sign) {
            (None, None) => {}
            (Some(clue), None) => self.number(scene, clue, at(0.0, 0.0), 16.0),
            (None, Some(sign)) => self.sign(scene, sign, at(0.0, 0.0), 1.0),
            (Some(clue), Some(sign @ Sign::Percent(_))) => {
                self.number(scene, clue, at(0.0, -3.5), 12.0);
                self.sign(scene, sign, at(0.0, 5.75), 0.75);
            }
            (Some(clue), Some(sign)) => {
                self.number(scene, clue, at(-1.5, -0.5), 15.0);
                self.sign(scene, sign, at(7.0, 7.0), 0.45);
            }
        }
    }

    fn number(&self, scene: &mut Scene, text: String, centre: Point, size: f32) {
        let at = (centre.0 - font::width(&text) * size / 2.0, centre.1 + font::DIGIT_HEIGHT * size / 2.0);
        scene.add(at, self.ink, Shape::Text { text, size, exact: true });
    }

    fn sign(&self, scene: &mut Scene, sign: Sign, at: Point, scale: f32) {
        let mut stroke = |points, size: f32, width: f32| {
            scene.add(
                at,
                self.ink,
                Shape::Stroke { points, size: size * scale, width: width * scale.max(0.7) },
            );
        };
        match sign {
            Sign::Mine => {
                DIAGONALS.into_iter().chain(AXES).for_each(|spike| stroke(spike, 7.5, 1.5));
                scene.add(at, self.ink, Shape::Disc { radius: 5.5 * scale });
            }
            Sign::Flag => {
                stroke(POLE, 7.0, 1.5);
                scene.add(at, self.ink, Shape::Polygon { points: PENNANT, size: 7.0 * scale });
            }
            Sign::Cross => DIAGONALS.into_iter().for_each(|line| stroke(line, 5.0, 1.0)),
            Sign::Tick => stroke(TICK, 7.0, 2.2),
            Sign::Percent(0) => self.number(scene, "<1%".to_owned(), at, 7.5 * scale),
            Sign::Percent(100) => self.number(scene, ">99%".to_owned(), at, 6.5 * scale),
            Sign::Percent(percent) => self.number(scene, format!("{percent}%"), at, 8.0 * scale),
        }
    }
}
