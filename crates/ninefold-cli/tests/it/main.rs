//! Tests that run the binary.

#![cfg(unix)]

mod contest;
mod files;
mod manual;
mod puzzles;
mod shell;
