//! Tests of the library through its public interface.

mod boards;
mod common;
mod explain;
mod formats;
mod game;
mod judge;
mod odds;
mod puzzles;
mod safe_hints;
mod search;
mod untidy;
