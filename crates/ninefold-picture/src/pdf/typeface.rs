//! The parts of the fonts that a PDF uses.

use std::collections::HashMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, name_id};

use super::document::compressed;
use crate::{Error, Result};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

fn failed(reason: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("cannot embed the font: {reason}"))
}

/// One font file, and the characters of it used so far.
pub(super) struct Typeface<'a> {
    pub(super) id: Ref,
    face: Face<'a>,
    file: &'a [u8],
    kept: GlyphRemapper,
    /// By code, from 1: the character, its glyph in the subset, and its advance.
    used: Vec<(char, u16, f32)>,
    codes: HashMap<char, u16>,
}

impl<'a> Typeface<'a> {
    pub(super) fn new(file: &'a [u8], id: Ref) -> Result<Self> {
        let face = Face::parse(file, 0).map_err(failed)?;
        Ok(Self { id, face, file, kept: GlyphRemapper::new(), used: Vec::new(), codes: HashMap::new() })
    }

    fn is_true_type(&self) -> bool {
        self.face.tables().glyf.is_some()
    }

    /// In TrueType each character has a code of its own, so one that shows as a box can still be copied and searched
    /// for. With PostScript outlines the code must be the glyph.
    pub(super) fn code(&mut self, character: char, glyph: u16, advance: f32) -> Result<u16> {
        if let Some(&code) = self.codes.get(&character) {
            return Ok(code);
        }
        let next =
            u16::try_from(self.used.len() + 1).map_err(|_| failed("over 65,535 characters are used"))?;
        let glyph = self.kept.remap(glyph);
        let code = if self.is_true_type() { next } else { glyph };
        if code == next {
            self.used.push((character, glyph, advance));
        }
        self.codes.insert(character, code);
        Ok(code)
    }

    pub(super) fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<()> {
        let [descendant, descriptor, file, to_glyph, to_unicode] = std::array::from_fn(|_| next.bump());
        let (mut glyphs, mut unicode) = (vec![0, 0], UnicodeCmap::new(Name(b"Custom"), IDENTITY));
        for (&(character, glyph, _), code) in self.used.iter().zip(1..=u16::MAX) {
            glyphs.extend(glyph.to_be_bytes());
            unicode.pair(code, character);
        }
        compressed(pdf, to_unicode, &unicode.finish(), |_| ());
        let subset = subsetter::subset(self.file, 0, &self.kept).map_err(failed)?;
        if self.is_true_type() {
            compressed(pdf, file, &subset, |stream| _ = stream.pair(Name(b"Length1"), subset.len() as i32));
            compressed(pdf, to_glyph, &glyphs, |_| ());
        } else {
            let outlines = ttf_parser::RawFace::parse(&subset, 0)
                .map_err(failed)?
                .table(ttf_parser::Tag::from_bytes(b"CFF "));
            let outlines = outlines.ok_or_else(|| failed("it has no outlines"))?;
            compressed(pdf, file, outlines, |stream| {
                _ = stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"))
            });
        }

        let name = self.subset_name();
        pdf.type0_font(self.id)
            .base_font(Name(&name))
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        let mut font = pdf.cid_font(descendant);
        font.base_font(Name(&name)).system_info(IDENTITY).font_descriptor(descriptor);
        font.widths().consecutive(1, self.used.iter().map(|&(.., advance)| advance * 1000.0));
        match self.is_true_type() {
            true => font.subtype(CidFontType::Type2).cid_to_gid_map_stream(to_glyph),
            false => font.subtype(CidFontType::Type0),
        };
        drop(font);

        let (face, bounds) = (&self.face, self.face.global_bounding_box());
        let thousandths = |units: i16| (1000.0 * f32::from(units) / f32::from(face.units_per_em())).round();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
        let mut about = pdf.font_descriptor(descriptor);
        about
            .name(Name(&name))
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(thousandths(face.typographic_ascender().unwrap_or(face.ascender())))
            .descent(thousandths(face.typographic_descender().unwrap_or(face.descender())))
            .cap_height(face.capital_height().map_or(crate::font::DIGIT_HEIGHT * 1000.0, thousandths))
            .stem_v(90.0);
        if self.is_true_type() {
            about.font_file2(file)
        } else {
            about.font_file3(file)
        };
        Ok(())
    }

    /// A tag of six capitals, and the font's PostScript name. That is ASCII, be it in one byte a letter or in two.
    fn subset_name(&self) -> Vec<u8> {
        let name = self.face.names().into_iter().find(|name| name.name_id == name_id::POST_SCRIPT_NAME);
        let letters =
            name.map_or(&b"Font"[..], |name| name.name).iter().filter(|byte| byte.is_ascii_graphic());
        let tag = if std::ptr::eq(self.file, crate::font::FILE) { b"NINEFD+" } else { b"NINEFE+" };
        tag.iter().chain(letters.take(100)).copied().collect()
    }
}
