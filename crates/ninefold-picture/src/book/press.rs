//! The pages of a book: their margins and their feet. Lengths are in points.

use ninefold::Budget;

use crate::error::check_budget;
use crate::figure::lettering;
use crate::pdf::Document;
use crate::scene::{INK, QUIET_INK, Scene};
use crate::{PageSize, Result, font};

pub(super) const MILLIMETRE: f32 = 72.0 / 25.4;

pub(super) struct Press<'a> {
    document: Document,
    paper: (f32, f32),
    /// A bound book has its title at the foot of each page, and a gutter.
    binding: Option<&'a str>,
    margin: f32,
    gutter: f32,
    pages: usize,
    budget: &'a Budget<'a>,
    /// The size of the text, which grows more slowly than the paper.
    pub(super) em: f32,
    /// The room between the margins.
    pub(super) width: f32,
    pub(super) height: f32,
}

impl<'a> Press<'a> {
    pub(super) fn new(paper: PageSize, binding: Option<&'a str>, budget: &'a Budget<'a>) -> Self {
        let paper = paper.points;
        let shorter = paper.0.min(paper.1);
        let (em, margin) = (4.5 + shorter / 100.0, (0.07 * shorter).max(6.5 * MILLIMETRE));
        let gutter = if binding.is_some() { (0.04 * shorter).min(6.0 * MILLIMETRE) } else { 0.0 };
        let (width, height) = (paper.0 - 2.0 * margin - gutter, paper.1 - 2.0 * margin - 2.0 * em);
        Self {
            document: Document::new(),
            paper,
            binding,
            margin,
            gutter,
            pages: 0,
            budget,
            em,
            width,
            height,
        }
    }

    /// Whether the next page will lie open beside the last: the first page is a right-hand one.
    pub(super) fn faces_last_page(&self) -> bool {
        self.binding.is_some() && self.pages.is_multiple_of(2)
    }

    /// Fails unless there is time left, and room for `bytes` beside the file.
    pub(super) fn check(&self, bytes: usize) -> Result<()> {
        check_budget(self.budget, self.document.bytes() + bytes)
    }

    /// The heading of a chapter, over a rule.
    pub(super) fn heading(&self, text: &str) -> Scene {
        let size = (1.7 * self.em).min(self.width / font::width(text));
        let mut scene = Scene::new(self.width, 3.4 * self.em);
        scene.text((0.0, 1.5 * self.em), text, size, INK);
        scene.rect((0.0, 2.3 * self.em), self.width, 0.75, INK);
        scene
    }

    /// Paragraphs across the page.
    pub(super) fn prose(&self, paragraphs: &[String]) -> Scene {
        Scene { width: self.width, ..lettering::caption(paragraphs, self.width, self.em) }
    }

    /// Prints what `compose` makes, in type up to a fifth smaller if it then fits on one page.
    pub(super) fn print_section(&mut self, compose: impl Fn(&Self) -> Result<Vec<Scene>>) -> Result<()> {
        let usual = self.em;
        let mut parts = Vec::new();
        for share in [1.0, 0.95, 0.9, 0.85, 0.8, 1.0] {
            self.em = share * usual;
            parts = compose(self)?;
            if parts.iter().map(|part| part.height).sum::<f32>() <= self.height {
                break;
            }
        }
        self.em = usual;
        self.flow(parts)
    }

    /// Prints `parts` one below the other, on as many pages as they need.
    pub(super) fn flow(&mut self, parts: Vec<Scene>) -> Result<()> {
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
    pub(super) fn print(&mut self, mut body: Scene) -> Result<()> {
        if let Some(title) = self.binding {
            let (number, size, baseline) =
                ((self.pages + 1).to_string(), 0.8 * self.em, self.height + 2.0 * self.em);
            let title = lettering::shortened(title, self.width / size - 5.0);
            let (number_at, title_at) = match self.is_right_hand() {
                true => (self.width - font::width(&number) * size, 0.0),
                false => (0.0, self.width - font::width(&title) * size),
            };
            body.text((title_at, baseline), &title, size, QUIET_INK);
            body.text((number_at, baseline), &number, size, INK);
        }
        self.print_unnumbered(body)
    }

    pub(super) fn print_unnumbered(&mut self, body: Scene) -> Result<()> {
        let mut page = Scene::new(self.paper.0, self.paper.1);
        page.place(body, (self.margin + if self.is_right_hand() { self.gutter } else { 0.0 }, self.margin));
        self.pages += 1;
        self.document.add_page(&page)
    }

    fn is_right_hand(&self) -> bool {
        self.pages.is_multiple_of(2)
    }

    /// The file, and its number of pages.
    pub(super) fn finish(self, title: &str) -> Result<(Vec<u8>, usize)> {
        Ok((self.document.finish(title)?, self.pages))
    }
}
