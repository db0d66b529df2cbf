//! Answers as the rows of a table, once there proves to be more than one.

use ninefold::format::Id;

use crate::reply::{Item, Reply};
use crate::sink::Sink;
use crate::status::Result;

/// A record's id, its name in messages, and its outcome.
type Answered = (Option<Id>, Option<String>, Result<Reply>);

/// Passes answers on to a sink. A first answer that has a row waits to learn whether it is the only one.
#[derive(Default)]
pub(crate) struct Table {
    first: Option<Answered>,
    taken: u64,
    has_heading: bool,
}

impl Table {
    pub(crate) fn take(&mut self, sink: &mut Sink<'_>, answered: Answered) -> Result<()> {
        self.taken += 1;
        if self.taken == 1 && answered.2.as_ref().is_ok_and(|reply| reply.row.is_some()) {
            self.first = Some(answered);
            return Ok(());
        }
        for (id, name, mut outcome) in self.first.take().into_iter().chain([answered]) {
            if let Ok(reply) = &mut outcome
                && let Some(row) = reply.row.take()
            {
                let heading =
                    (!std::mem::replace(&mut self.has_heading, true)).then(|| row.heading + "  puzzle\n");
                let line = format!("{}  {}\n", row.cells, name.as_deref().unwrap_or("record 1"));
                reply.items = heading.into_iter().chain([line]).map(Item::Line).collect();
            }
            sink.take(id, name.as_deref(), outcome)?;
        }
        Ok(())
    }

    pub(crate) fn finish(self, sink: &mut Sink<'_>) -> Result<()> {
        self.first.map_or(Ok(()), |(id, name, outcome)| sink.take(id, name.as_deref(), outcome).map(drop))
    }
}
