//! The crate as its callers see it.

mod books;
mod decoding;
mod figures;
mod photographs;
mod sampling;
mod screenshots;
mod skins;
