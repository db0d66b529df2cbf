//! The two problems and their judges.

use crate::shell::{Shell, corpus};

#[test]
fn both_problems_are_answered_from_a_file_a_pipe_and_into_a_file() {
    let shell = Shell::new();
    let fields = "Field #1:\n*211\n12*1\n0111\n\nField #2:\n1*23*\n112**\n";
    for (command, file, answer) in
        [("count", "fields", fields), ("solve", "framed", &shell.read("examples/heart.txt"))]
    {
        for way in ["ninefold {}", "ninefold < {}", "cat {} | ninefold -", "ninefold {} -o out && cat out"] {
            let line = way
                .replace("ninefold", &format!("ninefold {command}"))
                .replace("{}", &format!("examples/{file}.txt"));
            let run = shell.run(&line);
            assert_eq!((run.status, &*run.out, &*run.err), (0, answer, ""), "{line}");
        }
    }
    assert_eq!(shell.out("ninefold count --to lanqiao examples/fields.txt"), format!("{fields}\n"));
    assert_eq!(
        shell.out("ninefold count --rules framed examples/heart.txt"),
        shell.read("examples/framed.txt")
    );
}

#[test]
fn impossible_is_an_answer_with_its_reason() {
    let shell = Shell::new();
    shell.write("in", "1 1\n1 1 1\n1 1 1\n1 1 0\n");
    assert_eq!(
        shell
            .expect("ninefold solve in", 0, "the clue 0 at r3c3 (frame included) cannot hold: 1 counted")
            .out,
        "impossible\n"
    );
    shell.expect("ninefold solve --unique in", 1, "");
    assert_eq!(shell.run("ninefold solve --to json in").records()[0]["verdict"], "impossible");
}

#[test]
fn threads_do_not_change_a_large_answer() {
    let shell = Shell::new();
    let row = |row: usize| {
        (0..1500)
            .map(|col| if (row * row + col * col * 7 + row * col) % 11 < 4 { 'X' } else { '.' })
            .collect::<String>()
            + "\n"
    };
    let picture: String = (0..2000).map(row).collect();
    shell.write("picture", &picture);
    shell.write("fields", shell.read("examples/fields.txt").replace("0 0\n", "").repeat(100_000) + "0 0\n");
    for threads in [1, 2, 7] {
        shell.out(&format!("ninefold count --threads {threads} --rules framed picture -o clues"));
        assert!(shell.out(&format!("ninefold solve --threads {threads} clues")) == picture);
        for file in ["picture", "fields"] {
            assert!(
                shell.out(&format!("ninefold count --threads {threads} {file}"))
                    == shell.out(&format!("cat {file} | ninefold count"))
            );
        }
    }
}

#[test]
fn judges_get_their_own_statuses() {
    let shell = Shell::new();
    shell.out("ninefold count examples/fields.txt -o right && sed s/211/221/ right > wrong && cp examples/rejected.txt blank");
    for (output, plain, kattis, testlib) in [("right", 0, 42, 0), ("wrong", 1, 43, 1), ("blank", 1, 43, 2)] {
        let verdict = shell.expect(&format!("ninefold check examples/fields.txt {output}"), plain, "").out;
        shell.expect(&format!("ninefold check --kattis examples/fields.txt right . < {output}"), kattis, "");
        assert_eq!(
            shell.read("judgemessage.txt"),
            verdict.replace(&format!(": {output}:"), ": standard input:")
        );
        shell.expect(
            &format!("ninefold check --testlib examples/fields.txt {output} right report"),
            testlib,
            &verdict,
        );
        assert_eq!(shell.read("report"), verdict);
    }
    shell.expect("ninefold check --testlib examples/fields.txt right wrong", 3, "jury");
    shell.expect("ninefold check --testlib right right right", 3, "line");
    shell.expect("ninefold check --testlib examples/fields.txt", 3, "INPUT OUTPUT ANSWER");
    shell.expect("ninefold check --kattis examples/fields.txt wrong . < right", 2, "jury");
    shell.expect("ninefold validate --kattis < examples/framed.txt", 42, "");
    shell.expect("ninefold validate --kattis < examples/heart.txt", 43, "line 1, column 1");
    shell.expect("ninefold validate --problem minesweeper examples/framed.txt", 1, "line 2");
}

#[test]
fn generated_tests_are_valid_pairs() {
    let shell = Shell::new();
    for problem in ["minesweeper", "lanqiao", "atcoder", "luogu", "logic-puzzle"] {
        shell.out(&format!("ninefold generate tests --problem {problem} --seed 4 -o {problem}"));
        let line = format!(
            "set -e; for f in {problem}/*.in; do ninefold validate --problem {problem} $f; ninefold check --problem {problem} $f ${{f%.in}}.ans; done"
        );
        assert!(shell.out(&line).matches(&format!("valid {problem} input\naccepted\n")).count() >= 11);
    }
    shell.out("ninefold generate tests --problem atcoder --size 300x200 -o large");
    assert!(shell.read("large/10-largest-half.in").starts_with("200 300\n"));
    shell.out("ninefold check large/10-largest-half.in large/10-largest-half.ans");
    shell.expect("ninefold validate large/10-largest-half.in", 1, "a side from 1 to 50");
}

#[test]
fn the_judges_take_the_flags_that_all_commands_share() {
    let shell = Shell::new();
    shell.out("ninefold generate tests --problem minesweeper --seed 1 --threads 1 -o tests");
    shell.out(
        "ninefold count examples/fields.txt | ninefold check --threads 1 --from uva examples/fields.txt",
    );
    shell.out("ninefold validate --threads 1 --from gcpc examples/framed.txt");
    shell.expect("ninefold validate --from uva examples/framed.txt", 1, "expected `*` or `.`");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_contest_pairs_pass() {
    let folder = corpus("contest");
    let inputs = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> =
        inputs.filter(|path| path.extension().is_some_and(|extension| extension == "in")).collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let name = input.file_stem().unwrap().to_str().unwrap();
        let mut expected = std::fs::read_to_string(input.with_extension("ans")).unwrap();
        if ["uva-mixed-line-ends", "uva-blank-line-at-end", "uva-no-final-newline"].contains(&name) {
            expected = expected.trim_end().to_string() + "\n";
        }
        let command = if name.starts_with("gcpc") { "solve" } else { "count" };
        assert!(Shell::new().out(&format!("ninefold {command} '{}'", input.display())) == expected, "{name}");
    }
}
