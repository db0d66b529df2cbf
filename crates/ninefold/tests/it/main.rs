//! Tests of the library through its public interface.

mod boards;
mod common;
mod explain;
mod odds;
mod puzzles;
mod search;
