//! Random puzzles in random notations, with titles, labels, remarks and slips. Each is read as it was meant, or refused.

use ninefold::format::{Content, Reader};
use ninefold::{Error, Grid, Pos, Rules};

use crate::it::brought::shown;
use crate::it::common::Dice;

/// A grid as `shown` spells it, and the total of its layout.
struct Board {
    rules: Rules,
    cells: Grid<char>,
    total: usize,
    /// Whether it is a game, in which an open zero has opened its neighbours.
    is_game: bool,
}

fn pick<T: Copy>(dice: &mut Dice, all: &[T]) -> T {
    all[dice.below(all.len())]
}

fn board(dice: &mut Dice, is_game: bool) -> Board {
    let (rows, cols) = (4 + dice.below(9), 4 + dice.below(9));
    let rules = if is_game || dice.chance(40) { Rules::Mines } else { Rules::Mosaic };
    let density = if rules == Rules::Mines { 12 + dice.below(12) } else { 25 + dice.below(40) };
    let layout = dice.layout(rows, cols, density);
    let (counts, kept) = (ninefold::count(&layout, rules), 30 + dice.below(35));
    let near = |pos: Pos| {
        let all = (0..9)
            .map(move |i| Pos::new((pos.row + i / 3).wrapping_sub(1), (pos.col + i % 3).wrapping_sub(1)));
        all.filter(move |near| near.row < rows && near.col < cols)
    };
    let mut is_open =
        counts.map(|count| count.is_some() && dice.chance(if is_game { kept / 4 } else { kept }));
    let mut zeros: Vec<_> = is_open.iter().filter(|cell| *cell.1 && is_game).map(|cell| cell.0).collect();
    while let Some(pos) = zeros.pop() {
        zeros.extend(
            near(pos).filter(|&near| counts[pos] == Some(0) && !std::mem::replace(&mut is_open[near], true)),
        );
    }
    let flagged = if is_game { pick(dice, &[0, 30, 60]) } else { 0 };
    let cells = Grid::from_fn(rows, cols, |pos| match counts[pos] {
        Some(count) if is_open[pos] => char::from(b'0' + count),
        None if near(pos).any(|near| is_open[near]) && dice.chance(flagged) => 'F',
        _ => '.',
    });
    // With fewer clues or covered cells, two notations can spell different boards alike.
    let count = |is_it: fn(&char) -> bool| cells.cells().iter().filter(|cell| is_it(cell)).count();
    let has_safe_cover = cells.iter().any(|(pos, &cell)| cell == '.' && !layout[pos]);
    if count(|cell| ('1'..='9').contains(cell)) < 5 || count(|&cell| cell == '.') < 5 || !has_safe_cover {
        return board(dice, is_game);
    }
    Board { rules, cells, total: layout.total(), is_game }
}

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    WrongClue,
    LostCell,
    SpareCell,
    StraySymbol,
}

/// The text of a board, and what it is meant as.
fn write(dice: &mut Dice, board: &Board, slip: Slip, has_extras: bool) -> (String, String) {
    let Board { rules, total, is_game, .. } = *board;
    let (mut cells, rows, cols) = (board.cells.clone(), board.cells.rows(), board.cells.cols());
    let (open, gap, close) = pick(
        dice,
        &[
            ("", "", ""),
            ("", "", ""),
            ("", " ", ""),
            ("", " ", ""),
            ("", ",", ""),
            ("", "; ", ""),
            ("", "\t", ""),
            ("| ", " | ", " |"),
            ("[", ", ", "],"),
            ("\"", "", "\","),
        ],
    );
    let (is_source, has_fields) = (close.ends_with(','), gap.len() > 1 || gap == "," || gap == "\t");
    let (zero, blank, flag) = match dice.below(if is_game { 10 } else { 6 }) {
        0..3 => ("0", pick(dice, &[".", "_", "?", "#", "x", "H", "-"]), "F"),
        3 if !gap.is_empty() => ("0", pick(dice, &["-1", "null", "None"]), "F"),
        4 if has_fields && !is_source => ("0", "", "F"),
        5 if !is_game && !has_fields => ("0", " ", "F"),
        3..6 => ("0", pick(dice, &[".", "?"]), pick(dice, &["*", "M", "X"])),
        6 | 7 => (pick(dice, &[".", "-", "_"]), pick(dice, &["?", "#", "x", "H"]), pick(dice, &["F", "*"])),
        8 if !has_fields => (" ", pick(dice, &["?", "#", "."]), pick(dice, &["F", "*"])),
        _ => ("0", pick(dice, &["#", "?", "■"]), pick(dice, &["F", "!", "🚩"])),
    };
    // Where a space is a cell, a row that has lost one is a row whose end was trimmed.
    let has_spaces = zero == " " || blank == " " || gap == "\t" && blank.is_empty();
    let slip =
        if has_spaces && matches!(slip, Slip::LostCell | Slip::SpareCell) { Slip::StraySymbol } else { slip };
    let clues: Vec<_> = cells.iter().filter(|cell| ('1'..='9').contains(cell.1)).map(|cell| cell.0).collect();
    let place = pick(dice, &clues);
    // With a wrong clue, a column of spaces at the edge is the margin of a plain grid that has a typo.
    let is_margin = |col| zero == " " && (0..rows).all(|row| cells[Pos::new(row, col)] == '0');
    if slip == Slip::WrongClue && !is_margin(0) && !is_margin(cols - 1) {
        cells[place] = pick(dice, &['1', '2', '3', '4']);
    }
    let spelt = |cell: char| match cell {
        '0' => zero.into(),
        '.' => blank.into(),
        'F' => flag.into(),
        _ => String::from(cell),
    };
    let mut tokens: Vec<Vec<String>> =
        cells.iter_rows().map(|row| row.iter().copied().map(spelt).collect()).collect();
    match slip {
        Slip::LostCell => drop(tokens[place.row].remove(place.col)),
        Slip::SpareCell => tokens[place.row].insert(place.col, spelt(pick(dice, &['.', '1']))),
        Slip::StraySymbol => tokens[place.row][place.col] = pick(dice, &["q", "l", "$"]).into(),
        Slip::None | Slip::WrongClue => {}
    }
    let line = |cells: &[String]| format!("{open}{}{close}", cells.join(gap));
    let is_labelled = has_extras && !is_source && !gap.is_empty() && !has_spaces && dice.chance(20);
    let mut lines = Vec::new();
    if is_labelled {
        let (first, is_lettered) = (dice.below(2), dice.chance(40));
        let label = |col: usize| {
            if is_lettered { char::from(b'A' + col as u8).to_string() } else { (col + first).to_string() }
        };
        lines.push(line(&[" ".into()].into_iter().chain((0..cols).map(label)).collect::<Vec<_>>()));
        tokens.iter_mut().enumerate().for_each(|(row, tokens)| tokens.insert(0, (row + first).to_string()));
    }
    lines.extend(tokens.iter().map(|row| line(row)));
    if has_extras && dice.chance(15) {
        let remarks: &[&str] = if is_source {
            &[" # not sure", " // here"]
        } else {
            &[" (not sure)", " <- here", " // top", " # check this", "  see below"]
        };
        lines[usize::from(is_labelled) + dice.below(rows)] += pick(dice, remarks);
    }
    let has_total = rules == Rules::Mines && dice.chance(50);
    let (above, below) = match (is_source, has_total, dice.below(6)) {
        (true, true, _) => (format!("mines = {total}\nboard = [\n"), "]\n".into()),
        (true, false, _) => ("board = [\n".into(), "]\n".into()),
        (_, true, 0 | 1) => (format!("{rows} {cols} {total}\n"), String::new()),
        (_, true, 2) if total != cols && !has_spaces => (format!("{total}\n"), String::new()),
        (_, true, 3) => (String::new(), format!("{total} mines\n")),
        (_, true, 4) => {
            let flags = cells.cells().iter().filter(|&&cell| cell == 'F').count();
            (format!("Mines left: {}\n", total - flags), String::new())
        }
        (_, true, _) => (format!("Mines: {total}\n"), String::new()),
        (_, false, 0) => (format!("{rows} {cols}\n"), String::new()),
        (_, false, 1) => ("```\n".into(), "```\n".into()),
        _ => Default::default(),
    };
    let titles = [
        "",
        "",
        "",
        "Sunday's puzzle\n",
        "# Level 3\n",
        "No. 12\n\n",
        "Can anyone help? I am stuck.\n",
        "// easy\n",
    ];
    let (title, end) = if has_extras {
        (pick(dice, &titles), pick(dice, &["", "", "\nAny ideas?\n", "# by me\n"]))
    } else {
        ("", "")
    };
    let meant: Vec<String> = cells.iter_rows().map(|row| row.iter().collect()).collect();
    let meant = meant.join("/") + &if has_total { format!(" {total}") } else { String::new() };
    let is_sound = matches!(slip, Slip::None | Slip::WrongClue);
    (
        format!("{title}{above}{}\n{below}{end}", lines.join("\n")),
        if is_sound { meant } else { "a refusal".into() },
    )
}

#[derive(Debug, Default)]
struct Tally {
    read: usize,
    /// Questions that have the right reading among theirs.
    asked: usize,
    /// Sound texts that were refused in some other way.
    refused: usize,
    slips_refused: usize,
    misread: usize,
}

/// `NINEFOLD_CASES` asks for more cases than the usual number.
fn tally(usual: u64, case: impl Fn(&mut Dice) -> (Rules, String, String)) -> Tally {
    let (mut tally, cases) =
        (Tally::default(), std::env::var("NINEFOLD_CASES").map_or(usual, |cases| cases.parse().unwrap()));
    for seed in 0..cases {
        let (rules, text, meant) = case(&mut Dice::new(seed));
        let records: Result<Vec<_>, _> =
            Reader::new(text.as_bytes()).with_rules(rules).with_content(Content::Puzzles).collect();
        let found = records.map(|records| records.iter().map(shown).collect::<Vec<_>>().join(" + "));
        let count = match &found {
            Ok(found) if *found == meant => &mut tally.read,
            Ok(_) => &mut tally.misread,
            Err(_) if meant == "a refusal" => &mut tally.slips_refused,
            Err(Error::Input(fault))
                if fault.readings().iter().any(|reading| shown(&reading.records()[0]) == meant) =>
            {
                &mut tally.asked
            }
            Err(_) => &mut tally.refused,
        };
        *count += 1;
        if (*count <= 3 || found.is_ok() && *count <= 30)
            && found.as_ref().map_or(meant != "a refusal", |found| *found != meant)
        {
            println!(
                "seed {seed}, {rules}:\n{text}=> {}\nfor {meant}\n",
                found.unwrap_or_else(|error| error.to_string())
            );
        }
    }
    println!("{tally:?}");
    tally
}

#[test]
fn every_text_is_read_as_it_was_meant_or_refused() {
    let tally = tally(3000, |dice| {
        let is_game = dice.chance(50);
        let board = board(dice, is_game);
        let slips = [Slip::WrongClue, Slip::LostCell, Slip::SpareCell, Slip::StraySymbol];
        let slip = if dice.chance(30) { pick(dice, &slips) } else { Slip::None };
        let (text, meant) = write(dice, &board, slip, true);
        (board.rules, text, meant)
    });
    assert!(tally.misread == 0 && tally.read > 19 * (tally.asked + tally.refused), "{tally:?}");
}

#[test]
fn positions_in_ordinary_notations_seldom_need_a_question() {
    let tally = tally(1000, |dice| {
        let board = board(dice, true);
        let (text, meant) = write(dice, &board, Slip::None, false);
        (board.rules, text, meant)
    });
    assert!(tally.misread + tally.refused == 0 && tally.read > 49 * tally.asked, "{tally:?}");
}
