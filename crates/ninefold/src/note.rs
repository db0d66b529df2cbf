//! Remarks that stop nothing: what was overlooked in an input, or left out of an output.

use std::fmt;

use serde::Serialize;

use crate::NoteKind;

/// Something that the user should know, though the work went on. It displays as its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// One line that is safe on a terminal.
    pub text: String,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Notes in the making: one on each topic, however many records call for it.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    topics: Vec<&'static str>,
    unread: Vec<Note>,
}

impl Notes {
    pub(crate) fn once(&mut self, topic: &'static str, kind: NoteKind, text: impl FnOnce() -> String) {
        if !self.topics.contains(&topic) {
            self.topics.push(topic);
            self.unread.push(Note { kind, text: text() });
        }
    }

    pub(crate) fn extend(&mut self, notes: Vec<Note>) {
        self.unread.extend(notes);
    }

    pub(crate) fn take(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.unread)
    }
}

pub(crate) fn texts(notes: Vec<Note>) -> Vec<String> {
    notes.into_iter().map(|note| note.text).collect()
}
