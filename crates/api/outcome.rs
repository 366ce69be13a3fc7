//! What solving and counting return.

use crate::Status;

/// What is known about a puzzle's solutions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether there is none, one or several.
    pub status: Status,
    /// The solutions found: two if there are several.
    pub solutions: Vec<Solution>,
}

/// A solution that has passed the check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The grid: 1 to N for a sudoku whatever its symbols, 0 and 1 for a binary puzzle.
    pub rows: Vec<Vec<u8>>,
    /// Each variable's name, and its value in decimal, as that may have any width.
    pub values: Vec<(String, String)>,
    /// The text of the puzzle's `read` statements.
    pub read: Option<String>,
}

impl Solution {
    pub(crate) fn new(puzzle: &satgrid_puzzle::Puzzle, solution: &satgrid_puzzle::Solution) -> Solution {
        let shown = puzzle.variables.iter().zip(&solution.values).filter(|(variable, _)| !variable.is_hidden);
        Solution {
            rows: puzzle.board.iter().flat_map(|grid| solution.sites.chunks(grid.columns)).map(Vec::from).collect(),
            values: shown.map(|(variable, value)| (variable.name.clone(), value.to_string())).collect(),
            read: puzzle.read(solution),
        }
    }

    /// The value of a variable, if there is one of this name and its value fits.
    pub fn value(&self, name: &str) -> Option<i128> {
        self.values.iter().find(|entry| entry.0 == name)?.1.parse().ok()
    }
}

/// A number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// How many were found.
    pub count: u64,
    /// Whether that is all of them.
    pub exact: bool,
}
