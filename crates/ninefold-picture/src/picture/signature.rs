//! Telling pictures from text by their first bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Jpeg,
    WebP,
    Gif,
    Bmp,
    Netpbm,
}

/// Whether a file that starts with `prefix` is a PNG, JPEG, WebP, GIF, BMP, PBM, PGM or PPM picture. Give it the
/// first kilobyte, or all of a shorter file.
///
/// ```
/// use ninefold_picture::is_picture;
///
/// assert!(is_picture(b"P1\n2 1\n1 0\n"));
/// assert!(!is_picture(b"P1 of the weekend puzzles\n.X\n"));
/// ```
pub fn is_picture(prefix: &[u8]) -> bool {
    recognise(prefix).is_some()
}

pub(super) fn recognise(prefix: &[u8]) -> Option<Format> {
    match prefix {
        [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
        [0xff, 0xd8, 0xff, ..] => Some(Format::Jpeg),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Format::WebP),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', rest @ ..] if rest.is_empty() || is_binary(rest) => {
            Some(Format::Gif)
        }
        [b'B', b'M', rest @ ..] if is_binary(rest) => Some(Format::Bmp),
        [b'P', b'1'..=b'6', rest @ ..] if starts_with_size(rest) => Some(Format::Netpbm),
        _ => None,
    }
}

/// Both headers that need this hold small numbers in wide fields, so they have bytes that no text has.
fn is_binary(header: &[u8]) -> bool {
    header.iter().take(32).any(|&byte| byte < b'\t')
}

/// Whether two numbers come next, among blanks and comments, or a comment outlasts the prefix.
fn starts_with_size(header: &[u8]) -> bool {
    let apart = header.first().is_some_and(|&byte| byte.is_ascii_whitespace() || byte == b'#');
    let mut words = header
        .split(|&byte| byte == b'\n' || byte == b'\r')
        .flat_map(|line| line.split(|&byte| byte == b'#').next())
        .flat_map(|line| line.split(u8::is_ascii_whitespace))
        .filter(|word| !word.is_empty());
    let in_comment = header.trim_ascii_start().starts_with(b"#");
    apart && (0..2).all(|_| words.next().map_or(in_comment, |word| word.iter().all(u8::is_ascii_digit)))
}
