//! Reading a picture, and the flags that say how it becomes cells.

use std::io::Read;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ninefold::format::{Content, Reader};
use ninefold::{Error, Layout, Limit, Note};
use ninefold_picture::{Method, Picture, Sampling};

use crate::flags::Size;
use crate::input::Input;
use crate::status::{Failure, Result, note};

/// The largest picture allowed fits in this, even uncompressed with deep colour.
const MOST_PICTURE_BYTES: u64 = 1 << 30;

#[derive(Args)]
pub(crate) struct SampleFlags {
    /// How pixels become cells [default: plain, and in a book auto]
    #[arg(long, value_name = "WAY", value_parser = method())]
    sample: Option<Method>,
    /// Fill the pixels darker than this, from 0 to 255 [default: chosen from the picture]
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,
    /// Fill the light pixels instead
    #[arg(long)]
    invert: bool,
}

fn method() -> impl TypedValueParser<Value = Method> {
    let names = Method::ALL.iter().map(|method| PossibleValue::new(method.name()).help(method.purpose()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Method>())
}

impl SampleFlags {
    /// The picture's cells, and what they lose. Without a size, each pixel is a cell.
    pub(crate) fn apply(
        &self,
        picture: &Picture,
        size: Option<Size>,
        usual: Method,
    ) -> Result<(Layout, Option<Note>)> {
        let (rows, cols) = size.map_or((picture.height(), picture.width()), |size| {
            (size.rows.unwrap_or(picture.rows_for(size.cols)), size.cols)
        });
        if (rows as u64).saturating_mul(cols as u64) > Limit::SearchCells.max() {
            return Err(Failure::new(format_args!(
                "{}; scale the picture with --size",
                Error::TooLarge(Limit::SearchCells)
            )));
        }
        let sampling = Sampling::default().with_size(rows, cols).with_method(self.sample.unwrap_or(usual));
        let sampling = self.threshold.into_iter().fold(sampling, Sampling::with_threshold);
        let sampling = if self.invert { sampling.inverted() } else { sampling };
        Ok((picture.to_layout(&sampling)?, picture.loss(&sampling)?))
    }
}

/// A picture file, or a layout as text.
pub(crate) fn read(input: &Input) -> Result<Picture> {
    let (mut source, mut bytes) = (input.bytes(), Vec::new());
    source.by_ref().take(4096).read_to_end(&mut bytes).map_err(Error::Read)?;
    if ninefold_picture::is_picture(&bytes) {
        source.take(MOST_PICTURE_BYTES).read_to_end(&mut bytes).map_err(Error::Read)?;
        return Ok(Picture::decode(&bytes)?);
    }
    let mut records = Reader::new(bytes.chain(source)).with_content(Content::Layouts);
    let first = match records.next().transpose() {
        Err(_) if bytes.contains(&0) => return Err(ninefold_picture::Error::Unrecognised.into()),
        first => first?.ok_or_else(|| Failure::new("expected a picture, found no layout"))?,
    };
    if records.next().transpose()?.is_some() {
        return Err(Failure::new("expected one picture, found several layouts"));
    }
    records.take_notes().iter().for_each(note);
    Ok(Picture::from_layout(&first.into_layout()?))
}
