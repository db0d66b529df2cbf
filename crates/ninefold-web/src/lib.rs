//! The library as JSON questions and answers, for the page. `web/src/engine/protocol.ts` gives their shapes.

#[cfg(target_arch = "wasm32")]
mod abi;
mod answer;
mod make;
mod open;
mod play;
mod request;
mod wire;

pub use request::Session;

/// The page only ever shows an error's message.
type Result<T = serde_json::Value> = std::result::Result<T, Box<dyn std::error::Error>>;
