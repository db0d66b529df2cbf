//! Which format an input is in.
//!
//! A record, a game ID or a link is known by its first line, and a contest's input by its first rows. Anything else
//! is searched for a table.

use super::contest::Start;
use super::symbols::Legend;
use super::table::kind::Kind;
use super::table::piece::{self, Piece};
use super::{Content, Format, Reader, Recognise, json, table};
use crate::base::{Error, ErrorKind, InputError, Result};
use crate::io::text::{Document, Line, Lines, Preview};

/// How workbooks start: as a zip archive, and as an older Excel file.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

/// The format that was `asked` for or else recognised. A title above it is consumed.
pub(super) fn format(reader: &mut Reader<'_>, asked: Option<Format>) -> Result<Format> {
    // A file's name may have asked for these two, and a replay can have any name.
    let goes_by_content = asked.is_none_or(|asked| [Format::MBF, Format::CSV].contains(&asked));
    for &format in Format::ALL {
        if let Recognise::Binary(is) = format.0.recognise
            && goes_by_content
            && is(&mut reader.lines)?
        {
            return Ok(format);
        }
    }
    if let Some(binary) = asked.filter(|asked| matches!(asked.0.recognise, Recognise::Binary(_))) {
        return Ok(binary);
    }
    let head = reader.lines.peek(1)?;
    if asked == Some(Format::JSON) && head.starts_with(b"{") {
        return Ok(Format::JSON);
    }
    if WORKBOOKS.iter().any(|signature| head.starts_with(signature)) {
        let cause = "this is a workbook or an archive: open the sheet and save it as CSV";
        return Err(InputError::at(1, 1, cause).into());
    }
    if head.get(4..8) == Some(b"ftyp") {
        let cause =
            "this is a HEIC or AVIF picture, or a video, which ninefold cannot read: save it as PNG or JPEG";
        return Err(InputError::at(1, 1, cause).into());
    }
    reader.lines.decode()?;
    refuse_binary(&mut reader.lines, true)?;
    if asked == Some(Format::EXERCISM) {
        return match reader.symbols.is_empty() {
            true => Ok(Format::EXERCISM),
            false => Err(Error::Invalid("symbols cannot be given meanings in the exercism format".into())),
        };
    }
    let line = first_line(&mut reader.lines)?;
    // Where records are asked for, a first line that is none is a bad one and no title.
    let is_record = asked == Some(Format::JSON)
        && !line.is_empty()
        && !json::is_comment(&line)
        && !line.starts_with(['[', '`']);
    let is_table = asked.is_some_and(Format::is_table);
    match Format::by_first_line(&line).or(asked.filter(|_| is_record)) {
        Some(known) if !(is_table || known == Format::MINE && is_row_with_crosses(&mut reader.lines)?) => {
            Ok(asked.unwrap_or(known))
        }
        _ if asked.is_none_or(|asked| asked == Format::JSON) && has_early_record(reader)? => Ok(Format::JSON),
        _ => refuse_binary(&mut reader.lines, false).and_then(|()| by_rows(reader, asked)),
    }
}

/// Whether a whole record follows a title or a few bad ones. That settles the format at once, for whoever sent it may
/// be waiting for the answer. The title is consumed.
fn has_early_record(reader: &mut Reader<'_>) -> Result<bool> {
    const MOST_LINES: u64 = 16;
    const MOST_BYTES: usize = 4096;
    let (mut above, mut offset) = (Document::new(reader.lines.next_number()), 0);
    for skipped in 0.. {
        match reader.lines.ahead(offset, skipped)? {
            Some((line, _)) if json::is_record(line.bytes) => break,
            Some((line, len))
                if skipped < MOST_LINES && offset + len < MOST_BYTES && !line.bytes.contains(&0) =>
            {
                above.push(line)?;
                offset += len;
            }
            _ => return Ok(false),
        }
    }
    let pieces = piece::lines(above.text(), Legend(&[]));
    let is_list = |piece: &Piece<'_>| piece.text.trim_start().starts_with('[');
    if pieces.iter().filter(|piece| piece.kind == Kind::Cells && !is_list(piece)).count() > 1 {
        return Ok(false);
    }
    let is_title = |piece: &&Piece<'_>| {
        piece.kind != Kind::Cells && !is_list(piece) && Format::by_first_line(piece.text.trim()).is_none()
    };
    let title = pieces.iter().take_while(is_title).count();
    pass_title(reader, &pieces[..title], &above);
    for _ in 0..title {
        reader.lines.next()?;
    }
    Ok(true)
}

/// Notes a title, and whether it leaves a fence open.
fn pass_title(reader: &mut Reader<'_>, title: &[Piece<'_>], document: &Document) {
    table::title_note(title, document).into_iter().for_each(|note| reader.notes.unless_made(note));
    reader.json.is_fenced =
        title.iter().filter(|piece| json::is_fence(piece.text.as_bytes())).count() % 2 == 1;
}

/// The start of the first line that is not blank, and of the next if it is a lone bracket. Nothing is consumed.
fn first_line(lines: &mut Lines<'_>) -> Result<String> {
    let (mut text, mut offset) = (String::new(), 0);
    while ["", "[", "{", "[{"].contains(&&*text)
        && let Some((line, len)) = lines.ahead(offset, 0)?
    {
        text.extend(line.symbols().map(|(_, symbol)| symbol).skip_while(|&symbol| symbol == ' ').take(400));
        text.truncate(text.trim_end().len());
        offset += len;
    }
    Ok(text)
}

/// Whether `1x2x1` is a row with `x` for a blank, as the next line shows, and no header.
fn is_row_with_crosses(lines: &mut Lines<'_>) -> Result<bool> {
    let Some((line, len)) = lines.ahead(0, 0)? else { return Ok(false) };
    let (width, states_its_width) =
        (line.width(), line.bytes.starts_with(format!("{}x", line.width()).as_bytes()));
    let is_row =
        |next: Line<'_>| next.bytes.contains(&b'x') || !states_its_width && !next.bytes.contains(&b'H');
    Ok(lines.ahead(len, 1)?.is_some_and(|(next, _)| next.width() == width && is_row(next)))
}

fn by_rows(reader: &mut Reader<'_>, asked: Option<Format>) -> Result<Format> {
    let (preview, symbols) = (Preview::new(&mut reader.lines)?, reader.symbols.clone());
    let (legend, text) = (Legend(&symbols), preview.document.text());
    let context = reader.context(legend);
    let pieces = piece::lines(text, legend);
    let (is_table, is_sheet) = (asked.is_some_and(Format::is_table), asked == Some(Format::CSV));
    let first_row = pieces.iter().position(|piece| piece.kind == Kind::Cells).unwrap_or(pieces.len());
    let named = pieces.iter().enumerate().take(first_row + 1).skip(1).find_map(|(title, piece)| {
        let format = Format::by_first_line(piece.text.trim());
        Some((
            title,
            Some(format.filter(|&format| !is_table && (format != Format::JSON || json::has_key(text)))?),
        ))
    });
    let start = Start::new(&preview, &pieces, context);
    let (title, known) = match named {
        Some(named) => named,
        None => (start.title, start.format(&mut reader.lines)?),
    };
    // A sheet can be the contest's input, saved with tabs.
    if is_sheet && known == Some(Format::GCPC) && start.has_frame() && text.contains('\t') && title == 0 {
        return Ok(Format::GCPC);
    }
    let known = known.filter(|_| !is_sheet || named.is_some());
    let is_spaces = preview.is_whole && text.trim().is_empty();
    if is_spaces && (text.is_empty() || known != Some(Format::EXERCISM)) {
        let error = InputError::at(1, 1, "expected a grid, found an empty input");
        return Err(match context.wanted == Content::Layouts && !text.is_empty() {
            true => error
                .of_kind(ErrorKind::OtherFormat)
                .with_help("spaces are cells only in the exercism format"),
            false => error,
        }
        .into());
    }
    let is_layout = known.is_some_and(|known| known.0.dialect.is_some());
    let streamed = match asked {
        Some(asked) if is_table => (is_layout && known != Some(Format::MATRIX)).then_some(asked),
        Some(asked)
            if asked == Format::JSON && known != Some(asked) && text.trim_start().starts_with('[') =>
        {
            None
        }
        _ => asked.or(known),
    };
    let Some(format) = streamed else { return table::load(reader, asked.filter(|_| is_table)) };
    pass_title(reader, &pieces[..title], &preview.document);
    preview.skip(title, &mut reader.lines);
    if format.is_table() {
        reader.holds = Content::Layouts;
    }
    Ok(format)
}

/// Looks for a zero byte near the start. Whoever pipes in a record may wait for its answer, so until the format is
/// known only the first line is waited for.
fn refuse_binary(lines: &mut Lines<'_>, first_line_only: bool) -> Result<()> {
    const HEAD: usize = 4096;
    let mut wanted = 1;
    let len = loop {
        let head = lines.peek(wanted)?;
        let line_end = memchr::memchr2(b'\n', b'\r', head).filter(|_| first_line_only);
        if line_end.is_some() || head.len() < wanted || head.len() >= HEAD {
            break line_end.unwrap_or(head.len()).min(HEAD);
        }
        wanted = head.len() + 1;
    };
    let head = &lines.peek(len)?[..len];
    let Some(at) = memchr::memchr(0, head).filter(|_| head[0] != b'{') else { return Ok(()) };
    let start = memchr::memrchr(b'\n', &head[..at]).map_or(0, |end| end + 1);
    let number = 1 + memchr::memchr_iter(b'\n', &head[..at]).count() as u64;
    let line = Line { number, bytes: &head[start..=at] };
    let error = line.fault(at - start, "expected text, found a zero byte: this is a binary file");
    Err(error.of_kind(ErrorKind::Binary).with_help("UTF-16 needs its byte-order mark").into())
}
