//! A screenshot as the input of each command that reads clues.

use serde_json::json;

use crate::shell::Shell;

#[test]
fn a_screenshot_is_answered_as_its_text_is() {
    let shell = Shell::new();
    for command in ["odds", "guess", "explain --next", "solve", "convert --to mine"] {
        let typed = shell.out(&format!("ninefold {command} examples/game.mine"));
        for line in [
            format!("ninefold {command} examples/screenshot.png"),
            format!("cat examples/screenshot.png | ninefold {command}"),
        ] {
            let run = shell.expect(&line, 0, "read a Minesweeper of 5 rows and 7 columns");
            assert_eq!(run.out, typed, "{line}");
        }
    }
    for command in ["convert", "odds --to json"] {
        let record = shell.run(&format!("ninefold {command} examples/screenshot.png")).records().remove(0);
        assert_eq!(record["doubtful"], json!([]));
    }
}

#[test]
fn answers_are_drawn_over_it() {
    let shell = Shell::new();
    let size = |name: &str| std::fs::read(shell.path(name)).unwrap()[16..24].to_vec();
    for command in ["odds", "guess", "explain --next", "solve", "convert"] {
        shell.out(&format!("ninefold {command} examples/screenshot.png -o over.png"));
        assert_eq!(size("over.png"), size("examples/screenshot.png"), "{command}");
    }
}

#[test]
fn an_answer_leaves_out_a_doubtful_cell_and_says_so() {
    let shell = Shell::new();
    for (doubt, expected) in [([0, 0], "guess"), ([0, 5], "step")] {
        shell.write("read", json!({"rules": "mines", "clues": ["1....."], "doubtful": [doubt]}).to_string());
        let hint = shell.run("ninefold explain --next read").records().remove(0);
        assert_eq!((&hint["doubtful"], &hint["hint"]), (&json!([doubt]), &json!(expected)));
    }
    assert!(shell.out("ninefold odds read --to text").contains("leaves out r1c6"));
    assert!(!shell.expect("ninefold solve read --to text", 0, "leaves out r1c6").out.contains("leaves"));
}

#[test]
fn other_pictures_are_refused_with_the_cause() {
    let shell = Shell::new();
    shell.expect("ninefold odds examples/cat.png", 2, "found no grid");
    for command in ["autoplay", "count"] {
        for input in ["", "<"] {
            let run =
                shell.expect(&format!("ninefold {command} {input} examples/screenshot.png"), 2, "a picture");
            assert!(run.err.contains("`ninefold odds`") && !run.err.contains("UTF-16"), "{run:?}");
        }
        assert!(!shell.out(&format!("ninefold {command} --help")).contains("screenshot"));
    }
    assert!(shell.out("ninefold odds --help").contains("a screenshot"));
    shell.expect("head -c 200 examples/screenshot.png | ninefold odds", 2, "cut short");
}

#[test]
fn the_click_that_lost_a_pictured_game_is_reviewed() {
    let shell = Shell::new();
    let review = |line: &str| shell.run(&format!("{line} --to json")).records().remove(0);
    let mistake = review("ninefold review examples/lost.png");
    assert_eq!(
        (&mistake["loss"], &mistake["moves"][0]["kind"]),
        (&json!("mistake"), &json!("needless-guess"))
    );
    assert!(mistake["safe"].as_array().unwrap().contains(&mistake["moves"][0]["best"]));
    assert_eq!(review("ninefold convert examples/lost.png | ninefold review"), mistake);
    shell.out("ninefold explain --start 1,1 examples/lost.png");
    shell.out("ninefold review examples/lost.png -o over.png");

    shell.expect("ninefold review examples/screenshot.png", 2, "--fatal ROW,COL");
    shell.expect("ninefold review examples/screenshot.png --fatal 1,1", 2, "it is open");
    shell.expect("ninefold review examples/lost.json --fatal 1,1", 2, "its own clicks");
    shell.expect("ninefold review examples/lost.json -o over.png", 2, "over a picture");

    let fifty = |more: serde_json::Value| {
        let mut record = json!({"rules": "mines", "clues": ["01.", "01."], "fatal": [0, 2]});
        record.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        shell.write("lost", record.to_string());
    };
    fifty(json!({"solution": ["..X", "..."]}));
    assert_eq!(
        (&review("ninefold review lost")["loss"], &review("ninefold review lost")["safe"]),
        (&json!("luck"), &json!([]))
    );
    fifty(json!({}));
    shell.expect("ninefold review lost", 2, "--mines");
    let unshown = review("ninefold review lost --mines 1");
    assert_eq!((&unshown["loss"], unshown.get("three_bv")), (&json!("luck"), None));
    for (more, cause) in [
        (json!({"mines": 1, "doubtful": [[1, 1]]}), "r2c2"),
        (json!({"mines": 1, "cut": ["right"]}), "cut off"),
        (json!({"solution": ["...", "..X"]}), "no mine"),
        (json!({"solution": ["..X", "..X"]}), "does not fit"),
    ] {
        fifty(more);
        shell.expect("ninefold review lost", 2, cause);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_picture_cut_on_a_line_has_no_false_safe_cell() {
    let shell = Shell::new();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let file = folder.join(std::env::var("NINEFOLD_CORPUS").unwrap()).join("drawn/cut-on-a-line.png");
    shell.write("cut.png", std::fs::read(file).unwrap());
    let corner = |run: crate::shell::Run| run.records()[0]["odds"][0][0].clone();
    assert_eq!(corner(shell.expect("ninefold odds cut.png --to json", 0, "give --whole")), json!(null));
    assert_eq!(corner(shell.run("ninefold odds cut.png --to json --whole")), json!(0));
}
