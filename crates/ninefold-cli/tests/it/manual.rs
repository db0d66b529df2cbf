//! The commands in the README, the docs and the help run, and print what is shown.

use crate::shell::{Shell, root};

/// Whether `found` is the lines of `shown`, where a line `…` stands for any number of them.
fn matches(shown: &[&str], found: &[&str]) -> bool {
    match shown {
        [] => found.is_empty(),
        ["…", rest @ ..] => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        [first, rest @ ..] => {
            found.first().is_some_and(|line| line.trim_end() == *first) && matches(rest, &found[1..])
        }
    }
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    assert!(run_examples(|command| !command.contains("python3")) > 20);
}

#[test]
#[ignore = "needs python3"]
fn the_manual_shows_what_python_programs_earn() {
    assert!(run_examples(|command| command.contains("python3")) > 1);
}

/// Runs the chosen commands of every page, and says how many there were.
fn run_examples(is_chosen: fn(&str) -> bool) -> usize {
    let pages = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages.filter(|path| path.is_file()).chain([root().join("README.md")]) {
        let (text, shell) = (std::fs::read_to_string(&page).unwrap(), Shell::new());
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            for example in block.split("\n$ ").skip(1).filter(|example| is_chosen(example)) {
                let lines: Vec<_> = example.lines().collect();
                // What is shown must not depend on how busy the machine is.
                let command = lines[0]
                    .replace("cargo run -q --release --", "ninefold")
                    .replace("ninefold judge", "ninefold judge --time-limit 0 --shrink-limit 0");
                let run = shell.run(&format!("({command}) 2>&1"));
                let is_as_shown = matches(&lines[1..], &run.out.lines().collect::<Vec<_>>());
                // A failure counts only where the page shows its message.
                let is_expected = run.status == 0 || lines[1..].iter().any(|line| *line != "…");
                assert!(is_as_shown && is_expected, "{}: {}\n{}", page.display(), lines[0], run.out);
                commands += 1;
            }
        }
    }
    commands
}

#[test]
fn every_command_has_examples_that_run() {
    let (shell, mut commands) = (Shell::new(), vec!["ninefold".to_string()]);
    while let Some(command) = commands.pop() {
        let help = shell.out(&format!("{command} --help"));
        let section = |title: &str| {
            help.split(title)
                .skip(1)
                .flat_map(|rest| rest.lines().take_while(|line| !line.is_empty()))
                .collect::<Vec<_>>()
        };
        let names = section("Commands:\n").into_iter().filter_map(|line| line[2..].split(' ').next());
        commands.extend(
            names.filter(|name| !["", "help"].contains(name)).map(|name| format!("{command} {name}")),
        );
        let examples = section("Examples:\n");
        assert!(!examples.is_empty(), "{command}");
        for example in examples {
            let status =
                if example.contains("--kattis") { 42 } else { i32::from(example.contains("rejected")) };
            shell.expect(example, status, "");
        }
    }
    assert!(
        shell.read("ninefold.bash").contains("--ignore-flags")
            && shell.read("man1/ninefold-generate-board.1").contains("preset")
    );
}
