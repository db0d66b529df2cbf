//! Programs as contestants write them, each with a choice of the usual mistakes.

use ninefold::judge::Problem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bug {
    None,
    TrailingBlankLine,
    SpacedCells,
    SwappedSides,
    LeftoverCounts,
    LeftoverMines,
    NegativeIndex,
    Torus,
    FlatArray,
    NoDiagonals,
    NumbersFromZero,
    OnlyFirstField,
    NoFinalCheck,
    SkipsLastClue,
    FillsOutside,
    OverlooksShortClues,
    Shouts,
    /// These three stand for mistakes that have no name.
    StopsAtSeven,
    FailsWhenWide,
    FailsInThirdField,
}

pub(super) fn contestant(problem: Problem, bug: Bug, input: &[u8]) -> String {
    let input = str::from_utf8(input).unwrap();
    let output = if problem == Problem::LogicPuzzle {
        logic_puzzle(input, bug)
    } else {
        minesweeper(problem, input, bug)
    };
    output + if bug == Bug::TrailingBlankLine { "\n" } else { "" }
}

/// Minesweeper, with the usual arrays that outlive a field.
fn minesweeper(problem: Problem, input: &str, bug: Bug) -> String {
    let (mut words, mut out) = (input.split_whitespace(), Vec::new());
    let (mut mines, mut counts) = ([[false; 102]; 102], [[0; 102]; 102]);
    let mine = if problem == Problem::AtCoder { '#' } else { '*' };
    loop {
        let mut side = || words.next().and_then(|word| word.parse::<usize>().ok()).unwrap_or(0);
        let (rows, cols) = (side(), side());
        let (rows, cols) = if bug == Bug::SwappedSides { (cols, rows) } else { (rows, cols) };
        if rows == 0 || bug == Bug::OnlyFirstField && !out.is_empty() {
            return out.join("\n") + if problem == Problem::Lanqiao { "\n" } else { "" };
        }
        mines = if bug == Bug::LeftoverMines { mines } else { [[false; 102]; 102] };
        counts = if bug == Bug::LeftoverCounts { counts } else { [[0; 102]; 102] };
        for (row, word) in (1..=rows).zip(&mut words) {
            (1..=cols).zip(word.chars()).for_each(|(col, cell)| mines[row][col] = cell == mine);
        }
        let at = |row: usize, col: usize| match bug {
            Bug::NegativeIndex => mines[if row == 0 { rows } else { row }][if col == 0 { cols } else { col }],
            Bug::Torus => mines[(row + rows - 1) % rows + 1][(col + cols - 1) % cols + 1],
            Bug::FlatArray if col == 0 => row > 0 && mines[row - 1][cols],
            Bug::FlatArray if col > cols => row < rows && mines[row + 1][1],
            _ => mines[row][col],
        };
        let mut text = match problem {
            Problem::AtCoder | Problem::Luogu => String::new(),
            _ => format!("Field #{}:\n", out.len() + usize::from(bug != Bug::NumbersFromZero)),
        };
        for (row, col) in (1..=rows).flat_map(|row| (1..=cols).map(move |col| (row, col))) {
            let near = (0..9).filter(|i| bug != Bug::NoDiagonals || i % 2 == 1);
            counts[row][col] += near.filter(|i| at(row + i / 3 - 1, col + i % 3 - 1)).count();
            let count = match bug {
                Bug::StopsAtSeven => counts[row][col].min(7),
                Bug::FailsWhenWide if col == 37 => 9,
                Bug::FailsInThirdField if out.len() == 2 => 9,
                _ => counts[row][col],
            };
            text += &if mines[row][col] { mine.into() } else { count.to_string() };
            text += if col == cols {
                "\n"
            } else if bug == Bug::SpacedCells {
                " "
            } else {
                ""
            };
        }
        out.push(text);
    }
}

/// Logic Puzzle, greedily.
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
            return if bug == Bug::Shouts { "IMPOSSIBLE\n" } else { "impossible\n" }.into();
        }
        cells[row + 2][col + 2] = missing.clamp(0, room);
    }
    let line = |row: &[i32; 104]| {
        row[2..cols + 2].iter().map(|&cell| if cell == 1 { 'X' } else { '.' }).collect::<String>() + "\n"
    };
    cells[2..rows + 2].iter().map(line).collect()
}
