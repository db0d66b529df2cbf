//! Scenes as the pages of a PDF file.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, Stream, TextStr};

use super::typeface::Typeface;
use crate::scene::{Item, Point, Scene, Shape};
use crate::{Font, Result, font};

/// Of the built-in font, and of the fallback.
const FONT_NAMES: [Name; 2] = [Name(b"F"), Name(b"G")];

pub(super) struct Document<'a> {
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    pages: Vec<Ref>,
    font: &'a Font,
    /// The fallback joins the built-in one when it is first needed.
    typefaces: Vec<Typeface<'a>>,
    /// Those of the page being drawn.
    images: Vec<Ref>,
}

impl<'a> Document<'a> {
    pub(super) fn new(font: &'a Font) -> Result<Self> {
        let mut next = Ref::new(1);
        let (tree, typefaces) = (next.bump(), vec![Typeface::new(font::FILE, next.bump())?]);
        Ok(Self { pdf: Pdf::new(), next, tree, pages: Vec::new(), font, typefaces, images: Vec::new() })
    }

    /// The length of the file so far.
    pub(super) fn bytes(&self) -> usize {
        self.pdf.len()
    }

    /// One point to a unit of the scene.
    pub(super) fn add_page(&mut self, scene: &Scene) -> Result<()> {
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
        compressed(&mut self.pdf, stream, &content.finish(), |_| ());
        let mut page = self.pdf.page(id);
        page.parent(self.tree).media_box(Rect::new(0.0, 0.0, scene.width, scene.height)).contents(stream);
        let mut resources = page.resources();
        resources
            .fonts()
            .pairs(FONT_NAMES.into_iter().zip(self.typefaces.iter().map(|typeface| typeface.id)));
        if !self.images.is_empty() {
            let mut images = resources.x_objects();
            self.images.drain(..).for_each(|image| _ = images.pair(Name(&image_name(image)), image));
        }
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
            Shape::Text { text, size, .. } => {
                self.show(content.begin_text().set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]), text, *size)?;
                content.end_text()
            }
            Shape::Image { pixels, width, height } => {
                let id = self.next.bump();
                let packed = miniz_oxide::deflate::compress_to_vec_zlib(pixels.cells().as_flattened(), 6);
                let mut image = self.pdf.image_xobject(id, &packed);
                image.width(pixels.cols() as i32).height(pixels.rows() as i32).bits_per_component(8);
                image.filter(Filter::FlateDecode);
                image.color_space().device_rgb();
                self.images.push(id);
                content.save_state().transform([*width, 0.0, 0.0, -height, x, y + height]);
                content.x_object(Name(&image_name(id))).restore_state()
            }
        };
        Ok(())
    }

    /// Each run of characters in the font that has them.
    fn show(&mut self, content: &mut Content, text: &str, size: f32) -> Result<()> {
        let mut codes = Vec::new();
        for character in font::left_to_right(text).chars() {
            let fallback = self.font.fallback(character);
            if let (Some(_), Some(file), 1) = (fallback, self.font.file(), self.typefaces.len()) {
                self.typefaces.push(Typeface::new(file, self.next.bump())?);
            }
            let (glyph, advance) =
                fallback.unwrap_or_else(|| (font::glyph(character), font::advance(character)));
            let which = usize::from(fallback.is_some());
            codes.push((which, self.typefaces[which].code(character, glyph, advance)?));
        }
        for run in codes.chunk_by(|one, next| one.0 == next.0) {
            let bytes = Vec::from_iter(run.iter().flat_map(|(_, code)| code.to_be_bytes()));
            content.set_font(FONT_NAMES[run[0].0], size).show(Str(&bytes));
        }
        Ok(())
    }

    pub(super) fn finish(mut self, title: &str) -> Result<Vec<u8>> {
        self.typefaces.iter().try_for_each(|typeface| typeface.embed(&mut self.pdf, &mut self.next))?;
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

fn image_name(id: Ref) -> Vec<u8> {
    format!("I{}", id.get()).into_bytes()
}

/// Writes a stream, to whose dictionary `describe` may add.
pub(super) fn compressed(pdf: &mut Pdf, id: Ref, data: &[u8], describe: impl FnOnce(&mut Stream)) {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(data, 6);
    describe(pdf.stream(id, &packed).filter(Filter::FlateDecode));
}
