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

impl<'a> Source<'a> {
    /// The UTF-8 of `head` and then of this source, both UTF-16 that `unit` decodes.
    pub(super) fn transcoded(self, head: Vec<u8>, unit: fn([u8; 2]) -> u16) -> Self {
        Self::Stream(Box::new(Utf16 { source: self, unit, undecoded: head, decoded: io::Cursor::default() }))
    }
}

struct Utf16<'a> {
    source: Source<'a>,
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: io::Cursor<String>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let mut bytes = [0; 1 << 14];
            let read = self.source.read(&mut bytes)?;
            self.undecoded.extend(&bytes[..read]);
            let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().copied().map(self.unit).collect();
            // Half of a surrogate pair waits for its other half.
            units.pop_if(|unit| read > 0 && (0xD800..0xDC00).contains(unit));
            self.undecoded.drain(..2 * units.len());
            let mut text = String::from_utf16_lossy(&units);
            if read == 0 {
                text.extend(self.undecoded.drain(..).map(char::from));
            }
            self.decoded = io::Cursor::new(text);
            if read == 0 {
                break;
            }
        }
        self.decoded.read(buffer)
    }
}
