//! The words around a grid.

use std::ops::RangeInclusive;

use super::subject::Entry;
use super::tile::SIDE;
use crate::font::{self, Font};
use crate::scene::{Colour, INK, QUIET_INK, Scene};

const LONGEST_TITLE: usize = 1000;
const LEADING: f32 = 1.3;
/// From here on are the scripts that have no spaces, where a line may break after any character.
const UNSPACED: char = '\u{2e80}';
/// Those of their marks that may not start a line.
const CLOSING: &str = "、。，．：；！？）」』】》";

/// Sets type in one font, and in no size under `least`.
#[derive(Clone, Copy)]
pub(crate) struct Lettering<'a> {
    pub(crate) font: &'a Font,
    pub(crate) least: f32,
}

impl Lettering<'_> {
    pub(crate) const PLAIN: Lettering<'static> = Lettering { font: &font::BUILT_IN, least: 0.0 };

    pub(crate) fn heading(self, title: &str, width: f32, size: f32) -> Scene {
        if title.is_empty() {
            return Scene::default();
        }
        let mut shown: String = title.chars().take(LONGEST_TITLE).collect();
        if shown.len() < title.len() {
            shown.push('…');
        }
        self.fitted(&shown, width, 0.5 * size..=size)
    }

    /// Centred, in the largest of the `sizes` that keeps it on one line, or else on several lines of the smallest.
    pub(crate) fn fitted(self, text: &str, width: f32, sizes: RangeInclusive<f32>) -> Scene {
        // The spare hundredth keeps rounding from breaking a line that was shrunk to fit.
        let size = (0.99 * width / self.font.width(text)).clamp(*sizes.start(), *sizes.end()).max(self.least);
        self.centred(&self.wrap(text, width / size), size, 0.5 * sizes.end())
    }

    fn centred(self, lines: &[&str], size: f32, gap: f32) -> Scene {
        let widest = lines.iter().map(|line| self.font.width(line) * size).fold(0.0, f32::max);
        let mut scene = Scene::new(widest, lines.len() as f32 * size * LEADING + gap);
        for (n, line) in lines.iter().enumerate() {
            let at = ((widest - self.font.width(line) * size) / 2.0, (n as f32 * LEADING + 0.95) * size);
            scene.text(at, line, size, INK);
        }
        scene
    }

    /// A heading that stays large, on lines of about equal length.
    pub(crate) fn balanced(self, title: &str, width: f32, size: f32) -> Scene {
        if title.is_empty() {
            return Scene::default();
        }
        let title = self.shortened(title, 200.0);
        let words = title.split(|character| character == ' ' || character >= UNSPACED);
        let longest_word = words.map(|word| self.font.width(word)).fold(1.0, f32::max);
        let size = (0.99 * width / longest_word.max(self.font.width(&title) / 4.0)).clamp(size * 0.4, size);
        let size = size.max(self.least);
        let lines = self.wrap(&title, width / size);
        let narrower =
            (50..100).map(|percent| width / size * percent as f32 / 100.0).filter(|&ems| ems > longest_word);
        let even = narrower.map(|ems| self.wrap(&title, ems)).find(|even| even.len() == lines.len());
        self.centred(&even.unwrap_or(lines), size, size * 0.5)
    }

    /// As much of `text` as fits in `ems`, with an ellipsis for the rest.
    pub(crate) fn shortened(self, text: &str, ems: f32) -> String {
        match self.wrap(text, ems - font::advance('…'))[..] {
            [start, _, ..] if self.font.width(text) > ems => format!("{start}…"),
            _ => text.to_owned(),
        }
    }

    /// Each line of these paragraphs, flush left and broken to fit `width`, with a gap above the first of each.
    pub(crate) fn lines(self, paragraphs: &[String], width: f32, size: f32, colour: Colour) -> Vec<Scene> {
        let size = size.max(self.least);
        let line = |(index, text): (usize, &str)| {
            let gap = if index == 0 { 0.5 } else { 0.0 };
            let mut line = Scene::new(self.font.width(text) * size, (gap + LEADING) * size);
            line.text((0.0, line.height - size * 0.3), text, size, colour);
            line
        };
        paragraphs
            .iter()
            .flat_map(|text| self.wrap(text, width / size).into_iter().enumerate())
            .map(line)
            .collect()
    }

    /// Those lines as one block.
    pub(crate) fn caption(self, paragraphs: &[String], width: f32, size: f32) -> Scene {
        Scene::column(self.lines(paragraphs, width, size, INK))
    }

    /// Lines of at most `width` ems, broken between words where there are any.
    fn wrap(self, mut text: &str, width: f32) -> Vec<&str> {
        let mut lines = Vec::new();
        while !text.is_empty() {
            let (mut used, mut gap) = (0.0, None);
            let overflow = text.char_indices().find(|&(at, character)| {
                used += self.font.advance(character);
                if at > 0 && (character == ' ' || character >= UNSPACED && !CLOSING.contains(character)) {
                    gap = Some(at);
                }
                at > 0 && used > width
            });
            let end = overflow.map_or(text.len(), |(at, _)| gap.unwrap_or(at));
            lines.push(&text[..end]);
            text = text[end..].trim_start_matches(' ');
        }
        lines
    }
}

/// The entries on one line, made smaller if they pass `width`.
pub(super) fn key(entries: &[Entry], width: f32, size: f32) -> Scene {
    const TYPE: f32 = 13.0;
    const GAP: f32 = 10.0;
    if entries.is_empty() {
        return Scene::default();
    }
    let mut scene = Scene::new(0.0, GAP + SIDE);
    let mut x = 0.0;
    for (sample, meaning) in entries {
        if let Some(tile) = sample {
            scene.rect((x, GAP), SIDE, SIDE, tile.fill);
            tile.draw(&mut scene, (x, GAP));
            x += SIDE + 6.0;
        }
        scene.text((x, GAP + (SIDE + TYPE * font::DIGIT_HEIGHT) / 2.0), meaning, TYPE, QUIET_INK);
        scene.width = x + font::width(meaning) * TYPE;
        x = scene.width + 20.0;
    }
    let scale = (size / TYPE).min(width / scene.width);
    scene.scaled(scale)
}
