//! Files as people save them give the clean file's answer, and broken ones a message with their place.

use ninefold::format::{Content, Format, Reader, Record, Writer};
use ninefold::stream::{self, Options};
use ninefold::{Error, ErrorKind, Puzzle, Rules};

use crate::it::brought::texts;
use crate::it::common::Dice;

/// What `count` or `solve` says of an input, up to any fault.
fn answer(wanted: Content, input: &[u8], rules: Option<Rules>) -> (String, Result<Vec<String>, Error>) {
    let (mut reader, mut out) = (Reader::new(input).with_content(wanted).with_rules(rules), Vec::new());
    let outcome = reader.format().and_then(|format| match wanted {
        Content::Layouts => stream::count(&mut reader, &mut out, &Options::default()),
        _ if format == Format::GCPC => stream::solve(&mut reader, &mut out, &Options::default()).map(drop),
        _ => reader.by_ref().try_for_each(|record| Writer::new(&mut out, Format::JSON).write(&record?)),
    });
    (String::from_utf8(out).unwrap(), outcome.map(|()| texts(reader.notes())))
}

fn each_line(text: &str, mut change: impl FnMut(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn full_width(symbol: char) -> char {
    if symbol.is_ascii_graphic() { char::from_u32(symbol as u32 + 0xFEE0).unwrap() } else { symbol }
}

/// The forms that change lines, then those that change line ends, then the encodings.
fn untidied(clean: &str, mut applies: impl FnMut(usize) -> bool, dice: &mut Dice) -> Vec<u8> {
    let is_packed =
        |line: &str| !line.contains(' ') && !line.starts_with(|first: char| first.is_ascii_digit());
    let spread = |line: &str| {
        if is_packed(line) {
            line.chars().map(String::from).collect::<Vec<_>>().join(" ")
        } else {
            line.into()
        }
    };
    let mut text = clean.to_string();
    for form in (0..16).filter(|&form| applies(form)) {
        text = match form {
            0 if text.contains('*') && text.contains('.') => {
                text.strip_suffix("0 0\n").unwrap_or(&text).into()
            }
            1 => text.replace('X', "x"),
            2 => text.replace("...", "…"),
            3 => each_line(&text, spread),
            4 => {
                text.chars().map(|symbol| if dice.chance(60) { full_width(symbol) } else { symbol }).collect()
            }
            5 => text.replace(' ', ["\t", "   ", "\u{a0}"][dice.below(3)]),
            6 => each_line(&text, |line| format!("{line}{}", " ".repeat(dice.below(3)))),
            7 => each_line(&text, |line| format!("{}{line}", ["", "  ", "    "][dice.below(3)])),
            8 => each_line(&text, |line| format!("{line}{}", ["", "\n", "\n  \n"][dice.below(3)])),
            9 => {
                ["Sample Input\n", "# test 3\n", "// Input 1:\n\n", "样例输入\n"][dice.below(4)].to_string()
                    + &text
            }
            10 => text.trim_end_matches('\n').into(),
            11 => text.replace('\n', ["\r\n", "\r"][dice.below(2)]),
            12 => text
                .split_inclusive('\n')
                .map(|line| if dice.chance(50) { line.replace('\n', "\r\n") } else { line.into() })
                .collect(),
            13 => text + "\x1a",
            14 => format!("\u{feff}{text}"),
            15 => {
                let unit = if dice.chance(50) { u16::to_le_bytes } else { u16::to_be_bytes };
                return format!("\u{feff}{}", text.trim_start_matches('\u{feff}'))
                    .encode_utf16()
                    .flat_map(unit)
                    .collect();
            }
            _ => text,
        };
    }
    text.into_bytes()
}

#[test]
fn every_form_alone_and_combined_gives_the_clean_answer() {
    let mut dice = Dice::new(1);
    let formats = [
        Format::UVA,
        Format::ATCODER,
        Format::LUOGU,
        Format::MATRIX,
        Format::GRID,
        Format::GCPC,
        Format::PUZZLEKIT,
        Format::SPACED,
    ];
    for round in 0..12_000 {
        let format = formats[round % formats.len()];
        let (rows, cols) = (1 + dice.below(6), 4 + dice.below(9).pow(2));
        let layout = dice.layout(rows, cols, 30);
        let rules = [
            (Format::GCPC, Rules::Framed),
            (Format::PUZZLEKIT, Rules::Mosaic),
            (Format::SPACED, Rules::Mines),
        ];
        let rules = rules.into_iter().find(|known| known.0 == format).map(|known| known.1);
        let record: Record = rules.map_or(layout.clone().into(), |rules| {
            Puzzle::new(rules, ninefold::count(&layout, rules)).unwrap().into()
        });
        let mut clean = Vec::new();
        let mut writer = Writer::new(&mut clean, format);
        (0..if format == Format::UVA { 2 } else { 1 }).for_each(|_| writer.write(&record).unwrap());
        writer.close().unwrap();

        let (wanted, rules) = (
            if rules.is_some() { Content::Puzzles } else { Content::Layouts },
            rules.filter(|_| format != Format::GCPC),
        );
        let (alone, mut coin) = (round / formats.len() % 32, Dice::new(round as u64));
        let applies = |form| if alone < 16 { form == alone } else { coin.chance(40) };
        let untidy = untidied(str::from_utf8(&clean).unwrap(), applies, &mut dice);
        let ((expected, _), (found, outcome)) =
            (answer(wanted, &clean, rules), answer(wanted, &untidy, rules));
        // With no header, empty lines between groups of rows may part grids, and spaces beside clues may be zeros.
        if let Err(Error::Input(fault)) = &outcome
            && fault.kind() == ErrorKind::Ambiguous
            && ["the rows from line", "a gap as an open 0"]
                .iter()
                .any(|words| fault.to_string().contains(words))
        {
            assert!(format == Format::SPACED || format == Format::GRID && rows >= 4, "{fault}");
            continue;
        }
        assert!(
            outcome.is_ok() && !expected.is_empty(),
            "{format}: {:?}: {outcome:?}",
            String::from_utf8_lossy(&untidy)
        );
        assert_eq!(found, expected, "{format}: {:?}", String::from_utf8_lossy(&untidy));
    }
}

#[test]
fn natural_titles_are_skipped_with_a_note() {
    let anywhere = [
        "Level 3",
        "No. 12",
        "3x3 easy",
        "Cat\n---",
        "# a cat\n#",
        "Minesweeper, 2024-01-05\n",
        "cat",
        "# 5x5",
    ];
    let above_a_header = ["#1", "# 1", "T1", "1)", "2024-01-05"];
    let cases = anywhere
        .iter()
        .map(|title| (title, "*..\n...\n"))
        .chain(anywhere.iter().chain(&above_a_header).map(|title| (title, "2 3\n*..\n...\n0 0\n")));
    for (title, grid) in cases.chain([(&"# Cat\n", "*  \n  *\n")]) {
        let (found, notes) = answer(Content::Layouts, format!("{title}\n{grid}").as_bytes(), None);
        assert_eq!(found, answer(Content::Layouts, grid.as_bytes(), None).0, "{title}: {notes:?}");
        assert!(notes.unwrap()[0].contains("as a title"));
    }
}

#[test]
fn framed_clues_may_break_anywhere_with_a_note() {
    let numbers: Vec<_> = "2 2 1 1 1 0 1 2 2 1 1 2 2 1 0 1 1 1".split(' ').collect();
    for header in [0, 2] {
        for per_line in (1..=18).filter(|&per_line| (header, per_line) != (2, 4)) {
            let lines = std::iter::once(&numbers[..header]).chain(numbers[header..].chunks(per_line));
            let input: String = lines.map(|line| line.join(" ") + "\n").collect();
            let (picture, notes) = answer(Content::Puzzles, input.as_bytes(), None);
            assert_eq!(picture, "X.\n.X\n", "{input}");
            assert!(notes.unwrap()[0].contains("stream of numbers"));
        }
    }
}

#[test]
fn a_long_stream_of_numbers_may_share_its_first_line_with_the_size() {
    let picture = Dice::new(2).layout(200, 150, 80);
    let clues = ninefold::count(&picture, Rules::Framed).to_rows().concat();
    let numbers: Vec<String> =
        ["200".into(), "150".into()].into_iter().chain(clues.chars().map(String::from)).collect();
    let input: String = numbers.chunks(10).map(|line| line.join(" ") + "\n").collect();
    assert!(answer(Content::Puzzles, input.as_bytes(), None).0 == picture.to_string());
}

#[test]
fn a_truncated_input_is_never_impossible() {
    let rows = "3 3\n1 2 3 2 1\n2 4 6 4 2\n3 6 9 6 3\n2 4 6 4 2\n1 2 3 2 1";
    for whole in
        [rows.to_string(), rows.replace('\n', " "), rows.replace(' ', "\n"), rows.replace("1 2 3", "9 9 9")]
    {
        for len in 0..whole.len() {
            let (out, outcome) = answer(Content::Puzzles, &whole.as_bytes()[..len], None);
            assert!(out.is_empty() && matches!(outcome, Err(Error::Input(_))), "{:?}: {out}", &whole[..len]);
        }
    }
}

#[test]
fn each_broken_kind_is_named_at_its_place() {
    use Content::{Layouts as Count, Puzzles as Solve};
    let cases: &[(Content, &str, u64, usize, &str)] = &[
        (Count, "", 1, 1, "empty input"),
        (Solve, " \n\n", 1, 1, "empty input"),
        (Count, "just some words\n", 1, 1, "found only text"),
        (Count, "4 4\n**…\n… .\n.*…\n….\n", 2, 3, "row too long: expected 4 cells, found 5"),
        (Count, "2 3\n*..\n*.\n0 0\n", 3, 3, "row too short: expected 3 cells, found 2"),
        (Count, "3 2\n*.\n..\n0 0\n", 4, 1, "too few rows: expected 3, found 2"),
        (Count, "3 2\n*.\n", 3, 1, "too few rows"),
        (Count, "1 2\n*.\n..\n0 0\n", 3, 1, "too many rows"),
        (Count, "1 3\n#..\n...\n", 3, 1, "too many rows"),
        (Count, "2 3\n*..\n.1.\n0 0\n", 3, 2, "expected `*` or `.`, found `1`"),
        (Count, "2 3\n*..\n.#.\n0 0\n", 3, 2, "found `#`"),
        (Count, "*.o.\n....\n", 1, 3, "found `o`"),
        (Count, "oo*o\n....\n", 1, 1, "found `o`"),
        (Count, "oooo\n*...\n", 1, 1, "found `o`"),
        (Count, "#ooo\n#...\n", 1, 2, "found `o`"),
        (Count, "# o o #\n. . . #\n", 1, 3, "found `o`"),
        (Count, "#\n##\n..\n", 1, 2, "row too short"),
        (Count, "1 2\n*\x1b\n", 2, 2, "found `\\u{1b}`"),
        (Count, "4 four\n*...\n", 1, 3, "found `four`"),
        (Count, "1 3\nabc\n0 0\n", 2, 1, "found `a`"),
        (Count, "four 4\n*...\n0 0\n", 1, 1, "found `four`"),
        (Count, "4\n*...\n0 0\n", 1, 2, "the number of columns"),
        (Count, "-1 4\n*...\n0 0\n", 1, 1, "found `-1`"),
        (Count, "0 4\n", 1, 1, "sides of 1 or more"),
        (Count, "*...\n....\n0 0\n", 1, 1, "the number of rows"),
        (Count, "1 1\n*\n0 0\n1 1\n.\n0 0\n", 4, 1, "after the `0 0` on line 3"),
        (Count, "0 0\n2 2\n*.\n..\n0 0\n", 2, 1, "after the `0 0` on line 1"),
        (Count, "   \n", 1, 1, "the exercism format"),
        (Count, "1 16777217\n*\n", 1, 3, "limit of 2^24"),
        (Count, "99999999999999999999999 16777216\n*\n", 1, 1, "`99999999999999999999999` is too large"),
        (Count, "9999999999999999999 16777216\n*\n", 2, 2, "row too short"),
        (Count, "\u{89}PNG\r\n\x1a\n\0\0", 3, 1, "binary file"),
        (Count, "1 1\n1 1 1\n1 1 1\n1 1 1\n", 1, 1, "found clues"),
        (Count, "3x3:4c9d", 1, 1, "found clues"),
        (Count, ".1.\n2..\n", 1, 2, "found `1`"),
        (Solve, "2 2\n*.\n..\n0 0\n", 1, 1, "found a layout"),
        (Solve, "2 2\n#.\n..\n", 1, 1, "found a layout"),
        (Solve, "X.\n..\n", 1, 1, "found a layout"),
        (Solve, "1 1\n1 1 1\n1 10 1\n1 1 1\n", 3, 3, "above 9"),
        (Solve, "1 1\n1 -1 1\n1 1 1\n1 1 1\n", 2, 3, "below 0"),
        (Solve, "1 1\n1 1 1\n1 1\n1 1 1\n", 3, 4, "row too short"),
        (Solve, "1 1\n9 9 9\n1 1 1\n1 1 1 1\n", 4, 7, "row too long"),
        (Solve, "1 1\n1 1 1\n1 1 1\n1 1 1\n1 1 1\n", 5, 1, "too many rows"),
        (Solve, "1 one\n1 1 1\n1 1 1\n1 1 1\n", 1, 3, "found `one`"),
        (Solve, "131073 131072\n1 1 1\n", 1, 1, "limit of 2^34"),
        (Solve, "4097 4096 5\n1 - -\n", 1, 1, "limit of 2^24"),
        (Solve, "9 . .\n. 12 .\n", 2, 3, "above 9"),
        (Solve, "9 o 2\n1 2 3\n1 2 3\n", 1, 3, "found `o`"),
        (Solve, ",,about 5,\n9,,,\n", 1, 3, "found `about 5`"),
        (Solve, "9\tTBD\t\n\t1\t\n", 1, 3, "found `TBD`"),
        (Solve, "9 . unknown\n. 1 .\n", 1, 5, "found `unknown`"),
        (Solve, "..none9\n.1.\n", 1, 3, "found `n`"),
        (Solve, "#DIV/0!,,9\n,1,\n", 1, 1, "expected a clue"),
        (Solve, "#,1,9\n,1\n,,\n", 2, 3, "row too short"),
        (Solve, "9,,\n,z,\n", 2, 2, "found `z`"),
        (Solve, "9,,\n,\n", 2, 2, "row too short"),
        (Solve, "3 4 2\n1...\n....\n", 4, 1, "too few rows"),
        (Solve, "5x5#12345", 1, 4, "holds no puzzle"),
        (Solve, "3x3:4c9c", 1, 9, "too short"),
        (Solve, "3x3:4c9e", 1, 8, "too long"),
        (Solve, "https://puzz.link/p?slither/3/3/g", 1, 21, "`mines`"),
        (Solve, "https://puzz.link/p?mines/4000/4000/1", 1, 38, "too short"),
        (Solve, "2x2x1\n1H\nHZ\n", 3, 2, "found `Z`"),
        (
            Solve,
            r#"{"id":"a","rules":"mines","clues":["1.","x."]}"#,
            1,
            42,
            "record `a`: at r2c1: expected a digit or `.`",
        ),
        (Solve, "{\n\"rules\": \"mine\", \"clues\": [\"1\"]}", 2, 10, "unknown rules"),
        (Solve, r#"{"rules":"mines","clues":["1."],"marks":["?"]}"#, 1, 41, "the marks have"),
        (Count, "3x3:0,0,u800", 1, 5, "on a mine"),
    ];
    let wrong: Vec<_> = cases
        .iter()
        .filter_map(|&(wanted, input, line, column, cause)| match answer(wanted, input.as_bytes(), None).1 {
            Err(Error::Input(fault))
                if (fault.line(), fault.column()) == (line, column) && fault.to_string().contains(cause) =>
            {
                None
            }
            outcome => Some(format!(
                "{input:?}: {}",
                outcome.map_or_else(|error| error.to_string(), |_| "accepted".into())
            )),
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_fault_shows_a_window_of_its_line_and_keeps_the_finished_fields() {
    let input = format!("1 1\n*\n2 200\n{0}{0}\n{0}\t\x07{0}\n", ".".repeat(100));
    let (out, outcome) = answer(Content::Layouts, input.as_bytes(), None);
    assert_eq!(out, "Field #1:\n*\n");
    let expected = format!(
        "line 5, column 102: field 2: expected `*` or `.`, found `\\u{{7}}`\n  5 | […]{0}\\t\\u{{7}}{0}[…]\n    | {1}^",
        ".".repeat(35),
        " ".repeat(40)
    );
    assert_eq!(outcome.unwrap_err().to_string(), expected);
}
