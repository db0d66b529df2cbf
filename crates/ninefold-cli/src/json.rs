//! Answers as JSON records, whose keys keep the order in which they are added.

use ninefold::format::Id;
use ninefold::{Conflict, Pos};
use serde::Serialize;

use crate::sink::{Item, Reply};

/// The text so far, from the opening brace on.
pub(crate) struct Object(Vec<u8>);

impl Default for Object {
    fn default() -> Self {
        let mut text = Vec::with_capacity(512);
        text.push(b'{');
        Self(text)
    }
}

impl Object {
    /// An answer that echoes the question's `id`.
    pub(crate) fn answering(id: Option<&Id>, verdict: &str) -> Self {
        let mut object = Self::default();
        id.inspect(|id| object.raw("id", id.as_json()));
        object.add("verdict", verdict);
        object
    }

    fn key(&mut self, key: &str) {
        let separator = if self.0 == b"{" { "\"" } else { ",\"" };
        [separator, key, "\":"].iter().for_each(|part| self.0.extend(part.as_bytes()));
    }

    /// Adds a value that is JSON text already.
    pub(crate) fn raw(&mut self, key: &str, json: &str) {
        self.key(key);
        self.0.extend(json.as_bytes());
    }

    pub(crate) fn add(&mut self, key: &str, value: impl Serialize) {
        self.key(key);
        // Only a failing writer or a map with odd keys can fail, and there is neither.
        let _ = serde_json::to_writer(&mut self.0, &value);
    }

    /// Adds an array without holding all its values at once.
    pub(crate) fn add_each(&mut self, key: &str, values: impl Iterator<Item = impl Serialize>) {
        self.key(key);
        let _ = serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut self.0), values);
    }

    pub(crate) fn add_conflict(&mut self, conflict: &Conflict) {
        let mut object = Self::default();
        object.add("clues", places(&conflict.clues));
        object.add("marks", places(&conflict.marks));
        object.add("total", conflict.total);
        if !conflict.minimal {
            object.add("minimal", false);
        }
        self.raw("conflict", &object.text());
    }

    fn text(self) -> String {
        String::from_utf8(self.0).unwrap_or_default() + "}"
    }
}

impl From<Object> for Reply {
    fn from(object: Object) -> Self {
        Item::Text(object.text() + "\n").into()
    }
}

pub(crate) fn place(pos: Pos) -> [usize; 2] {
    [pos.row, pos.col]
}

pub(crate) fn places(places: &[Pos]) -> Vec<[usize; 2]> {
    places.iter().copied().map(place).collect()
}
