//! The library as JSON orders and replies, for WebAssembly. `js/src/types.ts` is generated from them.

#[cfg(target_arch = "wasm32")]
pub mod abi;
mod book;
mod draw;
mod given;
mod make;
mod mines;
mod open;
mod pictures;
mod request;
mod text;
#[cfg(feature = "typescript")]
mod types;
mod wire;

pub use pictures::Pictures;
pub use request::Core;
#[cfg(feature = "typescript")]
pub use types::typescript;
