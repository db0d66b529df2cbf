//! Wrong ways to count, each exact enough to predict a program's whole output.

use super::case::{Case, Field};
use super::{Slip, SlipKind};
use crate::base::Pos;

const DIRECTIONS: [(isize, isize, &str); 8] = [
    (-1, -1, "above and to the left"),
    (-1, 1, "above and to the right"),
    (1, -1, "below and to the left"),
    (1, 1, "below and to the right"),
    (-1, 0, "above"),
    (0, -1, "to the left"),
    (0, 1, "to the right"),
    (1, 0, "below"),
];
const DIAGONALS: u8 = 0b1111;

/// Which ends of a side lead round to the other end.
#[derive(Clone, Copy, Default, PartialEq)]
struct Wrap {
    start: bool,
    end: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Miscount {
    rows: Wrap,
    cols: Wrap,
    /// Whether a row's end leads to the start of the next, as in one flat array, rather than to its own.
    is_flat: bool,
    /// A bit for each of `DIRECTIONS` that is not looked in.
    missed: u8,
}

impl Wrap {
    const ALL: [Self; 4] = [
        Self { start: false, end: false },
        Self { start: true, end: false },
        Self { start: false, end: true },
        Self { start: true, end: true },
    ];

    fn place(self, index: isize, len: usize) -> Option<usize> {
        let is_reached = (index >= 0 || self.start) && (index < len as isize || self.end);
        is_reached.then(|| index.rem_euclid(len as isize) as usize)
    }
}

impl Miscount {
    pub(super) fn all() -> Vec<Self> {
        let (right, mut all) = (Self::default(), Vec::new());
        for rows in Wrap::ALL {
            for cols in Wrap::ALL {
                all.extend([false, true].map(|is_flat| Self { rows, cols, is_flat, ..right }));
            }
        }
        all.retain(|wrap| wrap.cols != right.cols || !wrap.is_flat && *wrap != right);
        all.extend((0..8).map(|bit| 1 << bit).chain([DIAGONALS]).map(|missed| Self { missed, ..right }));
        all
    }

    /// The cells that a program would print, with nothing between them.
    pub(super) fn cells(self, case: &Case) -> Vec<u8> {
        let symbol = |field: &Field, at: Pos| {
            let looks = (0..).zip(DIRECTIONS).filter(|(bit, _)| self.missed >> bit & 1 == 0);
            let seen = looks.filter_map(|(_, (down, right, _))| self.neighbour(field, at, down, right));
            let mines = seen.filter(|&near| field[near].filled).count();
            if field[at].filled { case.problem.symbols()[0] } else { b'0' + mines as u8 }
        };
        case.fields.iter().flat_map(|field| field.iter().map(|(at, _)| symbol(field, at))).collect()
    }

    fn neighbour(self, field: &Field, at: Pos, down: isize, right: isize) -> Option<Pos> {
        let col = at.col as isize + right;
        let carried = if self.is_flat { col.div_euclid(field.cols() as isize) } else { 0 };
        let row = self.rows.place(at.row as isize + down + carried, field.rows())?;
        Some(Pos::new(row, self.cols.place(col, field.cols())?))
    }

    pub(super) fn slip(self) -> Slip {
        if self.missed == DIAGONALS {
            return SlipKind::MissedNeighbours.said("The counts leave out the four diagonal neighbours.");
        } else if let Some((_, _, name)) = DIRECTIONS.get(self.missed.trailing_zeros() as usize) {
            return SlipKind::MissedNeighbours.said(format!("The counts leave out the neighbour {name}."));
        }
        let edges = [
            (self.rows.start, "top"),
            (self.rows.end, "bottom"),
            (self.cols.start, "left"),
            (self.cols.end, "right"),
        ];
        let edges: Vec<_> = edges.into_iter().filter_map(|(wraps, name)| wraps.then_some(name)).collect();
        let edges = match edges[..] {
            [edge] => format!("the {edge} edge"),
            [first, second] => format!("the {first} and {second} edges"),
            _ => "the edges".into(),
        };
        let cause = if self.is_flat {
            "In one flat array, the cell after a row's last is the next row's first."
        } else if self.rows.start == self.rows.end && self.cols.start == self.cols.end {
            "Cells off the grid count as empty."
        } else {
            "In Python, for one, index -1 is the last item and no error."
        };
        SlipKind::WrapsRound.said(format!("A count wraps round {edges} to the far side. {cause}"))
    }
}
