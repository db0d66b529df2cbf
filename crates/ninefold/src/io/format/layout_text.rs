//! Whole layouts in a contest dialect, as records.

use super::dialect::{Dialect, Fields, Header};
use super::field::Field;
use super::{Batch, Content, Page, Reader, Recognise, Record, Spec, table};
use crate::base::Result;

impl Dialect {
    /// The format of layouts in this dialect.
    pub(super) const fn spec(&'static self, name: &'static str) -> Spec {
        let batch = if matches!(self.fields, Fields::One) { Batch::Never } else { Batch::Headed };
        let spec = Spec::new(name, Content::Layouts, Recognise::Otherwise, read);
        Spec { batch, write: Some(write), dialect: Some(self), ..spec }
    }
}

fn read(reader: &mut Reader<'_>) -> Result<Option<Record>> {
    let Some(dialect) = reader.dialect() else { return table::read(reader) };
    let Some(mut field) = Field::next(reader, dialect)? else { return Ok(None) };
    Ok(Some(field.layout(reader)?.into()))
}

pub(super) fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let layout = page.layout(record)?;
    let Some(dialect) = page.format.0.dialect else { return Ok(()) };
    if dialect.header == Header::Required || (dialect.header == Header::Optional && page.shared) {
        page.line(format_args!("{} {}", layout.rows(), layout.cols()));
    }
    let gap = if dialect.spaced { " " } else { "" };
    page.rows(layout, gap, |&filled| if filled { dialect.filled[0] } else { dialect.empty });
    Ok(())
}
