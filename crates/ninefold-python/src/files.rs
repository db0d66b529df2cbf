//! Records from bytes, and back. Each call also gives its notes.

use ninefold::format::{Content, Format, Reader, SymbolMeaning, Writer};
use ninefold::{Error, Rules};
use ninefold_picture::{Screenshot, is_picture};
use pyo3::prelude::*;

use crate::fault::{Result, notes};
use crate::record::Record;
use crate::work::{Limits, work};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Reading {
    file_name: String,
    format: Option<String>,
    rules: Option<String>,
    mines: Option<usize>,
    symbols: Vec<String>,
    holds: Option<String>,
}

#[pyfunction]
pub(crate) fn read(py: Python<'_>, data: &[u8], how: Reading) -> Result<(Vec<Record>, String)> {
    let rules: Option<Rules> = how.rules.as_deref().map(str::parse).transpose()?;
    let format: Option<Format> = how.format.as_deref().map(str::parse).transpose()?;
    let symbols =
        how.symbols.iter().map(|text| text.parse()).collect::<ninefold::Result<Vec<SymbolMeaning>>>()?;
    let content = match how.holds.as_deref() {
        None => Content::Any,
        Some("layouts") => Content::Layouts,
        Some("puzzles") => Content::Puzzles,
        Some(other) => Err(Error::Invalid(format!("holds must be 'layouts' or 'puzzles', not {other:?}")))?,
    };
    work(py, Limits::default(), |budget| {
        if format.is_none() && content != Content::Layouts && is_picture(data) {
            let reading = Screenshot::decode(data)?.read(rules, how.mines)?;
            return Ok((vec![Record(reading.record())], notes(reading.notes())));
        }
        let reader = Reader::new(data).with_format(format.or(Format::vouched_for_by(&how.file_name)));
        let mut reader =
            reader.with_rules(rules).with_total(how.mines).with_symbols(symbols).with_content(content);
        let records = reader.by_ref().map(|record| budget.check().and(record).map(Record));
        Ok((records.collect::<ninefold::Result<_>>()?, notes(&reader.notes())))
    })
}

#[pyfunction]
pub(crate) fn write(py: Python<'_>, records: Vec<Py<Record>>, format: &str) -> Result<(Vec<u8>, String)> {
    work(py, Limits::default(), |budget| {
        let mut file = Vec::new();
        let mut writer = Writer::new(&mut file, format.parse()?);
        records.iter().try_for_each(|record| budget.check().and_then(|()| writer.write(&record.get().0)))?;
        let dropped = notes(&writer.close()?);
        Ok((file, dropped))
    })
}
