//! Puzzles with one solution.
