//! Checking, validating, and the worth of the generated suites.

use ninefold::Error;
use ninefold::format::{Format, Reader};
use ninefold::judge::{Answer, Fault, Judgement, Problem, suite, validate};

fn judged(input: &[u8], output: &str) -> Judgement {
    Answer::new(&mut Reader::new(input), None).unwrap().check(output.as_bytes()).unwrap()
}

#[test]
fn the_first_fault_is_named() {
    let (fields, framed) = ("1 2\n*.\n2 2\n..\n.*\n0 0\n", "1 2\n1 1 1 0\n1 1 1 0\n1 1 1 0\n");
    for (input, output, expected, line, cause) in [
        (
            fields,
            "Field #1:\n*1\n\nField #2:\n11\n2*\n",
            Fault::Wrong,
            6,
            "field 2, row 2, column 1: expected `1`, found `2`",
        ),
        (fields, "Field #1:\n*1\nField #2:\n11\n2*\n\n", Fault::Wrong, 5, "field 2, row 2, column 1"),
        (
            fields,
            "Field #1:\n*1\n\nField #2:\n11\n1*\n\n",
            Fault::BlankLines,
            7,
            "extra blank line after field 2",
        ),
        (
            fields,
            "Field #1:\n*1\nField #2:\n11\n1*\n",
            Fault::BlankLines,
            3,
            "missing blank line between field 1 and field 2",
        ),
        (fields, "\nField #1:\n*1\n\nField #2:\n11\n1*\n", Fault::BlankLines, 1, "at the start"),
        (fields, "Field #1:\n*1\n\nField #2:\n11\n\n1*\n", Fault::BlankLines, 6, "before field 2, row 2"),
        (fields, "Field #1\n*1\n", Fault::Malformed, 1, "expected `Field #1:`"),
        (fields, "Field #1:\n*10\n", Fault::Malformed, 2, "column 3: expected the end of the row"),
        (fields, "Field #1:\n*1\n", Fault::Malformed, 3, "found the end of the output"),
        (
            fields,
            "Field #1:\n*1\n\nField #2:\n11\n1*\n\nField #3:\n",
            Fault::Malformed,
            8,
            "expected the end of the output",
        ),
        (framed, ".X\n", Fault::Wrong, 1, "row 1, column 1: expected `X`, found `.`"),
        (framed, "impossible\n", Fault::Wrong, 1, "expected `X.`, found `impossible`"),
        (&framed.replace('0', "9"), "X.\n", Fault::Wrong, 1, "expected `impossible`"),
        (framed, "#.\n", Fault::Malformed, 1, "found `#`"),
        ("1 2\n1 0\n", "9 2\n", Fault::Wrong, 1, "column 2: expected `1`"),
        ("1 2\n1 0\n", "91\n", Fault::Malformed, 1, "expected `9 1`"),
    ] {
        let Judgement::Rejected(fault, place) = judged(input.as_bytes(), output) else {
            panic!("{output:?} is accepted")
        };
        assert!(
            (fault, place.line()) == (expected, line) && place.cause().contains(cause),
            "{output:?}: {fault:?}, {place}"
        );
    }
    assert_eq!(judged(framed.as_bytes(), "\u{feff}X.\r\n"), Judgement::Accepted(Vec::new()));
    assert!(matches!(judged(framed.as_bytes(), "X. "), Judgement::Accepted(notes) if notes.len() == 1));
    let lanqiao = Answer::new(&mut Reader::new(&b"1 1\n*\n0 0\n"[..]), Format::LANQIAO).unwrap();
    assert_eq!(lanqiao.check(&b"Field #1:\n*\n\n"[..]).unwrap(), Judgement::Accepted(Vec::new()));
}

#[test]
fn validation_is_strict_to_the_byte() {
    for (input, problem) in [
        ("1 2\n*.\n10 1\n".to_string() + &".\n".repeat(10) + "0 0\n", Problem::Minesweeper),
        ("1 1\n1 1 1\n1 9 1\n1 1 1\n".into(), Problem::LogicPuzzle),
    ] {
        assert_eq!(validate(input.as_bytes(), None).unwrap(), problem);
        for at in 0..=input.len() {
            let (before, after) = input.split_at(at);
            let inserted = [" ", "\n", "\r", "\t", "\u{feff}", "\x1a", "x"]
                .map(|extra| format!("{before}{extra}{after}"));
            let shortened = after.get(1..).map(|rest| [before.to_string(), format!("{before}{rest}")]);
            for changed in inserted.into_iter().chain(shortened.into_iter().flatten()) {
                assert!(matches!(validate(changed.as_bytes(), problem), Err(Error::Input(_))), "{changed:?}");
            }
        }
    }
    let field = |cols: usize| format!("1 {cols}\n{}\n0 0\n", ".".repeat(cols));
    assert!(validate(field(100).as_bytes(), None).is_ok());
    for input in [field(101), field(1).replacen('1', "01", 1), field(0)] {
        assert!(
            matches!(validate(input.as_bytes(), None), Err(Error::Input(fault)) if fault.line() == 1),
            "{input:?}"
        );
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    TrailingBlankLine,
    SwappedSides,
    LeftoverCounts,
    LeftoverMines,
    NoFinalCheck,
    SkipsLastClue,
    FillsOutside,
    OverlooksShortClues,
}

type Program = fn(&str, Bug) -> String;

/// A contestant's Minesweeper, with the usual arrays that outlive a field.
fn minesweeper(input: &str, bug: Bug) -> String {
    let (mut words, mut out) = (input.split_whitespace(), Vec::new());
    let (mut mines, mut counts) = ([[false; 102]; 102], [[0; 102]; 102]);
    loop {
        let mut side = || words.next().and_then(|word| word.parse::<usize>().ok()).unwrap_or(0);
        let (rows, cols) = (side(), side());
        let (rows, cols) = if bug == Bug::SwappedSides { (cols, rows) } else { (rows, cols) };
        if rows == 0 {
            return out.join("\n") + if bug == Bug::TrailingBlankLine { "\n" } else { "" };
        }
        mines = if bug == Bug::LeftoverMines { mines } else { [[false; 102]; 102] };
        counts = if bug == Bug::LeftoverCounts { counts } else { [[0; 102]; 102] };
        for (row, word) in (1..=rows).zip(&mut words) {
            (1..=cols).zip(word.chars()).for_each(|(col, cell)| mines[row][col] = cell == '*');
        }
        let mut text = format!("Field #{}:\n", out.len() + 1);
        for (row, col) in (1..=rows).flat_map(|row| (1..=cols).map(move |col| (row, col))) {
            counts[row][col] += (0..9).filter(|i| mines[row + i / 3 - 1][col + i % 3 - 1]).count();
            text += &if mines[row][col] { "*".into() } else { counts[row][col].to_string() };
            text += if col == cols { "\n" } else { "" };
        }
        out.push(text);
    }
}

/// A contestant's greedy Logic Puzzle.
fn logic_puzzle(input: &str, bug: Bug) -> String {
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let (rows, cols) = (numbers.next().unwrap() as usize, numbers.next().unwrap() as usize);
    let (rows, cols) = if bug == Bug::SwappedSides { (cols, rows) } else { (rows, cols) };
    let mut cells = [[0; 104]; 104];
    for ((row, col), clue) in
        (0..rows + 2).flat_map(|row| (0..cols + 2).map(move |col| (row, col))).zip(numbers)
    {
        let missing = clue - (0..8).map(|i| cells[row + i / 3][col + i % 3]).sum::<i32>();
        let on_grid = row < rows && col < cols;
        let is_checked = match bug {
            Bug::NoFinalCheck => on_grid,
            Bug::SkipsLastClue => (row, col) != (rows + 1, cols + 1),
            Bug::OverlooksShortClues => missing < 0,
            _ => true,
        };
        let room = i32::from(on_grid || bug == Bug::FillsOutside);
        if is_checked && !(0..=room).contains(&missing) {
            return "impossible\n".into();
        }
        cells[row + 2][col + 2] = missing.clamp(0, room);
    }
    let line = |row: &[i32; 104]| {
        row[2..cols + 2].iter().map(|&cell| if cell == 1 { 'X' } else { '.' }).collect::<String>() + "\n"
    };
    cells[2..rows + 2].iter().map(line).collect::<String>()
        + if bug == Bug::TrailingBlankLine { "\n" } else { "" }
}

#[test]
fn the_suites_pass_a_right_program_and_catch_each_classic_wrong_one() {
    let common = [Bug::TrailingBlankLine, Bug::SwappedSides];
    for seed in 0..3 {
        for &problem in Problem::ALL {
            let (program, bugs): (Program, &[Bug]) = match problem {
                Problem::Minesweeper => (minesweeper, &[Bug::LeftoverCounts, Bug::LeftoverMines]),
                _ => (
                    logic_puzzle,
                    &[Bug::NoFinalCheck, Bug::SkipsLastClue, Bug::FillsOutside, Bug::OverlooksShortClues],
                ),
            };
            let cases = suite(problem, seed).unwrap();
            assert!(cases == suite(problem, seed).unwrap() && cases != suite(problem, seed + 1).unwrap());
            let run = |input: &[u8], bug| program(str::from_utf8(input).unwrap(), bug);
            for case in &cases {
                assert_eq!(validate(&case.input[..], None).unwrap(), problem);
                assert_eq!(run(&case.input, Bug::None).as_bytes(), case.answer, "{}", case.name);
                let is_trap = ["clue", "-the-", "nines"].iter().any(|word| case.name.contains(word));
                assert_eq!(case.answer == b"impossible\n", is_trap, "{}", case.name);
            }
            for &bug in common.iter().chain(bugs) {
                let caught = cases.iter().any(|case| {
                    matches!(judged(&case.input, &run(&case.input, bug)), Judgement::Rejected(..))
                });
                assert!(caught, "{problem} with seed {seed} misses {bug:?}");
            }
        }
    }
}
