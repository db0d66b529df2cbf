//! Records from bytes, and back. Each call also gives its notes.

use ninefold::format::{Content, ReadOptions, Reader, Writer};
use ninefold_picture::{Screenshot, is_picture};
use pyo3::prelude::*;

use crate::fault::{Result, notes, parsed};
use crate::record::Record;
use crate::work::{Limits, work};

#[pyfunction]
pub(crate) fn read(py: Python<'_>, data: &[u8], options: &str) -> Result<(Vec<Record>, String)> {
    let options: ReadOptions = parsed(options)?;
    work(py, Limits::default(), |budget| {
        if options.format.is_none() && options.holds != Content::Layouts && is_picture(data) {
            let grids = Screenshot::decode(data)?.read_all(&options)?;
            let said = Vec::from_iter(grids.iter().flat_map(|grid| grid.notes().iter().cloned()));
            return Ok((grids.iter().map(|grid| Record(grid.record())).collect(), notes(&said)));
        }
        let mut reader = Reader::new(data).with_options(&options);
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
