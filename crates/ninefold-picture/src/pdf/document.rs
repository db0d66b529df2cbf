//! Scenes as the pages of a PDF file.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::typeface::Typeface;
use crate::Result;
use crate::scene::{Item, Point, Scene, Shape};

const FONT_NAME: Name = Name(b"F");

pub(crate) struct Document {
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    font: Ref,
    pages: Vec<Ref>,
    typeface: Typeface,
}

impl Document {
    pub(crate) fn new() -> Self {
        let mut next = Ref::new(1);
        let (tree, font) = (next.bump(), next.bump());
        Self { pdf: Pdf::new(), next, tree, font, pages: Vec::new(), typeface: Typeface::default() }
    }

    /// The length of the file so far.
    pub(crate) fn bytes(&self) -> usize {
        self.pdf.len()
    }

    /// One point to a unit of the scene.
    pub(crate) fn add_page(&mut self, scene: &Scene) -> Result<()> {
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, scene.height]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        let mut colour = None;
        for item in &scene.items {
            if colour.replace(item.colour) != Some(item.colour) {
                // Grey is given as grey, so that a press prints it from the black plate alone.
                match item.colour.map(|channel| f32::from(channel) / 255.0) {
                    [r, g, b] if r == g && g == b => content.set_fill_gray(r).set_stroke_gray(r),
                    [r, g, b] => content.set_fill_rgb(r, g, b).set_stroke_rgb(r, g, b),
                };
            }
            self.draw(&mut content, item)?;
        }
        let (id, stream) = (self.next.bump(), self.next.bump());
        compressed(&mut self.pdf, stream, &content.finish(), None);
        let mut page = self.pdf.page(id);
        page.parent(self.tree).media_box(Rect::new(0.0, 0.0, scene.width, scene.height)).contents(stream);
        page.resources().fonts().pair(FONT_NAME, self.font);
        self.pages.push(id);
        Ok(())
    }

    fn draw(&mut self, content: &mut Content, item: &Item) -> Result<()> {
        let (x, y) = item.at;
        match &item.shape {
            Shape::Rect { width, height } => content.rect(x, y, *width, *height).fill_nonzero(),
            // PDF has no circle, but paints one for a round-capped line of no length.
            Shape::Disc { radius } => {
                content.set_line_width(2.0 * radius).move_to(x, y).line_to(x, y).stroke()
            }
            Shape::Stroke { points, size, width } => {
                through(content.set_line_width(*width), item.trace(points, *size)).stroke()
            }
            Shape::Polygon { points, size } => through(content, item.trace(points, *size)).fill_nonzero(),
            Shape::Text { text, size, .. } => content
                .begin_text()
                .set_font(FONT_NAME, *size)
                .set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y])
                .show(Str(&self.typeface.encode(text)?))
                .end_text(),
        };
        Ok(())
    }

    pub(crate) fn finish(mut self, title: &str) -> Result<Vec<u8>> {
        self.typeface.embed(&mut self.pdf, self.font, &mut self.next)?;
        self.pdf.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        self.pdf.catalog(self.next.bump()).pages(self.tree);
        let mut info = self.pdf.document_info(self.next.bump());
        info.producer(TextStr("ninefold"));
        if !title.is_empty() {
            info.title(TextStr(title));
        }
        drop(info);
        Ok(self.pdf.finish())
    }
}

fn through(content: &mut Content, points: impl Iterator<Item = Point>) -> &mut Content {
    points
        .enumerate()
        .fold(content, |path, (n, (x, y))| if n == 0 { path.move_to(x, y) } else { path.line_to(x, y) })
}

/// Writes a stream, with its plain length under `length_key` if one is given.
pub(super) fn compressed(pdf: &mut Pdf, id: Ref, data: &[u8], length_key: Option<Name>) {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(data, 6);
    let mut stream = pdf.stream(id, &packed);
    stream.filter(Filter::FlateDecode);
    if let Some(key) = length_key {
        stream.pair(key, data.len() as i32);
    }
}
