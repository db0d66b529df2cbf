use ninefold::{Grid, Layout, NoteKind, Pos, Size};
use ninefold_picture::{Error, Method, Picture, Sampling};

fn grey(width: usize, height: usize, value: impl Fn(usize, usize) -> u8) -> Picture {
    let pixels = Grid::from_fn(height, width, |pos| value(pos.col, pos.row)).map(|&v| [v, v, v, 255]);
    Picture::from_rgba(width, height, pixels.cells().as_flattened()).unwrap()
}

pub(crate) fn sized(rows: usize, cols: usize) -> Sampling {
    Sampling { size: Some(Size::Shape(rows, cols)), ..Sampling::default() }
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
            let sampling = Sampling { threshold: Some(threshold), ..plainly(rows, cols) };
            assert_eq!(grey(width, height, value).to_layout(&sampling).unwrap(), expected);
        }
    }
}

#[test]
fn a_layout_survives_enlarging_and_inverting() {
    let layout = Layout::from_rows(["X..", ".XX"]).unwrap();
    let large = Picture::from_layout(&layout).to_layout(&Sampling { invert: true, ..sized(6, 12) }).unwrap();
    assert_eq!(rows(&Picture::from_layout(&large), sized(2, 3)), [".XX", "X.."]);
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
    assert_eq!(rows(&picture, sized(1, 3)), [".X."]);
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
    let refusal = |rows, cols| picture.to_layout(&sized(rows, cols)).unwrap_err().to_string();
    assert!(refusal(0, 5).contains("at least one row"));
    assert!(refusal(4097, 4096).contains("2^24"));
    assert!(refusal(usize::MAX, usize::MAX).contains("2^24"));
    assert!(matches!(Picture::from_rgba(2, 2, &[0; 15]), Err(Error::Invalid(_))));
    assert!(matches!(Picture::from_rgba(usize::MAX, 2, &[]), Err(Error::TooLarge { .. })));
}

/// The sizes of the groups of filled cells that touch, at a side or a corner.
fn pieces(layout: &Layout) -> Vec<usize> {
    let mut left: Vec<Pos> = layout.iter().filter(|cell| *cell.1).map(|cell| cell.0).collect();
    let mut sizes = Vec::new();
    while let Some(start) = left.pop() {
        let (mut open, before) = (vec![start], left.len());
        while let Some(at) = open.pop() {
            open.extend(
                left.extract_if(.., |other| other.row.abs_diff(at.row).max(other.col.abs_diff(at.col)) == 1),
            );
        }
        sizes.push(1 + before - left.len());
    }
    sizes
}

/// The whole picture, by its brightness.
pub(crate) fn plainly(rows: usize, cols: usize) -> Sampling {
    Sampling { method: Method::Plain, ..sized(rows, cols) }
}

fn by(method: Method, side: usize) -> Sampling {
    Sampling { method, ..sized(side, side) }
}

#[test]
fn a_thin_line_at_any_slope_stays_joined_to_its_shape_and_reaches_its_end() {
    for (case, side) in (0..24).zip([9, 12, 15].into_iter().cycle()) {
        let (sine, cosine) = (f64::from(case) * 0.27).sin_cos();
        let (ink, paper) = [(0, 255), (255, 0), (90, 230), (40, 200)][case as usize % 4];
        let picture = grey(120, 120, |x, y| {
            let (x, y) = (x as f64 - 60.0, y as f64 - 60.0);
            let (along, aside) = (x * cosine + y * sine, y * cosine - x * sine);
            if x.hypot(y) < 20.0 || (aside.abs() < 0.8 && (0.0..58.0).contains(&along)) { ink } else { paper }
        });
        let drawn = |method| Sampling { invert: ink > paper, ..by(method, side) };
        let (plain, traced) =
            [Method::Plain, Method::Strokes].map(|way| picture.to_layout(&drawn(way)).unwrap()).into();
        assert_eq!(pieces(&traced).len(), 1, "{case}\n{traced}");
        let cell = |share: f64| ((60.0 + 56.0 * share) / 120.0 * side as f64) as usize;
        let is_at_end = |at: Pos| at.row.abs_diff(cell(sine)).max(at.col.abs_diff(cell(cosine))) <= 1;
        assert!(traced.iter().any(|(at, &filled)| filled && is_at_end(at)), "{case}\n{traced}");
        assert!(traced.total() <= plain.total() + side / 2 + 2, "one cell wide: {case}\n{traced}");
        if side == 15 {
            let cropped = picture.to_layout(&drawn(Method::Auto)).unwrap();
            assert!(pieces(&cropped).len() == 1 && cropped.total() > traced.total(), "{case}\n{cropped}");
        }
    }
}

#[test]
fn strokes_keep_an_eye_and_drop_dust() {
    let picture = grey(80, 80, |x, y| match (x, y) {
        (34..38, 34..38) => 255,
        (16..56, 16..56) | (70, 70) => 0,
        _ => 255,
    });
    let expected =
        Grid::from_fn(10, 10, |at| matches!((at.row, at.col), (2..7, 2..7)) && at != Pos::new(4, 4));
    assert_eq!(picture.to_layout(&by(Method::Strokes, 10)).unwrap(), expected);
}

#[test]
fn a_line_of_a_drawing_in_uneven_light_is_kept() {
    let is_ink = |x: usize, y: usize| {
        (20..70).contains(&x) && (10..40).contains(&y) || (x == 45 && (40..85).contains(&y))
    };
    let picture = grey(90, 90, |x, y| if is_ink(x, y) { 40 } else { 170 + (x * 2 / 3) as u8 });
    assert_eq!(rows(&picture, by(Method::Auto, 15))[13], ".......X.......");
}

fn from_middle(x: usize, y: usize) -> f64 {
    (x as f64 - 200.0).hypot(y as f64 - 200.0)
}

#[test]
fn by_default_a_ring_is_kept_in_a_frame_in_ink_and_on_a_large_grid() {
    let is_ring = |x, y| (from_middle(x, y) - 100.0).abs() < 0.6;
    let is_blot = |x, y| from_middle(x, y) < 40.0;
    let framed = grey(400, 400, |x, y| if is_ring(x, y) || x.min(y) < 8 || x.max(y) > 391 { 0 } else { 255 });
    let engraved = grey(400, 400, |x, y| if is_ring(x, y) || from_middle(x, y) > 170.0 { 255 } else { 0 });
    let blotted = grey(400, 400, |x, y| if is_ring(x, y) || is_blot(x, y) { 0 } else { 255 });
    for (picture, side, ink) in [(framed, 20, true), (engraved, 40, false), (blotted, 130, true)] {
        let method = picture.method(&sized(side, side)).unwrap();
        let layout = picture.to_layout(&by(method, side)).unwrap();
        let is_near = |at: Pos| (from_middle(at.col * 400 / side, at.row * 400 / side) - 100.0).abs() < 40.0;
        let ring = pieces(&Grid::from_fn(side, side, |at| is_near(at) && layout[at] == ink));
        assert!(ring.len() == 1 && ring[0] > side, "{layout}");
    }
}

#[test]
fn by_default_silhouettes_and_pixel_art_stay_solid() {
    let disc = grey(400, 400, |x, y| if from_middle(x, y) < 170.0 { 0 } else { 255 });
    let shaded = grey(400, 400, |x, y| if from_middle(x, y) < 170.0 { (y / 4) as u8 } else { 255 });
    let art = grey(400, 400, |x, y| if x < 100 { 255 } else { ((x / 20 * 31 + y / 20 * 17) % 90) as u8 });
    for (picture, side) in [(&disc, 15), (&shaded, 20), (&art, 20), (&art, 40)] {
        let usual = sized(side, side);
        let (layout, middle) = (picture.to_layout(&usual).unwrap(), side / 2);
        assert!(
            pieces(&layout.map(|&filled| !filled)).len() <= 4 && layout[Pos::new(middle, middle)],
            "{layout}"
        );
        assert!(4 * layout.total() >= 3 * side * side, "{layout}");
    }
}

#[test]
fn a_subject_is_found_in_uneven_light() {
    // A ball a little darker than its ground, which brightens from left to right by far more.
    let from_middle = |x: f64, y: f64| (x - 10.0).hypot(y - 10.0);
    let picture = grey(100, 100, |x, y| {
        (60 + x) as u8 - if from_middle(x as f64 / 5.0, y as f64 / 5.0) < 3.0 { 55 } else { 0 }
    });
    for method in [Method::Photo, Method::Outline, Method::Silhouette, Method::Auto] {
        let layout = picture.to_layout(&by(method, 20)).unwrap();
        let within = |reach: f64| {
            let is_near = |at: Pos| from_middle(at.col as f64 + 0.5, at.row as f64 + 0.5) < reach;
            layout.iter().filter(|&(at, &filled)| filled && is_near(at)).count()
        };
        assert!(within(4.0) >= 14 && within(7.0) == within(4.0), "{method}\n{layout}");
        assert_eq!(within(1.5) == 0, method == Method::Outline, "{method}\n{layout}");
    }
}

#[test]
fn every_method_takes_any_shape_and_finds_nothing_on_blank_paper() {
    for &method in Method::ALL {
        assert_eq!(method.name().parse(), Ok(method));
        for (width, height, rows, cols) in
            [(1, 1, 1, 1), (1, 40, 3, 2), (40, 1, 1, 7), (9, 9, 20, 2), (30, 30, 6, 6)]
        {
            let sampling = Sampling { method, ..sized(rows, cols) };
            let noise = grey(width, height, |x, y| ((x * 97 + y * 57 + x * y * 31) % 256) as u8);
            assert_eq!(noise.to_layout(&sampling).unwrap().cells().len(), rows * cols);
            let blank = grey(width, height, |x, y| 253 + ((x + y) % 3) as u8);
            assert_eq!(blank.to_layout(&sampling).unwrap().total(), 0, "{method}");
            assert_eq!(
                blank.to_layout(&Sampling { threshold: Some(9), ..sampling }).is_ok(),
                method.takes_threshold()
            );
        }
    }
}

#[test]
fn a_request_has_its_defaults_and_checks() {
    let request = |json: &str| serde_json::from_str::<Sampling>(json).unwrap();
    assert_eq!(request("{}").method, Method::Auto);
    let picture = grey(40, 20, |_, _| 0);
    for json in [r#"{"size": 8}"#, r#"{"size": [4, 8]}"#] {
        let (layout, notes) = request(json).apply(Some(&picture)).unwrap();
        assert_eq!((layout, notes[0].kind), (Some(Grid::from_fn(4, 8, |_| true)), NoteKind::OneColour));
        assert_eq!(request(json).apply(None), Ok((None, Vec::new())));
    }
    for json in [r#"{"threshold": 9}"#, r#"{"invert": true}"#, r#"{"method": "photo"}"#] {
        assert_eq!(request(json).apply(None), Err(Error::NoPicture));
    }
}

const CLEAR: [u8; 4] = [0; 4];
const WHITE: [u8; 4] = [255; 4];

fn painted(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Picture {
    Picture::from_rgba(
        width,
        height,
        Grid::from_fn(height, width, |at| pixel(at.col, at.row)).cells().as_flattened(),
    )
    .unwrap()
}

/// How often a row goes from empty to filled or back, with empty cells around it.
fn changes(row: &str) -> usize {
    format!(".{row}.").as_bytes().windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn by_default_every_edge_of_light_and_of_dark_artwork_is_drawn() {
    let (yellow, black, navy, wine) =
        ([255, 225, 60, 255], [20, 20, 20, 255], [10, 20, 130, 255], [130, 0, 10, 255]);
    // Red and green of one brightness.
    let (red, green) = ([255, 110, 110, 255], [60, 200, 150, 255]);
    // Three rings, and the changes across their middle: the outline, and then a line or a step for each edge.
    for (paper, rings, expected) in [
        (WHITE, [black, yellow, yellow], 6),
        (CLEAR, [black, WHITE, WHITE], 6),
        (CLEAR, [red, green, green], 8),
        (WHITE, [wine, navy, navy], 6),
        ([200, 230, 255, 255], [black, red, yellow], 10),
    ] {
        let picture = painted(400, 400, |x, y| *rings.get(from_middle(x, y) as usize / 40).unwrap_or(&paper));
        let rows = rows(&picture, Sampling { size: Some(Size::Width(30)), ..Sampling::default() });
        assert_eq!((rows.len(), changes(&rows[15])), (30, expected), "{}", rows.join("\n"));
        assert!(
            [0, 29].iter().all(|&at| rows[at].contains('X') && &rows[15][at..=at] == "X"),
            "no margin is left"
        );
    }
}

#[test]
fn a_hairline_in_artwork_is_kept() {
    let picture = painted(400, 400, |x, y| match from_middle(x, y) < 190.0 {
        true if y == 200 => [0, 0, 0, 255],
        true => [255, 225, 60, 255],
        false => CLEAR,
    });
    assert!(rows(&picture, by(Method::Artwork, 21))[10].contains(&"X".repeat(17)));
}

#[test]
fn cropping_keeps_the_width_and_the_shape_of_the_subject() {
    let oval =
        grey(400, 300, |x, y| if (x as f64 - 90.0).hypot(2.0 * (y as f64 - 200.0)) < 60.0 { 0 } else { 255 });
    let wide = rows(&oval, Sampling { size: Some(Size::Width(20)), ..Sampling::default() });
    assert_eq!((wide.len(), &*wide[5]), (10, &*"X".repeat(20)));
    let square = rows(&oval, sized(20, 20));
    assert_eq!(square.iter().filter(|row| row.contains('X')).count(), 10);
    assert!(
        rows(&oval, by(Method::Plain, 20))[0..10].iter().all(|row| !row.contains('X')),
        "a named method takes it all"
    );
    let block = grey(90, 90, |x, y| if x / 30 == 1 && y / 30 == 1 { 0 } else { 255 });
    assert_eq!(rows(&block, sized(3, 3)), ["...", ".X.", "..."]);
}

#[test]
fn enlarged_pixel_art_is_taken_cell_for_cell() {
    let art =
        Layout::from_fn(18, 24, |at| at.row > 1 && (at.row * 7 + at.col * 5 + at.row * at.col) % 11 < 5);
    for (width, ringing) in [(48, 0), (240, 0), (256, 0), (500, 0), (240, 40)] {
        let height = width * 3 / 4;
        let picture = grey(width, height, |x, y| {
            let noise = ((x * 31 + y * 17) % (ringing + 1)) as u8;
            if art[Pos::new(y * 18 / height, x * 24 / width)] { noise } else { 255 - noise }
        });
        assert_eq!(picture.to_layout(&Sampling::default()).unwrap(), art, "{width}");
    }
    let maze = grey(241, 241, |x, y| if x % 20 == 0 || y % 20 == 0 { 0 } else { 255 });
    let doubled = Picture::from_layout(&Layout::from_fn(36, 48, |at| art[Pos::new(at.row / 2, at.col / 2)]));
    for picture in [maze, doubled, grey(400, 400, |x, y| if from_middle(x, y) < 99.0 { 0 } else { 255 })] {
        assert_eq!(picture.to_layout(&Sampling::default()).unwrap().cols(), picture.width());
    }
}
