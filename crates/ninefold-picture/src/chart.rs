//! A summary of many games as a chart: how they ended, the trend, and the pace of each technique.

use ninefold::report::{Answer, GameRow, Summary};

use crate::scene::{Colour, INK, Point, QUIET_INK, Scene, Shape};
use crate::sort::sorted;
use crate::{font, svg};

const WIDTH: f32 = 640.0;
/// Where bars and the plot start and end.
const LEFT: f32 = 110.0;
const RIGHT: f32 = 610.0;
const PLOT_HEIGHT: f32 = 200.0;
const SMALL: f32 = 11.0;
const RULE: Colour = [222; 3];
/// From Okabe and Ito's palette, which stays distinct with any colour vision.
const COLOURS: [Colour; 4] = [[0, 114, 178], [230, 159, 0], [0, 158, 115], [204, 121, 167]];
const MISTAKE: Colour = [213, 94, 0];
const OTHER: Colour = [160; 3];

/// The chart of a summary, as an SVG document. The title is never read as markup.
pub fn summary_chart(summary: &Summary, title: Option<&str>) -> String {
    let title = title.map_or_else(|| summary.heading(), font::printable);
    let mut heading = Scene::new(WIDTH, 28.0);
    heading.text((0.0, 18.0), &title, 18f32.min(WIDTH / font::width(&title)), INK);
    let scene = Scene::stack([heading, results(summary), trend(&summary.rows), techniques(summary)], 20.0);
    svg::write(&scene, &title, 1.0)
}

fn panel(heading: &str, height: f32) -> Scene {
    let mut scene = Scene::new(WIDTH, height);
    scene.text((0.0, 24.0), heading, 13.0, INK);
    scene
}

/// A label that ends at `at`.
fn label(scene: &mut Scene, (x, y): Point, text: &str) {
    scene.text((x - SMALL * font::width(text), y), text, SMALL, QUIET_INK);
}

fn key(scene: &mut Scene, y: f32, entries: impl IntoIterator<Item = (String, Colour)>) {
    let mut x = LEFT;
    for (text, colour) in entries {
        scene.rect((x, y - 9.0), 10.0, 10.0, colour);
        scene.text((x + 14.0, y), &text, SMALL, INK);
        x += 28.0 + SMALL * font::width(&text);
    }
}

fn results(summary: &Summary) -> Scene {
    let parts = [
        (summary.wins, "won", COLOURS[0]),
        (summary.lost_by_luck, "lost by luck", COLOURS[1]),
        (summary.lost_by_mistake, "lost by mistake", MISTAKE),
        (summary.unfinished, "unfinished", OTHER),
    ];
    let (mut scene, mut x) = (panel("Results", 56.0), LEFT);
    for (games, _, colour) in parts {
        let width = (RIGHT - LEFT) * games as f32 / summary.games.max(1) as f32;
        scene.rect((x, 10.0), width, 18.0, colour);
        x += width;
    }
    key(&mut scene, 46.0, parts.map(|(games, name, colour)| (format!("{games} {name}"), colour)));
    scene
}

/// A dot for each win: its speed, or with no times its efficiency; by date, or with no dates in order.
fn trend(rows: &[GameRow]) -> Scene {
    let wins = || rows.iter().enumerate().filter(|(_, row)| row.is_won());
    let is_timed = wins().any(|(_, row)| row.figures.three_bv_per_second.is_some());
    let is_dated = wins().any(|(_, row)| row.date.is_some());
    let dots = wins().filter_map(|(index, row)| {
        let value =
            if is_timed { row.figures.three_bv_per_second? } else { 100.0 * row.figures.efficiency? };
        Some((if is_dated { row.date?.seconds() } else { index as i64 }, value as f32, row))
    });
    let dots = sorted(dots, |dot| dot.0 as f64);
    let (Some(first), Some(last)) = (dots.first(), dots.last()) else { return Scene::default() };
    let left_out = match wins().count() - dots.len() {
        0 => String::new(),
        count => format!(" ({count} with no date or time left out)"),
    };
    let what = if is_timed { "3BV/s" } else { "Efficiency in %" };
    let mut scene = panel(&format!("{what} of each win{left_out}"), PLOT_HEIGHT + 88.0);

    let highest = dots.iter().map(|dot| dot.1).fold(0.01, f32::max);
    let decade = 10f32.powi((highest / 5.0).log10().floor() as i32);
    let step = [1.0, 2.0, 5.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|step| highest <= 5.0 * step)
        .unwrap_or(10.0 * decade);
    let (ticks, bottom) = ((highest / step).ceil(), 44.0 + PLOT_HEIGHT);
    let y = |value: f32| bottom - PLOT_HEIGHT * value / (ticks * step);
    for value in (0..=ticks as u32).map(|tick| tick as f32 * step) {
        scene.rect((LEFT, y(value)), RIGHT - LEFT, 1.0, RULE);
        label(&mut scene, (LEFT - 8.0, y(value) + 4.0), &((value * 1000.0).round() / 1000.0).to_string());
    }
    let name =
        |&(at, _, row): &(i64, f32, &GameRow)| row.date.map_or(format!("game {}", at + 1), |date| date.day());
    scene.text((LEFT, bottom + 16.0), &name(first), SMALL, QUIET_INK);
    label(&mut scene, (RIGHT, bottom + 16.0), &name(last));

    let mut boards: Vec<&str> = Vec::new();
    for (.., row) in &dots {
        if let Err(at) = boards.binary_search(&&*row.board) {
            boards.insert(at, &row.board);
        }
    }
    let boards = sorted(boards, |&board| -(dots.iter().filter(|dot| dot.2.board == board).count() as f64));
    for &(at, value, row) in &dots {
        let x = LEFT + 6.0 + (RIGHT - LEFT - 12.0) * (at - first.0) as f32 / (last.0 - first.0).max(1) as f32;
        let colour =
            boards.iter().zip(COLOURS).find(|(board, _)| **board == row.board).map_or(OTHER, |entry| entry.1);
        scene.add((x, y(value)), colour, Shape::Disc { radius: if dots.len() > 200 { 2.0 } else { 4.0 } });
    }
    let others = (boards.len() > COLOURS.len()).then(|| ("other boards".into(), OTHER));
    key(&mut scene, bottom + 36.0, boards.iter().map(ToString::to_string).zip(COLOURS).chain(others));
    scene
}

/// A bar for each technique: its seconds a click, or with no times its clicks.
fn techniques(summary: &Summary) -> Scene {
    let is_timed = summary.spent.iter().any(|spent| spent.pace().is_some());
    let bars = summary.spent.iter().filter(|spent| spent.technique.took != ninefold::Took::Nothing);
    let bars = Vec::from_iter(bars.map(|spent| {
        (spent, if is_timed { spent.pace().unwrap_or(0.0) as f32 } else { spent.clicks as f32 })
    }));
    let longest = bars.iter().map(|bar| bar.1).fold(f32::MIN_POSITIVE, f32::max);
    let heading =
        if is_timed { "Seconds before a click, by what it took" } else { "Clicks, by what they took" };
    let mut scene = panel(heading, 40.0 + 20.0 * bars.len() as f32);
    for (row, (spent, value)) in bars.into_iter().enumerate() {
        let (y, width) = (38.0 + 20.0 * row as f32, (RIGHT - LEFT - 190.0) * (value / longest));
        label(&mut scene, (LEFT - 8.0, y + 11.0), spent.technique.name());
        scene.rect((LEFT, y), width, 14.0, COLOURS[0]);
        let figure = match spent.pace() {
            Some(pace) => format!("{pace:.2} s × {}", spent.clicks),
            None => spent.clicks.to_string(),
        };
        scene.text((LEFT + width + 6.0, y + 11.0), &figure, SMALL, INK);
        if spent.missed > 0 {
            let x = LEFT + width + 16.0 + SMALL * font::width(&figure);
            scene.text((x, y + 11.0), &format!("missed {}", spent.missed), SMALL, MISTAKE);
        }
    }
    scene
}
