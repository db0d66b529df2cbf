//! Cutting a failing case down while it fails in the same way.
//!
//! This is delta debugging along several axes at once. At each level the fields, rows, columns and marks are
//! divided into twice as many parts as at the last, and each part is tried as a cut. At the last level every
//! part is a single thing, so a case that survives it cannot lose any one of them.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::case::{Case, Cell, Field};
use super::examiner::{Attempt, Examiner};
use super::{Problem, Stage};
use crate::base::{Error, Grid, Layout, Pos, Result};

#[derive(Clone, Copy)]
enum Axis {
    /// Rows and columns together, for a fault that needs them to stay in step.
    Both,
    Rows,
    Cols,
    /// Mines, filled cells and offsets, which are cleared.
    Marks,
    /// The same, whose offsets move one step towards 0.
    Offsets,
}

const AXES: [Axis; 5] = [Axis::Both, Axis::Rows, Axis::Cols, Axis::Marks, Axis::Offsets];

/// One of `2^level` nearly equal parts of something.
#[derive(Clone, Copy)]
struct Part {
    index: usize,
    level: u32,
}

impl Part {
    fn all(level: u32) -> impl Iterator<Item = Self> {
        // Later parts are cut first, so what is kept stays near the start.
        (0..1 << level).rev().map(move |index| Self { index, level })
    }

    /// This part of `0..len`, short of leaving fewer than `least`.
    fn of(self, len: usize, least: usize) -> Range<usize> {
        let (start, end) = ((len * self.index) >> self.level, (len * (self.index + 1)) >> self.level);
        start.max((end + least).saturating_sub(len)).min(end)..end
    }
}

/// The level at which each part of `len` things has at most one.
fn finest(len: usize) -> u32 {
    len.next_power_of_two().ilog2()
}

/// How the cuts of rows and columns treat a Logic Puzzle's frame.
#[derive(Clone, Copy)]
struct Edges {
    /// The lines on each side that are never cut.
    kept: usize,
    /// The fewest lines that a field may have.
    least: usize,
}

const AS_MINES: Edges = Edges { kept: 0, least: 1 };
const AS_PICTURE: Edges = Edges { kept: 1, least: 3 };
const AS_CLUES: Edges = Edges { kept: 0, least: 3 };

impl Edges {
    fn lines(self, len: usize, part: Part) -> Range<usize> {
        let cut = part.of(len - 2 * self.kept, self.least - 2 * self.kept);
        cut.start + self.kept..cut.end + self.kept
    }

    fn cut(self, field: &Field, axis: Axis, part: Part) -> Field {
        let (rows, cols) = (self.lines(field.rows(), part), self.lines(field.cols(), part));
        match axis {
            Axis::Both => without(field, rows, cols),
            Axis::Rows => without(field, rows, 0..0),
            Axis::Cols => without(field, 0..0, cols),
            Axis::Marks => remarked(field, part, |_| Cell::default()),
            Axis::Offsets => {
                remarked(field, part, |cell| Cell { offset: cell.offset - cell.offset.signum(), ..cell })
            }
        }
    }

    /// Every cut of a level, roughly the largest first.
    fn cuts(self, case: &Case, level: u32) -> impl Iterator<Item = Case> + Send {
        let (problem, fields) = (case.problem, &case.fields);
        let fewer_fields = Part::all(level.min(finest(fields.len()))).map(move |part| {
            let cut = part.of(fields.len(), 1);
            [&fields[..cut.start], &fields[cut.end..]].concat()
        });
        let last = fields.iter().map(last_level).max().unwrap_or(0);
        let parts = move |level: u32| {
            AXES.into_iter().flat_map(move |axis| Part::all(level.min(last)).map(move |part| (axis, part)))
        };
        let in_all = parts(level)
            .map(move |(axis, part)| fields.iter().map(|field| self.cut(field, axis, part)).collect());
        // Cuts within one field start at the level at which each part is a single field.
        let inner_level = level.checked_sub(finest(fields.len())).filter(|_| fields.len() > 1);
        let in_one = (0..fields.len()).flat_map(move |index| {
            inner_level.into_iter().flat_map(parts).filter_map(move |(axis, part)| {
                let field = Some(self.cut(&fields[index], axis, part)).filter(|cut| *cut != fields[index])?;
                Some([&fields[..index], &[field], &fields[index + 1..]].concat())
            })
        });
        fewer_fields.chain(in_all).chain(in_one).map(move |fields| Case { problem, fields })
    }
}

fn marks(field: &Field) -> usize {
    field.cells().iter().filter(|cell| !cell.is_bare()).count()
}

fn last_level(field: &Field) -> u32 {
    finest(field.rows().max(field.cols()).max(marks(field)))
}

fn without(field: &Field, rows: Range<usize>, cols: Range<usize>) -> Field {
    let past = |index: usize, cut: &Range<usize>| if index < cut.start { index } else { index + cut.len() };
    Grid::from_fn(field.rows() - rows.len(), field.cols() - cols.len(), |pos| {
        field[Pos::new(past(pos.row, &rows), past(pos.col, &cols))]
    })
}

fn remarked(field: &Field, part: Part, change: impl Fn(Cell) -> Cell) -> Field {
    let (chosen, mut field) = (part.of(marks(field), 0), field.clone());
    let marked = field.cells_mut().iter_mut().filter(|cell| !cell.is_bare());
    marked.skip(chosen.start).take(chosen.len()).for_each(|cell| *cell = change(*cell));
    field
}

fn fingerprint(case: &Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.input().hash(&mut hasher);
    hasher.finish()
}

struct Shrinker<'a> {
    examiner: &'a Examiner<'a>,
    /// The smallest failure so far.
    best: &'a mut Attempt,
    fails_alike: &'a dyn Fn(&Attempt) -> bool,
    /// Inputs that do not fail in its way. Many cuts give the same one.
    passed: HashSet<u64>,
}

/// Shrinks `failure`, and says whether that was finished rather than stopped.
pub(super) fn shrink(
    examiner: &Examiner<'_>,
    failure: &mut Attempt,
    fails_alike: &dyn Fn(&Attempt) -> bool,
) -> Result<bool> {
    match (Shrinker { examiner, best: failure, fails_alike, passed: HashSet::new() }).run() {
        Err(Error::Stopped) => Ok(false),
        outcome => outcome.map(|()| true),
    }
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<()> {
        if self.best.case.problem != Problem::LogicPuzzle {
            return self.exhaust(AS_MINES).map(drop);
        }
        // A puzzle is cut as a picture and as bare clues, in turns, until neither way gains.
        self.exhaust(AS_PICTURE)?;
        loop {
            self.best.case = self.best.case.as_clues();
            self.exhaust(AS_CLUES)?;
            let picture = Layout::from_rows(String::from_utf8_lossy(&self.best.answer.text).lines());
            let Ok(picture) = picture else { return Ok(()) };
            self.best.case = Case::new(Problem::LogicPuzzle, [picture]);
            if !self.exhaust(AS_PICTURE)? {
                return Ok(());
            }
        }
    }

    /// Makes cuts until none is left that keeps the failure, and says whether any was made.
    fn exhaust(&mut self, edges: Edges) -> Result<bool> {
        let (mut level, mut has_shrunk) = (0, false);
        loop {
            let fields = &self.best.case.fields;
            let last = finest(fields.len()) + fields.iter().map(last_level).max().unwrap_or(0);
            if let Some(smaller) = self.first_cut(edges, level)? {
                (*self.best, has_shrunk, level) = (smaller, true, level.saturating_sub(1));
            } else if level >= last {
                return Ok(has_shrunk);
            } else {
                level += 1;
            }
        }
    }

    fn first_cut(&mut self, edges: Edges, level: u32) -> Result<Option<Attempt>> {
        let mut known = self.passed.clone();
        known.insert(fingerprint(&self.best.case));
        let best = &self.best.case;
        let cuts = edges.cuts(best, level).filter(|cut| cut != best && known.insert(fingerprint(cut)));
        let fails_alike = |attempt: &Attempt| {
            let is_alike = (self.fails_alike)(attempt);
            if !is_alike {
                self.passed.insert(fingerprint(&attempt.case));
            }
            is_alike
        };
        Ok(self.examiner.find(cuts, |_| Stage::Shrinking, fails_alike)?.map(|(_, attempt)| attempt))
    }
}
