//! The page's `ninefold.wasm`: the core, with the orders that only the page gives.

ninefold_web::module!(ninefold_web::Core<true>);
