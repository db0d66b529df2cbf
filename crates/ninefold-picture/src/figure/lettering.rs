//! The words around a grid.

use std::ops::RangeInclusive;

use super::subject::Entry;
use super::tile::SIDE;
use crate::font;
use crate::scene::{INK, QUIET_INK, Scene};

const LONGEST_TITLE: usize = 1000;
const LEADING: f32 = 1.3;

pub(crate) fn heading(title: &str, width: f32, size: f32) -> Scene {
    if title.is_empty() {
        return Scene::default();
    }
    let mut shown: String = title.chars().take(LONGEST_TITLE).collect();
    if shown.len() < title.len() {
        shown.push('…');
    }
    fitted(&shown, width, 0.5 * size..=size)
}

/// Centred, in the largest of the `sizes` that keeps it on one line, or else on several lines of the smallest.
pub(crate) fn fitted(text: &str, width: f32, sizes: RangeInclusive<f32>) -> Scene {
    // The spare hundredth keeps rounding from breaking a line that was shrunk to fit.
    let size = (0.99 * width / font::width(text)).clamp(*sizes.start(), *sizes.end());
    centred(&wrap(text, width / size), size, 0.5 * sizes.end())
}

fn centred(lines: &[&str], size: f32, gap: f32) -> Scene {
    let widest = lines.iter().map(|line| font::width(line) * size).fold(0.0, f32::max);
    let mut scene = Scene::new(widest, lines.len() as f32 * size * LEADING + gap);
    for (n, line) in lines.iter().enumerate() {
        let at = ((widest - font::width(line) * size) / 2.0, (n as f32 * LEADING + 0.95) * size);
        scene.text(at, line, size, INK);
    }
    scene
}

/// A heading that stays large, on lines of about equal length.
#[cfg(feature = "pdf")]
pub(crate) fn balanced(title: &str, width: f32, size: f32) -> Scene {
    if title.is_empty() {
        return Scene::default();
    }
    let title = shortened(title, 200.0);
    let longest_word = title.split(' ').map(font::width).fold(0.0, f32::max);
    let size = (0.99 * width / longest_word.max(font::width(&title) / 4.0)).clamp(size * 0.4, size);
    let lines = wrap(&title, width / size);
    let narrower =
        (50..100).map(|percent| width / size * percent as f32 / 100.0).filter(|&ems| ems > longest_word);
    let even = narrower.map(|ems| wrap(&title, ems)).find(|even| even.len() == lines.len());
    centred(&even.unwrap_or(lines), size, size * 0.5)
}

/// As much of `text` as fits in `ems`, with an ellipsis for the rest.
#[cfg(feature = "pdf")]
pub(crate) fn shortened(text: &str, ems: f32) -> String {
    match wrap(text, ems - font::advance('…'))[..] {
        [start, _, ..] if font::width(text) > ems => format!("{start}…"),
        _ => text.to_owned(),
    }
}

/// Paragraphs, flush left and broken to fit `width`, with a gap above each.
pub(crate) fn caption(paragraphs: &[String], width: f32, size: f32) -> Scene {
    let mut scene = Scene::default();
    for paragraph in paragraphs {
        scene.height += size * 0.5;
        for line in wrap(paragraph, width / size) {
            scene.height += size * LEADING;
            scene.width = scene.width.max(font::width(line) * size);
            scene.text((0.0, scene.height - size * 0.3), line, size, INK);
        }
    }
    scene
}

/// Lines of at most `width` ems, broken at a space where there is one.
fn wrap(mut text: &str, width: f32) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut used = 0.0;
        let overflow = text.char_indices().find(|&(at, character)| {
            used += font::advance(character);
            at > 0 && used > width
        });
        let end = overflow.map_or(text.len(), |(at, _)| text[..at].rfind(' ').unwrap_or(at));
        lines.push(&text[..end]);
        text = text[end..].trim_start_matches(' ');
    }
    lines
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
