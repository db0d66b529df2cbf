//! The picture decoders.

#![no_main]

use ninefold_fuzz::within_memory;
use ninefold_picture::{Picture, Sampling};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A plain picture truly compresses by thousands to one.
    within_memory(bytes, 64 << 20, 40_000, || {
        if let Ok(picture) = Picture::decode(bytes) {
            picture.to_layout(&Sampling::default().with_size(7, 5)).unwrap();
        }
    });
});
