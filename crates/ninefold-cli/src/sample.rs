//! Reading a picture, and the flags that say how it becomes cells.

use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};
use ninefold::Size;
use ninefold_picture::{Method, Picture, Sampling};

use crate::flags::one_of;
use crate::input::Input;
use crate::status::{Result, notes_on};

#[derive(Args)]
pub(crate) struct SampleFlags {
    /// How pixels become cells
    #[arg(long, value_name = "WAY", value_parser = method(), default_value_t)]
    sample: Method,
    /// Fill the pixels darker than this, from 0 to 255 [default: chosen from the picture]
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,
    /// Fill the light pixels instead
    #[arg(long)]
    invert: bool,
}

fn method() -> impl TypedValueParser<Value = Method> {
    one_of(Method::ALL.iter().map(|method| PossibleValue::new(method.name()).help(method.purpose())))
}

impl SampleFlags {
    pub(crate) fn request(&self, size: Option<Size>) -> Sampling {
        Sampling { size, method: self.sample, threshold: self.threshold, invert: self.invert }
    }
}

/// A picture file, or a layout as text.
pub(crate) fn read(input: &Input) -> Result<Picture> {
    let (picture, notes) = Picture::read(input.bytes())?;
    notes_on(&input.name, &notes);
    Ok(picture)
}
