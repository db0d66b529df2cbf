//! Where bytes come from.

use std::io::{self, Read};

/// Bytes that several threads can read at once, each at its own offset: a file or a slice.
///
/// Positioned reads are used rather than a memory map, which would kill the process if the file shrank.
pub trait ReadAt: Sync {
    /// Reads some bytes from `offset` on and says how many: 0 only at the end.
    ///
    /// # Errors
    /// As [`Read::read`].
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;
}

impl ReadAt for &[u8] {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        usize::try_from(offset).ok().and_then(|offset| self.get(offset..)).unwrap_or_default().read(buffer)
    }
}

#[cfg(any(unix, windows))]
impl ReadAt for std::fs::File {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(self, buffer, offset);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(self, buffer, offset);
    }
}

/// Whether `buffer` could be filled from `offset` on.
pub(crate) fn read_fully_at(file: &dyn ReadAt, buffer: &mut [u8], offset: u64) -> bool {
    Source::Positioned { file, offset }.read_exact(buffer).is_ok()
}

pub(crate) enum Source<'a> {
    Stream(Box<dyn Read + Send + 'a>),
    Positioned { file: &'a dyn ReadAt, offset: u64 },
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.read(buffer),
            Self::Positioned { file, offset } => {
                file.read_at(buffer, *offset).inspect(|&n| *offset += n as u64)
            }
        }
    }
}

/// UTF-16 as UTF-8, a piece at a time. A general decoder would bring 115 KB of tables for other encodings.
pub(super) struct Utf16<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: io::Cursor<String>,
}

impl<R> Utf16<R> {
    const PIECE: u64 = 64 << 10;

    pub(super) fn new(source: R, unit: fn([u8; 2]) -> u16) -> Self {
        Self { source, unit, undecoded: Vec::new(), decoded: io::Cursor::default() }
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let goes_on =
                (&mut self.source).take(Self::PIECE).read_to_end(&mut self.undecoded)? as u64 == Self::PIECE;
            let (pairs, half) = self.undecoded.as_chunks();
            let mut units =
                Vec::from_iter(pairs.iter().copied().map(self.unit).chain(half.iter().map(|_| 0xFFFD)));
            // The first half of a surrogate pair waits for its second.
            let waits = units.pop_if(|last| goes_on && (0xD800..0xDC00).contains(last)).is_some();
            self.undecoded.drain(..self.undecoded.len() - 2 * usize::from(waits));
            self.decoded = io::Cursor::new(String::from_utf16_lossy(&units));
        }
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_is_decoded_across_pieces_and_half_a_unit_is_marked() {
        for start in ["", "é"] {
            let text = format!("{start}{}", "💣".repeat(40_000));
            let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes).chain([0]));
            let decoded = io::read_to_string(Utf16::new(&bytes[..], u16::from_be_bytes)).unwrap();
            assert!(decoded == text + "\u{FFFD}");
        }
    }
}
