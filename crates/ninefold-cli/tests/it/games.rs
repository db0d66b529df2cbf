//! Deals, games as records, reviews and hints that lead to a click.

use serde_json::json;

use crate::shell::Shell;

const BOARD: &str = r#""solution":["..X..","....."],"start":[0,0]"#;

fn with_clicks(clicks: &str, command: &str) -> String {
    format!(r#"echo '{{"id":"g",{BOARD},"clicks":{clicks}}}' | ninefold {command}"#)
}

#[test]
fn a_board_or_a_game_converts_to_what_its_player_sees() {
    let shell = Shell::new();
    assert_eq!(
        shell.out(&format!("echo '{{{BOARD}}}' | ninefold convert --to mine")),
        "5x2x1\n01HHH\n01HHH\n"
    );
    // The mine that ended a game is not shown.
    let lost =
        shell.expect(&with_clicks("[[1,2],[0,2]]", "convert --to mine"), 0, "dropped the hidden mines");
    assert_eq!(lost.out, "5x2x1\n01HHH\n011HH\n");
    let position = json!({"id": "g", "rules": "mines", "clues": ["01...", "011.."], "mines": 1});
    assert_eq!(shell.run(&with_clicks("[[1,2]]", "convert --position")).records(), [position]);
    assert_eq!(shell.run(&with_clicks("[[1,2]]", "convert")).records()[0]["clicks"], json!([[1, 2]]));
    shell.expect("ninefold convert --position examples/heart.txt", 2, "--start");
}

#[test]
fn a_game_stands_for_its_position() {
    let shell = Shell::new();
    for command in ["odds", "guess", "explain --next", "explain --next --safe"] {
        let converted = with_clicks("[[1,2]]", &format!("convert --position | ninefold {command}"));
        assert_eq!(shell.out(&with_clicks("[[1,2]]", command)), shell.out(&converted));
    }
}

#[test]
fn bad_games_are_refused_by_every_command() {
    let shell = Shell::new();
    for command in ["review", "convert", "convert --to mine", "odds", "guess", "explain --next"] {
        let refuses = |clicks, reason| shell.expect(&with_clicks(clicks, command), 2, reason);
        refuses("[[0,2],[1,2]]", "click 2: r2c3 comes after the game's end: it was lost at r1c3");
        refuses("[[1,2],[0,4],[0,0]]", "click 3: r1c1 comes after the game's end: it was already won");
        refuses("[[2,0]]", "click 1: r3c1 is off the grid");
        refuses("[1,2]", "expected an array of places");
    }
    shell.expect("ninefold review examples/game.mine", 2, "found clues");
}

#[test]
fn a_review_of_autoplay_finds_no_fault() {
    let boards = "ninefold generate board --size 6x5 --mines 7 --deal safe --start 1,1 --seed 1 --count 20";
    let shell = Shell::new();
    let games = shell.run(&format!("{boards} | ninefold autoplay | tee games")).records();
    let reviews = shell.run("ninefold review games").records();
    assert!(reviews.len() == 20 && games.iter().any(|game| game["won"] == false));
    for (game, review) in games.iter().zip(&reviews) {
        let moves = review["moves"].as_array().unwrap();
        assert_eq!(review["loss"], if game["won"] == true { json!(null) } else { json!("luck") });
        assert_eq!(game["guesses"], moves.iter().filter(|click| click["kind"] != "safe").count());
        assert!(moves.iter().all(|click| click.get("best").is_none()), "{review}");
    }
}

#[test]
fn a_board_with_no_clicks_gets_its_shortest_way() {
    let review = &Shell::new().run(&format!("echo '{{{BOARD}}}' | ninefold review")).records()[0];
    assert_eq!(
        (&review["three_bv"], &review["fewest_clicks"], &review["moves"]),
        (&json!(3), &json!(3), &json!([]))
    );
    assert_eq!(review["shortest"].as_array().unwrap().len(), 3);
}

#[test]
fn a_folder_of_games_is_summed_up_as_words_a_table_and_a_chart() {
    let shell = Shell::new();
    let timed = |date, seconds| {
        let open = |row, col, time| json!({"do": "open", "at": [row, col], "time": time});
        let actions = [open(0, 0, 0.0), open(0, 4, 1.0), open(1, 2, seconds)];
        json!({"solution": ["..X..", "....."], "actions": actions, "date": date}).to_string()
    };
    shell.out("mkdir -p games/old && cp examples/lost.json games/old && echo 'to do' > games/notes.txt");
    shell.write("games/a.json", timed("2024-05-01", 3.0));
    shell.write("games/b.json", timed("2024-05-02", 1.5).replacen('{', r#"{"id":"=1+1,\"<b>","#, 1));

    let run = shell.expect("ninefold review games --summary --to json", 0, "skipped games/notes.txt");
    let summary = &run.records()[0];
    assert_eq!(
        (&summary["games"], &summary["wins"], &summary["lost_by_mistake"]),
        (&json!(3), &json!(2), &json!(1))
    );
    let speeds = summary["trend"]
        .as_array()
        .unwrap()
        .iter()
        .map(|day| json!([day["date"], day["three_bv_per_second"]]));
    assert_eq!(
        Vec::from_iter(speeds),
        [json!(["2024-05-01", 1.0]), json!(["2024-05-02", 2.0]), json!([null, null])]
    );
    assert!(shell.run("ninefold review games --summary").out.starts_with("Won 2 of 3 games"));
    assert_eq!(shell.run("ninefold review games --to json").records().len(), 3);

    let csv = shell.run("ninefold review games --summary --to csv").out;
    assert!(csv.lines().count() == 4 && csv.contains("\n\"'=1+1,"), "{csv}");
    for _ in 0..2 {
        let svg = shell
            .run("ninefold review games --summary -o games/chart.svg --title '<i>' && cat games/chart.svg")
            .out;
        assert!(svg.matches("<circle").count() == 2 && svg.contains("&lt;i&gt;"), "{svg}");
    }
    shell.expect("ninefold review games -o games/a.json", 2, "games/a.json");
    shell.expect("mkdir none && ninefold review none --summary", 2, "no game");
}

#[test]
fn a_safe_hint_names_its_click_and_its_pattern_and_can_be_drawn() {
    let shell = Shell::new();
    shell.write("wall.json", r#"{"rules":"mines","clues":[".....",".121."],"marks":["?????","....."]}"#);
    let hint = &shell.run("ninefold explain --next --safe wall.json").records()[0];
    assert_eq!((&hint["click"], &hint["steps"][0]["pattern"]), (&json!([0, 0]), &json!("1-2-1")));
    let svg = shell.out("ninefold explain --next --safe wall.json --to svg");
    assert!([">c5<", ">r2<", "1-2-1 pattern"].iter().all(|part| svg.contains(part)), "{svg}");
    shell.expect("ninefold explain --safe wall.json", 2, "--next");
    shell.expect("ninefold explain wall.json --to svg", 2, "--next");
}

#[test]
fn an_expert_board_fits_80_columns_in_one_piece() {
    let shell = Shell::new();
    shell.out("ninefold generate board --preset expert --deal opening --seed 2 -o board.json");
    shell.out("ninefold convert board.json -o game.mine");
    for command in ["odds game.mine", "guess --effort quick game.mine", "explain --to text board.json"] {
        let text = shell.out(&format!("ninefold {command}"));
        let is_row = |line: &&str| (1..=16).any(|row| line.trim_start().starts_with(&format!("r{row} ")));
        let rows = Vec::from_iter(text.lines().filter(is_row));
        assert!(rows.len() == 16 && rows.iter().all(|row| row.len() <= 80), "{text}");
    }
}

#[test]
fn a_level_is_refused_where_a_deal_cannot_keep_it() {
    Shell::new().expect("ninefold generate board --deal safe --level basic", 2, "is for the fair deal");
}
