//! What the tokens of a grid mean.

use ninefold::format::{Format, Reader, Writer};
use ninefold::{ErrorKind, NoteKind};

use super::{MINES, MOSAIC, check, read_with, shown, texts};

#[test]
fn symbols_take_the_meaning_that_the_rules_allow() {
    check(&[
        (MINES, "-1??\n-1??\n", "01../01..", "`?` as blank"),
        (MINES, ". . 1 #\n. . 1 #\n. . 1 1\n", "001./001./0011", "`.` as an open 0"),
        (MINES, "1#..\n..2.\n", "1S../..2.", "`#` as known to be empty"),
        (MOSAIC, ".1#\n.1#\n", ".1S/.1S", "`#` as known to be empty"),
        (MINES, "? ? ?\n? ? ?\n", ".../...", "`?` as blank"),
        (MINES, "####\n####\n", "..../....", "`#` as blank"),
        (MINES, "..1xx\n..2*x\n..2*x\n", "001../002F./002F.", "`*` as known to be filled"),
        (MINES, "*2*\n121\n", "F2F/121", "filled"),
        (MINES, "3**\n***\n", "3../...", "`*` as blank"),
        (MINES, "⬛1️⃣⬜\n⬛1️⃣🚩\n⬛1️⃣⬜\n", "01./01F/01.", "`⬛` as an open 0"),
        (MINES, "**1*\n2***\n", "..1./2...", "`*` as blank"),
        (MINES, "1FHH\n11HH\n", "1F../11..", "`H` as blank"),
        (MINES, "//1..\n//1..\n//111\n", "001../001../00111", "`/` as an open 0"),
        (MINES, "  1##\n112#1\n###11\n", "001../112.1/...11", "a gap as an open 0"),
        (MINES, "9 9 1 9\n2 9 9 9\n", "..1./2...", "`9` as blank"),
        (MINES, "1 9\n1 1\n", "1./11", "`9` as blank"),
        (MINES, "-2 1 -1\n-2 2 -2\n-2 -2 -1\n", ".1F/.2./..F", "`-2` as blank"),
        (MINES, "2 0 1 0\n0 0 0 1\n1 0 0 0\n", "2.1./...1/1...", "`0` as blank"),
        (MOSAIC, "2 0 1 0\n0 0 0 1\n1 0 0 0\n", "2010/0001/1000 or 2.1./...1/1...", "`0` as blank"),
        (MOSAIC, "10 4 10\n10 10 2\n", ".4./..2", "`10` as blank"),
        (MOSAIC, "-- 3 --\n-- 4 --\n", ".3./.4.", "`--` as blank"),
        (MOSAIC, "o4o\noo2\n", ".4./..2", "`o` as blank"),
        (MOSAIC, "X4X\nXX2\n", ".4./..2", "`X` as blank"),
        (MOSAIC, "X4.\nXX2\n", "F4./FF2", "`X` as known to be filled"),
        (MOSAIC, "NaN,4.0,NaN\nNaN,NaN,2.0\n", ".4./..2", "`NaN` as blank"),
        (MINES, "⬜1️⃣🟦\n⬜1️⃣🚩\n", "01./01F", "`🟦` as blank"),
        (None, "0 0 1\n1 0 0\n", "..X/X..", "`1` as known to be filled"),
        (None, "o o *\n* o o\n", "..X/X..", "`o` as known to be empty"),
        (None, "--#\n#--\n", "..X/X..", ""),
    ]);
}

#[test]
fn the_clues_decide_between_covered_cells_flags_and_holes() {
    const POSITION: &str = "001../002F./002F./112../...../.....";
    let mut cases = Vec::new();
    for [zero, covered, flag] in [
        ["0", "9", "10"],
        ["0", "10", "9"],
        ["0", "-1", "-3"],
        ["0", "-2", "-1"],
        ["0", "#", ">"],
        ["0", "_", "T"],
        ["0", "o", "x"],
        ["o", "?", "F"],
    ] {
        let spelt = |symbol| match symbol {
            '0' => zero.into(),
            '.' => covered.into(),
            'F' => flag.into(),
            _ => String::from(symbol),
        };
        for gap in [" ", ",", ""].into_iter().take(if covered.len() + flag.len() > 2 { 2 } else { 3 }) {
            let row = |row: &str| row.chars().map(spelt).collect::<Vec<_>>().join(gap) + "\n";
            cases.push(POSITION.split('/').map(row).collect::<String>());
        }
    }
    check(&cases.iter().map(|input| (MINES, &**input, POSITION, "known to be filled")).collect::<Vec<_>>());
    check(&[
        (MINES, "1?..\n1?..\n??..\n", "1.../1.../....", "`?` as blank"),
        // One clue that cannot be met may be a slip, and decides nothing.
        (MINES, "1?..\n??..\n0...\n", "1.../..../0... or 1S../SS../0...", "no solution"),
        // These are as we write them.
        (MINES, "3#.\n#.#\n.#3\n", "3S./S.S/.S3", "`#` as known to be empty"),
        (MINES, "3,?,\n?,,?\n,?,3\n", "3S./S.S/.S3", "`?` as known to be empty"),
        (MINES, "0,0,0,0\n0,3,0,0\n0,0,F,0\n0,0,0,2\n", "..../.3../..F./...2", "`0` as blank"),
        (
            MOSAIC,
            "0,0,0,0\n0,3,0,0\n0,0,F,0\n0,0,0,2\n",
            "0000/0300/00F0/0002 or ..../.3../..F./...2",
            "`0` as blank",
        ),
    ]);
    assert!(read_with("1TT\n1T.\n...\n", MINES, &[]).unwrap_err().to_string().contains("found `T`"));
}

#[test]
fn holes_that_make_a_puzzle_impossible_are_written_so_that_they_stay() {
    let (records, _) = read_with("01#.\n01#.\n01#.\n", MINES, &["#=empty"]).unwrap();
    for format in [Format::GRID, Format::CSV] {
        let mut text = Vec::new();
        let mut writer = Writer::new(&mut text, format);
        writer.write(&records[0]).unwrap();
        writer.close().unwrap();
        assert_eq!(read_with(str::from_utf8(&text).unwrap(), MINES, &[]).unwrap().0, records);
    }
}

#[test]
fn a_space_that_touches_only_clues_is_an_open_zero() {
    check(&[
        (MINES, "....\n1221\n    \n", "..../1221/0000", "a gap as an open 0"),
        (MINES, ".2 \n.2 \n.1 \n", ".2/.2/.1 or .20/.20/.10", "spaces"),
        (MINES, "#2 \n#2 \n#1 \n", ".2/.2/.1 or .20/.20/.10", "spaces"),
        (MINES, ".1  \n.222\n....\n", ".100/.222/....", "spaces"),
        (MINES, "    2.\n    2.\n    1.\n", "2./2./1. or 00002./00002./00001.", "a gap as an open 0"),
        (MINES, ". 2  \n. 2  \n. 1  \n", ".2/.2/.1 or .20/.20/.10", "a gap as an open 0"),
        (MINES, ".2 \n.. \n.1 \n", ".2/../.1", ""),
        (MINES, ". 2 \n. 2 \n. 1 \n", ".2/.2/.1", ""),
        (MOSAIC, ".2 \n.2 \n.1 \n", ".2/.2/.1", ""),
    ]);
    for (input, grid) in [(".1\n.222\n....\n", ".100/.222/...."), (". 2  \n. 1  \n", ".20/.10")] {
        assert_eq!(shown(&read_with(input, MINES, &["space=0"]).unwrap().0[0]), grid);
    }
}

#[test]
fn a_layout_may_have_zeros_and_may_stand_beside_its_puzzle() {
    let read = |input: &str, rules| {
        let mut reader = Reader::new(input.as_bytes()).with_rules(rules);
        (reader.next().unwrap().unwrap(), texts(reader.notes()).join("\n"))
    };
    for mine in ["-1", "*"] {
        let (record, notes) = read(&format!("0 0 0 0\n0 {mine} 0 0\n0 0 0 {mine}\n"), MINES);
        assert!(shown(&record) == "..../.X../...X" && notes.contains("known to be empty"), "{mine}: {notes}");
    }
    let picture = "0 0 0 0\n0 1 0 0\n0 0 0 1\n";
    assert!(read(picture, MINES).1.contains("may be a layout"));
    assert_eq!(shown(&read_with(picture, None, &["1=filled"]).unwrap().0[0]), "..../.X../...X");
    assert_eq!(shown(&read("1 1 0 0\n1 1 0 0\n", MOSAIC).0), "1100/1100");
    let both = r#"{"puzzle":["1..","1..","..."],"solution":[".X.","...","..."]}"#;
    let record = read(both, MINES).0;
    assert!(shown(&record) == "1../1../..." && record.layout.is_some());
    assert!(read(both, None).1.contains("only the solution"));
}

#[test]
fn fields_with_symbols_of_their_own_are_answered_in_kind() {
    for from in [None, Some(Format::UVA)] {
        let input = "2 2\n*o\no*\n1 2\n*o\n0 0\n".as_bytes();
        let mut reader = Reader::new(input).with_format(from).with_symbols(["o=empty".parse().unwrap()]);
        let mut out = Vec::new();
        ninefold::stream::count(&mut reader, &mut out, &Default::default()).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "Field #1:\n*2\n2*\n\nField #2:\n*1\n");
        assert_eq!(reader.notes(), []);
    }
}

#[test]
fn a_given_meaning_settles_a_doubt() {
    let torn = "X1*\n";
    let error = read_with(torn, MINES, &[]).unwrap_err();
    assert!(error.kind() == ErrorKind::Ambiguous && error.to_string().contains("`X` as blank"), "{error}");
    for (input, symbols, grid) in [
        (torn, &["X=blank"][..], ".1F"),
        ("-1??\n-1??\n", &["?=empty"], ".1SS/.1SS"),
        ("1#..\n", &["#=blank"], "1..."),
        ("2010\n0001\n", &["0=blank"], "2.1./...1"),
        ("1 flag open\n1 1 open\n", &["flag=filled", "open=0"], "1F0/110"),
        ("1,,?\n", &["space=0", "?=blank"], "10."),
        ("3x1x1\n1?H\n", &["?=filled"], "1F. 1"),
    ] {
        let (records, notes) = read_with(input, MINES, symbols).unwrap();
        assert_eq!(shown(&records[0]), grid, "{input}: {notes:?}");
    }
    assert_eq!(shown(&read_with("ab\nba\n", None, &["a=filled", "b=empty"]).unwrap().0[0]), "X./.X");
    let notes = read_with("1?\n??\n", MINES, &[]).unwrap().1;
    assert_eq!((notes[0].kind, notes[0].other_meaning.as_deref()), (NoteKind::Symbols, Some("?=empty")));
}
