//! Reading screenshots, and drawing over them.

use std::io::Cursor;
use std::path::PathBuf;

use image::{ImageFormat, Rgb, RgbImage};
use ninefold::format::ReadOptions;
use ninefold::{Budget, Grid, NoteKind, Pos, Puzzle, Rules, Side};
use ninefold_picture::{Error, Figure, Reading, Screenshot};

use crate::skins::{Dice, Skin, draw, draw_with, worn};

const GAMES: [Skin; 6] =
    [Skin::Bevelled, Skin::BevelledDark, Skin::Tiles, Skin::TilesDark, Skin::Lawn, Skin::Glass];

pub(crate) fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn read(file: &[u8], rules: Option<Rules>) -> Result<Reading, Error> {
    Screenshot::decode(file)?.read(&ReadOptions { rules, ..Default::default() })
}

fn classic(puzzle: &Puzzle) -> RgbImage {
    draw(puzzle, Skin::Bevelled, 24.0, &mut Dice(1))
}

fn note(reading: &Reading, kind: NoteKind) -> Option<&str> {
    reading.notes().iter().find(|note| note.kind == kind).map(|note| &*note.text)
}

/// The cells at which two puzzles of one size differ.
pub(crate) fn misread(read: &Puzzle, truth: &Puzzle) -> Vec<Pos> {
    assert_eq!((read.rules(), read.rows(), read.cols()), (truth.rules(), truth.rows(), truth.cols()));
    [read.clues().differences(truth.clues()), read.marks().differences(truth.marks())].concat()
}

#[test]
fn seeded_positions_are_read_back_in_every_skin_scale_and_format() {
    let mut inexact = Vec::new();
    for (seed, skin) in (0..48).zip(GAMES.into_iter().chain([Skin::Crosses, Skin::Tints]).cycle()) {
        let mut dice = Dice(seed);
        let puzzle = if GAMES.contains(&skin) { dice.game() } else { dice.mosaic() };
        let pitch = dice.pick(&[16.0, 19.5, 24.0, 30.7, 52.0]);
        let picture = draw(&puzzle, skin, pitch, &mut dice);
        let file = match seed / 8 % 3 {
            0 => saved(&picture, dice.pick(&[ImageFormat::Png, ImageFormat::WebP])),
            1 => worn(&picture, 1.37, 75),
            _ => worn(&picture, 1.0, 85),
        };
        let case = format!("seed {seed}, {skin:?} at {pitch}");
        let reading = read(&file, None).expect(&case);
        let total = puzzle.total().filter(|_| GAMES[..2].contains(&skin));
        let wrong = misread(reading.puzzle(), &puzzle);
        assert!(wrong.iter().all(|pos| reading.doubtful().contains(pos)), "{case}: {wrong:?}");
        assert_eq!(reading.puzzle().total(), total, "{case}");
        inexact.extend((!wrong.is_empty()).then_some(case));
    }
    // In one Mosaic an 8 is taken for a 6, which the other numbers allow too.
    assert!(inexact.len() <= 1, "{inexact:?}");
}

#[test]
fn our_own_pictures_are_read_back() {
    let mut dice = Dice(7);
    for puzzle in [dice.game().with_total(None), dice.mosaic()] {
        let file = Figure::puzzle(&puzzle).with_title("Puzzle 12").to_png(&Budget::default()).unwrap();
        assert_eq!(misread(read(&file, Some(puzzle.rules())).unwrap().puzzle(), &puzzle), []);
    }
}

#[test]
fn whatever_hides_a_cell_is_doubted() {
    for seed in 0..8 {
        let mut dice = Dice(seed);
        let puzzle = dice.game();
        let mut picture = classic(&puzzle);
        let [left, top, ..] = read(&saved(&picture, ImageFormat::Bmp), None).unwrap().area();
        let numbers = puzzle.clues().iter().filter(|(_, clue)| clue.is_some_and(|clue| clue > 0));
        let hidden = dice.pick(&Vec::from_iter(numbers.map(|(pos, _)| pos)));
        // A pointer: a white triangle with a black edge.
        for (x, y) in (0..20).flat_map(|y| (0..=y).map(move |x| (x, y))) {
            let shade = if x == 0 || x == y || y == 19 { 0 } else { 255 };
            let (x, y) = (left as usize + 24 * hidden.col + 4 + x, top as usize + 24 * hidden.row + 2 + y);
            picture.put_pixel(x as u32, y as u32, Rgb([shade; 3]));
        }
        let reading = read(&saved(&picture, ImageFormat::Bmp), None).unwrap();
        for pos in misread(reading.puzzle(), &puzzle) {
            assert!(reading.doubtful().contains(&pos), "seed {seed}: {pos}");
            assert!(note(&reading, NoteKind::Doubtful).unwrap().contains(&pos.to_string()));
        }
    }
}

/// The left, top, right and bottom of the grid in a picture from `draw`, with cells of 20 pixels.
fn edges(puzzle: &Puzzle) -> [u32; 4] {
    [26, 84, 26 + 20 * puzzle.cols() as u32, 84 + 20 * puzzle.rows() as u32]
}

fn read_part(picture: &RgbImage, [left, top, right, bottom]: [u32; 4]) -> Reading {
    let part = image::imageops::crop_imm(picture, left, top, right - left, bottom - top).to_image();
    read(&saved(&part, ImageFormat::Bmp), Some(Rules::Mines)).unwrap()
}

#[test]
fn a_side_that_is_cut_off_is_named() {
    for (seed, skin) in (0..24).zip(GAMES.into_iter().flat_map(|skin| [skin; 4])) {
        let (mut dice, side) = (Dice(seed), seed as usize % 4);
        let puzzle = dice.game();
        let picture = draw(&puzzle, skin, 20.0, &mut dice);
        let (mut part, lost) = ([0, 0, picture.width(), picture.height()], dice.pick(&[4, 7, 10, 15, 32]));
        part[side] = edges(&puzzle)[side].strict_add_signed(if side < 2 { lost } else { -lost });
        let (reading, name) = (read_part(&picture, part), ["left", "top", "right", "bottom"][side]);
        let case = format!("seed {seed}, {skin:?} less {lost} at the {name}");
        assert!(note(&reading, NoteKind::CutOff).expect(&case).contains(name), "{case}");
        assert_eq!((reading.cut(), reading.puzzle().total()), (&[name.parse().unwrap()][..], None), "{case}");
    }
}

#[test]
fn a_crop_on_a_line_is_never_taken_for_the_board() {
    for (seed, skin) in (0..36).zip(GAMES.into_iter().cycle()) {
        let (mut dice, side) = (Dice(seed), seed as usize / 6 % 4);
        let puzzle = dice.game();
        let picture = draw(&puzzle, skin, 20.0, &mut dice);
        let mut part = if seed < 24 { [0, 0, picture.width(), picture.height()] } else { edges(&puzzle) };
        let lost = 20 * if side % 2 == 0 { puzzle.cols() - 7 } else { puzzle.rows() - 6 } as i32
            - dice.pick(&[0, 0, 2]);
        part[side] = edges(&puzzle)[side].strict_add_signed(if side < 2 { lost } else { -lost });
        let reading = read_part(&picture, part);
        let cut = [Side::Left, Side::Top, Side::Right, Side::Bottom][side];
        assert!(reading.cut().contains(&cut) && reading.puzzle().total().is_none(), "seed {seed}, {skin:?}");
    }
}

#[test]
fn the_open_part_of_a_minesweeper_is_never_taken_for_a_mosaic() {
    // Zeros are blank, and the covered cells lie unseen past the right and the bottom, as where they merge into one shape.
    let clues =
        Grid::from_rows(["......2", "......3", "......3", "..111.3", "..1.1.3", "..111.3", "2211113"]);
    let flag = Grid::from_fn(7, 7, |pos| (pos == Pos::new(4, 3)).then_some(true));
    let puzzle = Puzzle::new(Rules::Mosaic, clues.unwrap()).unwrap().with_marks(flag).unwrap();
    let file = Figure::puzzle(&puzzle).to_png(&Budget::default()).unwrap();
    assert!(matches!(read(&file, None), Err(Error::NeedsRules)));
    assert_eq!(read(&file, Some(Rules::Mines)).unwrap().cut(), [Side::Bottom, Side::Right]);
}

/// An opening in a corner, with a flag beside it.
fn opened(rows: usize, cols: usize, total: usize) -> Puzzle {
    let corner = Grid::<Option<u8>>::from_rows(["001", "001", "112"]).unwrap();
    let clues = Grid::from_fn(rows, cols, |pos| corner.get(pos).copied().flatten());
    let marks = Grid::from_fn(rows, cols, |pos| (pos == Pos::new(1, 3)).then_some(true));
    Puzzle::new(Rules::Mines, clues).unwrap().with_marks(marks).unwrap().with_total(total)
}

#[test]
fn a_standard_size_a_counter_or_the_user_vouches_for_a_tight_crop() {
    let part =
        |puzzle: &Puzzle, area: [u32; 4]| read_part(&draw(puzzle, Skin::Bevelled, 20.0, &mut Dice(1)), area);
    let (beginner, custom) = (opened(9, 9, 10), opened(7, 11, 14));
    assert_eq!(part(&beginner, edges(&beginner)).cut(), []);
    let [left, top, right, bottom] = edges(&custom);
    let counted = part(&custom, [left, 0, right, bottom]);
    assert_eq!((counted.cut(), counted.puzzle()), (&[][..], &custom));
    assert_eq!(part(&custom, edges(&custom)).cut(), Side::ALL);
    // The old beginner's board has the same total as the one that this is cut from.
    assert_eq!(part(&beginner, [0, 0, left + 160, top + 160]).cut(), [Side::Bottom, Side::Right]);

    let picture =
        image::imageops::crop_imm(&draw(&custom, Skin::Bevelled, 20.0, &mut Dice(1)), 0, 0, right, bottom)
            .to_image();
    let screenshot = Screenshot::decode(&saved(&picture, ImageFormat::Bmp)).unwrap();
    let [cut, whole] =
        [false, true].map(|whole| screenshot.read(&ReadOptions { whole, ..Default::default() }).unwrap());
    assert_eq!((cut.record().cut, cut.puzzle().total()), (vec![Side::Bottom, Side::Right], None));
    assert_eq!((whole.cut(), whole.puzzle()), (&[][..], &custom));
}

#[test]
fn a_counter_that_is_partly_hidden_or_may_ignore_flags_gives_no_wrong_total() {
    let puzzle = opened(12, 14, 39);
    let picture = draw(&puzzle, Skin::Bevelled, 20.0, &mut Dice(1));
    let total = |picture: &RgbImage| read(&saved(picture, ImageFormat::Bmp), None).unwrap().puzzle().total();
    assert_eq!(total(&picture), Some(39));
    for [left, top, right, bottom] in
        [[0, 0, 90, 48], [0, 0, 90, 55], [0, 58, 90, 76], [0, 64, 90, 76], [62, 30, 90, 76], [70, 30, 90, 76]]
    {
        let is_hidden = |x, y| (left..right).contains(&x) && (top..bottom).contains(&y);
        let hidden = RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
            if is_hidden(x, y) { Rgb([246; 3]) } else { picture[(x, y)] }
        });
        assert!(matches!(total(&hidden), None | Some(39)), "{left}, {top}");
    }
    assert_eq!(total(&classic(&opened(9, 9, 11))), None, "it shows 10 beside one flag");
}

#[test]
fn rows_behind_a_dialog_are_kept_and_doubted() {
    let puzzle = opened(10, 8, 12);
    let mut picture = draw(&puzzle, Skin::Bevelled, 20.0, &mut Dice(1));
    let [left, _, right, bottom] = edges(&puzzle);
    for (x, y) in (left + 8..right - 8).flat_map(|x| (bottom - 62..bottom + 9).map(move |y| (x, y))) {
        picture.put_pixel(x, y, Rgb([255; 3]));
    }
    let reading = read(&saved(&picture, ImageFormat::Bmp), None).unwrap();
    assert_eq!((misread(reading.puzzle(), &puzzle), reading.puzzle().total()), (vec![], None));
    assert!((7..10).all(|row| (1..7).all(|col| reading.doubtful().contains(&Pos::new(row, col)))));
}

#[test]
fn a_dialog_amid_the_board_hides_nothing_silently() {
    for (seed, skin) in (0..12).zip(GAMES.into_iter().cycle()) {
        let mut dice = Dice(seed);
        let puzzle = dice.game();
        let mut picture = draw(&puzzle, skin, 20.0, &mut dice);
        let [left, top, right, _] = edges(&puzzle);
        for (x, y) in (left + 30..right - 33).flat_map(|x| (top + 52..top + 109).map(move |y| (x, y))) {
            picture.put_pixel(x, y, Rgb([250, 250, 235]));
        }
        let reading = read(&saved(&picture, ImageFormat::Bmp), Some(Rules::Mines)).unwrap();
        let wrong = misread(reading.puzzle(), &puzzle);
        assert!(wrong.iter().all(|pos| reading.doubtful().contains(pos)), "seed {seed}, {skin:?}: {wrong:?}");
    }
}

#[test]
fn a_lost_game_gives_its_position_its_mines_and_its_fatal_click() {
    for (seed, skin) in (0..12).zip([Skin::Bevelled, Skin::Tiles, Skin::Glass].into_iter().cycle()) {
        let mut dice = Dice(seed);
        let (position, mines) = dice.game_with_mines();
        let covered = |is_mine| {
            let cells = mines.iter().filter(|&(pos, &mine)| mine == is_mine && position.known(pos).is_none());
            Vec::from_iter(cells.map(|(pos, _)| pos))
        };
        let (fatal, mut flags) =
            (Some(dice.pick(&covered(true))).filter(|_| seed % 4 > 0), position.marks().clone());
        flags[dice.pick(&covered(false))] = Some(true).filter(|_| seed % 2 == 0);
        let position = position.clone().with_marks(flags).unwrap();
        let picture =
            draw_with(&position, skin, 24.0, &mut dice, |canvas| canvas.lose(&position, &mines, fatal));
        let record = read(&saved(&picture, ImageFormat::Bmp), None).unwrap().record();
        let found = (record.puzzle, record.layout, record.fatal, record.doubtful);
        assert_eq!(found, (Some(position), Some(mines), fatal, Some(vec![])), "seed {seed}, {skin:?}");
    }
}

#[test]
fn a_counter_in_plain_type_gives_a_total_only_where_the_flags_leave_no_doubt() {
    let unflagged = opened(12, 14, 0).without_flags();
    for (puzzle, text, has_icon, total) in [
        (&opened(12, 14, 0), "1/27", false, Some(27)),
        (&opened(12, 14, 0), "26/27", false, Some(27)),
        (&opened(12, 14, 0), "5/27", false, None),
        (&opened(12, 14, 0), "26", true, None),
        (&unflagged, "26", true, Some(26)),
        (&unflagged, "26", false, None),
        (&unflagged, "0:26", true, None),
        (&opened(16, 16, 0), "39", false, Some(40)),
        (&opened(16, 16, 0), "40", true, None),
    ] {
        let picture =
            draw_with(puzzle, Skin::Tiles, 30.0, &mut Dice(1), |canvas| canvas.caption(text, has_icon));
        assert_eq!(
            read(&saved(&picture, ImageFormat::Bmp), None).unwrap().puzzle().total(),
            total,
            "{text}, {has_icon}"
        );
    }
}

#[test]
fn an_unopened_board_of_any_size_is_a_position() {
    let new_game = Puzzle::new(Rules::Mines, Grid::from_fn(7, 12, |_| None)).unwrap();
    let picture = draw(&new_game, Skin::Tiles, 20.0, &mut Dice(1));
    assert_eq!(read(&saved(&picture, ImageFormat::Bmp), None).unwrap().puzzle(), &new_game);
}

#[test]
fn blanks_in_a_crop_are_not_covered_for_the_sake_of_numbers_on_the_cut() {
    let whole =
        image::load_from_memory(include_bytes!("../../../../examples/screenshot.png")).unwrap().into_rgb8();
    let reading = read_part(&whole, [0, 60, 176, 208]);
    assert_eq!(reading.puzzle().clues().to_rows(), ["001.2", "00112", "11001", ".2112"]);
}

#[test]
fn a_bold_border_shows_that_a_tightly_cropped_mosaic_is_whole() {
    let picture = Dice(2).game_with_mines().1;
    let picture = Grid::from_fn(7, 7, |pos| picture[pos] || pos.row + pos.col == 6 || pos.col == 5);
    let puzzle = Puzzle::new(Rules::Mosaic, ninefold::count(&picture, Rules::Mosaic)).unwrap();
    let file = Figure::puzzle(&puzzle).to_png(&Budget::default()).unwrap();
    let [left, top, width, height] = read(&file, Some(Rules::Mosaic)).unwrap().area();
    let whole = image::load_from_memory(&file).unwrap().into_rgb8();
    let out = width / puzzle.cols() as f32 / 12.0;
    let cut = |cols: usize| {
        let [x, y, width, height] = [
            left - out,
            top - out,
            width * cols as f32 / puzzle.cols() as f32 + 2.0 * out,
            height + 2.0 * out,
        ];
        let part =
            image::imageops::crop_imm(&whole, x as u32, y as u32, width as u32, height as u32).to_image();
        read(&saved(&part, ImageFormat::Bmp), Some(Rules::Mosaic)).unwrap().cut().to_vec()
    };
    assert_eq!(cut(7), []);
    assert!([5, 6].map(cut).iter().all(|sides| sides.contains(&Side::Right)));
}

#[test]
fn faint_small_cells_in_a_jpeg_lose_no_line() {
    for seed in 0..12 {
        let mut dice = Dice(seed);
        let puzzle = dice.game();
        let file = worn(&draw(&puzzle, Skin::Lawn, 25.0, &mut dice), 0.6, 75);
        let reading = read(&file, Some(Rules::Mines)).unwrap();
        let wrong = misread(reading.puzzle(), &puzzle);
        assert!(wrong.iter().all(|pos| reading.doubtful().contains(pos)), "seed {seed}: {wrong:?}");
    }
}

#[test]
fn a_number_on_the_colour_of_covered_cells_hides_no_blank() {
    for seed in 0..4 {
        let mut dice = Dice(seed);
        let puzzle = dice.game();
        let mut picture = draw(&puzzle, Skin::Tiles, 20.0, &mut dice);
        let (odd, _) = puzzle.clues().iter().max_by_key(|(_, clue)| **clue).unwrap();
        for (x, y) in (0..20).flat_map(|y| (0..20).map(move |x| (x, y))) {
            let pixel = &mut picture[(26 + 20 * odd.col as u32 + x, 84 + 20 * odd.row as u32 + y)];
            if *pixel == Rgb([222; 3]) {
                *pixel = Rgb([150, 160, 175]);
            }
        }
        let reading = read(&saved(&picture, ImageFormat::Bmp), Some(Rules::Mines)).unwrap();
        let wrong = misread(reading.puzzle(), &puzzle);
        assert!(
            wrong.iter().all(|pos| *pos == odd && reading.doubtful().contains(pos)),
            "seed {seed}: {wrong:?}"
        );
    }
}

fn small(marks: [&str; 4]) -> Puzzle {
    let clues = Grid::from_rows(["001.....", "001.....", "112.....", "........"]).unwrap();
    Puzzle::new(Rules::Mines, clues)
        .unwrap()
        .with_marks(Grid::from_rows(marks).unwrap())
        .unwrap()
        .with_total(6)
}

#[test]
fn a_wrong_flag_is_kept_and_reported() {
    let puzzle = small(["???X????", "???X????", "????????", "????????"]);
    let reading = read(&saved(&classic(&puzzle), ImageFormat::Png), None).unwrap();
    assert_eq!((reading.puzzle(), reading.doubtful()), (&puzzle, &[][..]));
    assert!(note(&reading, NoteKind::WrongMarks).unwrap().contains("r2c4"));
}

#[test]
fn a_total_below_the_flags_is_blamed_and_not_they() {
    let puzzle = small(["???????X", "???X????", "????????", "???????X"]);
    let screenshot = Screenshot::decode(&saved(&classic(&puzzle), ImageFormat::Png)).unwrap();
    let reading = screenshot.read(&ReadOptions { mines: Some(2), ..Default::default() }).unwrap();
    assert_eq!(note(&reading, NoteKind::WrongMarks), None);
    let text = "the total of 2 is below the number of flags, which is 3";
    assert_eq!(note(&reading, NoteKind::WrongTotal), Some(text));
}

#[test]
fn a_total_is_given_or_counted_or_asked_for() {
    let puzzle = small(["????????", "???X????", "????????", "????????"]);
    let screenshot = Screenshot::decode(&saved(&classic(&puzzle), ImageFormat::Png)).unwrap();
    assert_eq!(screenshot.read(&ReadOptions::default()).unwrap().puzzle().total(), Some(6));
    let given = screenshot.read(&ReadOptions { mines: Some(7), ..Default::default() }).unwrap();
    assert!(given.puzzle().total() == Some(7) && note(&given, NoteKind::TotalReplaced).is_some());

    let new_game = Puzzle::new(Rules::Mines, Grid::from_fn(9, 9, |_| None)).unwrap();
    let reading = read(&saved(&classic(&new_game), ImageFormat::Png), Some(Rules::Mines)).unwrap();
    assert_eq!(reading.puzzle(), &new_game);
    assert!(note(&reading, NoteKind::NoTotal).unwrap().contains("usually has 10"));
}

#[test]
fn pictures_with_no_game_are_refused() {
    let mut dice = Dice(3);
    let drawing = Grid::from_fn(16, 16, |_| dice.below(2) == 0);
    let mut files = vec![Figure::layout(&drawing).to_png(&Budget::default()).unwrap()];
    for (width, height) in [(1, 1), (2, 300), (300, 2), (200, 150)] {
        let noise = RgbImage::from_fn(width, height, |_, _| Rgb([dice.below(256) as u8; 3]));
        files.extend([noise, RgbImage::new(width, height)].map(|picture| saved(&picture, ImageFormat::Png)));
    }
    files.iter().for_each(|file| assert_eq!(read(file, None), Err(Error::NoGrid)));
    assert_eq!(Screenshot::from_rgba(0, 0, &[]).unwrap().read(&ReadOptions::default()), Err(Error::NoGrid));
}

#[test]
fn any_part_of_a_screenshot_is_read_or_refused() {
    for seed in 0..40 {
        let mut dice = Dice(seed);
        let whole = draw(&dice.game(), dice.pick(&GAMES), dice.pick(&[7.0, 10.0, 16.0]), &mut dice);
        let [[left, width], [top, height]] = [whole.width(), whole.height()]
            .map(|side| [dice.below(side as usize / 2), 1 + dice.below(side as usize)]);
        let part = image::imageops::crop_imm(&whole, left as u32, top as u32, width as u32, height as u32)
            .to_image();
        let outcome = read(&saved(&part, ImageFormat::Bmp), Some(Rules::Mines));
        assert!(matches!(outcome, Ok(_) | Err(Error::NoGrid)), "seed {seed}");
    }
}

#[test]
fn an_answer_is_drawn_on_covered_cells_alone() {
    let puzzle = small(["????????", "???X????", "????????", "????????"]);
    let picture = classic(&puzzle);
    let screenshot = Screenshot::decode(&saved(&picture, ImageFormat::Png)).unwrap();
    let (reading, budget) = (screenshot.read(&ReadOptions::default()).unwrap(), Budget::default());
    let report = ninefold::report::odds(puzzle.clone(), &Default::default(), &budget).unwrap();
    let figure = Figure::odds(&puzzle, &report.answer().unwrap().odds);
    let drawn = image::load_from_memory(&screenshot.to_png_with(&[(&figure, &reading)], &budget).unwrap())
        .unwrap()
        .into_rgb8();
    assert_eq!(drawn.dimensions(), picture.dimensions());
    let [left, top, ..] = reading.area();
    for (pos, _) in puzzle.clues().iter() {
        let (x, y) = (left as u32 + 24 * pos.col as u32 + 5, top as u32 + 24 * pos.row as u32 + 5);
        assert_eq!(drawn[(x, y)] == picture[(x, y)], puzzle.known(pos).is_some(), "{pos}");
    }
    let other = Figure::puzzle(&Dice(1).game());
    assert!(matches!(screenshot.to_png_with(&[(&other, &reading)], &budget), Err(Error::Invalid(_))));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_screenshots_are_exact_or_doubted() {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(std::env::var("NINEFOLD_CORPUS").unwrap());
    let (folder, mut exact) = (folder.join("screenshots"), [0, 0]);
    for line in std::fs::read_to_string(folder.join("cases.jsonl")).unwrap().lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let truth: Puzzle = serde_json::from_value(case["expect"].clone()).unwrap();
        let file = std::fs::read(folder.join(case["file"].as_str().unwrap())).unwrap();
        let rescaled = worn(&image::load_from_memory(&file).unwrap().into_rgb8(), 1.37, 75);
        for (exact, file) in exact.iter_mut().zip([file, rescaled]) {
            let Ok(reading) = read(&file, Some(truth.rules())) else { continue };
            if (reading.puzzle().rows(), reading.puzzle().cols()) != (truth.rows(), truth.cols()) {
                assert!(!reading.cut().is_empty() || !reading.doubtful().is_empty(), "{}", case["file"]);
                continue;
            }
            // The labels leave out the cells that are marked empty.
            let filled = reading.puzzle().marks().map(|mark| mark.filter(|&filled| filled));
            let wrong = misread(&reading.puzzle().clone().with_marks(filled).unwrap(), &truth);
            assert!(wrong.iter().all(|pos| reading.doubtful().contains(pos)), "{}", case["file"]);
            *exact += usize::from(wrong.is_empty());
        }
    }
    assert!(exact.iter().all(|&exact| exact >= 18), "{exact:?}");
}
