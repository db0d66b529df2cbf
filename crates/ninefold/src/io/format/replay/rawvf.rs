//! The replay in text that all viewers read: lines of `Key: value`, the board, and an event a line.

use std::time::Duration;

use super::mouse::{Button, Input, Mouse};
use super::{Replay, Spec};
use crate::base::words::{plural, quoted};
use crate::base::{Act, Action, Error, Grid, InputError, Layout, Limit, NoteKind, Pos, Result};
use crate::engine::GameStatus;
use crate::io::format::{Page, Part, Reader, Record, only};
use crate::io::text::{Line, Lines};

pub(in crate::io::format) const SPEC: Spec = Spec {
    keeps: &[Part::Start, Part::Game],
    write: Some(write),
    ..super::spec(&["rawvf"], recognise, |reader| only(reader, read))
};

const CELL_SIZE: u32 = 16;
/// Settings that change what a click does.
const VARIANTS: [&str; 3] = ["SuperFlag", "ElmarTechnique", "NonoMouse"];

/// The key of a `Key: value` line, in lower case, and its value.
fn setting(line: Line<'_>) -> Option<(String, String)> {
    memchr::memchr(b':', line.bytes)?;
    let text: String = line.symbols().map(|(_, symbol)| symbol).collect();
    text.split_once(':').map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim().into()))
}

fn is_row(line: Line<'_>) -> bool {
    !line.is_blank() && line.cells().all(|(_, symbol)| matches!(symbol, '*' | '0'..='8'))
}

/// It is known by its version line. A header without one may be that of a plain grid, so then events must follow.
fn recognise(lines: &mut Lines<'_>) -> Result<bool> {
    const FIRST_KEY: &[u8] = b"rawvf_version:";
    const OTHER_KEYS: [&str; 8] =
        ["program", "version", "player", "level", "width", "height", "mines", "marks"];
    lines.decode()?;
    // Only the first word is waited for, as whoever sent other text may be waiting for its answer.
    let mut len = 0;
    while len < FIRST_KEY.len() && lines.peek(len + 1)?.get(len).is_some_and(u8::is_ascii_graphic) {
        len += 1;
    }
    let head = lines.peek(len)?;
    let head = head[..head.len().min(1024)].to_ascii_lowercase();
    let mut starts = head.split(|&byte| byte == b'\n' || byte == b'\r').map(<[u8]>::trim_ascii_start);
    if starts.any(|line| line.starts_with(FIRST_KEY)) {
        return Ok(true);
    } else if !OTHER_KEYS.iter().any(|key| head.trim_ascii_start().starts_with(key.as_bytes())) {
        return Ok(false);
    }
    let (mut offset, mut has_board) = (0, false);
    while let Some((line, len)) = lines.ahead(offset, 0)? {
        offset += len;
        match setting(line) {
            Some((key, _)) if has_board => return Ok(key == "events"),
            Some((key, _)) if key.starts_with(char::is_alphabetic) => has_board = key == "board",
            _ if line.is_blank() || has_board && is_row(line) => {}
            _ => {
                return Ok(has_board
                    && line.words().nth(1).is_some_and(|kind| matches!(&*kind.text, "start" | "lc")));
            }
        }
    }
    Ok(false)
}

/// Seconds with a point or a comma, in milliseconds.
pub(super) fn millis(text: &[u8]) -> Option<i64> {
    let seconds: f64 = str::from_utf8(text).ok()?.replace(',', ".").parse().ok()?;
    (seconds.abs() < 1e9).then(|| (seconds * 1e3).round() as i64)
}

#[derive(Default)]
struct Header {
    cols: Option<usize>,
    rows: Option<usize>,
    mines: Option<usize>,
    cell_size: Option<usize>,
    has_marks: bool,
    left_chords: bool,
    is_lucky: bool,
    is_won: bool,
    time: Option<i64>,
    date: Option<crate::base::Date>,
}

fn header(lines: &mut Lines<'_>) -> Result<Header> {
    let mut header = Header::default();
    while let Some(line) = lines.next()? {
        let Some((key, value)) = setting(line) else { continue };
        let is = |word: &str| value.eq_ignore_ascii_case(word);
        let fault = |cause| line.fault(line.indent(), cause);
        let number = |least| match value.parse::<u32>() {
            Ok(number) if number >= least => Ok(number as usize),
            _ => Err(fault(format!("expected a number for the {key}, found {}", quoted(&value)))),
        };
        let refusal = |variant: &str| Err(fault(super::unplayed(variant)).into());
        match &*key {
            "board" => return Ok(header),
            _ if value.is_empty() => {}
            "width" => header.cols = Some(number(1)?),
            "height" => header.rows = Some(number(1)?),
            "mines" => header.mines = Some(number(0)?),
            "squaresize" => header.cell_size = Some(number(1)?),
            "marks" | "questionmarks" => header.has_marks = is("on"),
            "superclick" => header.left_chords = is("on"),
            "status" => header.is_won = is("won"),
            "time" => header.time = millis(value.as_bytes()),
            "timestamp" => header.date = super::date(value.as_bytes()),
            "level" | "mode" if is("marathon") => return refusal("the marathon mode"),
            "mode" if value.to_ascii_lowercase().contains("recursive") => {
                return refusal(&format!("the mode {}", quoted(&value)));
            }
            "mode" => header.is_lucky = is("lucky"),
            _ => match VARIANTS.iter().find(|variant| variant.eq_ignore_ascii_case(&key)) {
                Some(variant) if is("on") => return refusal(variant),
                _ => {}
            },
        }
    }
    Err(lines.fault_ahead("expected `Board:`, found the end of the input"))
}

fn board(lines: &mut Lines<'_>, header: &Header) -> Result<Layout> {
    let (mut cells, mut rows, mut cols, first) = (Vec::new(), 0, header.cols, lines.next_number());
    while let Some(line) = lines.peek_filled()?
        && header.rows.map_or(rows == 0 || is_row(line), |stated| rows < stated)
    {
        if let Some((at, _)) = line.cells().find(|(_, symbol)| !matches!(symbol, '*' | '0'..='8')) {
            return Err(line.unexpected(at, "a row of `*` and `0`").into());
        }
        let expected = *cols.get_or_insert(line.width());
        line.expect_width(expected)?;
        rows += 1;
        Limit::SearchCells.check(rows as u64, expected as u64)?;
        cells.extend(line.cells().map(|(_, symbol)| symbol == '*'));
        lines.next()?;
    }
    if rows < header.rows.unwrap_or(1) {
        return Err(lines.fault_ahead("expected a row of the board, found the end of the input"));
    }
    let layout = Grid::from_cells(rows, cols.unwrap_or(0), cells)?;
    match header.mines.filter(|&mines| mines != layout.total()) {
        Some(mines) => {
            let cause = format!("expected {} on the board, found {}", plural(mines, "mine"), layout.total());
            Err(InputError::at(first, 1, cause).into())
        }
        None => Ok(layout),
    }
}

/// Takes `TIME KIND [COLUMN ROW] (X Y)`. Programs count columns and rows from 0 or from 1, so only pixels are read.
fn event(line: Line<'_>, mouse: &mut Mouse) -> Result<(), InputError> {
    let mut words = line.words();
    let Some(time) = words.next() else { return Ok(()) };
    if time.text.eq_ignore_ascii_case("board:") {
        return Err(line.fault(time.at, "expected one replay, found a second board"));
    } else if time.text.starts_with(|first: char| first.is_alphabetic() || first == '`' || first == '#') {
        // What a click did to the board, which follows from the clicks.
        return Ok(());
    }
    let expected = "an event, such as `0.000 lc (8 8)`";
    let (millis, kind) =
        millis(time.text.as_bytes()).zip(words.next()).ok_or_else(|| line.unexpected(time.at, expected))?;
    let input = match &*kind.text.to_ascii_lowercase() {
        "mv" => Input::Move,
        "lc" => Input::Press(Button::Left),
        "lr" => Input::Release(Button::Left),
        "rc" => Input::Press(Button::Right),
        "rr" => Input::Release(Button::Right),
        "mc" => Input::Press(Button::Middle),
        "mr" => Input::Release(Button::Middle),
        "sc" => Input::PressShifted,
        "mt" => Input::SwitchMarks,
        // Scrolling, and remarks on the game.
        "sx" | "sy" | "start" | "won" | "blast" => return Ok(()),
        word if word.len() > 2 && word.starts_with(char::is_alphabetic) && !line.bytes.contains(&b'(') => {
            return Ok(());
        }
        _ => {
            return Err(
                line.fault(kind.at, format!("expected a kind of event, found {}", quoted(&kind.text)))
            );
        }
    };
    let rest = words.map(|word| word.text).collect::<Vec<_>>().join(" ");
    let pixels = rest.split_once('(').and_then(|(_, rest)| rest.split_once(')')?.0.trim().split_once(' '));
    let point = pixels.and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
    let point = point.or((input == Input::SwitchMarks).then_some([0, 0]));
    let point = point.ok_or_else(|| line.fault(line.end(), "expected the event's pixels, as `(X Y)`"))?;
    mouse.event(input, millis, point).map_err(|cause| line.fault(time.at, cause))
}

fn read(reader: &mut Reader<'_>) -> Result<Record> {
    let lines = &mut reader.lines;
    lines.decode()?;
    let header = header(lines)?;
    let cell_size = header.cell_size.map_or(CELL_SIZE, |size| size as u32);
    let mut mouse = Mouse::new(&board(lines, &header)?, cell_size, header.has_marks);
    mouse.left_chords = header.left_chords;
    while let Some(line) = lines.next()? {
        event(line, &mut mouse)?;
    }
    if header.is_won && mouse.is_playing() {
        return Err(
            lines.fault_ahead("expected more events, as the game was won, found the end of the input")
        );
    }
    let time = header.time.or(mouse.elapsed().filter(|_| mouse.is_playing()));
    let moving_mines = header.is_lucky.then_some("lucky");
    Replay { mouse, time, date: header.date, is_won: header.is_won, moving_mines }.into_record(reader)
}

/// Chords go to the middle button, which needs no setting and cannot merge with the click before.
fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    /// Between actions that have no times.
    const PACE: Duration = Duration::from_millis(500);
    let (layout, game) = (page.layout(record)?, record.to_game()?);
    if game.start().is_none() {
        return Err(page.lacks(Error::no_start()));
    }
    // Viewers start the clock with the first cell opened.
    let (mut again, mut clicks, mut started, mut clock) = (game.rewound(), Vec::new(), None, Duration::ZERO);
    let mut is_flagged = layout.map(|_| false);
    for &Action { act, at, time } in game.actions() {
        let opened = again.act(act.at(at))?;
        if let Some(started) = started {
            clock = time.map_or(clock.saturating_add(PACE), |time| time.saturating_sub(started).max(clock));
        } else if !opened.is_empty() {
            started = Some(time.unwrap_or_default());
        }
        for &lifted in opened.iter().filter(|&&cell| is_flagged[cell]) {
            clicks.push((clock, Act::Flag, lifted));
            page.notes.once("lifted flags", NoteKind::Unsupported, || {
                "in other viewers a flag stops an opening, so a right click was added for each that one lifted".into()
            });
        }
        is_flagged[at] = again.is_flagged(at);
        clicks.push((clock, act, at));
    }
    if game.actions().len() > 1 && game.actions().iter().any(|action| action.time.is_none()) {
        page.notes.once("times", NoteKind::Unsupported, || {
            "a replay needs times, so clicks that have none were put half a second apart".into()
        });
    }

    let (rows, cols, mines) = (layout.rows(), layout.cols(), layout.total());
    let level = match (cols, rows, mines) {
        (8, 8, 10) => "Beginner",
        (16, 16, 40) => "Intermediate",
        (30, 16, 99) => "Expert",
        _ => "Custom",
    };
    let time = record.time.map_or(clock, |time| time.saturating_sub(started.unwrap_or_default()));
    page.line(format_args!(
        "RawVF_Version: Rev6\nProgram: ninefold\nLevel: {level}\nWidth: {cols}\nHeight: {rows}"
    ));
    page.line(format_args!("Mines: {mines}\nMarks: Off\nTime: {:.3}", time.as_secs_f64()));
    match game.status() {
        GameStatus::Won => page.line("Status: Won"),
        GameStatus::Lost(_) => page.line("Status: Lost"),
        GameStatus::Playing => {}
    }
    record.date.into_iter().for_each(|date| page.line(format_args!("Timestamp: {date}")));
    page.line("Mode: Classic\nBoard:");
    page.rows(layout, "", |&is_mine| if is_mine { b'*' } else { b'0' });
    page.line("Events:");
    for (clock, act, Pos { row, col }) in clicks {
        let button = match act {
            Act::Open => 'l',
            Act::Flag => 'r',
            Act::Chord => 'm',
        };
        let [x, y] = [col, row].map(|cell| (2 * cell + 1) * CELL_SIZE as usize / 2);
        for change in ['c', 'r'] {
            page.line(format_args!(
                "{:.3} {button}{change} {} {} ({x} {y})",
                clock.as_secs_f64(),
                col + 1,
                row + 1
            ));
        }
    }
    Ok(())
}
