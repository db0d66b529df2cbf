use ninefold::format::Record;
use ninefold::{Budget, ErrorKind, Grid, NoteKind, Puzzle, Rules};
use ninefold_picture::{Book, BookRequest, Difficulties, Entry, Font, Paper, Picture, Printed, Wording};
use serde_json::{Value, json};

fn book(entries: Vec<Entry>, request: Value) -> Book {
    Book::new(entries, &serde_json::from_value(request).unwrap())
}

fn print(entries: &[Entry], request: Value) -> ninefold_picture::Result<Printed> {
    book(entries.to_vec(), request).print(&Budget::default())
}

/// A fully clued puzzle, which is quick to grade.
fn entry(name: &str, rules: Rules, rows: usize, cols: usize) -> Entry {
    let layout = Grid::from_fn(rows, cols, |at| at.row % 3 == 1 && at.col % 4 == 1);
    Entry::graded(name, Puzzle::new(rules, ninefold::count(&layout, rules)).unwrap(), &Budget::default())
        .unwrap()
}

/// What a page's content stream draws.
#[derive(Debug)]
struct Page {
    /// Its lines of type.
    texts: Vec<String>,
    /// The box around its rectangles and its type, as left, top, right and bottom.
    ink: [f32; 4],
    least_type: f32,
    least_line: f32,
    lightest_grey: f32,
}

fn streams(pdf: &[u8]) -> Vec<Vec<u8>> {
    let starts = (0..pdf.len()).filter(|&at| pdf[at..].starts_with(b"\nstream\n"));
    starts.map(|at| miniz_oxide::inflate::decompress_to_vec_zlib(&pdf[at + 8..]).unwrap()).collect()
}

/// The bytes of a PDF string, in either of its forms.
fn string(token: &str) -> Vec<u8> {
    let inner = &token.as_bytes()[1..token.len() - 1];
    let number = |digits: &[u8], radix| u8::from_str_radix(str::from_utf8(digits).unwrap(), radix).unwrap();
    if token.starts_with('<') {
        return inner.chunks(2).map(|pair| number(pair, 16)).collect();
    }
    let (mut bytes, mut rest) = (Vec::new(), inner);
    while !rest.is_empty() {
        let (byte, length) = match rest {
            [b'\\', b'0'..=b'7', ..] => (number(&rest[1..4], 8), 4),
            [b'\\', escape, ..] => {
                (b"btn\0fr".iter().position(|it| it == escape).map_or(*escape, |at| 8 + at as u8), 2)
            }
            _ => (rest[0], 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}

/// Only the built-in font is understood.
fn pages(pdf: &[u8]) -> Vec<Page> {
    let (streams, file) = (streams(pdf), String::from_utf8_lossy(pdf));
    let widths = file.split_once("/W [1 [").unwrap().1.split_once(']').unwrap().0;
    let widths = Vec::from_iter(widths.split(' ').map(|width| width.parse::<f32>().unwrap() / 1000.0));
    let map = String::from_utf8_lossy(streams.iter().find(|it| it.starts_with(b"%!PS")).unwrap());
    let pairs = map.split_once("beginbfchar").unwrap().1.lines().filter(|line| line.starts_with('<'));
    let letters = Vec::from_iter(
        pairs.map(|pair| char::from_u32(u32::from_str_radix(&pair[8..12], 16).unwrap()).unwrap()),
    );
    let page = |content: &Vec<u8>| {
        let most = f32::MAX;
        let mut page = Page {
            texts: vec![],
            ink: [most, most, 0.0, 0.0],
            least_type: most,
            least_line: most,
            lightest_grey: 0.0,
        };
        let (mut size, mut pen) = (0.0, (0.0, 0.0));
        for line in str::from_utf8(content).unwrap().lines() {
            let (operands, operator) = line.rsplit_once(' ').unwrap_or(("", line));
            let numbers: Vec<f32> = operands.split(' ').filter_map(|number| number.parse().ok()).collect();
            let mut covered = None;
            match (operator, &numbers[..]) {
                ("re", &[x, y, width, height]) => {
                    (covered, page.least_line) =
                        (Some([x, y, x + width, y + height]), page.least_line.min(width.min(height)));
                }
                ("w", &[width]) => page.least_line = page.least_line.min(width),
                ("g" | "G", &[grey]) if grey < 1.0 => page.lightest_grey = page.lightest_grey.max(grey),
                ("Tf", &[points]) => (size, page.least_type) = (points, page.least_type.min(points)),
                ("Tm", &[1.0, 0.0, 0.0, -1.0, x, y]) => pen = (x, y),
                ("Tj", _) => {
                    let codes = Vec::from_iter(
                        string(operands)
                            .as_chunks()
                            .0
                            .iter()
                            .map(|&code| usize::from(u16::from_be_bytes(code)) - 1),
                    );
                    let width = size * codes.iter().map(|&code| widths[code]).sum::<f32>();
                    covered = Some([pen.0, pen.1 - 0.76 * size, pen.0 + width, pen.1 + 0.24 * size]);
                    page.texts.push(codes.iter().map(|&code| letters[code]).collect());
                }
                _ => assert!(!["rg", "RG", "Tm"].contains(&operator), "a book is upright, black and grey"),
            }
            if let (Some([left, top, right, bottom]), ink) = (covered, page.ink) {
                page.ink = [ink[0].min(left), ink[1].min(top), ink[2].max(right), ink[3].max(bottom)];
            }
        }
        page
    };
    streams.iter().filter(|stream| stream.starts_with(b"1 0 0 -1")).map(page).collect()
}

fn words(printed: &Printed) -> Vec<String> {
    pages(&printed.pdf).iter().map(|page| page.texts.join(" ")).collect()
}

/// Amazon KDP's rules for a paperback's inside. The inner margin is in inches.
fn assert_fit_to_print(printed: &Printed, (width, height): (f32, f32), inner_margin: f32) {
    let (file, pages) = (String::from_utf8_lossy(&printed.pdf), pages(&printed.pdf));
    let boxes = file.matches(&format!("/MediaBox [0 0 {width} {height}]")).count();
    assert_eq!((boxes, pages.len()), (printed.pages, printed.pages));
    assert_eq!(file.matches("/FontFile").count(), file.matches("/Type0").count());
    for (number, page) in (1..).zip(pages) {
        let [left, top, right, bottom] = page.ink;
        let (inner, outer) = if number % 2 == 1 { (left, width - right) } else { (width - right, left) };
        let has_margins = inner >= 72.0 * inner_margin && outer.min(top).min(height - bottom) >= 18.0;
        let is_bold = page.least_type >= 7.0 && page.least_line >= 0.75 && page.lightest_grey <= 0.9;
        assert!(
            has_margins && is_bold && !page.texts.is_empty(),
            "{width}×{height}, page {number}: {page:?}"
        );
    }
}

#[test]
fn a_print_shop_takes_every_page_on_any_paper() {
    let sizes = [(6, 6), (10, 10), (3, 40), (30, 4), (15, 15), (15, 15), (24, 24), (9, 7)];
    let entries: Vec<Entry> = (sizes.into_iter().zip(Rules::ALL.iter().cycle()))
        .map(|((rows, cols), &rules)| entry(&"A long name. ".repeat(rows), rules, rows, cols))
        .collect();
    let long = "Many words. ".repeat(600);
    for (paper, points, count) in [
        ("a4", (595.28, 841.89), 8),
        ("letter", (612.0, 792.0), 8),
        ("a5", (419.53, 595.28), 8),
        ("5x8in", (360.0, 576.0), 8),
        ("6x9in", (432.0, 648.0), 8),
        ("8.25x6in", (594.0, 432.0), 8),
        ("2.5x3.5in", (180.0, 252.0), 2),
    ] {
        let wording = format!("mines-rules: {long}\nsolutions: {0}\ndifficulty: {0}", &long[..36]);
        let wordy = json!({"title": long[..100], "notice": long, "wording": wording, "paper": paper});
        for request in [json!({"paper": paper}), wordy] {
            assert_fit_to_print(&print(&entries[..count], request).unwrap(), points, 0.375);
        }
    }
    assert_fit_to_print(&print(&entries, json!({"sheet": true})).unwrap(), (595.28, 841.89), 0.25);
}

#[test]
fn the_gutter_grows_with_the_book() {
    let tall = entry("", Rules::Mosaic, 13, 13);
    for (puzzles, pages, inches) in
        [(130, 151..300, 0.5), (300, 301..500, 0.625), (520, 600..700, 0.75), (620, 701..828, 0.875)]
    {
        let printed = print(&vec![tall.clone(); puzzles], json!({"paper": "4x6in"})).unwrap();
        assert!(
            pages.contains(&printed.pages) && printed.notes.is_empty(),
            "{} {:?}",
            printed.pages,
            printed.notes
        );
        assert_fit_to_print(&printed, (288.0, 432.0), inches);
    }
}

#[test]
fn small_puzzles_share_a_page_and_none_faces_the_solutions() {
    let count = |entries: Vec<Entry>, is_sheet: bool| {
        book(entries, json!({"sheet": is_sheet})).print(&Budget::default()).unwrap().pages
    };
    let of = |side, copies| vec![entry("", Rules::Mosaic, side, side); copies];
    // The title, the rules, the puzzles and the solutions; and between those two a divider after a left-hand page.
    assert_eq!([count(of(15, 4), false), count(of(15, 5), false), count(of(30, 3), false)], [4, 6, 6]);
    assert_eq!([count(of(15, 4), true), count(of(30, 1), true)], [2, 2]);
}

#[test]
fn a_grid_too_small_to_read_is_told_a_paper_that_holds_it() {
    let kinds = |printed: Printed| Vec::from_iter(printed.notes.iter().map(|note| note.kind));
    for (rows, cols, is_printed) in [(3, 36, true), (51, 6, true), (3, 70, false), (130, 9, false)] {
        let entries = [entry("Big", Rules::Mosaic, rows, cols)];
        let text = match print(&entries, json!({"paper": "a5"})) {
            Ok(printed) if is_printed => printed.notes[0].text.clone(),
            other => other
                .err()
                .filter(|error| !is_printed && error.kind() == ErrorKind::SmallPaper)
                .unwrap()
                .to_string(),
        };
        assert!(text.contains(&format!("(Big, {cols}×{rows})")), "{text}");
        let paper = text.rsplit(' ').nth(1).unwrap();
        assert_eq!(kinds(print(&entries, json!({"paper": paper})).unwrap()), [NoteKind::FewPages], "{text}");
    }
}

#[test]
fn a_letter_that_the_font_lacks_needs_another_font() {
    // DejaVu Serif has this italic A, and DejaVu Sans does not.
    let (sign, entries) = ("\u{1d434}", [entry("", Rules::Mosaic, 3, 3)]);
    let wording = format!("solutions: {sign}");
    for request in [
        json!({"title": sign}),
        json!({"author": sign}),
        json!({"notice": sign}),
        json!({"wording": wording}),
    ] {
        assert_eq!(print(&entries, request.clone()).unwrap_err().kind(), ErrorKind::MissingCharacters);
        let font = Font::parse(dejavu::serif::italic().to_vec()).unwrap();
        let request = BookRequest { font, ..serde_json::from_value(request).unwrap() };
        let pdf = Book::new(entries.to_vec(), &request).print(&Budget::default()).unwrap().pdf;
        assert!(pdf.len() < 40_000 && String::from_utf8_lossy(&pdf).contains("+DejaVuSerif"));
    }
    assert!(
        print(&[entry("猫", Rules::Mosaic, 3, 3)], json!({}))
            .unwrap_err()
            .to_string()
            .contains("the name “猫”")
    );
    assert!(
        [&b"wOFF"[..], &dejavu::serif::regular()[..999]]
            .iter()
            .all(|file| Font::parse(file.to_vec()).is_err())
    );
}

#[test]
fn the_notice_is_on_the_back_of_the_title_page() {
    let words =
        words(&print(&[entry("", Rules::Mosaic, 3, 3)], json!({"notice": "© (Me)\r\nISBN 1"})).unwrap());
    assert!(words[1] == "© (Me) ISBN 1" && words[2].starts_with("How to solve"), "{words:?}");
}

#[test]
fn a_wording_replaces_every_english_word() {
    let entries = Vec::from_iter(Rules::ALL.iter().map(|&rules| entry("", rules, 6, 6)));
    let english = words(&print(&entries, json!({})).unwrap());
    let saved = format!("\u{feff}{}", Wording::english().replace('\n', "\r\n"));
    assert_eq!(words(&print(&entries, json!({"wording": saved})).unwrap()), english);
    let keys = Wording::english().lines().filter(|line| !line.starts_with(['#', ' ']));
    let russian = String::from_iter(keys.map(|line| format!("{}: Слова\n", line.split_once(':').unwrap().0)));
    for sheet in [false, true] {
        let printed = print(&entries, json!({"wording": russian, "sheet": sheet})).unwrap();
        // The labels of the example's rows and columns stay.
        assert!(
            !words(&printed)
                .concat()
                .contains(|letter: char| letter.is_ascii_alphabetic() && !"rc".contains(letter))
        );
        assert!(printed.notes.iter().all(|note| note.kind == NoteKind::FewPages));
    }
    let printed =
        print(&entries[..1], json!({"wording": "contents: eins | {count} Stück\nscale:\nrising: A\n B"}))
            .unwrap();
    let words = words(&printed).concat();
    assert!(words.contains("eins") && words.contains("guess. A B") && !words.contains("easiest"), "{words}");
    assert!(printed.notes[1].text.contains("in English: answer-key, difficulty"));
    for (file, cause) in [
        ("\nrules: x", "line 2: expected one of"),
        ("range: {count}", "has no {count}"),
        ("rest:\n rest: x", "twice"),
        ("# x", "found none"),
    ] {
        assert!(file.parse::<Wording>().unwrap_err().to_string().contains(cause), "{file}");
    }
}

#[test]
fn a_proof_names_what_lost_most_and_a_size_that_keeps_it() {
    let tiles = |side: usize| {
        let pixel = |at: ninefold::Pos| {
            if (at.row / side + at.col / side).is_multiple_of(2) {
                [250, 210, 0, 255]
            } else {
                [0, 0, 120, 255]
            }
        };
        Picture::from_rgba(301, 301, Grid::from_fn(301, 301, pixel).cells().as_flattened()).unwrap()
    };
    let made = |size: usize| {
        let request =
            serde_json::from_value(json!({"sampling": {"size": size}, "difficulty": "3", "proof": true}))
                .unwrap();
        let entry = |(name, side)| {
            let sample = BookRequest::sample(&request, &tiles(side)).unwrap();
            Entry::generated(name, sample, (0, 1), &request, 1, &Budget::default()).unwrap()
        };
        Book::new([("Bold", 151), ("Fine", 38)].map(entry).into(), &request)
    };
    let (small, budget) = (made(6), Budget::default());
    let [loss] = &small.losses()[..] else { panic!("{:?}", small.losses()) };
    assert!(loss.kind == NoteKind::DetailLost && loss.text.contains("(Fine, 6×6)"), "{loss}");
    let size = loss.text.split_once("size ").unwrap().1.split(' ').next().unwrap();
    assert!(made(size.parse().unwrap()).losses().is_empty());
    assert_eq!(String::from_utf8_lossy(&small.proof(&budget).unwrap()).matches("/Subtype /Image").count(), 2);
    assert!(book(vec![entry("", Rules::Mosaic, 3, 3)], json!({})).proof(&budget).is_err());
}

#[test]
fn only_a_puzzle_with_one_solution_goes_in() {
    for (rows, words) in [(["1.", ".."], "multiple solutions"), (["4.", ".."], "no solution: the 4 at r1c1")]
    {
        let puzzle = Puzzle::new(Rules::Mines, Grid::from_rows(rows).unwrap()).unwrap();
        let error = Entry::graded("", puzzle, &Budget::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::Unattainable && error.to_string().contains(words), "{error}");
    }
    assert_eq!(book(Vec::new(), json!({})).print(&Budget::default()).unwrap_err().kind(), ErrorKind::Invalid);
    let book = book(vec![entry("", Rules::Mosaic, 3, 3)], json!({}));
    assert_eq!(book.print(&Budget::default().with_stop(&|| true)).unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn puzzles_are_ordered_by_difficulty_or_as_given() {
    let harder = Puzzle::new(Rules::Mines, Grid::from_rows(["...", "121"]).unwrap()).unwrap();
    let harder = Entry::graded("hard", harder, &Budget::default()).unwrap();
    for (request, expected) in [(json!({}), ["easy", "hard"]), (json!({"order": "given"}), ["hard", "easy"])]
    {
        let book = book(vec![harder.clone(), entry("easy", Rules::Mosaic, 1, 1)], request);
        let names = book.entries().iter().map(|entry| Record::from(entry.clone()).id.unwrap().to_string());
        assert_eq!(names.collect::<Vec<_>>(), expected);
        let claims_to_rise = words(&book.print(&Budget::default()).unwrap()).concat().contains("get harder");
        assert_eq!(claims_to_rise, expected[0] == "easy");
    }
}

#[test]
fn ranges_and_papers_parse_or_say_what_was_expected() {
    assert_eq!("2.5..3.5".parse::<Difficulties>().unwrap(), "2.5 - 3.5".parse().unwrap());
    assert_eq!("4".parse::<Difficulties>().unwrap(), "4-4".parse().unwrap());
    assert!(
        ["7-2", "0-3", "2-11", "2-", "easy", ""].iter().all(|text| text.parse::<Difficulties>().is_err())
    );
    assert_eq!("17X24CM".parse::<Paper>(), "170x240mm".parse());
    for text in ["6x9", "a3", "6in", "1x9in", "-6x9in", "nanx9in", "infx9in", "6x9x2in"] {
        assert!(text.parse::<Paper>().is_err(), "{text}");
    }
}
