//! `pictures.wasm`. Linking keeps only what its orders reach.

ninefold_web::module!(ninefold_web::Pictures);
