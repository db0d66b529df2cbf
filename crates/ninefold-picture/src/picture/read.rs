//! A picture from a file of either sort: pixels, or a layout as text.

use std::io::Read;

use ninefold::format::{Content, Reader};
use ninefold::{ErrorKind, Note};

use super::{Picture, is_picture};
use crate::{Error, Result};

/// The largest picture allowed fits in this, even uncompressed with deep colour.
const MOST_BYTES: u64 = 1 << 30;

impl Picture {
    /// From a file that [`decode`](Self::decode) takes, or else from one layout in any format, with the notes on
    /// reading that.
    ///
    /// ```
    /// use ninefold_picture::Picture;
    ///
    /// for file in ["P1 2 1 1 0", "X."] {
    ///     assert_eq!(Picture::read(file.as_bytes())?.0.to_layout(&Default::default())?.to_rows(), ["X."]);
    /// }
    /// # Ok::<(), ninefold_picture::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `decode`, [`Error::Input`], and [`Error::Invalid`] for an SVG, or unless there is just one layout.
    pub fn read(mut file: impl Read + Send) -> Result<(Self, Vec<Note>)> {
        let (mut bytes, unreadable) = (Vec::new(), |cause| fault(ninefold::Error::Read(cause)));
        file.by_ref().take(4096).read_to_end(&mut bytes).map_err(unreadable)?;
        if is_picture(&bytes) {
            file.take(MOST_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
            return Ok((Self::decode(&bytes)?, Vec::new()));
        } else if bytes.windows(4).any(|tag| tag == b"<svg") {
            return Err(Error::Invalid("an SVG cannot be read; export it as a PNG".into()));
        }
        let mut records = Reader::new(bytes.chain(file)).with_content(Content::Layouts);
        let first = match records.next().transpose() {
            Err(_) if bytes.contains(&0) => return Err(Error::Unrecognised),
            first => first.map_err(fault)?,
        };
        let first = first.ok_or_else(|| Error::Invalid("expected a picture, found no layout".into()))?;
        if records.next().transpose().map_err(fault)?.is_some() {
            return Err(Error::Invalid("expected one picture, found several layouts".into()));
        }
        Ok((Self::from_layout(&first.into_layout().map_err(fault)?), records.notes()))
    }
}

fn fault(error: ninefold::Error) -> Error {
    let kind = error.kind();
    let opening = if kind == ErrorKind::Read { "" } else { "this is neither a picture nor a layout: " };
    Error::Input { kind, reason: format!("{opening}{error}") }
}
