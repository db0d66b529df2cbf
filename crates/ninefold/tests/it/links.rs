//! Other programs' links and saves.

use base64::Engine;
use ninefold::format::{Content, Format, Reader, Record, Writer};
use ninefold::{Error, Pos, Rules};

use crate::it::brought::shown;

fn read(text: &str, rules: Option<Rules>, wanted: Content) -> Result<Record, Error> {
    Reader::new(text.as_bytes()).with_rules(rules).with_content(wanted).next().unwrap()
}

fn puzzle(text: &str) -> String {
    shown(&read(text, None, Content::Puzzles).unwrap_or_else(|error| panic!("{text}: {error}")))
}

#[test]
fn jsminesweeper_links_have_their_documented_spelling() {
    let link = "https://davidnhill.github.io/JSMinesweeper/index.html?board=4x3x2&analysis=aeadaaacb2bSdW\n";
    assert_eq!(puzzle(link), "1F1./111./.... 2");
    let (position, mut written) =
        (read("4x3x2\n1F1H\n111H\nHHHH\n", None, Content::Any).unwrap(), Vec::new());
    Writer::new(&mut written, Format::JSM).write(&position).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), link);
    for (body, words) in
        [("aeadaaacb2bSd", "too short"), ("aeadaaacb2bSdX", "too long"), ("9999aaacZZZZZZZ", "at most")]
    {
        let error = read(&format!("https://a.b/?analysis={body}"), None, Content::Any).unwrap_err();
        assert!(error.to_string().contains(words), "{body}: {error}");
    }
}

#[test]
fn other_programs_forms_are_accepted() {
    for (text, expected) in [
        ("4x2x1\n01?I\n01.O\n", "01../01.F 1"),
        ("4x2x1\n01Mh\n01mh\nMade by a program\n", "01F./01.. 1"),
        ("pzprv3.1\nmines\n2\n3\n1 . -\n. . 2\n. # .\n+ . .\nhistory:{\n", "1FS/S.2"),
        ("https://puzz.link/p?type=player&pzprv3/mines/1/2/1%20.%20/.%20%23%20/", "1F"),
        ("https://puzz.link/p?a=b&mines_play/v:/3/2/g1z&c=d", ".1./..."),
        ("sgtpuzzles:mosaic:3x3:4c9d", "4../.9./..."),
        ("https://a.b/mosaic?id=3x3%3A4c9d", "4../.9./..."),
    ] {
        assert_eq!(puzzle(text), expected, "{text}");
    }
    for text in ["4x2:u81", "4x2n2:0,1,81", "04 02 00 02 00 00 03 01\n"] {
        assert_eq!(shown(&read(text, None, Content::Layouts).unwrap()), "X.../...X", "{text}");
    }
}

fn penpa(text: &str) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6);
    format!("https://a.b/penpa-edit/#m=solve&p={}", base64::engine::general_purpose::STANDARD.encode(packed))
}

#[test]
fn a_penpa_link_gives_the_numbers_on_its_cells() {
    // Three columns and two rows, of which the last cell is cut out. Cell 16 is the first.
    let drawn = |turn: u32| {
        let drawing = r#"{zS:{},zN:{"16":[1,1,"1"],"24":["2",1,"1"],"9":["7",1,"1"]}}"#;
        penpa(&format!("square,3,2,38,{turn},1,1\n[0,0,0,0]\n[]\n{drawing}\n\n[16,1,1,5,1]\n"))
    };
    assert_eq!(shown(&read(&drawn(0), Some(Rules::Mines), Content::Any).unwrap()), "1../.2S");
    assert_eq!(shown(&read(&drawn(90), Some(Rules::Mines), Content::Any).unwrap()), ".1/2./S.");
    // Older links do not escape the `z` of a caption.
    let drawing = r#"{zN:{"7":["Puzzle by Liz",1,"8"],"14":["1",1,"10"]}}"#;
    let captioned = penpa(&format!("square,2,1\n\n\n{drawing}\n\n[14,1]\n"));
    assert_eq!(shown(&read(&captioned, Some(Rules::Mines), Content::Any).unwrap()), "1.");
    let whole = drawn(0);
    for (link, words) in [
        (&*penpa(&"0".repeat(1 << 20)), "past its limit"),
        (&penpa("hex,3,2\n"), "`square`"),
        (&penpa("square,3,2\n\n\n{}\n\n[16,2000000000]\n"), "list of cells"),
        (&whole[..whole.len() - 20], "cut short"),
    ] {
        let error = read(link, Some(Rules::Mines), Content::Any).unwrap_err();
        assert!(error.to_string().contains(words), "{words}: {error}");
    }
}

/// A save of which the first `made` moves stand.
fn save(game: &str, id: &str, moves: &[&str], made: usize) -> String {
    let ((size, description), position) = (id.split_once(':').unwrap(), (made + 1).to_string());
    let head = [
        ("SAVEFILE", "Puzzles"),
        ("GAME", game),
        ("CPARAMS", size),
        ("DESC", description),
        ("STATEPOS", &position),
    ];
    let lines = head.into_iter().chain(moves.iter().map(|&step| ("MOVE", step)));
    lines.map(|(key, value)| format!("{key:8}:{}:{value}\n", value.len())).collect()
}

#[test]
fn a_saved_mosaic_has_the_marks_of_its_moves() {
    let moves = ["t0,0", "T1,0", "t2,0", "t2,0", "d0,1,2,1,1", "e2,2,2,0,2", "sff80"];
    for (made, marks) in [(0, "???/???/???"), (4, "X../???/???"), (6, "X../XX./??."), (7, "XXX/XXX/XXX")] {
        let record = read(&save("Mosaic", "3x3:4c9d", &moves, made), None, Content::Any).unwrap();
        assert_eq!(record.puzzle.unwrap().marks().to_rows().join("/"), marks, "{made}");
    }
    let error = read(&save("Mosaic", "3x3:4c9d", &["t3,0"], 1), None, Content::Any).unwrap_err();
    assert!(error.to_string().contains("off the grid"), "{error}");
}

#[test]
fn a_saved_game_of_mines_is_its_position_and_its_clicks() {
    // Mines stand at r1c1 and r1c3, and the first click is at r3c4.
    let (id, moves) = ("4x3:3,2,ua00", ["F0,0;F2,0", "C1,1", "O3,0"]);
    assert_eq!(puzzle(&save("Mines", id, &moves, 0)), "..../1211/0000 2");
    assert_eq!(puzzle(&save("Mines", id, &moves, 2)), "F2F./1211/0000 2");
    let game = read(&save("Mines", id, &moves, 2), None, Content::Layouts).unwrap();
    assert_eq!((game.start, game.to_game().unwrap().clicks()), (Some(Pos::new(2, 3)), &[Pos::new(0, 1)][..]));
    let error = read(&save("Mines", "9x9:r10,u,00", &[], 0), None, Content::Any).unwrap_err();
    assert!(error.to_string().contains("no mines yet"), "{error}");
}

#[test]
fn a_saved_game_of_mines_begins_and_ends_as_in_that_program() {
    // With a private description, the first click is a move like any other.
    for (moves, position) in [
        (&[][..], "..../..../.... 2"),
        (&["O0,0"], "..../..../.... 2"),
        (&["F0,0", "r2,u,00", "F0,2", "O3,2"], "..../1211/F000 2"),
        (&["O3,2", "O1,0", "O3,0"], "F2F1/1211/0000 2"),
        (&["O3,2", "S", "F0,0"], ".2F1/1211/0000 2"),
    ] {
        let text = save("Mines", "4x3:3,2,ua00", moves, moves.len()) + "PRIVDESC:4:ua00\n";
        let record = read(&text.replace("MOVE    :7:r", "RESTART :7:r"), None, Content::Any).unwrap();
        assert_eq!(shown(&record.position().unwrap().into()), position, "{moves:?}");
        assert_eq!(record.to_game().unwrap().start().is_some(), !moves.is_empty(), "{moves:?}");
    }
}

#[test]
fn a_saved_game_of_mines_gives_its_board_as_an_id() {
    let (game, mut id) =
        (read(&save("Mines", "4x3:3,2,ua00", &["F0,0"], 1), None, Content::Any).unwrap(), Vec::new());
    let mut writer = Writer::new(&mut id, Format::TATHAM);
    writer.write(&game).unwrap();
    assert!(writer.close().unwrap()[0].text.contains("dropped the clues"));
    assert_eq!(id, b"4x3:3,2,ua00\n");
}

#[test]
fn what_another_program_would_not_open_is_said() {
    let nine = read("2x1x0\n9H\n", None, Content::Any).unwrap();
    for format in [Format::MINE, Format::JSM] {
        let error = Writer::new(Vec::new(), format).write(&nine).unwrap_err();
        assert!(error.to_string().contains("a clue of 9"), "{error}");
    }
    for (id, notes) in [("4x2:0,0,u01", 1), ("3x3:0,0,u008", 0)] {
        let mut writer = Writer::new(Vec::new(), Format::TATHAM);
        writer.write(&read(id, None, Content::Any).unwrap()).unwrap();
        assert_eq!(writer.close().unwrap().len(), notes, "{id}");
    }
}
