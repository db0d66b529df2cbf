//! Probabilities over all fitting layouts.
