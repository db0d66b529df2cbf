//! `label ROWS COLS MINES FIRST_SEED GAMES` writes a line of column names, then rows of little-endian 32-bit floats.

use std::error::Error;
use std::io::{BufWriter, Write, stdout};

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<usize> = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let [rows, cols, mines, first, games] = numbers[..] else {
        return Err("usage: label ROWS COLS MINES FIRST_SEED GAMES".into());
    };
    let mut out = BufWriter::new(stdout().lock());
    writeln!(out, "{}", ninefold::label_columns().join(" "))?;
    for seed in first..first + games {
        for value in ninefold::label_guesses(rows, cols, mines, seed as u64)? {
            out.write_all(&(value as f32).to_le_bytes())?;
        }
    }
    Ok(out.flush()?)
}
