//! The edges of input and output: waiting clients, files that are more than their content, and what help offers.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::shell::Shell;

#[test]
fn a_client_that_waits_for_each_reply_gets_one_for_each_line() {
    let shell = Shell::new();
    let mut command = shell.command("timeout 120 ninefold solve --error-records");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, mut replies) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let good = r#"{"id":2,"rules":"mines","clues":["1."]}"#;
    for (line, expected) in [
        ("{bad", json!([[null, "malformed"]])),
        (r#"{"id":[1],"clues":["1."]}"#, json!([[[1], "rules-unknown"]])),
        (r#"{"id":1,"solution":["X"]}"#, json!([[1, "found-layout"]])),
        (r#"{"rules":"mines""#, json!([])),
        (good, json!([[null, "malformed"], [2, null]])),
    ] {
        writeln!(input, "{line}").unwrap();
        for expected in expected.as_array().unwrap() {
            let reply: Value = serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap();
            assert_eq!(json!([reply["id"], reply["error"]["kind"]]), *expected, "{line}");
        }
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_descriptor_is_appended_to_however_it_is_named() {
    let shell = Shell::new();
    shell.out("echo old > log; ln -s /dev/stderr link; ln -s /dev/fd folder");
    for name in ["/dev/stderr", "/dev/fd/2", "link", "folder/2"] {
        shell.out(&format!("echo '*.' | ninefold count -o {name} 2>>log"));
    }
    assert_eq!(shell.read("log"), format!("old\n{}", "*1\n".repeat(4)));
}

#[test]
fn a_replaced_file_keeps_its_links_and_its_owner() {
    let shell = Shell::new();
    shell.expect("ln -s a b; ln -s b a; echo '*.' | ninefold count -o a", 2, "cannot write a");
    assert!(shell.path("a").is_symlink() && shell.path("b").is_symlink());

    shell.out("echo 'a longer old text' > one; ln one two; echo '*.' | ninefold count -o one");
    assert_eq!([shell.read("one"), shell.read("two")], ["*1\n"; 2]);

    // Only root can give a file away. For anyone else, the owner to keep is their own.
    shell.run("echo old > theirs; chown 1234:4321 theirs");
    let owner = || shell.path("theirs").metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    shell.out("echo '*.' | ninefold count -o theirs");
    assert_eq!((owner(), shell.read("theirs")), (before, "*1\n".into()));
    assert_eq!(shell.files(), ["a", "b", "one", "theirs", "two"]);
}

#[test]
fn no_word_is_written_into_a_binary_file() {
    let shell = Shell::new();
    shell.write("x.mbf", "old");
    shell.expect("echo 9. | ninefold solve -o x.mbf", 1, "cannot hold");
    assert_eq!(shell.read("x.mbf"), "old");
    assert_eq!(shell.expect("echo 9. | ninefold solve --to mbf", 1, "cannot hold").out, "");
}

#[test]
fn every_target_that_help_offers_can_be_written() {
    let shell = Shell::new();
    shell.write("mines", r#"{"rules":"mines","clues":["1."],"mines":1}"#);
    shell.write("mosaic", r#"{"rules":"mosaic","clues":["2."]}"#);
    shell.write("framed", r#"{"rules":"framed","clues":["111","111","111"]}"#);
    shell.write("board", r#"{"solution":["..X"],"start":[0,0]}"#);
    let made = [
        "--mines 3 --size 4 --seed 1",
        "--size 4 --seed 1",
        "--rules mines --size 4 --seed 1",
        "--size 4 --solution",
    ];
    for (command, inputs) in [
        ("count", &["board", "board --rules mosaic", "board --rules framed"][..]),
        ("solve", &["mines"]),
        ("odds", &["mines"]),
        ("explain", &["mines", "mines --next"]),
        ("convert", &["mines", "board", "mosaic", "framed"]),
        ("generate puzzle", &made),
        ("generate board", &["--seed 1"]),
    ] {
        let help = shell.out(&format!("ninefold {command} --help"));
        let offered = help
            .split("--to <")
            .nth(1)
            .and_then(|rest| rest.split("[possible").nth(1)?.split([':', ']']).nth(1));
        for target in offered.unwrap().split(',').map(str::trim) {
            let writes = |input| shell.run(&format!("ninefold {command} {input} --to {target}")).status == 0;
            assert!(inputs.iter().any(writes), "{command} --to {target}");
        }
    }
}

#[test]
fn a_likely_first_try_is_pointed_the_right_way() {
    let shell = Shell::new();
    for (line, tip) in [
        ("ninefold hint game.mine", "ninefold explain --next"),
        ("ninefold play", "web/serve"),
        ("ninefold game.mine", "ninefold solve FILE"),
        ("ninefold generate puzzle cat.png", "--picture FILE"),
        ("ninefold generate cat.png", "--picture FILE"),
        ("ninefold slove game.mine", "'solve'"),
    ] {
        shell.expect(line, 2, tip);
    }
}
