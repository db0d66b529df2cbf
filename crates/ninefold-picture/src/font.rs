//! The typeface, DejaVu Sans, by the tables that the build script takes from it; and a book's own for what that lacks.

use std::sync::Arc;

use crate::sort::sorted;

include!(concat!(env!("OUT_DIR"), "/font.rs"));

#[cfg(any(feature = "png", feature = "pdf"))]
pub(crate) static FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/font.ttf"));

/// The height of a digit, as a share of the type size.
pub(crate) const DIGIT_HEIGHT: f32 = 0.729;

/// A character, its glyph, and how far it moves the pen in the font's units.
type Entry = (char, u16, u16);

fn find(glyphs: &[Entry], character: char) -> Option<Entry> {
    glyphs.binary_search_by_key(&character, |entry| entry.0).ok().map(|at| glyphs[at])
}

fn entry(character: char) -> Option<Entry> {
    find(GLYPHS, character)
}

/// The character's glyph, or the empty box.
pub(crate) fn glyph(character: char) -> u16 {
    entry(character).map_or(0, |(_, glyph, _)| glyph)
}

/// How far the character moves the pen, as a share of the type size. One that the font lacks gets a
/// square, which is what an SVG viewer's own font will need for Chinese or an emoji.
pub(crate) fn advance(character: char) -> f32 {
    entry(character).map_or(1.0, |(_, _, advance)| f32::from(advance) / EM)
}

pub(crate) fn width(text: &str) -> f32 {
    text.chars().map(advance).sum()
}

/// A line's characters from left to right, for back ends that place glyphs themselves.
#[cfg(any(feature = "png", feature = "pdf"))]
pub(crate) fn left_to_right(line: &str) -> std::borrow::Cow<'_, str> {
    if line.is_ascii() {
        return line.into();
    }
    unicode_bidi::ParagraphBidiInfo::new(line, None).reorder_line(0..line.len())
}

/// The words of `text` with one space between them. Control characters count as spaces: neither XML nor a
/// line of type can hold them.
pub(crate) fn printable(text: &str) -> String {
    let is_gap =
        |c: char| c.is_control() || matches!(c, ' ' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// What to say if the embedded font lacks characters of these titles. PNG and PDF show a box for each, though a PDF
/// still holds it as text; SVG leaves them to the viewer's fonts.
pub fn missing_note<'a>(titles: impl IntoIterator<Item = &'a str>) -> Option<ninefold::Note> {
    let missing = BUILT_IN.missing(&String::from_iter(titles))?;
    let text = format!("the font has no {missing}, so a box is drawn instead");
    Some(ninefold::Note::new(ninefold::NoteKind::MissingCharacters, text))
}

/// The letters of a book: those of DejaVu Sans and, for any that it lacks, those of a font file.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(not(feature = "pdf"), expect(unreachable_pub))]
pub struct Font(Option<Arc<Fallback>>);

pub(crate) static BUILT_IN: Font = Font(None);

#[derive(PartialEq)]
struct Fallback {
    file: Vec<u8>,
    glyphs: Vec<Entry>,
    em: f32,
}

impl Font {
    /// With a TrueType or OpenType file, or the first font of a collection. A PDF embeds the letters that it uses.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) for any other file, or a font that has no outlines or forbids that.
    #[cfg(feature = "pdf")]
    pub fn parse(file: Vec<u8>) -> crate::Result<Self> {
        let refused = |why: &str| crate::Error::Invalid(why.into());
        let face = ttf_parser::Face::parse(&file, 0)
            .map_err(|_| refused("expected a whole TrueType or OpenType font: .ttf, .otf or .ttc"))?;
        if face.tables().glyf.is_none() && face.tables().cff.is_none() {
            return Err(refused(
                "this font has no outlines that a PDF can hold; colour and CFF2 fonts do not",
            ));
        } else if face.permissions() == Some(ttf_parser::Permissions::Restricted) {
            return Err(refused("this font's licence forbids embedding it"));
        }
        // Every character is asked for, since a damaged map may claim billions.
        let entry = |character| {
            let glyph = face.glyph_index(character).filter(|glyph| glyph.0 != 0)?;
            Some((character, glyph.0, face.glyph_hor_advance(glyph)?))
        };
        let (glyphs, em) = ((' '..'\u{40000}').filter_map(entry).collect(), face.units_per_em().into());
        Ok(Self(Some(Arc::new(Fallback { file, glyphs, em }))))
    }

    /// The file's glyph and its advance, for a character that only the file has.
    pub(crate) fn fallback(&self, character: char) -> Option<(u16, f32)> {
        let own = self.0.as_ref().filter(|_| entry(character).is_none())?;
        find(&own.glyphs, character).map(|(_, glyph, advance)| (glyph, f32::from(advance) / own.em))
    }

    pub(crate) fn file(&self) -> Option<&[u8]> {
        self.0.as_ref().map(|own| &own.file[..])
    }

    pub(crate) fn advance(&self, character: char) -> f32 {
        self.fallback(character).map_or_else(|| advance(character), |(_, advance)| advance)
    }

    pub(crate) fn width(&self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// The characters of `text` that would print as boxes, fit for a message.
    pub(crate) fn missing(&self, text: &str) -> Option<String> {
        let is_missing = |&character: &char| entry(character).is_none() && self.fallback(character).is_none();
        let mut missing =
            sorted(printable(text).chars().filter(is_missing), |&character| u32::from(character));
        missing.dedup();
        (!missing.is_empty()).then(|| ninefold::report::escaped(&String::from_iter(missing)).to_string())
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}
