use ninefold::{Grid, Layout};
use ninefold_picture::{Error, Picture, Sampling};

fn grey(width: usize, height: usize, value: impl Fn(usize, usize) -> u8) -> Picture {
    let pixels = Grid::from_fn(height, width, |pos| value(pos.col, pos.row)).map(|&v| [v, v, v, 255]);
    Picture::from_rgba(width, height, pixels.cells().as_flattened()).unwrap()
}

fn rows(picture: &Picture, sampling: Sampling) -> Vec<String> {
    picture.to_layout(&sampling).unwrap().to_rows()
}

fn strip(pixels: &[[u8; 4]]) -> String {
    rows(&Picture::from_rgba(pixels.len(), 1, pixels.as_flattened()).unwrap(), Sampling::default()).concat()
}

#[test]
fn scaling_equals_enlarging_to_a_common_multiple_and_averaging() {
    let value = |x: usize, y: usize| ((x * 97 + y * 57 + x * y * 31) % 256) as u8;
    let sides = [1, 2, 3, 7, 12];
    let sizes = || sides.into_iter().flat_map(|a| sides.map(|b| (a, b)));
    for ((width, height), (cols, rows)) in sizes().flat_map(|from| sizes().map(move |to| (from, to))) {
        for threshold in [0, 90, 128, 255] {
            let expected = Grid::from_fn(rows, cols, |cell| {
                let fine = Grid::from_fn(height, width, |p| {
                    usize::from(value((cell.col * width + p.col) / cols, (cell.row * height + p.row) / rows))
                });
                fine.cells().iter().sum::<usize>() < usize::from(threshold) * width * height
            });
            let sampling = Sampling::default().with_size(rows, cols).with_threshold(threshold);
            assert_eq!(grey(width, height, value).to_layout(&sampling).unwrap(), expected);
        }
    }
}

#[test]
fn a_layout_survives_enlarging_and_inverting() {
    let layout = Layout::from_rows(["X..", ".XX"]).unwrap();
    let large =
        Picture::from_layout(&layout).to_layout(&Sampling::default().with_size(6, 12).inverted()).unwrap();
    assert_eq!(rows(&Picture::from_layout(&large), Sampling::default().with_size(2, 3)), [".XX", "X.."]);
}

#[test]
fn the_threshold_follows_dim_and_washed_out_pictures() {
    for (dark, light) in [(10, 60), (200, 240)] {
        let picture = grey(4, 1, |x, _| [dark, light, dark + 3, light - 3][x]);
        assert_eq!(rows(&picture, Sampling::default()), ["X.X."]);
    }
}

#[test]
fn noise_on_a_flat_picture_is_not_a_drawing() {
    assert_eq!(rows(&grey(4, 1, |x, _| 250 + x as u8), Sampling::default()), ["...."]);
    assert_eq!(rows(&grey(4, 1, |x, _| x as u8), Sampling::default()), ["XXXX"]);
}

#[test]
fn a_hairline_survives_scaling() {
    let picture = grey(1500, 2, |x, _| if x == 700 { 0 } else { 255 });
    assert_eq!(rows(&picture, Sampling::default().with_size(1, 3)), [".X."]);
}

#[test]
fn transparency_is_paper_unless_the_drawing_would_vanish() {
    let (clear, white, black) = ([0; 4], [255; 4], [0, 0, 0, 255]);
    assert_eq!(strip(&[clear, white, black, [0, 0, 0, 20]]), "..X.");
    assert_eq!(strip(&[clear, white, [255, 255, 0, 255], clear]), ".XX.");
    assert_eq!(strip(&[clear, clear]), "..");
}

#[test]
fn impossible_sizes_are_refused() {
    let picture = grey(2, 2, |_, _| 0);
    let refusal =
        |rows, cols| picture.to_layout(&Sampling::default().with_size(rows, cols)).unwrap_err().to_string();
    assert!(refusal(0, 5).contains("at least one row"));
    assert!(refusal(4097, 4096).contains("2^24"));
    assert!(refusal(usize::MAX, usize::MAX).contains("2^24"));
    assert!(matches!(Picture::from_rgba(2, 2, &[0; 15]), Err(Error::Invalid(_))));
    assert!(matches!(Picture::from_rgba(usize::MAX, 2, &[]), Err(Error::TooLarge { .. })));
}
