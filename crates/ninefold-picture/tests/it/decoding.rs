use std::io::Cursor;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage};
use ninefold_picture::{Error, Picture, Sampling, is_picture};

use crate::sampling::plainly;

const DRAWING: [&str; 2] = ["XX.", "X.."];
const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Pnm];

fn drawing() -> DynamicImage {
    let is_dark = |x: u32, y: u32| DRAWING[y as usize / 16].as_bytes()[x as usize / 16] == b'X';
    RgbImage::from_fn(48, 32, |x, y| Rgb(if is_dark(x, y) { [20, 20, (x * y % 90) as u8] } else { [250; 3] }))
        .into()
}

fn file(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    if format == ImageFormat::Pnm {
        return [b"P6 48 32 255\n", drawing().as_bytes()].concat();
    }
    drawing().write_to(Cursor::new(&mut bytes), format).unwrap();
    bytes
}

fn blocks(bytes: &[u8]) -> Vec<String> {
    let picture = Picture::decode(bytes).unwrap();
    picture.to_layout(&plainly(picture.height() / 16, picture.width() / 16)).unwrap().to_rows()
}

#[test]
fn every_format_gives_the_drawing() {
    for format in FORMATS {
        assert!(is_picture(&file(format)));
        assert_eq!(blocks(&file(format)), DRAWING, "{format:?}");
    }
    for bitmap in [&b"P1\n# note 9 9\n3 2\n110\n100\n"[..], b"P4 3 2\n\xc0\x80", b"P2 3 2 9 0 1 9 0 8 9"] {
        assert_eq!(
            Picture::decode(bitmap).unwrap().to_layout(&Sampling::default()).unwrap().to_rows(),
            DRAWING
        );
    }
}

#[test]
fn a_grey_jpeg_is_read() {
    let mut bytes = Vec::new();
    drawing().into_luma8().write_to(&mut Cursor::new(&mut bytes), ImageFormat::Jpeg).unwrap();
    assert_eq!(blocks(&bytes), DRAWING);
}

#[test]
fn a_photo_is_turned_upright() {
    fn tag(mut encoder: impl ImageEncoder) {
        let quarter_turn = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
        drawing().write_with_encoder(encoder).unwrap();
    }
    let (mut jpeg, mut png) = (Vec::new(), Vec::new());
    tag(JpegEncoder::new(&mut jpeg));
    tag(PngEncoder::new(&mut png));
    assert_eq!(blocks(&jpeg), ["XX", ".X", ".."]);
    assert_eq!(blocks(&png), ["XX", ".X", ".."]);
}

#[test]
fn text_is_not_a_picture() {
    for text in
        ["", "X.\n.X\n", "BMW\nX.\n", "P1 easy\nX.\n", "P1\nX.\n", "P1 2\n.X\n", "P12 3 4", "GIF89a!\nX\n"]
    {
        assert!(!is_picture(text.as_bytes()), "{text}");
        assert_eq!(Picture::decode(text.as_bytes()), Err(Error::Unrecognised));
    }
}

#[test]
fn a_file_cut_short_is_never_read_as_another_picture() {
    for format in FORMATS {
        let bytes = file(format);
        let whole = Picture::decode(&bytes).unwrap();
        for length in 0..bytes.len() {
            assert!(
                Picture::decode(&bytes[..length]).ok().is_none_or(|cut| cut == whole),
                "{format:?} {length}"
            );
        }
    }
}

#[test]
fn damage_anywhere_gives_a_picture_or_a_one_line_refusal() {
    for format in FORMATS {
        let bytes = file(format);
        for (at, value) in (0..bytes.len().min(900)).flat_map(|at| [(at, 0), (at, 0x1b), (at, 0xff)]) {
            let mut damaged = bytes.clone();
            damaged[at] = value;
            if let Err(error) = Picture::decode(&damaged) {
                assert!(!error.to_string().contains(char::is_control), "{format:?} {at}: {error}");
            }
        }
    }
}

/// A small file whose header claims a square of `side` pixels.
fn boast(format: ImageFormat, side: u16) -> Vec<u8> {
    let mut bytes = file(format);
    let (little, big) = (side.to_le_bytes(), side.to_be_bytes());
    let (places, value) = match format {
        ImageFormat::Png => ([18, 22], big),
        ImageFormat::Gif => ([6, 8], little),
        ImageFormat::Bmp => ([18, 22], little),
        ImageFormat::Jpeg => {
            let frame = bytes.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
            ([frame + 5, frame + 7], big)
        }
        _ => return format!("P4 {side} {side}\n\0\0").into_bytes(),
    };
    places.into_iter().for_each(|at| bytes[at..at + 2].copy_from_slice(&value));
    bytes
}

#[test]
fn a_header_is_not_believed() {
    for format in FORMATS {
        for side in [10_001, u16::MAX] {
            let refusal = Picture::decode(&boast(format, side)).unwrap_err().to_string();
            assert!(
                refusal.contains(&format!("{side}×{side} pixels is past the limit of 10^8")),
                "{refusal}"
            );
        }
        assert!(matches!(Picture::decode(&boast(format, 10_000)), Err(Error::Corrupt { .. })), "{format:?}");
    }
}

#[test]
fn a_gif_frame_is_not_believed() {
    let canvas = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff";
    let frame = b",\0\0\0\0\x00\x20\x00\x20\0\x02\x02\x44\x01\0;";
    let refusal = Picture::decode(&[&canvas[..], frame].concat()).unwrap_err().to_string();
    assert!(refusal.contains("more pixels than its bytes can hold"), "{refusal}");
}

#[test]
fn a_jpeg_with_fewer_rows_than_it_claims_is_refused() {
    assert!(matches!(Picture::decode(&boast(ImageFormat::Jpeg, 200)), Err(Error::Corrupt { .. })));
}
