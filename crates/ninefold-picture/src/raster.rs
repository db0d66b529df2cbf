//! A scene as PNG, drawn and encoded a band of rows at a time.

use std::cell::Cell;
use std::io::{self, Write};
use std::ops::Range;

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::scene::{Item, Point, Scene, Shape};
use crate::{Error, Result, font};

/// 300 dots an inch, so that a layout program places the picture at a size that prints well.
const DOTS_A_METRE: u32 = 11_811;

/// The pixels of one band.
const BAND_PIXELS: u32 = 1 << 19;
/// What the encoder holds beside its rows.
const ENCODER_BYTES: usize = 1 << 19;

/// One pixel to a unit of the scene. `paper` may paint each white row first, `within` gives at least what lies
/// between two heights, and `check` is told the bytes held before each band.
pub(crate) fn write(
    (width, height): (u32, u32),
    paper: &dyn Fn(usize, &mut [[u8; 4]]),
    within: &dyn Fn(Range<f32>) -> Result<Scene>,
    title: &str,
    check: &dyn Fn(usize) -> Result<()>,
) -> Result<Vec<u8>> {
    let face = Face::parse(font::FILE, 0).map_err(failed)?;
    let band = (BAND_PIXELS / width.max(1)).clamp(1, height.max(1));
    let (mut file, length) = (Vec::new(), Cell::new(0));
    let mut encoder = png::Encoder::new(Measured(&mut file, &length), width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::Up);
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: DOTS_A_METRE, yppu: DOTS_A_METRE, unit }));
    if !title.is_empty() {
        encoder.add_itxt_chunk("Title".to_owned(), title.to_owned()).map_err(failed)?;
    }
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut rows = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
    let mut rgb = Vec::new();
    for top in (0..height).step_by(band as usize) {
        let scene = within(top as f32..(top + band) as f32)?;
        check(length.get() + ENCODER_BYTES + 4 * (width * (band + 4)) as usize + size_of_val(&*scene.items))?;
        let mut pixmap =
            Pixmap::new(width, band.min(height - top)).ok_or_else(|| failed("it has no pixels"))?;
        pixmap.fill(tiny_skia::Color::WHITE);
        let pixels = pixmap.data_mut().as_chunks_mut().0;
        (top as usize..).zip(pixels.chunks_mut(width as usize)).for_each(|(y, row)| paper(y, row));
        for item in &scene.items {
            draw(&mut pixmap, top as f32, item, &face);
        }
        for row in pixmap.data().chunks(4 * width as usize) {
            // The paper is opaque, so alpha is dropped.
            rgb.clear();
            rgb.extend(row.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]));
            rows.write_all(rgb.as_flattened()).map_err(failed)?;
        }
    }
    rows.finish().and_then(|()| writer.finish()).map_err(failed)?;
    Ok(file)
}

/// A file whose length can be read while the encoder has it.
struct Measured<'a>(&'a mut Vec<u8>, &'a Cell<usize>);

impl Write for Measured<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.set(self.0.len() + bytes.len());
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn failed(reason: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("cannot draw the PNG: {reason}"))
}

/// Gives `None` for a shape that covers nothing, such as a space.
fn draw(pixmap: &mut Pixmap, top: f32, item: &Item, face: &Face) -> Option<()> {
    let ((x, y), [red, green, blue]) = (item.at, item.colour);
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    let outline = match &item.shape {
        Shape::Rect { width, height } => {
            paint.anti_alias = false;
            let rect = Rect::from_xywh(x, y - top, *width, *height)?;
            pixmap.fill_rect(rect, &paint, Transform::identity(), None);
            return Some(());
        }
        Shape::Image { .. } => return None,
        Shape::Disc { radius } => PathBuilder::from_circle(x, y, *radius)?,
        Shape::Stroke { points, size, width } => {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
            through(item.trace(points, *size))?.stroke(&stroke, 1.0)?
        }
        Shape::Polygon { points, size } => through(item.trace(points, *size))?,
        Shape::Text { size, .. } if y + size < top || y - 2.0 * size > top + pixmap.height() as f32 => {
            return None;
        }
        Shape::Text { text, size, .. } => {
            let mut pen = Pen { path: PathBuilder::new(), at: item.at, scale: size / font::EM };
            for character in font::left_to_right(text).chars() {
                face.outline_glyph(GlyphId(font::glyph(character)), &mut pen);
                pen.at.0 += font::advance(character) * size;
            }
            pen.path.finish()?
        }
    };
    pixmap.fill_path(&outline, &paint, FillRule::Winding, Transform::from_translate(0.0, -top), None);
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

/// The scene on a clear ground.
pub(crate) fn paint(scene: &Scene) -> Result<Pixmap> {
    let face = Face::parse(font::FILE, 0).map_err(failed)?;
    let mut pixmap =
        Pixmap::new(scene.width as u32, scene.height as u32).ok_or_else(|| failed("it has no pixels"))?;
    scene.items.iter().for_each(|item| _ = draw(&mut pixmap, 0.0, item, &face));
    Ok(pixmap)
}
