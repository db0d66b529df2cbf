//! Tests that run the binary.

#![cfg(unix)]

mod books;
mod contest;
mod edges;
mod files;
mod games;
mod guess;
mod judge;
mod manual;
mod page;
mod puzzles;
mod screenshots;
mod shell;
mod symbols;
