//! The proof sheet: each picture beside its solution, for the maker to check.

use ninefold::{Budget, Note, NoteKind};

use super::sample::{ENOUGH, Source, WIDTHS};
use super::{Book, Entry};
use crate::pdf::{Footer, Pages};
use crate::scene::{INK, Scene, Shape};
use crate::sort::sorted;
use crate::{Error, Figure, Result};

/// How many pictures the notes name.
const MOST_NAMED: usize = 5;
/// About the width of a picture and its solution, in ems.
const PAIR: f32 = 16.0;

impl Book {
    /// The pictures that keep under 90% of their edges, the worst first. If the request was for a proof, each has the
    /// size that would keep them.
    pub fn losses(&self) -> Vec<Note> {
        let mut losses = self.losses_in_words();
        if losses.len() > MOST_NAMED + 1 {
            let more = losses.split_off(MOST_NAMED).len();
            losses.push(format!("{more} more pictures keep under {ENOUGH}% of their edges"));
        }
        losses.into_iter().map(|text| Note::new(NoteKind::DetailLost, text)).collect()
    }

    fn losses_in_words(&self) -> Vec<String> {
        let lossy = self.pictures().filter(|(.., source)| source.kept < ENOUGH);
        let told = |(number, entry, source): (usize, &Entry, &Source)| {
            format!("{} keeps {}", entry.called(number), verdict(source))
        };
        sorted(lossy, |(.., source)| source.kept as f64).into_iter().map(told).collect()
    }

    /// With the numbers of their puzzles.
    fn pictures(&self) -> impl Iterator<Item = (usize, &Entry, &Source)> {
        (1..).zip(&self.entries).filter_map(|(number, entry)| Some((number, entry, entry.source.as_ref()?)))
    }

    /// A PDF that lists all the [`losses`](Self::losses), and shows each picture beside its solution.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless pictures were sampled for a proof, [`Error::MissingCharacters`] and
    /// [`Error::Shortfall`].
    pub fn proof(&self, budget: &Budget) -> Result<Vec<u8>> {
        self.request.check_letters(self.entries.iter().map(|entry| &*entry.name))?;
        // It is for the screen or the office printer, whatever the book's paper.
        let paper =
            Some(self.request.paper).filter(|&paper| paper == crate::Paper::LETTER).unwrap_or_default();
        let mut pages = Pages::new(paper, Footer::Number, Some(&self.request.font), budget).drawn()?;
        let across = (pages.width / (PAIR * pages.em)) as usize;
        let width = pages.width / across as f32;
        let pairs =
            self.pictures().filter_map(|(number, entry, source)| pair(number, entry, source, width, &pages));
        let (mut pairs, mut rows) = (pairs.peekable(), Vec::new());
        while pairs.peek().is_some() {
            let mut row = Scene::new(pages.width, 0.0);
            for (column, pair) in pairs.by_ref().take(across).enumerate() {
                let pair = pair?;
                row.height = row.height.max(pair.height);
                row.place(pair, (column as f32 * width, 0.0));
            }
            rows.push(row);
        }
        if rows.is_empty() {
            return Err(Error::Invalid("a proof sheet shows pictures, and the book has none".into()));
        }
        let losses = self.losses_in_words();
        let opening = match losses.len() {
            0 => format!("Every picture keeps at least {ENOUGH}% of its edges."),
            _ => "These pictures lost most:".to_owned(),
        };
        let words = pages.prose(&Vec::from_iter([opening].into_iter().chain(losses)));
        pages.flow([pages.heading("Proof sheet")].into_iter().chain(words).chain(rows))?;
        pages.finish("Proof sheet")
    }
}

fn verdict(Source { kept, proof }: &Source) -> String {
    let advice = match proof {
        Some((_, Some(width))) => format!("; size {width} would keep {ENOUGH}%"),
        Some((_, None)) if *kept < ENOUGH => {
            format!("; no size up to {} keeps {ENOUGH}%", WIDTHS[WIDTHS.len() - 1])
        }
        _ => String::new(),
    };
    format!("{kept}% of its edges{advice}")
}

/// A picture and its solution, over their name and figures.
fn pair(number: usize, entry: &Entry, source: &Source, width: f32, pages: &Pages) -> Option<Result<Scene>> {
    let ((pixels, _), em) = (source.proof.as_ref()?, pages.em);
    let (side, mut picture) =
        ((width - 1.5 * em) / 2.0, Scene::new(pixels.cols() as f32, pixels.rows() as f32));
    let image =
        Shape::Image { pixels: Box::new(pixels.clone()), width: picture.width, height: picture.height };
    picture.add((0.0, 0.0), INK, image);
    let mut scene = Scene::new(width, em + side);
    let mut place = |part: Scene, left: f32| {
        let scale = side / part.width.max(part.height);
        let at = (left + (side - part.width * scale) / 2.0, em + (side - part.height * scale) / 2.0);
        scene.place(part.scaled(scale), at);
    };
    place(picture, 0.0);
    if let Err(error) = Figure::picture(&entry.solution).grid().map(|grid| place(grid, side + 0.5 * em)) {
        return Some(Err(error));
    }
    let (name, solution) = (pages.lettering.shortened(&entry.name, 2.0 * PAIR), &entry.solution);
    let words = format!("{number}. {name} ({}×{}): {}", solution.cols(), solution.rows(), verdict(source));
    scene.append(pages.lettering.caption(&[words], width - em, pages.small(0.75)));
    Some(Ok(scene))
}
