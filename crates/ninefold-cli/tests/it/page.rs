//! The page's engine beside the command, and the links and files that the command writes for a browser.

use ninefold::Budget;
use ninefold_web::Core;
use serde_json::{Value, json};

use crate::shell::Shell;

fn ask(request: &Value, file: &str) -> Value {
    let request = format!("{request}\n{file}");
    serde_json::from_slice::<Value>(&Core::<true>::default().answer(request.as_bytes(), &Budget::default()))
        .unwrap()[0]
        .take()
}

#[test]
fn the_page_and_the_command_give_the_same_json_and_text() {
    let shell = Shell::new();
    for puzzle in [
        json!({ "rules": "mines", "clues": ["...", "121"] }),
        json!({ "rules": "mines", "clues": ["1..", "...", "..2"], "marks": [".??", "?X?", "??."], "mines": 2 }),
        json!({ "rules": "mines", "clues": ["1.", ".."] }),
        json!({ "rules": "mosaic", "clues": ["1.3", "...", "..0"] }),
        json!({ "rules": "mosaic", "clues": ["1.0."], "marks": ["?X??"] }),
        json!({ "rules": "framed", "clues": ["111", "111", "110"] }),
    ] {
        shell.write("puzzle.json", puzzle.to_string());
        for (question, command) in [("solve", "solve"), ("odds", "odds"), ("hint", "explain --next")] {
            let page = &ask(
                &json!({ "ask": { "request": { question: {} }, "record": puzzle, "options": {}, "words": true } }),
                "",
            )["Ok"]["ask"];
            let run = shell.expect(&format!("ninefold {command} puzzle.json"), 0, "");
            assert_eq!(page["answer"], run.records()[0], "{command} {puzzle}");
            assert_eq!(page["text"], shell.out(&format!("ninefold {command} puzzle.json --to text")));
        }
    }
}

#[test]
fn a_fault_has_the_same_kind_in_both() {
    let shell = Shell::new();
    for (input, kind) in [("1..\n...\n", "rules-unknown"), ("{bad\n", "malformed")] {
        shell.write("input", input);
        let page = ask(&json!({ "open": { "options": {}, "index": 0 } }), input);
        assert_eq!(page["Ok"]["open"]["opened"]["error"]["kind"], kind, "{page}");
        assert_eq!(
            shell.expect("ninefold solve --error-records input", 2, "").records()[0]["error"]["kind"],
            kind
        );
    }
    let truncated = ask(&json!({ "open": { "options": {}, "index": 0 } }), "2 2\n1 1 1 0\n1 2 2 1\n");
    assert_eq!(truncated["Err"]["fault"]["kind"], "frame-misfit", "{truncated}");
}

#[test]
fn a_malformed_request_gets_a_message() {
    for request in [
        json!("nonsense"),
        json!({ "marking": { "rules": "mosaic", "clues": ["1z"] } }),
        json!({ "marking": { "rules": "mosaic", "clues": ["1."], "marks": ["?"] } }),
        json!({ "sample": { "rows": 1, "cols": 1, "invert": false } }),
    ] {
        assert!(ask(&request, "")["Err"]["fault"]["message"].is_string(), "{request}");
    }
}

#[test]
fn the_typescript_types_are_those_of_rust() {
    let (path, types) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/../../js/src/types.ts"), ninefold_web::typescript());
    if std::env::var_os("NINEFOLD_UPDATE").is_some() {
        std::fs::write(path, &types).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == types, "run this test with NINEFOLD_UPDATE=1");
}

#[test]
fn a_link_is_read_back_and_a_damaged_one_is_refused() {
    let shell = Shell::new();
    let link = shell.out("ninefold generate puzzle --size 6 --seed 1 --title Café --to link --site https://example.org/p?a#play");
    let link = link.trim();
    assert!(link.starts_with("https://example.org/p?a#v1."), "{link}");
    let mut made = shell.run("ninefold generate puzzle --size 6 --seed 1 --title Café").records().remove(0);
    assert_eq!(
        shell.run(&format!("ninefold solve '{link}' --to json")).records()[0]["solution"],
        made["solution"]
    );
    made.as_object_mut().unwrap().retain(|key, _| key != "solution" && key != "seed");
    assert_eq!(shell.run(&format!("echo '{link}.' | ninefold convert")).records(), [made]);
    shell.expect(&format!("ninefold solve '{}'", &link[..link.len() - 4]), 2, "damaged or cut short");
    shell.expect(&format!("ninefold solve '{}'", link.replace("#v1", "#v2")), 2, "version 2");
    shell.expect(&format!("ninefold odds --rules mines '{link}'"), 2, "this is a mosaic puzzle");
    shell.expect(&format!("ninefold convert '{link}' --to link"), 0, "--site");
    shell.expect(&format!("ninefold convert '{link}' --to link --site example.org"), 2, "such as https://");
}

#[test]
fn a_title_is_numbered_where_it_names_several_records() {
    let shell = Shell::new();
    let ids = |call: &str| {
        let records = shell.run(&format!("ninefold generate {call}")).records();
        Vec::from_iter(records.iter().map(|record| record["id"].as_str().unwrap_or("none").to_owned()))
    };
    assert_eq!(ids("puzzle --size 5 --seed 7 --title A"), ["A"]);
    assert_eq!(ids("puzzle --size 5 --seed 7 --title A --count 3"), ["A 1", "A 2", "A 3"]);
    assert_eq!(ids("board --seed 7 --title A --count 2"), ["A 1", "A 2"]);
    assert_eq!(
        ids("puzzle --size 5 --seed 7 --title A --count 2 --to link | ninefold convert"),
        ["A 1", "A 2"]
    );
    assert_eq!(ids("puzzle --size 5 --seed 7 --count 2"), ["none", "none"]);
}

#[test]
fn a_file_holds_what_its_extension_says_or_is_not_written() {
    let shell = Shell::new();
    shell.out("ninefold generate puzzle --size 5 --seed 1 --title '<!--<script>' -o a.HTM");
    assert!(
        shell.read("a.HTM").starts_with("<!doctype html>") && !shell.read("a.HTM").contains("<!--<script>")
    );
    let before = shell.files();
    for (call, reason) in [
        ("generate puzzle --seed 1 -o x.docx", "does not write .docx"),
        ("count examples/fields.txt -o x.XLSX", "does not write .xlsx"),
        ("odds examples/game.mine -o x.html", "no answer"),
        ("generate puzzle --size 5 --count 2 --seed 1 -o x.html", "more than one puzzle"),
        ("generate board --seed 1 -o x.html", "only a puzzle"),
        ("convert 3x3:9a0f -o x.html", "no solution"),
    ] {
        shell.expect(&format!("ninefold {call}"), 2, reason);
    }
    assert_eq!(shell.files(), before);
}
