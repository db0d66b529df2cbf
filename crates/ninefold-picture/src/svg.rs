//! A scene as SVG. Numbers are outlines, so that they are centred whatever fonts the viewer has; titles
//! and captions are real text.

use crate::font;
use crate::scene::{Item, Point, Scene, Shape};

/// `zoom` is the pixels to a unit at the picture's natural size.
pub(crate) fn write(scene: &Scene, title: &str, zoom: f32) -> String {
    let (width, height) = (scene.width, scene.height);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{}\" \
         height=\"{}\" viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\">\n",
        width * zoom,
        height * zoom
    );
    if !title.is_empty() {
        svg += &format!("<title>{}</title>\n", escape(title));
    }
    svg += &format!("<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n");
    let mut defined = Vec::new();
    for item in &scene.items {
        svg += &element(item, &mut defined);
        svg.push('\n');
    }
    svg + "</svg>\n"
}

fn element(item: &Item, defined: &mut Vec<String>) -> String {
    let (x, y) = (short(item.at.0), short(item.at.1));
    let [red, green, blue] = item.colour;
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    match &item.shape {
        Shape::Rect { width, height } => format!(
            r#"<rect x="{x}" y="{y}" width="{}" height="{}" fill="{colour}"/>"#,
            short(*width),
            short(*height)
        ),
        Shape::Image { .. } => String::new(),
        Shape::Disc { radius } => {
            format!(r#"<circle cx="{x}" cy="{y}" r="{}" fill="{colour}"/>"#, short(*radius))
        }
        Shape::Stroke { points, size, width } => format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{}" {ROUND}/>"#,
            list(item.trace(points, *size)),
            short(*width)
        ),
        Shape::Polygon { points, size } => {
            format!(r#"<polygon points="{}" fill="{colour}"/>"#, list(item.trace(points, *size)))
        }
        Shape::Text { text, size, exact: false } => format!(
            r#"<text x="{}" y="{y}" font-size="{}" text-anchor="middle" fill="{colour}">{}</text>"#,
            short(item.at.0 + font::width(text) * size / 2.0),
            short(*size),
            escape(text)
        ),
        Shape::Text { text, size, exact: true } => {
            // The name says all that the definition holds, so figures can share one HTML page.
            let id =
                format!("n{}-{}", text.replace('%', "p").replace('<', "l").replace('>', "g"), short(*size));
            let mut definition = String::new();
            if !defined.contains(&id) {
                definition = define(&id, text, *size);
                defined.push(id.clone());
            }
            format!(r##"{definition}<use xlink:href="#{id}" x="{x}" y="{y}" fill="{colour}"/>"##)
        }
    }
}

const ROUND: &str = r#"stroke-linecap="round" stroke-linejoin="round""#;

fn define(id: &str, number: &str, size: f32) -> String {
    let mut group = format!(r#"<defs><g id="{id}" transform="scale({})">"#, size / font::EM);
    let mut pen = 0.0;
    for character in number.chars() {
        if let Some((_, outline)) = font::OUTLINES.iter().find(|entry| entry.0 == character) {
            group += &format!(r#"<path transform="translate({pen})" d="{outline}"/>"#);
        }
        pen += font::advance(character) * font::EM;
    }
    group + "</g></defs>\n"
}

fn list(points: impl Iterator<Item = Point>) -> String {
    points.map(|(x, y)| format!("{},{}", short(x), short(y))).collect::<Vec<_>>().join(" ")
}

fn short(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
