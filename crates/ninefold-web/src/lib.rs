//! The library as JSON questions and answers, for the page. `web/src/engine/protocol.ts` gives their shapes.

#[cfg(target_arch = "wasm32")]
mod abi;
mod book;
mod make;
mod mines;
mod open;
mod request;
mod screenshot;
mod text;
mod wire;

pub use request::Session;
