//! Streamed `count` and `solve`. Input that arrives a byte at a time must give the same answer.

#![no_main]

use std::io::Read;

use ninefold::format::Reader;
use ninefold::stream::{self, Options};
use ninefold_fuzz::{configured, within_memory};

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let Some((&[format, choice], input)) = case.split_first_chunk() else { return };
    let answer = |reader| {
        let (mut reader, mut out) = (configured(reader, [format, choice]), Vec::new());
        let outcome = match choice & 4 {
            0 => stream::count(&mut reader, &mut out, &Options::default()),
            _ => stream::solve(&mut reader, &mut out, &Options::default()).map(drop),
        };
        outcome.ok().map(|()| out)
    };
    within_memory(input, 4 << 20, 1000, || {
        assert_eq!(answer(Reader::positioned(&input)), answer(Reader::new(Trickle(input))))
    });
});
