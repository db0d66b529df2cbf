//! Solutions, uniqueness and conflicts.
