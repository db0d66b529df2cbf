//! Reading photographs, and drawing on them.

use image::imageops::{interpolate_bilinear, overlay, rotate90};
use image::{ImageFormat, Rgb, RgbImage};
use ninefold::format::ReadOptions;
use ninefold::{Budget, Grid, Pos, Puzzle, Rules, count};
use ninefold_picture::{Error, Figure, Reading, Screenshot};

use crate::screenshots::{misread, saved};
use crate::skins::{Dice, Skin, draw, draw_with};

/// The subject turned by so many degrees, seen from the side, bent, half in shadow and noisy.
fn photograph(subject: &RgbImage, degrees: f32, dice: &mut Dice) -> RgbImage {
    let side = subject.width().max(subject.height()) as f32;
    let ((sin, cos), size) = (degrees.to_radians().sin_cos(), (1.45 * side) as u32);
    let [lean, shadow] = [dice.pick(&[-0.2, 0.1, 0.25]), dice.pick(&[0.0, 0.15])];
    RgbImage::from_fn(size, size, |x, y| {
        let [x, y] = [x, y].map(|at| (at as f32 - size as f32 / 2.0) / side);
        let depth = 1.0 + lean * (x - y / 2.0);
        let [u, v] = [(cos * x + sin * y) / depth, (cos * y - sin * x) / depth + 0.03 * x * x];
        let [u, v] = [u * side + subject.width() as f32 / 2.0, v * side + subject.height() as f32 / 2.0];
        let light = 0.75 + 0.2 * y - shadow * (1.0 + (25.0 * (x + 0.3 * y)).tanh());
        let (Rgb(colour), noise) =
            (interpolate_bilinear(subject, u, v).unwrap_or(Rgb([120, 80, 50])), dice.below(7) as f32);
        Rgb(colour.map(|value| (f32::from(value) * light + noise) as u8))
    })
}

fn opened(picture: &RgbImage) -> Screenshot {
    Screenshot::decode(&saved(picture, ImageFormat::Bmp)).unwrap()
}

fn read(picture: &RgbImage) -> Reading {
    opened(picture).read(&ReadOptions::default()).unwrap()
}

fn unsolved(dice: &mut Dice) -> Puzzle {
    let picture = Grid::from_fn(10, 12, |_| dice.below(2) == 0);
    Puzzle::new(Rules::Mosaic, count(&picture, Rules::Mosaic).map(|clue| clue.filter(|_| dice.below(2) == 0)))
        .unwrap()
}

fn printed(puzzle: &Puzzle) -> RgbImage {
    draw(puzzle, Skin::Crosses, 30.0, &mut Dice(1))
}

#[test]
fn a_printed_puzzle_is_read_at_any_tilt_and_quarter_turn() {
    for (seed, degrees) in (0..).zip([1.0, -15.0, 15.0, 0.0, -6.0]) {
        let mut dice = Dice(seed);
        let puzzle = unsolved(&mut dice);
        let photo =
            (0..seed).fold(photograph(&printed(&puzzle), degrees, &mut dice), |photo, _| rotate90(&photo));
        let reading = read(&photo);
        assert_eq!((reading.puzzle(), reading.cut()), (&puzzle, &[][..]), "seed {seed}");
    }
}

#[test]
fn shade_on_a_straight_scan_invents_no_marks() {
    let puzzle = unsolved(&mut Dice(1));
    let mut scan = printed(&puzzle);
    scan.enumerate_pixels_mut()
        .for_each(|(x, _, pixel)| pixel.0 = pixel.0.map(|value| (u32::from(value) * (800 - x) / 800) as u8));
    assert_eq!(read(&scan).puzzle(), &puzzle);
}

#[test]
fn pencil_marks_are_read_and_what_they_spoil_is_doubted() {
    for seed in 0..3 {
        let mut dice = Dice(seed);
        let puzzle = dice.mosaic();
        let bare = Puzzle::new(Rules::Mosaic, puzzle.clues().clone()).unwrap();
        let page = draw_with(&bare, Skin::Crosses, 36.0, &mut dice, |canvas| canvas.pencil(puzzle.marks()));
        let reading = read(&photograph(&page, 8.0, &mut dice));
        let wrong = misread(reading.puzzle(), &puzzle);
        assert!(
            wrong.len() <= 2 && wrong.iter().all(|pos| reading.doubtful().contains(pos)),
            "seed {seed}: {wrong:?}"
        );
    }
}

#[test]
fn a_photographed_screen_is_read() {
    for (seed, skin) in (0..).zip([Skin::Bevelled, Skin::BevelledDark, Skin::Tiles, Skin::Glass]) {
        let mut dice = Dice(seed);
        let puzzle = dice.game();
        let reading = read(&photograph(&draw(&puzzle, skin, 30.0, &mut dice), -9.0, &mut dice));
        assert_eq!(misread(reading.puzzle(), &puzzle), [], "{skin:?}");
        assert!(reading.puzzle().total().is_none_or(|total| Some(total) == puzzle.total()), "{skin:?}");
    }
}

#[test]
fn each_grid_of_a_page_is_read_in_order() {
    let mut dice = Dice(4);
    let puzzles = [unsolved(&mut dice), unsolved(&mut dice)];
    let [first, second] = puzzles.each_ref().map(printed);
    let mut page = RgbImage::new(2 * first.width(), first.height());
    overlay(&mut page, &first, 0, 0);
    overlay(&mut page, &second, first.width().into(), 0);
    for picture in [opened(&page), opened(&rotate90(&photograph(&page, 5.0, &mut dice)))] {
        let grids = picture.read_all(&ReadOptions::default()).unwrap();
        assert!(grids.iter().map(Reading::puzzle).eq(&puzzles));
        let chosen = |number| picture.read(&ReadOptions { reading: Some(number), ..Default::default() });
        assert_eq!(chosen(2).unwrap().puzzle(), &puzzles[1]);
        assert!(matches!(chosen(3), Err(Error::Invalid(_))));
    }
}

#[test]
fn a_grid_that_leaves_the_photograph_is_cut() {
    let mut dice = Dice(2);
    let photo = photograph(&printed(&unsolved(&mut dice)), 10.0, &mut dice);
    for share in [55, 62, 68] {
        let part =
            image::imageops::crop_imm(&photo, 0, 0, photo.width() * share / 100, photo.height()).to_image();
        assert!(!read(&part).cut().is_empty(), "{share}");
    }
}

#[test]
fn rough_corners_give_a_grid_that_is_turned_too_far_to_be_found() {
    let mut dice = Dice(5);
    let puzzle = unsolved(&mut dice);
    let subject = printed(&puzzle);
    let photo = RgbImage::from_fn(720, 720, |x, y| {
        let [x, y] = [x, y].map(|at| (at as f32 - 360.0) / std::f32::consts::SQRT_2);
        interpolate_bilinear(&subject, 219.0 + x + y, 276.0 + y - x).unwrap_or(Rgb([90; 3]))
    });
    let corner = |[u, v]: [f32; 2]| [u - v, u + v].map(|at| 360.0 + at / std::f32::consts::SQRT_2);
    let corners = [[-186.0, -145.0], [175.0, -156.0], [187.0, 150.0], [-180.0, 143.0]].map(corner);
    let (photo, options) = (opened(&photo), ReadOptions::default());
    assert_eq!(photo.read(&options), Err(Error::NoGrid));
    assert_eq!(photo.read_within(corners, &options).unwrap().puzzle(), &puzzle);
    let [a, b, c, d] = corners;
    for corners in [[a, c, b, d], [a; 4], [a, b, c, [f32::NAN; 2]]] {
        assert!(matches!(photo.read_within(corners, &options), Err(Error::Invalid(_))));
    }
}

#[test]
fn an_answer_is_drawn_in_perspective() {
    let mut dice = Dice(3);
    let puzzle = unsolved(&mut dice);
    let photo = photograph(&printed(&puzzle), 12.0, &mut dice);
    let (reading, layout) = (read(&photo), Grid::from_fn(10, 12, |pos| (pos.row + pos.col) % 2 == 0));
    let file =
        opened(&photo).to_png_with(&[(&Figure::solution(&puzzle, &layout), &reading)], &Budget::default());
    let drawn = image::load_from_memory(&file.unwrap()).unwrap().into_rgb8();
    assert_eq!((drawn.dimensions(), drawn[(0, 0)]), (photo.dimensions(), photo[(0, 0)]));
    for (pos, &is_filled) in layout.iter() {
        let [near, far] = [pos, Pos::new(pos.row + 1, pos.col + 1)].map(|corner| reading.crossings()[corner]);
        let [x, y] = [0, 1].map(|axis| (0.82 * near[axis] + 0.18 * far[axis]) as u32);
        assert_eq!(drawn[(x, y)][0] < 128, is_filled, "{pos}");
    }
}
