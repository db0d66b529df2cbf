//! The judges whose layouts differ only in their [`Dialect`].

use super::Spec;
use super::dialect::{Dialect, Fields, Header};

/// AtCoder ABC075 B.
pub(super) const ATCODER: Spec = Dialect::spec(&const { Dialect::plain(b"#", b'.') }, "atcoder");

/// Luogu P2670.
pub(super) const LUOGU: Spec = Dialect::spec(&const { Dialect::plain(b"*", b'?') }, "luogu");

/// Lanqiao 549, which is answered with 9 for a mine.
pub(super) const MATRIX: Spec =
    Dialect::spec(&Dialect { spaced: true, mine: b'9', ..Dialect::plain(b"1", b'0') }, "matrix");

/// Exercism's Flower Field. It has no header, so it may have no rows or no columns.
pub(super) const EXERCISM: Spec =
    Dialect::spec(&Dialect { header: Header::Absent, zero: b' ', ..Dialect::plain(b"*", b' ') }, "exercism");

/// UVa 10189.
pub(super) const UVA: Spec = Dialect::spec(&const { numbered(false) }, "uva");

/// Lanqiao 1096, whose input is UVa's.
pub(super) const LANQIAO: Spec = Dialect::spec(&const { numbered(true) }, "lanqiao");

const fn numbered(blank_after_each: bool) -> Dialect {
    Dialect { fields: Fields::Numbered { blank_after_each }, ..Dialect::plain(b"*", b'.') }
}
