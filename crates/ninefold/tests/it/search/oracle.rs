//! A second opinion, from a SAT solver.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use ninefold::{Grid, Layout, Marks, Puzzle, Rules};

/// A puzzle as plain clauses for `batsat`, with a unary counter for each count.
pub(super) struct Oracle {
    solver: BasicSolver,
    cells: Grid<Lit>,
}

impl Oracle {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut solver = BasicSolver::default();
        let cells = puzzle.marks().map(|_| Lit::new(solver.new_var_default(), true));
        let mut oracle = Self { solver, cells: cells.clone() };
        for (pos, mark) in puzzle.marks().iter() {
            mark.inspect(|&filled| oracle.exactly(&[cells[pos]], filled.into()));
        }
        for (pos, clue) in puzzle.clues().iter().filter_map(|(pos, clue)| Some((pos, (*clue)?))) {
            oracle
                .exactly(&puzzle.cells_around(pos).map(|cell| cells[cell]).collect::<Vec<_>>(), clue.into());
            if puzzle.rules() == Rules::Mines {
                oracle.exactly(&[cells[pos]], 0);
            }
        }
        puzzle.total().inspect(|&total| oracle.exactly(cells.cells(), total));
        oracle
    }

    fn clause(&mut self, lits: &[Lit]) {
        self.solver.add_clause_reuse(&mut lits.to_vec());
    }

    fn exactly(&mut self, lits: &[Lit], count: usize) {
        let truth = Lit::new(self.solver.new_var_default(), true);
        self.clause(&[truth]);
        let mut at_least = vec![!truth; count + 2];
        at_least[0] = truth;
        for &lit in lits {
            for level in (1..at_least.len()).rev() {
                let (had, lacked_one) = (at_least[level], at_least[level - 1]);
                let has = Lit::new(self.solver.new_var_default(), true);
                for clause in
                    [&[!had, has][..], &[!lacked_one, !lit, has], &[!has, had, lit], &[!has, lacked_one]]
                {
                    self.clause(clause);
                }
                at_least[level] = has;
            }
        }
        self.clause(&[at_least[count]]);
        self.clause(&[!at_least[count + 1]]);
    }

    pub(super) fn allows(&mut self, assumed: &[Lit]) -> bool {
        self.solver.solve_limited(assumed) == lbool::TRUE
    }

    pub(super) fn solutions(mut self, most: usize) -> Vec<Layout> {
        let mut found = Vec::new();
        while found.len() < most && self.allows(&[]) {
            let layout = self.cells.map(|&lit| self.solver.value_lit(lit) == lbool::TRUE);
            self.clause(&self.cells.iter().map(|(pos, &lit)| lit ^ layout[pos]).collect::<Vec<_>>());
            found.push(layout);
        }
        found
    }

    pub(super) fn forced(mut self) -> Marks {
        let cells = self.cells.clone();
        cells.map(|&lit| [true, false].into_iter().find(|&value| !self.allows(&[lit ^ value])))
    }
}
