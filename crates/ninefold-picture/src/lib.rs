//! Pictures in, and SVG, PNG and PDF out.
