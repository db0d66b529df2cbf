//! The crate as its callers see it.

mod decoding;
mod figures;
mod sampling;
