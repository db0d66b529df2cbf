//! `label guesses|deep ROWS COLS MINES FIRST_SEED GAMES` writes a line of column names, then rows of little-endian 32-bit
//! floats: one for each rival of each guess, or one for each game with the gain of the deep effort.

use std::error::Error;
use std::io::{BufWriter, Write, stdout};

fn main() -> Result<(), Box<dyn Error>> {
    let is_deep = std::env::args().nth(1).is_some_and(|what| what == "deep");
    let numbers: Vec<usize> = std::env::args().skip(2).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let [rows, cols, mines, first, games] = numbers[..] else {
        return Err("usage: label guesses|deep ROWS COLS MINES FIRST_SEED GAMES".into());
    };
    let mut out = BufWriter::new(stdout().lock());
    writeln!(out, "{}", if is_deep { "gain".into() } else { ninefold::label_columns().join(" ") })?;
    for seed in (first as u64..).take(games) {
        let values = match is_deep {
            true => vec![ninefold::gain_of_deep(rows, cols, mines, seed)?],
            false => ninefold::label_guesses(rows, cols, mines, seed)?,
        };
        values.into_iter().try_for_each(|value| out.write_all(&(value as f32).to_le_bytes()))?;
    }
    Ok(out.flush()?)
}
