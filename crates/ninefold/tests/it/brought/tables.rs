//! Finding the rows of a grid among headers, labels, totals and text.

use ninefold::format::{Content, Format, Reader, Writer};
use ninefold::{Error, Rules};

use super::{MINES, MOSAIC, check, read_with};
use crate::it::common::Dice;

#[test]
fn what_is_no_row_or_column_is_left_out_or_noted() {
    const GRID: &str = "1..2/.3../..4./0..1";
    const FRAME: &str = ",0,1,2,3\n0,1,,,2\n1,,3,,\n2,,,4,\n3,0,,,1\n";
    check(&[
        (MINES, "3,4,,\n1,,2,\n,,,1\n1,,1,\n", "34../1.2./...1/1.1. or 1.2./...1/1.1.", "not as a row"),
        (MINES, "3,4,,\n1,_,2,_\n_,_,_,1\n1,_,1,_\n", "1.2./...1/1.1.", "not as a row"),
        (MINES, "3,3,2\n1,_,1\n_,_,_\n1,_,1\n", "1.1/.../1.1 2", "not as a row"),
        (MINES, "2,3,2\n_,_,_\n1,_,1\n", "232/.../1.1", ""),
        (
            MINES,
            "3 4 1 1\n0 1 . .\n0 1 . .\n0 1 . .\n",
            "3411/01../01../01.. or 01../01../01..",
            "two numbers after",
        ),
        (
            MOSAIC,
            "3 4 1 1\n0 1 . .\n0 1 . .\n0 1 . .\n",
            "3411/01../01../01.. or 01../01../01..",
            "two numbers after",
        ),
        (None, "12 1 2 5\n0 1 0 0 0\n0 0 0 1 0\n", ".X.../...X.", "two numbers before"),
        (MINES, "01.. 01.. 01..", "01../01../01..", "as 3 rows"),
        (MINES, "0,1,?;0,1,?\n", "01./01.", "as 2 rows"),
        (None, "*.. ... ..*\n", "X../.../..X", "as 3 rows"),
        (MINES, "0,1,?,\n0,1,?,\n", "01./01.", "no column"),
        (MINES, "0,1,_,\n0,1,_,\n", "01./01.", "no column"),
        (MINES, "0,?,\n?,1,\n", "0S./S1.", "empty column"),
        (MINES, "1,_,_;\n_,_,2;\n", "1../..2", "no column"),
        (MINES, "0 1 ?;\n0 1 ?;\n", "01./01.", "`?` as blank"),
        (MOSAIC, &format!("Kite,,,,\n,,,,\n{FRAME}"), GRID, "labels"),
        (MOSAIC, &format!("{FRAME},,,,\n,,,,\n"), GRID, "labels"),
        (MOSAIC, &FRAME.replace('\n', ",\n"), GRID, "labels"),
        (MOSAIC, ",0,1,2,3\n0.0,1,,,2\n1.0,,3,,\n2.0,,,4,\n3.0,0,,,1\n", GRID, "labels"),
        (
            MOSAIC,
            r#"{"art": [[1,0],[1,1]], "sums": [[3,3],[3,3]], "now": [[0,0],[0,0]]}"#,
            "33/33",
            "skipped",
        ),
        (
            MINES,
            "p([[1,_,_],[_,_,_],[_,_,2]]).\np([[2,_],[_,2]]).\np([[_],[_]]).\n",
            "1../.../..2 + 2./.2",
            "line 3",
        ),
        (MINES, "So:\n```json\n{\"clues\": [\"1.\"]}\n```\nWhy?\n", "1.", "line 5"),
        (MINES, "```json\n{\n  \"clues\": [\"1.\"]\n}\n```\n", "1.", "title"),
    ]);
}

#[test]
fn a_total_is_found_however_it_is_stated() {
    for (above, below) in [
        ("mines 2\n", ""),
        ("2 mines\n", ""),
        ("Mine count: 2\n", ""),
        ("Mines (2)\n", ""),
        ("2 Minen\n", ""),
        ("雷数: 2\n", ""),
        ("# mines: 2\n", ""),
        ("4 2\n", ""),
        ("4\n2\n", ""),
        ("", "2\n"),
        ("4 4\n", "\n2\n"),
    ] {
        let input = format!("{above}1...\n....\n....\n...1\n{below}");
        check(&[(MINES, &input, "1.../..../..../...1 2", "total")]);
    }
    let notes = read_with("2 mines\n1...\n...1\n", MINES, &[]).unwrap().1;
    assert_eq!(super::texts(notes), ["read the total on line 1"]);
    check(&[(MINES, "Mines #2\n1...\n....\n", "1.../....", "title")]);
}

#[test]
fn a_table_is_found_whatever_stands_around_it() {
    const GRID: &str = "1..2/.3../..4./0..1";
    let cases = [
        ("1  2\n 3  \n  4 \n0  1\n", "spaces"),
        ("1  2\n 3\n  4\n0  1", "spaces"),
        ("4 4\n1     2\n  3\n    4\n0     1\n", "spaces"),
        ("+----+\n|1  2|\n| 3  |\n|  4 |\n|0  1|\n+----+\n", "spaces"),
        (
            "┌───┬───┬───┬───┐\n│ 1 │   │   │ 2 │\n│   │ 3 │   │   │\n│   │   │ 4 │   │\n│ 0 │   │   │ 1 │\n└───┴───┴───┴───┘\n",
            "",
        ),
        ("| 1 | | | 2 |\n|---|---|---|---|\n| | 3 | | |\n| | | 4 | |\n| 0 | | | 1 |\n", ""),
        ("[1][ ][ ][2]\n[ ][3][ ][ ]\n[ ][ ][4][ ]\n[0][ ][ ][1]\n", ""),
        ("1.|.2\n.3|..\n--+--\n..|4.\n0.|.1\n", ""),
        ("1. .2\n.3 ..\n\n.. 4.\n0. .1\n", ""),
        ("  A B C D\n1 1 . . 2\n2 . 3 . .\n3 . . 4 .\n4 0 . . 1\n", "labels"),
        (
            "    0 1 2 3\n    -------\n3 | 1 . . 2 | 3\n2 | . 3 . . | 2\n1 | . . 4 . | 1\n0 | 0 . . 1 | 0\n    -------\n    0 1 2 3\n",
            "labels",
        ),
        (" |1234|\n-|----|\n1|1..2|\n2|.3..|\n3|..4.|\n4|0..1|\n-|----|\n", "labels"),
        ("1 . . 2 1\n. 3 . . 2\n. . 4 . 3\n0 . . 1 4\n", "labels"),
        ("17 1..2\n18 .3..\n19 ..4.\n20 0..1\n", "labels"),
        ("// 1..2\n// .3..\n// ..4.\n// 0..1\n", "labels"),
        ("% 1 . . 2\n% . 3 . .\n% . . 4 .\n% 0 . . 1\n", "the sign along the edge"),
        ("******\n*1..2*\n*.3..*\n*..4.*\n*0..1*\n******\n", "the sign along the edge"),
        ("2024-01-05\n1..2\n.3..\n..4.\n0..1\n", ""),
        ("1..2|.3..|..4.|0..1\n", "as 4 rows"),
        ("Easy: 3 by Ann\n1 . . 2\n. 3 . .\n. . 4 .\n0 . . 1\n", "title"),
        (
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,NA,NA,2\n\"2\",NA,3,NA,NA\n\"3\",NA,NA,4,NA\n\"4\",0,NA,NA,1\n",
            "labels",
        ),
        ("0,1,2,3\n1,,,2\n,3,,\n,,4,\n0,,,1\n", "labels"),
        (
            "     0    1    2    3\n0  1.0  NaN  NaN  2.0\n1  NaN  3.0  NaN  NaN\n2  NaN  NaN  4.0  NaN\n3  0.0  NaN  NaN  1.0\n",
            "labels",
        ),
        ("% kite\n4\n4\n1..2\n.3..\n..4.\n0..1\n% the end\n", "line 8"),
        ("4x4\n1..2 // top row\n.3..\n..4.\n0..1\n", "remark"),
        ("1\n4 4\n1??2\n?3??\n??4?\n0??1\n", "the number of grids"),
        ("4\n1..2\n.3..\n..4.\n0..1\n# Solution:\n# 1 0 0 1\n# 0 1 1 0\n", "line 6"),
        ("grid:\n  - 1..2\n  - .3..\n  - ..4.\n  - 0..1\n", "labels"),
        (" _ _ _ _\n|1|_|_|2|\n|_|3|_|_|\n|_|_|4|_|\n|0|_|_|1|\n", "border"),
        ("row([1,_,_,2]).\nrow([_,3,_,_]).\nrow([_,_,4,_]).\nrow([0,_,_,1]).\n", "source"),
        (r#"{"width": 4, "data": "1..2.3....4.0..1"}"#, "source"),
        ("4,4\n1,,,2\n,3,,\n,,4,\n0,,,1\n", ""),
        ("Here it is:\n\n```text\n1..2\n.3..\n..4.\n0..1\n```\nAny ideas?\n", "line 9"),
        (
            "size 4\nproblem\n1 - - 2\n- 3 - -\n- - 4 -\n0 - - 1\nsolution\nx - - x\n- x x -\n- - x -\n- - - -\nend\n",
            "line 7",
        ),
        ("1 ? ? 2\n? 3 ? ?\n? ? 4 ?\n0 ? ? 1\n\n1 0 0 1\n0 1 1 0\n0 0 1 0\n0 0 0 0\n", "line 6"),
        (
            "x = [[1, None, None, 2],  # top row\n     [None, 3, None, None],\n     [None, None, 4, None],\n     [0, None, None, 1]]\n",
            "source",
        ),
        ("int d[][2] = {{0,1},{1,0}};\nint g[4][4] = {{1,X,X,2},{X,3,X,X},{X,X,4,X},{0,X,X,1}};\n", "source"),
        ("{{1,-1,-1,2},{-1,3,-1,-1},{-1,-1,4,-1},{0,-1,-1,1}}", "source"),
        ("(setf p #2A((1 NIL NIL 2) (NIL 3 NIL NIL)\n (NIL NIL 4 NIL) (0 NIL NIL 1)))\n", "source"),
        ("[[ 1 -1 -1  2]\n [-1  3 -1 -1]\n [-1 -1  4 -1]\n [ 0 -1 -1  1]]\n", "source"),
        ("g = [| 1,_,_,2 | _,3,_,_\n | _,_,4,_ | 0,_,_,1 |];\n", "source"),
        (
            "p = [[Just 1,Nothing,Nothing,Just 2],[Nothing,Just 3,Nothing,Nothing],\n [Nothing,Nothing,Just 4,Nothing],[Just 0,Nothing,Nothing,Just 1]]",
            "source",
        ),
        (
            "let g = vec![\n vec!['1',' ',' ','2'],\n vec![' ','3',' ',' '],\n vec![' ',' ','4',' '],\n vec!['0',' ',' ','1'],\n];\n",
            "source",
        ),
        ("board = \"\"\"1 ? ? 2\n? 3 ? ?\n? ? 4 ?\n0 ? ? 1\"\"\"\n", "source"),
        ("String s = \"1..2\\n\" +\n  \".3..\\n\" +\n  \"..4.\\n\" +\n  \"0..1\";\n", "source"),
        ("['1  2', ' 3  ', '  4 ', '0  1']", "source"),
        (r#"{"name": "a kite", "board": "1..2\n.3..\n..4.\n0..1"}"#, "source"),
        (r#"{"clues": [[1,null,null,2],[null,3,null,null],[null,null,4,null],[0,null,null,1]]}"#, "source"),
        (r#"{"width": 4, "cells": [1,-1,-1,2,-1,3,-1,-1,-1,-1,4,-1,0,-1,-1,1]}"#, "source"),
    ];
    let cases: Vec<_> = cases.into_iter().map(|(input, words)| (MOSAIC, input, GRID, words)).collect();
    check(&cases);
}

#[test]
fn headers_totals_and_batches_are_told_from_rows() {
    check(&[
        (MINES, "4 2\n1...\n..2.\n", "1.../..2.", "the width, then the height"),
        (MINES, "2\n4\n3\n1...\n..2.\n", "1.../..2. 3", ""),
        (MINES, "3\n1...\n..2.\n", "1.../..2. 3", "as the total"),
        (MINES, "12\nx x x 1\nx 2 x x\nx x x x\nx x x x\n", "...1/.2../..../.... 12", "as the total"),
        (MINES, "2 5\n##11#\n#4###\n", "..11./.4...", "`#` as blank"),
        (MINES, "# 1 . .\n# 1 . .\n# 2 1 1\n\n# # # #\n", ".100/.100/.211/....", "`.` as an open 0"),
        (MINES, "3x3\n2.1\n..1\n110\n", "2.1/..1/110", ""),
        (MINES, "mines = 3\n1...\n..2.\n", "1.../..2. 3", "the total on line 1"),
        (MINES, "2 4\n1...\n..2.\n1 4\n.1..\n0 0\n", "1.../..2. + .1..", ""),
        (MINES, "1..\n...\n..2\n\n.1..\n....\n..2.\n", "1../.../..2 + .1../..../..2.", "another grid"),
        (MINES, "1,,\n,2,\n", "1../.2.", "empty column"),
        (MINES, "1  \n 2 \n", "1../.2.", "empty column"),
        (
            MINES,
            "1...\n....\n..2.\n\n1...\n....\n....\n",
            "1.../..../..2./1.../..../.... or 1.../..../..2. + 1.../..../....",
            "same grid",
        ),
        (
            MINES,
            "\"\"\"\nA solver.\nE.g.\n1.2\nand so on\n\"\"\"\ng = ['1..', '.2.', '...']\n",
            "1../.2./...",
            "source",
        ),
        (MINES, "1,,2\n,,\n", "1.2/...", "empty row"),
        (MINES, "1,-1,\n-1,2,\n", "1./.2", "`-1`"),
        (None, "2 3 1\n. * .\n. . .\n", ".X./...", ""),
        (None, "2 3\n1 1\n0 0 1\n0 0 0\n", "..X/...", "skipped the two numbers"),
        (MINES, "1x2x1\n11211\n", "1.2.1/11211", "`x` as blank"),
        (MINES, "3\n01x\n01x\n01x\n", "01./01./01.", "`x` as blank"),
        (MINES, "#1\n#40#\n12.1\n", "S40S/12.1", "line 1"),
        (None, "```\n.*.\n...\n```\n", ".X./...", ""),
    ]);
}

#[test]
fn a_slip_is_refused_once_and_at_its_place() {
    for (input, line, column, words) in [
        ("[[1,_,_],\n [_,2],\n [_,_,3]]\n", 2, 6, "row too short"),
        ("[\"1..\",\n \".o.\",\n \"..3\"]\n", 2, 4, "found `o`"),
        ("| 1 | . |\n| 12 | . |\n", 2, 3, "above 9"),
        ("1,,\n,4 5,\n", 2, 2, "found `4 5`"),
        ("1,,2\n3\n4\n5\n", 1, 2, "not those of most rows"),
        ("1....\n.no.3\n.....\n", 2, 2, "found `n`"),
        ("####\n11211\n00000\n", 1, 5, "row too short"),
        ("１..\n.．o\n", 2, 3, "found `o`"),
        ("99999999999999999999 3\n1..\n", 1, 1, "`99999999999999999999`"),
        ("1 3 99999999999999999999\n1..\n", 1, 5, "`99999999999999999999`"),
        ("1x99999999999999999999x1\n1\n", 1, 3, "`99999999999999999999`"),
        ("PK\x03\x04\x14\0\0\0[Content_Types].xml", 1, 1, "save it as CSV"),
    ] {
        let outcomes: Vec<_> = Reader::new(input.as_bytes()).with_rules(Rules::Mines).collect();
        let [Err(Error::Input(fault))] = &outcomes[..] else { panic!("{input}: {outcomes:?}") };
        assert!(
            (fault.line(), fault.column()) == (line, column) && fault.to_string().contains(words),
            "{input}: {fault}"
        );
    }
}

/// Scraps of every notation, cut and spliced, are read or refused; and what is read can be written.
#[test]
fn damaged_notations_are_read_or_refused() {
    const SAMPLES: [&str; 12] = [
        "3 4 2\n1 ? ? 2\n? * ? ?\n. . 1 #\n# é\n",
        "  A B C\n1 1   2\n2   3\n3 0   1\n",
        "+---+---+\n| 1 |   |\n+---+---+\n│ 2 │ 🚩 │\n",
        ",0,1\n0,\"1\",\n1,,2.0\n\t\t\n",
        "g = [[1, None], # a\n [-1, '2']]; s = \"1.\\n.2\" /* x */\n",
        "{\"width\": 3, \"cells\": [1,null,2,\n3,4,5], \"rows\": [\"1.\", \".2\"]}\n",
        "[| 1,_ | _,2 |]\n[1][ ] 2\n||:one:|| ||:bomb:||\n",
        "pzprv3\nmines\n1\n2\n1 .\n. #\n",
        "https://a.b/?board=4x3x2&analysis=aeadaaacb2bSdW\n",
        "SAVEFILE:1:S\nGAME:5:Mines\nCPARAMS:3:4x4\nDESC:8:2,1,8001\nSTATEPOS:1:2\nMOVE:9:F0,0;C1,1\n",
        "SAVEFILE:1:S\nGAME:6:Mosaic\nCPARAMS:3:3x3\nDESC:4:4c9d\nSTATEPOS:1:2\nMOVE:10:d0,0,2,0,1\n",
        "18446744073709551615 4294967296\n4x2x1\n01?H\n",
    ];
    let mut dice = Dice::new(4);
    for _ in 0..6000 {
        let mut text = SAMPLES[dice.below(SAMPLES.len())].as_bytes().to_vec();
        for _ in 0..=dice.below(4) {
            let (other, at) = (SAMPLES[dice.below(SAMPLES.len())].as_bytes(), dice.below(text.len() + 1));
            let scrap = other.iter().skip(dice.below(other.len())).take(dice.below(5).pow(2));
            text.splice(at..text.len().min(at + dice.below(4).pow(2)), scrap.copied());
        }
        let from = [None, None, Some(Format::CSV), Some(Format::GRID)][dice.below(4)];
        let reader =
            Reader::new(&text[..]).with_format(from).with_rules(Rules::ALL.get(dice.below(4)).copied());
        for outcome in reader.with_content([Content::Any, Content::Puzzles, Content::Layouts][dice.below(3)])
        {
            match outcome {
                Ok(record) => Writer::new(Vec::new(), Format::JSON).write(&record).unwrap(),
                Err(error) => {
                    assert!(matches!(error, Error::Input(_)), "{:?}: {error}", String::from_utf8_lossy(&text))
                }
            }
        }
    }
}

#[test]
fn nothing_that_could_be_a_row_or_a_total_is_skipped() {
    check(&[
        (MOSAIC, "4...\n....\n...0 <- here\n.3.. (not sure)\n", "4.../..../...0/.3..", "remark"),
        (
            MINES,
            "##1 \n##1 \n111 \n    \n  11\n  1#\n",
            "..10/..10/1110/0000/0011/001.",
            "a gap as an open 0",
        ),
        (MOSAIC, "3 5 4\n4 7 5\n4 6 3\n2 3 1\n", "354/475/463/231", ""),
        (MINES, "Mines left: 1\n1F1?\n111?\n", "1F1./111. 2", "the total"),
        (MINES, r#"{"clues":["1..","..."],"mineCount":1}"#, "1../... 1", ""),
        (MINES, "2\n1...\n....\n\n.1.\n...\n", "1.../.... + .1./...", "number of grids"),
        (MINES, "g = [[1,_],[_,_]]\n\ndef f():\n  mines = 1\n", "1./.. 1 or 1./..", "no total"),
        (MINES, r#"{"grid":[[1e0,null],[null,1.0]]}"#, "1./.1", "source"),
        (MOSAIC, "3\t4\t\n\t\t2\n1\t\t\n", "34./..2/1..", ""),
        (None, "2 2\n*.\n..\nmade by me\n", "X./..", "ignored the text"),
        (MINES, "M=2\n1...\n...1\n", "1.../...1 2 or 1.../...1", "no total"),
        (MINES, "1, #, #\n#, #, # [edited]\n", "1../...", "remark"),
        (
            MINES,
            "1, ., .\n., ., .\n---\n., ., .\n., ., 1\n",
            "1../.../.../..1 or 1../... + .../..1",
            "another grid",
        ),
        (MINES, "0000\n0000 (not sure)\n0000\n1100\n.100\n", "0000/0000/0000/1100/.100", "remark"),
        (
            MINES,
            "0 1 . .\n0 1 2 2\n0 0 0 0\n3 2 1 0\n. . 3 2\n. . . .\n",
            "01../0122/0000/3210/..32/....",
            "",
        ),
        (MINES, "1 1  \n 2  1\n1      see below\n", "1.1../.2..1/1....", "remark"),
        (MINES, "Grid1\n1...1\n.....\n", "1...1/.....", "title"),
    ]);
    for input in [
        "0002#\n0002#\n1111#\n##### *\n",
        "? ? 1\n? 3 ?\n? ? 3\n2 ? 2 ??\n",
        "3 4\n1##2\n#3##1\n##2#\n",
        "g = [\n[1, 2, 2],\n[2, 3, ?, 1],\n[?, 4, 4, ?],\n[3, ?, ?, ?],\n]\n",
        "1 1 1\n 2  1\n      // top\n1   1\n",
        "1 2    \n  2 1  \n0      \n0 0    \n    q  \n",
        "1,,,\n2,,4,,2\n,,,,\n",
        "```\n\t\t\t\n\t\t\t\nq\t2\t\t\n0\t1\t2\t\n0\t0\t1\t1\n0\t0\t0\t0\n```\n",
    ] {
        assert!(read_with(input, MINES, &[]).is_err(), "{input}");
    }
    let short_row = "2 x 4 x\nx 6 6 x\n3 5 x x\n6 x 5  see below\nx x x 4\n4 x 7 x\n4 x x x\nx x 6 x\n";
    for input in [short_row.into(), short_row.replace(' ', "\t").replace("\t\tsee\t", "  see ")] {
        assert!(read_with(&input, Some(Rules::Mosaic), &[]).is_err(), "{input}");
    }
    for input in ["4qw0\nqq3w\n2221\n", "qqw3\n2221\n", "1\t\n1\t\n"] {
        let rows =
            read_with(input, MINES, &[]).map(|(records, _)| records[0].puzzle.as_ref().unwrap().rows());
        assert!(rows.as_ref().map_or(true, |&rows| rows == input.lines().count()), "{input}: {rows:?}");
    }
    for (input, words) in [("1 1\n*\n4 four\n", "`four`"), ("\0\0\0\x18ftypheic", "save it as PNG")] {
        assert!(read_with(input, None, &[]).unwrap_err().to_string().contains(words), "{input}");
    }
}

#[test]
fn a_number_that_may_be_the_total_is_asked_about() {
    const BOTH: &str = "1.../...1 2 or 1.../...1";
    check(&[
        (MINES, "Flags: 0/2\n1...\n...1\n", BOTH, "no total"),
        (MINES, "There are 2 hidden mines\n1...\n...1\n", BOTH, "no total"),
        (MINES, "solve(['1...', '...1'], 2)\n", BOTH, "no total"),
        (MINES, "2 2 4\n1...\n...1\n", BOTH, "the total, then the size"),
        (
            MINES,
            "4\n;;2;;\n1;1;;;\n;;;;\n;;2;1;\n",
            "..2./11../..../..21 or ..2../11.../...../..21. 4",
            "total",
        ),
    ]);
}

#[test]
fn a_table_that_holds_more_or_other_than_a_grid_is_not_taken_for_one() {
    const GRID: &str = "3.3.1/4.5.2/.4.53/1.3.2";
    let (clues, solution) = (GRID.split('/'), ["##...", "#.##.", ".##.#", "...#."]);
    let beside: String =
        clues.zip(solution).map(|(clues, solution)| format!("{clues}  {solution}\n")).collect();
    let rule = "  +---+---+\n";
    let boxed: String = (0..9).map(|row| format!("{row} | 2 |   |\n{rule}")).collect();
    check(&[
        (MOSAIC, &beside, GRID, "as the solution"),
        (MOSAIC, &format!("{}\n{}\n", GRID.replace('/', "\n"), solution.join("\n")), GRID, "as the solution"),
        (MOSAIC, &format!("    A   B\n{rule}{boxed}"), &["2."; 9].join("/"), "labels"),
        (MOSAIC, "3 3 \n365 \n4 4 \n  3 \n23  \n", "3.3./365./4.4./..3./23..", "spaces"),
    ]);
    for (input, words) in [
        ("0,0,3\n0,2,3\n1,0,4\n1,2,5\n2,1,4\n3,0,1\n", "a list of places"),
        ("4.6.5.7..8.6.4.4\n", "all its rows on one line"),
    ] {
        assert!(read_with(input, MOSAIC, &[]).unwrap_err().to_string().contains(words), "{input}");
    }
}

#[test]
fn an_empty_edge_is_never_left_out_unasked() {
    let closed = ",,5,5,5,5,,\n5,8,,,,,5,\n,8,9,,,8,,\n,6,,,,6,,\n,3,,,6,3,,\n,,,4,,,,\n";
    let both = "..5555../58....5./.89..8../.6...6../.3..63../...4.... or ..5555./58....5/.89..8./.6...6./.3..63./...4...";
    check(&[
        (MOSAIC, closed, both, "no part of the grid"),
        (
            MOSAIC,
            &format!("Kite,,,,,,\n,,,,,,\n{}", closed.replace(",\n", "\n")),
            both.split(" or ").last().unwrap(),
            "title",
        ),
        (MOSAIC, "4,,,\n,,1,\n", "4.../..1.", "as part of the grid"),
    ]);
    // The wider puzzle is written so that it stays as wide.
    let wide =
        read_with("..5555..\n58....5.\n.89..8..\n.6...6..\n.3..63..\n...4....\n", MOSAIC, &[]).unwrap().0;
    let mut sheet = Vec::new();
    Writer::new(&mut sheet, Format::CSV).write(&wide[0]).unwrap();
    assert_eq!(read_with(str::from_utf8(&sheet).unwrap(), MOSAIC, &[]).unwrap().0, wide);
}

#[test]
fn gaps_and_labels_at_any_edge_are_told_from_cells() {
    const GRID: &str = "1..2/.3../..4./0..1";
    check(&[
        (None, "X    \n  X  \n    X\n X   \n", "X..../..X../....X/.X...", "spaces"),
        (MOSAIC, "1, , , 2, 1\n, 3, , , 2\n, , 4, , 3\n0, , , 1, 4\n", GRID, "labels"),
        (
            MOSAIC,
            "| 1 | . | . | 2 | 0 |\n| . | 3 | . | . | 1 |\n| . | . | 4 | . | 2 |\n| 0 | . | . | 1 | 3 |\n",
            GRID,
            "labels",
        ),
        (MOSAIC, ",1,2,3,4,\n1,1,,,2,1\n2,,3,,,2\n3,,,4,,3\n4,0,,,1,4\n", GRID, "labels"),
        (
            MOSAIC,
            "1; .; .; .; 4\n.; 5; 4; 5; 3\n.; .; 3; .; 2\n.; .; 2; 1; 1\n",
            "1...4/.5453/..3.2/..211",
            "",
        ),
        (MOSAIC, "1-|-2\n-3|--\n--|--\n0-|-1\n", "1..2/.3../..../0..1", ""),
        (MOSAIC, "```\n|   |   |\n|---|---|\n| 1 |   |\n|   | 1 |\n```\n", "1./.1", ""),
        (MOSAIC, "1xx5x\n2x674  see below\n25763\n", "1..5./2.674/25763", "remark"),
        (MINES, "####\n*211\n11   # check this\n    \n", "..../F211/1100/0000", "remark"),
    ]);
    for (rules, input) in [
        (MOSAIC, "-2-1/663--/-----/-32--/-11--\n"),
        (MOSAIC, " q   \n 3 4 \n2 5  \n   3 \n   2 \n"),
        (MINES, "l   0\n1 2 1\n    2\n     \n"),
        (MINES, "4\n,1,0,3,\n,3,1,2,\nF,,F,,\n,,1,,\n,,,,\n"),
        (MINES, "|  |  |  |  |\n|  |  |  |  |  |\n|  |  | 2 | 1 | 1 |\n|  |  | 1 | 0 | 0 |\n"),
        (MOSAIC, "$343\n2 4 \n22 1\n    \n 6 1\n  3 \n"),
        (MOSAIC, "1; 2; 1; \n2; ; ; \n; 2; ; 0\n4; 4; 0\n4; 4; 3; 1\n3; 3; 2; 1\n2; 2; ; 1\n1; 1; 1; 0\n"),
        (MOSAIC, " ; 1; 2; 3; 4\n1; 3; ; ; \n2; ; ; ; 3\n3; ; ;  (not sure)\n4; ; ; ; \n5; ; 2; 3; \n"),
        (MINES, "Kite\n#1####\nF2####\n######\n##lFF#\n####2#\n11####\n 1####\n 1####\n"),
        (MINES, "######\n1####F\n#11121\n#1      see below\n"),
        (MINES, "1,1,,0,0\n,,0,  see below\n,,1,1,\n,,1,,\n"),
        (MINES, "0,0,,,\n,,1,,\n0,,,  see below\n1,2,,,\n,,,,0\n"),
        (MINES, "####\n##21\n##10\n##10\n#F0\n"),
        (None, "-*-|*---|-*--|-*--|----\n"),
        (MINES, "...1\n....\n..31\n..l\n"),
        (MINES, "####\n#111\n#1\n#322\nF#FF\n"),
        (MINES, "# 2 1\n# # 1\n# # 1 1 2 2 1\n# # # # # # #\n"),
        (MINES, "1xx xxx xxx\nxx* 1xx xx4\nxxx qxx xxx\n"),
        (MOSAIC, "q\t\t\t  see below\n4\t6\t5\t\n\t7\t6\t\n"),
        (MOSAIC, "5 5\n  3 4    \n  3 3   2\n1 2 2    \n1        \n"),
        (None, "A\n0000\n1010\n\nPuzzle 2\n000101\n0000$0\n100000\n"),
    ] {
        assert!(read_with(input, rules, &[]).is_err(), "{input}");
    }
}

#[test]
fn the_lines_of_a_program_or_a_list_are_no_grid() {
    let stars = "*".repeat(40);
    let program = format!(
        "/{stars}\n *\n * A kite\n *\n {stars}/\nint g[2][3] = {{\n  {{1,-1,-1}},\n  {{-1,-1,2}},\n}};\n"
    );
    check(&[
        (MINES, &program, "1../..2", "source"),
        (MINES, "My puzzle\n\n1..\n..2\n\nI tried:\n* [this](a)\n* [that](b)\n", "1../..2", "line 6"),
    ]);
}

#[test]
fn deeply_nested_objects_are_refused_in_one_pass() {
    let nested = r#"{"a":"#.repeat(100_000) + "1" + &"}".repeat(100_000);
    assert!(read_with(&nested, MINES, &[]).is_err());
}
