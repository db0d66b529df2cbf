//! The part of the font that a PDF uses. Codes stand for characters, not glyphs, so a character that the
//! font lacks shows as a box and can still be copied and searched for.

use std::collections::HashMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Pdf, Rect, Ref, Str};

use super::document::compressed;
use crate::{Error, Result, font};

const NAME: Name = Name(b"NINEFD+DejaVuSans");
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The characters used so far. Each one's code is its place in the list plus 1, since 0 is reserved.
#[derive(Default)]
pub(super) struct Typeface {
    characters: Vec<char>,
    codes: HashMap<char, u16>,
}

impl Typeface {
    pub(super) fn encode(&mut self, text: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for character in font::left_to_right(text).chars() {
            if !self.codes.contains_key(&character) {
                self.characters.push(character);
                let code = u16::try_from(self.characters.len()).map_err(|_| {
                    Error::Invalid("the titles use over 65,535 different characters".to_owned())
                })?;
                self.codes.insert(character, code);
            }
            bytes.extend(self.codes[&character].to_be_bytes());
        }
        Ok(bytes)
    }

    pub(super) fn embed(&self, pdf: &mut Pdf, id: Ref, next: &mut Ref) -> Result<()> {
        let [descendant, descriptor, file, to_glyph, to_unicode] = std::array::from_fn(|_| next.bump());
        let mut kept = subsetter::GlyphRemapper::new();
        let mut glyphs = vec![0, 0];
        let mut unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for &character in &self.characters {
            glyphs.extend(kept.remap(font::glyph(character)).to_be_bytes());
            unicode.pair(self.codes[&character], character);
        }
        let subset = subsetter::subset(font::FILE, 0, &kept)
            .map_err(|error| Error::Invalid(format!("cannot embed the font: {error}")))?;
        compressed(pdf, file, &subset, Some(Name(b"Length1")));
        compressed(pdf, to_glyph, &glyphs, None);
        compressed(pdf, to_unicode, &unicode.finish(), None);

        pdf.type0_font(id)
            .base_font(NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        pdf.cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(NAME)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(to_glyph)
            .widths()
            .consecutive(1, self.characters.iter().map(|&character| font::advance(character) * 1000.0));
        // The font's own metrics, in thousandths of the type size.
        pdf.font_descriptor(descriptor)
            .name(NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-1021.0, -463.0, 1794.0, 1233.0))
            .italic_angle(0.0)
            .ascent(760.0)
            .descent(-240.0)
            .cap_height(font::DIGIT_HEIGHT * 1000.0)
            .stem_v(90.0)
            .font_file2(file);
        Ok(())
    }
}
