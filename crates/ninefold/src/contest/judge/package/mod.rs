//! A Kattis problem package, in the legacy version of the format, which DOMjudge imports too.
//!
//! The programs beside this file are right as they stand, for UVa 10189 and for Logic Puzzle. Other problems
//! change their constants, and each wrong program changes one line.

mod statement;

use super::{Problem, case, suite};
use crate::base::Result;
use crate::base::random::Random;
use statement::Statement;

const TIME_LIMIT_SECONDS: u32 = 3;

const MINESWEEPER: [(&str, &str); 3] = [
    ("cpp", include_str!("counting.cpp")),
    ("py", include_str!("counting.py")),
    ("rs", include_str!("counting.rs.txt")),
];
const LOGIC_PUZZLE: [(&str, &str); 3] = [
    ("cpp", include_str!("deducing.cpp")),
    ("py", include_str!("deducing.py")),
    ("rs", include_str!("deducing.rs.txt")),
];

/// A wrong program: its path under `submissions`, its mistake, and the right C++ that is replaced by the wrong.
type Wrong = [&'static str; 4];

const ANY_PROBLEM: [Wrong; 2] = [
    ["run_time_error/exit_status", "It ends with a status other than 0.", "return 0;", "return 1;"],
    [
        "time_limit_exceeded/misses_the_end",
        "It reads on until a zero byte, and never notices the end of the input.",
        "return 0;",
        "while (std::getchar() != 0) {}",
    ],
];
const COUNTING: [Wrong; 2] = [
    ["wrong_answer/misses_the_row_below", "It looks for no mines in the row below.", "down <= 1", "down < 1"],
    [
        "wrong_answer/stops_at_seven",
        "It has no digit for eight mines.",
        "'0' + mines",
        "\"012345677\"[mines]",
    ],
];
const STALE: Wrong = [
    "wrong_answer/stale_array",
    "A field sees the mines of a larger one before it.",
    "std::memset(field, 0, sizeof field);",
    "// Nothing is cleared.",
];
const BLANK_LINE: Wrong = [
    "wrong_answer/blank_line_at_the_end",
    "It puts a blank line after the last field.",
    "return 0;",
    "std::putchar('\\n');",
];
const DEDUCING: [Wrong; 4] = [
    [
        "wrong_answer/negative_cell",
        "It lets a cell of the picture be negative.",
        "value < 0 ||",
        "(value < 0 && most == 0) ||",
    ],
    ["wrong_answer/cell_off_the_grid", "It lets the frame be filled.", "r < rows && c < cols ? 1 : 0", "1"],
    [
        "wrong_answer/skips_the_last_row",
        "It never reads the last row of clues.",
        "r < rows + 2",
        "r < rows + 1",
    ],
    [
        "wrong_answer/skips_the_last_clue",
        "It takes the last clue on trust.",
        "value > most",
        "(value > most && r + c < rows + cols + 2)",
    ],
];

/// The files of a package, each a path with `/` in it and its bytes. The seed is that of its secret tests.
///
/// # Errors
/// None is expected; those of the solvers are passed on.
pub fn package(problem: Problem, seed: u64) -> Result<Vec<(String, Vec<u8>)>> {
    let statement = Statement::of(problem);
    let sample =
        |input: &String| Ok((input.as_bytes().to_vec(), case::answer(problem, input.as_bytes())?.text));
    let samples = statement.samples.iter().map(sample).collect::<Result<Vec<_>>>()?;
    let mut texts = vec![
        ("problem.yaml".into(), settings(problem, statement.title, seed)),
        ("domjudge-problem.ini".into(), format!("timelimit = {TIME_LIMIT_SECONDS}\n")),
        ("problem_statement/problem.en.tex".into(), statement.latex()),
        ("problem.html".into(), statement.html(&samples)),
        ("input_validators/validate.cpp".into(), fitted(include_str!("validate.cpp"), problem)),
    ];
    let (solutions, mistakes) = match problem {
        Problem::LogicPuzzle => (LOGIC_PUZZLE, DEDUCING.to_vec()),
        Problem::Minesweeper => (MINESWEEPER, [&COUNTING[..], &[STALE, BLANK_LINE]].concat()),
        Problem::Lanqiao => (MINESWEEPER, [&COUNTING[..], &[STALE]].concat()),
        Problem::AtCoder | Problem::Luogu => (MINESWEEPER, COUNTING.to_vec()),
    };
    texts.extend(
        solutions.map(|(end, text)| (format!("submissions/accepted/solution.{end}"), fitted(text, problem))),
    );
    for [path, mistake, right, wrong] in mistakes.into_iter().chain(ANY_PROBLEM) {
        let program = fitted(solutions[0].1, problem).replacen(right, wrong, 1);
        texts.push((
            format!("submissions/{path}.cpp"),
            format!("// Wrong on purpose. {mistake}\n\n{program}"),
        ));
    }

    let mut files: Vec<(String, Vec<u8>)> =
        texts.into_iter().map(|(path, text)| (path, text.into())).collect();
    let mut add_test =
        |path: String, input, answer| files.extend([(format!("{path}.in"), input), (path + ".ans", answer)]);
    for (number, (input, answer)) in (1..).zip(samples) {
        add_test(format!("data/sample/{number}"), input, answer);
    }
    for test in suite(problem, seed, None)? {
        // Judges run tests in the order of their names.
        let test = test?;
        let padding = if test.name.find('-') == Some(2) { "0" } else { "" };
        add_test(format!("data/secret/{padding}{}", test.name), test.input, test.answer);
    }
    Ok(files)
}

/// A program with this problem's constants in place of UVa's.
fn fitted(program: &str, problem: Problem) -> String {
    let [mine, safe] = problem.symbols().map(char::from);
    let many = problem.has_many_fields();
    let changes = [
        ("'*';", format!("'{mine}';")),
        ("MINE = \"*\"", format!("MINE = \"{mine}\"")),
        ("SAFE = '.'", format!("SAFE = '{safe}'")),
        ("LONGEST = 100", format!("LONGEST = {}", problem.longest_side())),
        ("FIELDS = true", format!("FIELDS = {many}")),
        ("FIELDS: bool = true", format!("FIELDS: bool = {many}")),
        ("FIELDS = True", format!("FIELDS = {}", if many { "True" } else { "False" })),
        ("CLUES = false", format!("CLUES = {}", problem == Problem::LogicPuzzle)),
    ];
    changes.iter().fold(program.into(), |program, (old, new)| program.replace(old, new))
}

fn settings(problem: Problem, title: &str, seed: u64) -> String {
    let mut random = Random::new(seed ^ (problem as u64) << 56);
    let mut digit = || char::from(b"0123456789abcdef"[random.below(16)]);
    let uuid: String =
        "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".chars().map(|c| if c == 'x' { digit() } else { c }).collect();
    // The stock checker counts blank lines only if it counts all white space.
    let flags = if problem == Problem::Minesweeper {
        "validator_flags: case_sensitive space_change_sensitive\n"
    } else {
        ""
    };
    format!(
        "name: {title}\nuuid: {uuid}\nsource: After {}\nlicense: permission\nrights_owner: The ninefold developers\n\
         limits:\n  memory: 1024\n{flags}",
        problem.title()
    )
}
