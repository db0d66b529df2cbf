//! What the fuzz targets share.

use std::sync::LazyLock;

use ninefold::Rules;
use ninefold::format::{Format, Reader};
use peak_alloc::PeakAlloc;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

/// Runs `work`, which may hold `fixed` bytes and `per_byte` for each byte of its input.
pub fn within_memory(input: &[u8], fixed: usize, per_byte: usize, work: impl FnOnce()) {
    MEMORY.reset_peak_usage();
    let before = MEMORY.current_usage();
    work();
    let held = MEMORY.peak_usage().saturating_sub(before);
    assert!(held <= fixed + per_byte * input.len(), "{held} bytes held for {} of input", input.len());
}

/// The one format to read, for a run that is to spend all its time on that parser.
static ONLY: LazyLock<Option<Format>> = LazyLock::new(|| {
    let name = std::env::var("NINEFOLD_FUZZ_FORMAT").ok().filter(|name| !name.is_empty())?;
    Some(name.parse().unwrap())
});

/// The first byte of a case picks `--from`, or half the time none, and the second picks `--rules` and, if it is
/// large, some `--symbol`s.
pub fn configured(reader: Reader<'_>, [format, rules]: [u8; 2]) -> Reader<'_> {
    let format = Format::ALL.get(usize::from(format) % (2 * Format::ALL.len())).copied();
    let symbols = ["0=blank", "o=filled", "space=0", "?=empty"]
        .into_iter()
        .take(usize::from(rules.saturating_sub(176) / 16));
    reader
        .with_format(ONLY.or(format))
        .with_rules(Rules::ALL.get(usize::from(rules) % 4).copied())
        .with_symbols(symbols.map(|symbol| symbol.parse().unwrap()))
}
