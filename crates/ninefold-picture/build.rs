//! Takes from the font what laying out a figure and writing SVG need: every character's width, and the
//! outlines of those that stand in cells. A build without PNG and PDF then leaves out the font's 740 KB.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use ttf_parser::{Face, OutlineBuilder};

const IN_CELLS: &str = "0123456789%<>";

/// SVG path data, with y growing downwards.
struct Outline(String);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("M{x} {}", 0.0 - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("L{x} {}", 0.0 - y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0 += &format!("Q{x1} {} {x} {}", 0.0 - y1, 0.0 - y);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("TrueType outlines are quadratic");
    }

    fn close(&mut self) {
        self.0.push('Z');
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let face = Face::parse(dejavu::sans::regular(), 0)?;
    let mut glyphs = BTreeMap::new();
    for table in face.tables().cmap.ok_or("the font has no character map")?.subtables {
        table.codepoints(|point| {
            if let Some(character) = char::from_u32(point)
                && let Some(id) = face.glyph_index(character)
            {
                glyphs.insert(character, (character, id.0, face.glyph_hor_advance(id).unwrap_or(0)));
            }
        });
    }
    let mut outlines = Vec::new();
    for character in IN_CELLS.chars() {
        let mut outline = Outline(String::new());
        face.glyph_index(character)
            .and_then(|id| face.outline_glyph(id, &mut outline))
            .ok_or("no outline")?;
        outlines.push((character, outline.0));
    }
    let glyphs: Vec<_> = glyphs.into_values().collect();
    let source = format!(
        "pub(crate) const EM: f32 = {}.0;\n\
         static GLYPHS: &[(char, u16, u16)] = &{glyphs:?};\n\
         pub(crate) static OUTLINES: &[(char, &str)] = &{outlines:?};\n",
        face.units_per_em()
    );
    fs::write(Path::new(&env::var("OUT_DIR")?).join("font.rs"), source)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
