//! Pictures that are scaled, and books.

use crate::shell::Shell;

const UMBRELLA: &str = "ninefold generate puzzle --picture examples/drawings/umbrella.png --size 15 --seed 1";

#[test]
fn a_thin_handle_is_kept_unasked() {
    let shell = Shell::new();
    let handle = |run: crate::shell::Run| run.records()[0]["solution"][11].as_str().unwrap().to_owned();
    assert_eq!(handle(shell.run(&format!("{UMBRELLA} --sample plain"))), "...............");
    let traced = shell.run(UMBRELLA);
    assert_eq!((traced.err.clone(), handle(traced)), (String::new(), ".......X.......".into()));
    shell.expect(&format!("{UMBRELLA} --sample photo --threshold 9"), 2, "takes no threshold");
    for flag in ["--sample photo", "--invert", "--threshold 9"] {
        shell.expect(&format!("ninefold generate puzzle {flag}"), 2, "--picture");
    }
}

/// Three pictures, and what else gathers in a folder.
fn with_folder() -> Shell {
    let shell = Shell::new();
    shell.out("mkdir art art/old; cp examples/heart.txt art/10-heart.txt");
    shell.out(
        "cp examples/drawings/umbrella.png art/2-wet_day.png; cp examples/drawings/fish.png 'art/3 fish.PNG'",
    );
    shell.write("art/notes.txt", "Remember the cover.\n\nAnd the spine.\n");
    shell.write("art/todo.txt", "Things\n------\nОбложка\nКорешок\n1.\n");
    shell.write("art/logo.svg", "<svg/>");
    shell.write("art/.DS_Store", [0, 1]);
    shell
}

#[test]
fn a_folder_becomes_graded_puzzles_that_print_as_the_same_book() {
    let shell = with_folder();
    let book = "ninefold book art --size 12 --difficulty 1.5-3.5 --seed 1";
    let run = shell.expect(&format!("{book} --to json | tee kept.jsonl"), 0, "skipped art/notes.txt");
    let records = run.records();
    assert_eq!(
        records.iter().map(|record| &record["id"]).collect::<Vec<_>>(),
        ["Wet day", "3 Fish", "Heart"]
    );
    let grades = shell.run("ninefold explain --grade kept.jsonl").records();
    for ((record, grade), aim) in records.iter().zip(&grades).zip([1.5, 2.5, 3.5]) {
        assert_eq!((&grade["verdict"], &grade["difficulty"]), (&"unique".into(), &record["difficulty"]));
        assert!((record["difficulty"].as_f64().unwrap() - aim).abs() <= 0.5001, "{record}");
    }
    assert!(records[0]["solution"][8].as_str().unwrap().contains('X'), "the handle is kept unasked");
    shell
        .out(&format!("{book} --threads 1 -o a.pdf && ninefold book kept.jsonl -o b.pdf && cmp a.pdf b.pdf"));
}

#[test]
fn exact_forbids_the_changes_that_a_note_tells_of() {
    let shell = Shell::new();
    shell.write("stripe.txt", "X.\nX.\n");
    shell.expect("ninefold book stripe.txt --seed 1 --to json", 0, "--exact keeps every pixel");
    shell.expect("ninefold book stripe.txt --seed 1 --to json --exact", 1, "unless cells are changed");
    let run = shell.run("ninefold book examples/heart.txt --seed 1 --difficulty 9 --to json --exact");
    assert!(run.status == 0 && !run.err.contains("changed"), "{run:?}");
    shell.write("logo.svg", "<svg/>");
    shell.expect("ninefold book logo.svg --to json", 2, "export it as a PNG");
}

#[test]
fn every_bad_source_is_named_and_the_old_book_stays() {
    let shell = with_folder();
    shell.write("book.pdf", "old");
    shell.write("art/cut.png", b"\x89PNG\r\n\x1a\n");
    shell.write("art/ragged.txt", "XX.\nX\nXX.\n");
    shell.write("art/white.pbm", "P1 2 2 0 0 0 0");
    let run =
        shell.expect("ninefold book art --size 12 --difficulty 2 --seed 1 -o book.pdf", 2, "was not written");
    assert!(
        ["cut.png", "ragged.txt", "white.pbm"]
            .iter()
            .all(|name| run.err.contains(&format!("error: art/{name}"))),
        "{run:?}"
    );
    shell.write("two.jsonl", r#"{"id":"Toss-up","rules":"mines","clues":["1.",".."]}"#);
    shell.expect(
        "ninefold book examples/puzzles.jsonl two.jsonl -o book.pdf",
        1,
        "two.jsonl: Toss-up: multiple solutions",
    );
    shell.expect("ninefold book art/old -o book.pdf", 2, "art/old: found no puzzle or picture");
    shell.expect("ninefold book two.jsonl --paper 6x9 -o book.pdf", 2, "6x9in");
    assert_eq!(shell.read("book.pdf"), "old");
    assert_eq!(shell.run("ninefold book two.jsonl").out, "");
    shell.expect(
        "ninefold book examples/heart.txt --size 18x12 --difficulty 2 --seed 1 --paper 7x9cm -o book.pdf",
        0,
        "larger --paper",
    );
}

#[test]
fn a_list_that_passes_its_bound_is_not_drawn() {
    let shell = Shell::new();
    shell.write("open.json", r#"{"rules":"mosaic","clues":["......","......","......","......"]}"#);
    let run = shell.expect("ninefold solve open.json --all --limit 0 --memory-limit 1 --to pdf", 3, "memory");
    assert_eq!(run.out.matches("/MediaBox").count(), 1);
    let run = shell.expect("ninefold solve open.json --limit 1500 --memory-limit 1 --to pdf", 3, "memory");
    assert_eq!(run.out, "", "the list fits, but its pages would not");
}

#[test]
#[ignore = "needs Poppler's pdftotext"]
fn a_reader_finds_the_names_only_at_the_back() {
    let shell = with_folder();
    let text =
        shell.out("ninefold book art --size 12 --difficulty 2 --seed 1 --title '(Rain\\' | pdftotext - -");
    let pages: Vec<&str> = text.split_terminator('\x0c').collect();
    let on = |words: &str| {
        (1..).zip(&pages).filter(|page| page.1.contains(words)).map(|page| page.0).collect::<Vec<u8>>()
    };
    assert_eq!([on("(Rain\\"), on("The 0 at r1c2"), on("Wet day")], [vec![1, 2, 3, 4], vec![2], vec![4]]);
    assert_eq!(pages[2].matches("Difficulty").count(), 3);
}

#[test]
fn the_book_is_the_makers() {
    let shell = with_folder();
    let book = "ninefold book art --size 12 --difficulty 2 --seed 1";
    shell.out("ninefold book --show-wording -o words.txt");
    let run = shell.expect(
        &format!("{book} --wording words.txt --notice Mine --proof proof.pdf -o book.pdf"),
        0,
        "has 6 pages",
    );
    assert!(!run.err.contains("English"), "{run:?}");
    shell.out("grep -aq /Image proof.pdf");
    shell.expect(&format!("{book} --title 猫 -o cat.pdf"), 2, "--font");
    shell.expect(&format!("{book} --font words.txt -o cat.pdf"), 2, "words.txt: expected a whole TrueType");
    shell.expect(&format!("{book} --wording art/notes.txt -o cat.pdf"), 2, "art/notes.txt: line 1");
    shell.expect(&format!("{book} --wording words.txt --to pdf -o words.txt"), 2, "is an input");
    shell.expect(&format!("{book} --proof ./cat.pdf -o cat.pdf"), 2, "the same file");
    shell.expect(&format!("{book} --proof cat.png -o cat.pdf"), 2, "name a .pdf");
    shell.out("test ! -e cat.pdf");
    let ids =
        |command| Vec::from_iter(shell.run(command).records().iter().map(|record| record["id"].clone()));
    let given = ids("ninefold convert examples/puzzles.jsonl");
    assert_eq!(ids("ninefold book examples/puzzles.jsonl --order given --to json"), given);
    assert_ne!(ids("ninefold book examples/puzzles.jsonl --to json"), given);
}

#[test]
fn a_picture_gets_few_clues_that_take_no_thought() {
    let records = Shell::new()
        .run("ninefold book examples/drawings/[bck]* --size 20 --difficulty 2-5 --seed 1 --to json")
        .records();
    let clues = String::from_iter(records.iter().map(|record| record["clues"].to_string()));
    let (trivial, all) = (clues.matches(['0', '9']).count(), clues.matches(char::is_numeric).count());
    assert!(all > 200 && 100 * trivial < 33 * all, "{trivial} of {all}");
}
