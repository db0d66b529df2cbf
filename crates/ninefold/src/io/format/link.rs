//! A link to ninefold's page: its address, `#v1.`, and a JSON object as zlib in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde_json::Value;

use super::game_id::{self, Cursor};
use super::{Content, Format, Page, Part, Reader, Record, Spec};
use crate::base::{Error, NoteKind, Result, Rules};

const KEEPS: &[Part] = &[Part::Total, Part::Flags, Part::Holes, Part::MarkedClues, Part::Heading];
pub(super) const SPEC: Spec = game_id::spec("link", Content::Puzzles, KEEPS, recognise, read, write);

const VERSION: u64 = 1;
/// Where the page is served from a checkout.
const LOCAL_SITE: &str = "http://127.0.0.1:8000/";
/// A short link can unpack to gigabytes.
const LONGEST_OBJECT: usize = 2 << 20;
const MOST_CELLS: usize = 250_000;

fn recognise(line: &str) -> bool {
    line.split_once("#v").is_some_and(|(address, fragment)| {
        let body = fragment.trim_start_matches(|digit: char| digit.is_ascii_digit());
        address.contains('/')
            && !address.contains(' ')
            && body.len() < fragment.len()
            && body.starts_with('.')
    })
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let Some(mut link) = Cursor::next_line(reader)? else { return Ok(None) };
    if !link.pass("#v") {
        return Err(link.fault("this link holds no puzzle: expected `#v1.` after the page's address").into());
    }
    let version = link.number("a version")?;
    if version != VERSION {
        let cause =
            format!("this link has format version {version}, and this release reads version {VERSION}");
        return Err(link.fault(cause).into());
    }
    link.expect(".")?;
    // A link that was pasted into a sentence may end with its punctuation.
    let packed = URL_SAFE_NO_PAD.decode(link.rest().trim_end_matches(['=', '.', ',', ')', '>'])).ok();
    let object = packed.and_then(|packed| decompress_to_vec_zlib_with_limit(&packed, LONGEST_OBJECT).ok());
    let object = object
        .ok_or_else(|| link.fault("this link is damaged or cut short; check that all of it was copied"))?;
    let mut inside = Reader::new(&object[..]).with_format(Format::JSON).with_content(Content::Puzzles);
    (inside.rules, inside.total) = (reader.rules, reader.total);
    let keys: Value = serde_json::from_slice(&object).unwrap_or_default();
    let record =
        inside.next().filter(|_| keys.is_object()).ok_or_else(|| link.fault("this link holds no puzzle"))?;
    let record = record.map_err(|error| match error {
        Error::Input(fault) => {
            link.fault(format!("in this link: {}", fault.cause())).of_kind(fault.kind()).into()
        }
        error => error,
    })?;
    inside.notes().into_iter().for_each(|note| reader.notes.unless_made(note));
    Ok(Some(Record {
        id: keys["title"].as_str().filter(|title| !title.is_empty()).map(Into::into),
        ..record
    }))
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let puzzle = record.puzzle.as_ref().ok_or_else(|| page.lacks(Error::found_layout()))?;
    if puzzle.rules() == Rules::Framed || puzzle.rows() * puzzle.cols() > MOST_CELLS {
        return Err(page.cannot_hold("this: the page plays a Mosaic or a Minesweeper of up to 250,000 cells"));
    }
    let shared = Record { level: record.level, difficulty: record.difficulty, ..puzzle.clone().into() };
    let mut object = serde_json::to_vec(&shared).map_err(|error| Error::Write(error.into()))?;
    if let Some(id) = &record.id {
        object.pop();
        object.extend(format!(",\"title\":{}}}", Value::from(id.to_string())).bytes());
    }
    if page.site.is_none() {
        let text = || format!("with no site given, the link is to a page served at {LOCAL_SITE}");
        page.notes.once("site", NoteKind::NoSite, text);
    }
    let site = page.site.unwrap_or(LOCAL_SITE).split('#').next().unwrap_or_default();
    let start = format!("{site}#v{VERSION}.");
    if !site.contains("://") || site.contains(|sign: char| sign.is_whitespace() || sign.is_control()) {
        return Err(Error::Invalid(
            "the site must be an address such as https://example.org/ninefold/".into(),
        ));
    }
    page.line(start + &URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&object, 9)));
    Ok(())
}
