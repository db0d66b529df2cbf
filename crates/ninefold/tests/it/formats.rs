//! Every format, both ways, and the files that people bring.

use ninefold::format::{Content, Format, Reader, Record, Writer};
use ninefold::stream::{self, Options};
use ninefold::{Board, Clues, Error, Grid, Layout, Marks, Pos, Puzzle, Rules};

use crate::it::brought::texts;
use crate::it::common::{Dice, corpus, corpus_path, grid_of, puzzle_of};

fn read(input: impl AsRef<[u8]>, rules: Option<Rules>) -> Result<Vec<Record>, Error> {
    Reader::new(input.as_ref()).with_rules(rules).collect()
}

fn puzzle(input: &str, rules: Option<Rules>) -> Puzzle {
    let records: Result<Vec<_>, _> =
        Reader::new(input.as_bytes()).with_rules(rules).with_content(Content::Puzzles).collect();
    let [record] = &records.unwrap_or_else(|error| panic!("{input:?}: {error}"))[..] else {
        panic!("{input:?}")
    };
    record.puzzle.clone().unwrap()
}

fn write(records: &[Record], format: Format) -> Result<(Vec<u8>, Vec<String>), Error> {
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, format);
    records.iter().try_for_each(|record| writer.write(record))?;
    let notes = texts(writer.close()?);
    Ok((text, notes))
}

fn written(record: impl Into<Record>, format: Format) -> String {
    String::from_utf8(write(&[record.into()], format).unwrap().0).unwrap()
}

fn counted(input: &[u8], from: Option<Format>) -> String {
    let mut out = Vec::new();
    stream::count(&mut Reader::new(input).with_format(from), &mut out, &Options::default()).unwrap();
    String::from_utf8(out).unwrap()
}

/// A random record with nothing that the format would drop.
fn record_for(format: Format, dice: &mut Dice) -> Record {
    let (rows, cols, density) = (1 + dice.below(7), 1 + dice.below(7).pow(2), dice.below(101));
    let mut layout = dice.layout(rows, cols, density);
    let name = format.name();
    if format.holds() == Content::Layouts || format.holds() == Content::Any && dice.chance(30) {
        let start = Pos::new(dice.below(rows), dice.below(cols));
        layout[start] &= !name.starts_with("tatham") && format != Format::JSON;
        return if name.starts_with("tatham") || format == Format::JSON {
            Board::new(layout, start).unwrap().into()
        } else {
            layout.into()
        };
    }
    let rules = match name {
        "json" => return dice.puzzle(6, 6).into(),
        "gcpc" => return Puzzle::new(Rules::Framed, ninefold::count(&layout, Rules::Framed)).unwrap().into(),
        "puzzlink" | "pzprv3" | "mine" | "jsm" => Rules::Mines,
        "link" => [Rules::Mines, Rules::Mosaic][dice.below(2)],
        _ if name.starts_with("tatham") => Rules::Mosaic,
        _ => Rules::ALL[dice.below(3)],
    };
    let (kept, is_position) = (dice.below(130), ["mine", "jsm"].contains(&name));
    let has_flags = |dice: &mut Dice| is_position || name != "puzzlink" && dice.chance(50);
    let clues = ninefold::count(&layout, rules).map(|&clue| clue.filter(|_| dice.chance(kept)));
    let marks = Grid::from_fn(rows, cols, |pos| {
        match clues[Pos::new(pos.row + rules.frame(), pos.col + rules.frame())] {
            Some(_) => is_position.then_some(false),
            None => (!name.starts_with("tatham") && dice.chance(20)).then(|| has_flags(dice)),
        }
    });
    let has_total = is_position || ["grid", "spaced", "puzzlekit"].contains(&name) && dice.chance(40);
    Puzzle::new(rules, clues)
        .unwrap()
        .with_marks(marks)
        .unwrap()
        .with_total(has_total.then(|| layout.total()))
        .into()
}

#[test]
fn writing_then_reading_is_the_identity() {
    let (mut dice, mut wrong) = (Dice::new(1), Vec::new());
    for (&format, _) in Format::ALL
        .iter()
        // These hold only games and small boards, and have tests of their own.
        .filter(|format| format.is_writable() && ![Format::RAWVF, Format::DISCORD].contains(format))
        .flat_map(|format| (0..1500).map(move |round| (format, round)))
    {
        let record = record_for(format, &mut dice);
        let batch = vec![record.clone(); if dice.chance(30) { 3 } else { 1 }];
        let Ok((text, notes)) = write(&batch, format) else {
            assert!(batch.len() > 1 && write(&batch[..1], format).is_ok(), "{format}: {record:?}");
            continue;
        };
        assert!(!notes.iter().any(|note| note.contains("dropped")), "{format}: {notes:?}");
        let (rules, shown) = (record.puzzle.as_ref().map(Puzzle::rules), String::from_utf8_lossy(&text));
        let wanted = if rules.is_some() { Content::Puzzles } else { Content::Layouts };
        // Some writings cannot be recognised: they have no signature, or no separator to show.
        let is_plain = |layout: &Layout| layout.total() == 0 && layout.rows() == 1;
        let hidden = format == Format::EXERCISM && record.layout.as_ref().is_some_and(is_plain)
            || format == Format::MBF;
        for from in [Some(format), None].into_iter().take(if hidden { 1 } else { 2 }) {
            let again: Result<Vec<_>, _> =
                Reader::new(&text[..]).with_format(from).with_rules(rules).with_content(wanted).collect();
            if again.as_ref().ok() != Some(&batch) {
                wrong.push(format!(
                    "{format} as {from:?} under {rules:?}: {shown:?} {:?}",
                    again.err().map(|error| error.to_string())
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_dialect_is_answered_in_kind() {
    for (question, answer) in [
        ("2 3\n#..\n..#\n", "#21\n12#\n"),
        ("2 3\n*??\n??*\n", "*21\n12*\n"),
        ("*   \n    \n", "*1  \n11  \n"),
        ("   \n   \n", "   \n   \n"),
        ("2 3\n1 0 0\n0 0 1\n", "9 2 1\n1 2 9\n"),
        ("*..\n..*\n", "*21\n12*\n"),
        ("...\n.#.\n", "111\n1#1\n"),
        ("x..\n..X\n", "X21\n12X\n"),
        ("2 3\nX..\n..X\n", "X21\n12X\n"),
        ("1 2\n..\n", "Field #1:\n00\n"),
        ("0 0\n", ""),
        ("X,,\n,,X\n", ",2,1\n1,2,\n"),
        (
            "{\"id\":7,\"solution\":[\"X.\"]}",
            "{\"id\":7,\"rules\":\"mines\",\"clues\":[\".1\"],\"solution\":[\"X.\"]}\n",
        ),
    ] {
        assert_eq!(counted(question.as_bytes(), None), answer, "{question:?}");
    }
    assert_eq!(counted(b"", Some(Format::EXERCISM)), "");
    assert_eq!(counted(b"\n\n", Some(Format::EXERCISM)), "\n\n");
}

#[test]
fn a_dialect_is_recognised_from_a_symbol_far_down() {
    let input = format!("2001 100\n{}{}#\n", (".".repeat(100) + "\n").repeat(2000), ".".repeat(99));
    assert!(counted(input.as_bytes(), None).ends_with("01#\n"));
}

#[test]
fn clue_grids_are_read_under_every_header() {
    let expected = Puzzle::new(Rules::Mosaic, Clues::from_rows(["1..4", ".2..", "...0"]).unwrap()).unwrap();
    for input in [
        "1..4\n.2..\n...0\n",
        "1 - - 4\n- 2 - -\n- - - 0",
        "3 4\n1__4\n_2__\n___0\n",
        "3\n4\n1 . . 4\n. 2 . .\n. . . 0\n",
        "# From a magazine\n#\n# 2024\n3 4\n1..4\n.2..\n...0\n",
        "Puzzle 12\n\n1..4\n.2..\n…0\n",
        "1\t.\t.\t4\t\n.\t2\t.\t.\t\n.\t.\t.\t0\t\n",
        "1,,,4\n,2,,\n,,,0\n",
        "A,B,C,D\n1.0,,,4.0\n,2.0,,\n,,,0.0\n",
        "\u{feff}My puzzle;;;\r\n\"1\";\"\"; ;4\r\n;2;;\r\n;;;\"0\"\r\n\r\n",
        "1\t\t\t4\n\t2\t\t\n\t\t\t0\n",
        "4x3:1b4a2e0",
        "4x3h0:1b4a2e0\n",
        "https://example.org/js/mosaic.html#4x3%3A1b4a2e0",
        "{\n \"clues\": [\n  \"1..4\",\n  \".2..\", \"\\u002e..0\"\n ],\n \"level\": 3, \"marks\": null\n}",
        "[{\"rules\": \"mosaic\", \"clues\": [\"1..4\", \".2..\", \"...0\"]}]",
    ] {
        assert_eq!(puzzle(input, Some(Rules::Mosaic)), expected, "{input:?}");
    }
    assert_eq!(puzzle("2\n1.\n.2\n", Some(Rules::Mosaic)).clues().to_rows(), ["1.", ".2"]);
    assert_eq!(puzzle(",,\n1,,2\n,,\n", Some(Rules::Mines)).clues().to_rows(), ["...", "1.2", "..."]);
    assert_eq!(puzzle("\t\t\n1\t\t2\n", Some(Rules::Mines)).clues().to_rows(), ["...", "1.2"]);
    assert_eq!(puzzle("1 2\n2 2\n2 1\n", Some(Rules::Mosaic)).clues().to_rows(), ["12", "22", "21"]);
}

#[test]
fn tabs_at_the_edges_are_no_column_and_narrow_grids_do_not_merge() {
    for input in ["1\t2\t2\t1\t\n0\t1\t1\t0\t\n", "\t1\t2\t2\t1\n\t0\t1\t1\t0\n", "#1\n2 4\n1221\n0110\n"] {
        assert_eq!(puzzle(input, Some(Rules::Mosaic)).clues().to_rows(), ["1221", "0110"], "{input:?}");
    }
    for between in ["", "\n# the next one\n"] {
        let grid = "2 3 2\n1 - -\n- 2 -\n";
        assert_eq!(
            read(format!("{grid}{between}{grid}"), None).unwrap(),
            vec![Record::from(puzzle(grid, None)); 2]
        );
    }
    assert_eq!(counted(b"1 2\n..\n1 1\nX\n", None), "00\n\nX\n");
}

/// The clues of a Mosaic, row after row, and the notes made in reading it.
fn clues_and_notes(input: &str) -> (String, String) {
    let mut reader = Reader::new(input.as_bytes()).with_rules(Rules::Mosaic).with_content(Content::Puzzles);
    let record = reader.next().unwrap().unwrap_or_else(|error| panic!("{input:?}: {error}"));
    (record.puzzle.unwrap().clues().to_rows().join("/"), texts(reader.notes()).join("\n"))
}

#[test]
fn any_comment_may_stand_above_any_clue_grid() {
    let comments =
        ["#", "# 1", "# 1 2", "# t", "# 10x10", "# 5 x 5", "# 2024-01-05", "# ---", "# easy", "#easy"];
    let several = ["# Title\n# 5x5", "########\n# Title\n########", "Title\n# 5x5", "# Title\n#\n"];
    for (grid, clues) in [
        ("1...\n....\n", "1.../...."),
        ("1 . . . .\n. . . . .\n", "1..../....."),
        ("---\n121\n", ".../121"),
        ("2 2\n1 .\n. .\n", "1./.."),
        ("3 3 2\n- - -\n- 1 -\n- - -\n", ".../.1./..."),
        ("2\n3\n1..\n...\n", "1../..."),
        ("2\n1.\n..\n", "1./.."),
        ("1,,\n,,2\n", "1../..2"),
    ] {
        for comment in comments.iter().chain(&several) {
            let (found, notes) = clues_and_notes(&format!("{comment}\n{grid}"));
            assert!(found == clues && notes.contains("skipped"), "{comment:?} {grid:?}: {found}, {notes}");
        }
    }
}

#[test]
fn a_line_that_could_be_a_comment_or_a_rule_is_weighed_as_a_row() {
    for (input, clues, note) in [
        ("#1.\n..2\n", ".1./..2", "`#` as known to be empty"),
        ("# holes\n# 1 .\n. . 2\n", ".1./..2", "`#` as known to be empty"),
        ("#,0,\n,,1\n", ".0./..1", "`#` as known to be empty"),
        ("Easy\n---\n121\n", ".../121", "skipped line 1 as"),
        ("Easy\n---\n1.1\n", "1.1", "line 2 as a border"),
    ] {
        let (found, notes) = clues_and_notes(input);
        assert!(found == clues && notes.contains(note), "{input:?}: {found}, {notes}");
    }
    let extra_row = "2 3 2\n- - -\n- 1 -\n- - -\n".as_bytes();
    let error = Reader::new(extra_row).with_format(Format::PUZZLEKIT).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("too many rows"), "{error}");
}

#[test]
fn a_sheet_keeps_its_blank_columns_whatever_parts_them() {
    for (input, clues) in [
        ("1\t\t1\n\t\t2\n", "1.1/..2"),
        ("１，，２\n，＂３＂，\n", "1.2/.3."),
        ("1；2\n1;\n", "12/1."),
        ("1\t\t.\t\t2\t\t.\n.\t\t.\t\t3\t\t.\n", "1.2./..3."),
        ("1\n1\n0\n", "1/1/0"),
        ("\t1\t\n\t2\t\n\t1\t\n", "1/2/1"),
        ("2\t3\t3\t2\t\n", "2332"),
        ("2\n3\n4\t6\t4\n4\t6\t4\n", "464/464"),
    ] {
        assert_eq!(clues_and_notes(input).0, clues, "{input:?}");
    }
}

#[test]
fn a_framed_grid_may_have_the_header_of_the_contest() {
    let expected = Puzzle::new(Rules::Framed, Clues::from_rows(["111", "1.1", "111"]).unwrap()).unwrap();
    for header in ["", "1 1\n", "3 3\n"] {
        for rows in ["1 1 1\n1 . 1\n1 1 1\n", "111\n1-1\n111\n"] {
            assert_eq!(puzzle(&format!("{header}{rows}"), Some(Rules::Framed)), expected);
        }
    }
}

#[test]
fn spaced_counts_are_read_back_whole() {
    let mut dice = Dice::new(2);
    for _ in 0..500 {
        let (rows, cols) = (1 + dice.below(4), 2 + dice.below(3));
        let (layout, mut counts) = (dice.layout(rows, cols, 50), Vec::new());
        let options = Options::default().with_output(Format::SPACED);
        let text = layout.to_string();
        stream::count(&mut Reader::new(text.as_bytes()).with_rules(Rules::Mosaic), &mut counts, &options)
            .unwrap();
        let again = puzzle(str::from_utf8(&counts).unwrap(), Some(Rules::Mosaic));
        assert_eq!(*again.clues(), ninefold::count(&layout, Rules::Mosaic));
    }
}

#[test]
fn rules_are_revealed_and_never_guessed() {
    assert_eq!(puzzle("...\n.9.\n...\n", None).rules(), Rules::Mosaic);
    let holed = puzzle("2 4 3\n# 1 - -\n- - 1 #\n", None);
    assert_eq!((holed.rules(), holed.total()), (Rules::Mines, Some(3)));
    assert_eq!(*holed.marks(), Marks::from_rows([".???", "???."]).unwrap());
    for input in ["1..\n...\n", "1,,\n,,\n", "{\"clues\":[\"1.\"]}", "2 4\n1 1 2 2\n1 1 2 2\n"] {
        assert_eq!(read(input, None).unwrap_err().kind(), ninefold::ErrorKind::RulesUnknown, "{input:?}");
    }
    assert!(read("2x1:1a", Some(Rules::Mines)).unwrap_err().to_string().contains("this is a mosaic puzzle"));
}

#[test]
fn game_ids_have_their_documented_spelling() {
    let masked = read("9x9:7,8,mc0d6254bc6da9d1f40490", None).unwrap().remove(0);
    assert_eq!(written(masked.clone(), Format::TATHAM), "9x9:7,8,u24001100200082a008000\n");
    assert_eq!(written(masked, Format::TATHAM_MASKED), "9x9:7,8,mc0d6254bc6da9d1f40490\n");
    let long_run = Grid::from_fn(3, 10, |pos| (pos == Pos::new(2, 9)).then_some(1));
    assert_eq!(written(Puzzle::new(Rules::Mosaic, long_run.clone()).unwrap(), Format::TATHAM), "10x3:zc1\n");
    assert_eq!(
        written(Puzzle::new(Rules::Mines, long_run).unwrap(), Format::PUZZLINK),
        "https://puzz.link/p?mines/10/3/zo1\n"
    );
    assert!(written(Grid::from_fn(2, 10, |pos| pos.col == 0), Format::PTT).ends_with("?b=1002&m=g0g0\n"));
    for url in ["http://pzv.jp/p.html?mines_edit/3/2/g1./", "https://puzz.link/p?type=editor&mines/3/2/g1.i"]
    {
        let short = puzzle(url, None);
        assert_eq!(
            (short.clues().to_rows(), short.marks().to_rows()),
            (vec![".1.".into(), "...".into()], vec!["??.".into(), "???".into()])
        );
    }
}

#[test]
fn what_is_written_for_a_peer_is_as_its_program_expects() {
    // JSMinesweeper drops a cell from a first run of `9`, so an empty run, `a`, comes first.
    assert!(written(puzzle("5x2x4\nFF4HH\n2FF21\n", None), Format::JSM).ends_with("=afacaaaea99xTs92m\n"));
    let holed = puzzle("1#.\n.F.\n", Some(Rules::Mines));
    assert_eq!(written(holed, Format::PZPRV3), "pzprv3\nmines\n2\n3\n1 - .\n. . .\n. . .\n. # .\n");
}

#[test]
fn a_conversion_says_what_it_drops_and_refuses_what_it_cannot_hold() {
    let flagged = [Record::from(puzzle("3x1x1\n1FH\n", None))];
    let notes = write(&flagged, Format::PUZZLINK).unwrap().1;
    assert!(
        notes.len() == 2 && notes[0].contains("mine total") && notes[1].contains("filled marks"),
        "{notes:?}"
    );
    for format in [Format::TATHAM, Format::UVA, Format::GCPC, Format::MBF] {
        assert!(matches!(write(&flagged, format), Err(Error::Invalid(_) | Error::Unsuited(..))), "{format}");
    }
}

#[test]
fn a_bad_record_takes_no_other_with_it() {
    let good = r#"{"rules":"mines","clues":["1."]}"#;
    for bad in [
        r#"{"clues":["1.","#,
        r#"{"clues":["1."#,
        "nonsense",
        "17",
        r#"{"rules":"mines","clues":["1.","1"]}"#,
        "{}",
        r#"{"id":1,"id":2}"#,
    ] {
        let input = format!("{good}\n{bad}\n{good}\n");
        let outcomes: Vec<_> = Reader::new(input.as_bytes()).collect();
        assert!(
            matches!(&outcomes[..], [Ok(_), Err(Error::Input(fault)), Ok(_)] if fault.line() == 2),
            "{bad}: {outcomes:?}"
        );
    }
    let outcomes =
        |input: String| Reader::new(input.as_bytes()).map(|record| record.is_ok()).collect::<Vec<_>>();
    assert_eq!(outcomes(format!("[{good}, 3, {{\"mines\": -1}},\n {good}]")), [true, false, false, true]);
    assert_eq!(outcomes(format!("[{good},")), [true, false]);
    assert_eq!(outcomes(format!("{}\n{good}\n", &good[1..])), [false, true]);
    for (first, expected) in [("not json", &[false, true][..]), ("# a comment", &[true])] {
        let input = format!("{first}\n{good}\n");
        let records = Reader::new(input.as_bytes()).with_format(Format::JSON);
        assert_eq!(records.map(|record| record.is_ok()).collect::<Vec<_>>(), expected);
    }
    assert_eq!(outcomes("2x1:1a\n\0\n2x1:a1\n".into()), [true, false, true]);
    assert_eq!(outcomes("2x1:1a\n2x1:1\n2x1:a1\n".into()), [true, false, true]);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_game_ids_decode_and_encode() {
    for (file, format) in [("tatham-mosaic", Format::TATHAM), ("puzzlink", Format::PUZZLINK)] {
        for record in corpus(&format!("formats/{file}.jsonl")) {
            let text = record["text"].as_str().unwrap();
            assert_eq!(puzzle(text, None), puzzle_of(&record));
            assert_eq!(written(puzzle_of(&record), format).trim_end(), text);
        }
    }
    for record in corpus("formats/tatham-mines.jsonl") {
        let (text, place) =
            (record["text"].as_str().unwrap(), |axis| record["start"][axis].as_u64().unwrap() as usize);
        let board = Board::new(grid_of(&record["solution"]), Pos::new(place(0), place(1))).unwrap();
        assert_eq!(read(text, None).unwrap(), [board.clone().into()]);
        assert_eq!(
            written(board, if text.contains(",m") { Format::TATHAM_MASKED } else { Format::TATHAM })
                .trim_end(),
            text
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_game_files_hold_the_corpus_positions() {
    let folder = corpus_path("formats");
    let file = |name: &str| std::fs::read(folder.join(name)).unwrap();
    let positions = [corpus("positions/expert.jsonl"), corpus("positions/hard.jsonl")].concat();
    for id in ["expert-000", "expert-001", "mst-speed-lattice"] {
        let position = puzzle_of(positions.iter().find(|record| record["id"] == id).unwrap());
        assert_eq!(read(file(&format!("{id}.mine")), None).unwrap(), [position.into()]);
    }
    let reported =
        corpus("formats/tatham-mines.jsonl").into_iter().filter(|record| record.get("reported").is_some());
    for (record, name) in reported.zip(["9x9x35.mbf", "49x22x220.mbf"]) {
        let layout = [Record::from(grid_of::<bool>(&record["solution"]))];
        assert_eq!(read(file(name), None).unwrap(), layout);
        assert_eq!(write(&layout, Format::MBF).unwrap().0, file(name));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_exercism_cases_pass() {
    let path = corpus_path("contest/exercism-flower-field.json");
    let suite: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let text = |rows: &serde_json::Value| {
        rows.as_array().unwrap().iter().map(|row| format!("{}\n", row.as_str().unwrap())).collect::<String>()
    };
    for case in suite["cases"].as_array().unwrap() {
        let (garden, expected) = (text(&case["input"]["garden"]), text(&case["expected"]));
        assert_eq!(counted(garden.as_bytes(), Some(Format::EXERCISM)), expected);
        if garden.len() > 1 {
            assert_eq!(counted(garden.as_bytes(), None), expected);
        }
    }
}
