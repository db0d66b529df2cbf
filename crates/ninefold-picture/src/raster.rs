//! A scene as PNG.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::scene::{Item, Point, Scene, Shape};
use crate::{Error, Result, font};

/// 300 dots an inch, so that a layout program places the picture at a size that prints well.
const DOTS_A_METRE: u32 = 11_811;

/// One pixel to a unit of the scene.
pub(crate) fn write(scene: &Scene, title: &str) -> Result<Vec<u8>> {
    let (width, height) = (scene.width as u32, scene.height as u32);
    let face = Face::parse(dejavu::sans::regular(), 0).map_err(failed)?;
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it has no pixels"))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    for item in &scene.items {
        draw(&mut pixmap, item, &face);
    }

    // The paper is opaque, so alpha is dropped, in place.
    let mut samples = pixmap.take();
    let pixels = samples.len() / 4;
    for pixel in 0..pixels {
        samples.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel);
    }
    encode(&samples[..3 * pixels], width, height, title).map_err(failed)
}

fn failed(reason: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("cannot draw the PNG: {reason}"))
}

fn encode(rgb: &[u8], width: u32, height: u32, title: &str) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::Up);
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: DOTS_A_METRE, yppu: DOTS_A_METRE, unit }));
    if !title.is_empty() {
        encoder.add_itxt_chunk("Title".to_owned(), title.to_owned())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb)?;
    writer.finish()?;
    Ok(bytes)
}

/// Gives `None` for a shape that covers nothing, such as a space.
fn draw(pixmap: &mut Pixmap, item: &Item, face: &Face) -> Option<()> {
    let ((x, y), [red, green, blue]) = (item.at, item.colour);
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    let outline = match &item.shape {
        Shape::Rect { width, height } => {
            paint.anti_alias = false;
            pixmap.fill_rect(Rect::from_xywh(x, y, *width, *height)?, &paint, Transform::identity(), None);
            return Some(());
        }
        Shape::Disc { radius } => PathBuilder::from_circle(x, y, *radius)?,
        Shape::Stroke { points, size, width } => {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
            through(item.trace(points, *size))?.stroke(&stroke, 1.0)?
        }
        Shape::Polygon { points, size } => through(item.trace(points, *size))?,
        Shape::Text { text, size, .. } => {
            let mut pen = Pen { path: PathBuilder::new(), at: item.at, scale: size / font::EM };
            for character in font::left_to_right(text).chars() {
                face.outline_glyph(GlyphId(font::glyph(character)), &mut pen);
                pen.at.0 += font::advance(character) * size;
            }
            pen.path.finish()?
        }
    };
    pixmap.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
    Some(())
}

fn through(mut points: impl Iterator<Item = Point>) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (x, y) = points.next()?;
    path.move_to(x, y);
    points.for_each(|(x, y)| path.line_to(x, y));
    path.finish()
}

/// Copies glyphs into a path.
struct Pen {
    path: PathBuilder,
    at: Point,
    scale: f32,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        (self.at.0 + x * self.scale, self.at.1 - y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.point(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.point(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.point(x1, y1), self.point(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) = (self.point(x1, y1), self.point(x2, y2), self.point(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
