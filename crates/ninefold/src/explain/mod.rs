//! Reasoned steps and levels.
