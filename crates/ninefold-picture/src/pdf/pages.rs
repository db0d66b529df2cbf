//! The pages of a PDF: their margins and their footers. Lengths are in points.

use ninefold::Budget;

use super::document::Document;
use super::press;
use crate::error::check_budget;
use crate::figure::Lettering;
use crate::scene::{INK, QUIET_INK, Scene};
use crate::{Font, Paper, Result};

pub(crate) const MILLIMETRE: f32 = 72.0 / 25.4;

/// What stands at the foot of each page.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Footer<'a> {
    Nothing,
    Number,
    /// The number and a book's title. Its pages are bound, so their inner margin is wider, and at least this.
    Bound(&'a str, f32),
}

pub(crate) struct Pages<'a> {
    /// None while pages are only counted.
    document: Option<Document<'a>>,
    paper: (f32, f32),
    footer: Footer<'a>,
    margin: f32,
    gutter: f32,
    budget: &'a Budget<'a>,
    /// The bytes of the figures that are to be printed.
    pub(super) held: usize,
    pub(crate) count: usize,
    pub(crate) lettering: Lettering<'a>,
    /// The size of the text, which grows more slowly than the paper.
    pub(crate) em: f32,
    /// The room between the margins.
    pub(crate) width: f32,
    pub(crate) height: f32,
}

impl<'a> Pages<'a> {
    /// Pages that are laid out and counted, and not yet [drawn](Self::drawn). With a font they are for the press.
    pub(crate) fn new(
        Paper { points: paper }: Paper,
        footer: Footer<'a>,
        font: Option<&'a Font>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let lettering = font.map_or(Lettering::PLAIN, |font| Lettering { font, least: press::LEAST_TYPE });
        let shorter = paper.0.min(paper.1);
        let (em, margin) =
            ((4.5 + shorter / 100.0).max(lettering.least), (0.07 * shorter).max(6.5 * MILLIMETRE));
        let gutter = match footer {
            Footer::Bound(_, inner) => (0.04 * shorter).min(6.0 * MILLIMETRE).max(inner - margin),
            _ => 0.0,
        };
        let (width, height) = (paper.0 - 2.0 * margin - gutter, paper.1 - 2.0 * margin - 2.25 * em);
        Self {
            document: None,
            paper,
            footer,
            margin,
            gutter,
            count: 0,
            budget,
            held: 0,
            lettering,
            em,
            width,
            height,
        }
    }

    pub(crate) fn drawn(self) -> Result<Self> {
        Ok(Self { document: Some(Document::new(self.lettering.font)?), ..self })
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.document.is_some()
    }

    /// Swaps the width and the height of the pages to come.
    pub(super) fn turn(&mut self) {
        let (width, height) = self.paper;
        self.paper = (height, width);
        self.width += height - width;
        self.height += width - height;
    }

    /// Whether the next page will lie open beside the last: the first page is a right-hand one.
    pub(crate) fn faces_last_page(&self) -> bool {
        matches!(self.footer, Footer::Bound(..)) && self.is_right_hand()
    }

    /// Fails unless there is time left, and room for `bytes` more.
    pub(crate) fn check(&self, bytes: usize) -> Result<()> {
        check_budget(self.budget, self.held + self.document.as_ref().map_or(0, Document::bytes) + bytes)
    }

    /// A share of the size of the text, if type may be so small.
    pub(crate) fn small(&self, share: f32) -> f32 {
        (share * self.em).max(self.lettering.least)
    }

    /// The heading of a chapter, over a rule.
    pub(crate) fn heading(&self, text: &str) -> Scene {
        let size = (0.99 * self.width / self.lettering.font.width(text)).clamp(self.em, 1.7 * self.em);
        let mut scene = Scene::new(self.width, 0.0);
        let words = self.lettering.caption(&[text.to_owned()], self.width, size);
        let bottom = (words.height - 0.6 * size).max(0.0) + 0.4 * self.em;
        scene.place(words, (0.0, -0.6 * size));
        scene.rect((0.0, bottom), self.width, 0.75, INK);
        Scene { height: bottom + 1.1 * self.em, ..scene }
    }

    /// The lines of paragraphs across the page.
    pub(crate) fn prose(&self, paragraphs: &[String]) -> Vec<Scene> {
        self.lettering.lines(paragraphs, self.width, self.em, INK)
    }

    /// Prints what `compose` makes, in type up to a fifth smaller if it then fits on one page.
    pub(crate) fn print_section(&mut self, compose: impl Fn(&Self) -> Result<Vec<Scene>>) -> Result<()> {
        let mut parts = Vec::new();
        let (usual, sizes) = (self.em, [1.0, 0.95, 0.9, 0.85, 0.8, 1.0].map(|share| self.small(share)));
        for size in sizes {
            self.em = size;
            parts = compose(self)?;
            if parts.iter().map(|part| part.height).sum::<f32>() <= self.height {
                break;
            }
        }
        self.em = usual;
        self.flow(parts)
    }

    /// Prints `parts` one below the other, on as many pages as they need.
    pub(crate) fn flow(&mut self, parts: impl IntoIterator<Item = Scene>) -> Result<()> {
        let mut body = Scene::default();
        for part in parts {
            let part = part.shrunk_to(self.width, self.height);
            if body.height > 0.0 && body.height + part.height > self.height {
                self.print(std::mem::take(&mut body))?;
            }
            body.append(part);
        }
        self.print(body)
    }

    /// A page with `body` between its margins, and its number in the outer corner.
    pub(crate) fn print(&mut self, mut body: Scene) -> Result<()> {
        if self.footer != Footer::Nothing {
            let title = if let Footer::Bound(title, _) = self.footer { title } else { "" };
            let (number, size, baseline) =
                ((self.count + 1).to_string(), self.small(0.8), self.height + 2.0 * self.em);
            let title = self.lettering.shortened(title, self.width / size - 5.0);
            let flush_right = |text| self.width - self.lettering.font.width(text) * size;
            let (number_at, title_at) =
                if self.is_right_hand() { (flush_right(&number), 0.0) } else { (0.0, flush_right(&title)) };
            body.text((title_at, baseline), &title, size, QUIET_INK);
            body.text((number_at, baseline), &number, size, INK);
        }
        self.print_unnumbered(body)
    }

    pub(crate) fn print_unnumbered(&mut self, body: Scene) -> Result<()> {
        self.check(0)?;
        let mut page = Scene::new(self.paper.0, self.paper.1);
        page.place(body, (self.margin + if self.is_right_hand() { self.gutter } else { 0.0 }, self.margin));
        self.count += 1;
        let Some(document) = &mut self.document else { return Ok(()) };
        if self.lettering.least > 0.0 {
            press::prepare(&mut page)?;
        }
        document.add_page(&page)
    }

    fn is_right_hand(&self) -> bool {
        self.count.is_multiple_of(2)
    }

    /// The file, which is empty unless the pages were drawn.
    pub(crate) fn finish(self, title: &str) -> Result<Vec<u8>> {
        self.document.map_or(Ok(Vec::new()), |document| document.finish(title))
    }
}
