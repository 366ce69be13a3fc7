//! Reading, building, solving and exporting a puzzle.

use std::{str::FromStr, sync::atomic::AtomicU64};

use satgrid_encoder::export;
use satgrid_engine::{self as engine, Ending, Goal};
use satgrid_language::{self as language, Document};

use crate::{Count, Error, Options, Outcome, Solution};

/// A grid, variables or both, and the rules about them.
///
/// [Parse](str::parse) one from anything that `satgrid solve` reads: puzzle text, a link, a game
/// ID, f-puzzles JSON or SMT-LIB. The default has no grid, and is for variables alone.
#[derive(Clone, Debug, Default)]
pub struct Puzzle(Document);

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle, Error> {
        crate::read::one("puzzle", text).map(Puzzle).map_err(Error::new)
    }
}

impl Puzzle {
    /// An empty sudoku with the default boxes.
    pub fn sudoku(side: usize) -> Result<Puzzle, Error> {
        format!("sudoku\nsize {side}").parse()
    }

    /// An empty binary puzzle with distinct lines.
    pub fn binary(rows: usize, columns: usize) -> Result<Puzzle, Error> {
        format!("binary\nsize {rows}x{columns}").parse()
    }

    /// Puts a digit in a cell. Rows and columns count from 0.
    pub fn given(&mut self, row: usize, column: usize, digit: u8) -> Result<&mut Puzzle, Error> {
        let grid = self.0.puzzle.board.as_ref().filter(|grid| grid.digits.clone().contains(&digit));
        let cell = grid.and_then(|grid| grid.cell_at(row.try_into().ok()?, column.try_into().ok()?));
        let cell = cell.ok_or_else(|| Error(format!("this puzzle has no place for {digit} at ({row}, {column})")))?;
        self.0.puzzle.give(cell, digit);
        Ok(self)
    }

    /// Adds statements of the puzzle language, such as `thermo A1 A2 B2` or `int x in 0..9`.
    pub fn rule(&mut self, statements: &str) -> Result<&mut Puzzle, Error> {
        language::add_statements(&mut self.0, statements).map_err(Error::new)?;
        Ok(self)
    }

    /// Solves the puzzle, and decides whether the solution is unique.
    pub fn solve(&self) -> Result<Outcome, Error> {
        self.solve_with(&Options::default())
    }

    /// Like [`Puzzle::solve`], with options.
    pub fn solve_with(&self, options: &Options) -> Result<Outcome, Error> {
        let outcome = engine::solve(&self.0.puzzle, &options.0, Goal::Uniqueness).map_err(Error::new)?;
        let solutions = outcome.solutions.iter().map(|solution| Solution::new(&self.0.puzzle, solution)).collect();
        Ok(Outcome { status: outcome.status, solutions })
    }

    /// Counts the solutions, up to `limit` if there is one.
    pub fn count(&self, limit: Option<u64>, options: &Options) -> Result<Count, Error> {
        let count = engine::count(&self.0.puzzle, &options.0, limit, &AtomicU64::default()).map_err(Error::new)?;
        Ok(Count { count: count.solutions, exact: count.ending == Ending::Exact })
    }

    /// The puzzle as DIMACS, with the comments that `satgrid decode` reads.
    pub fn to_dimacs(&self, options: &Options) -> Result<String, Error> {
        let (encoded, _) = engine::encode(&self.0.puzzle, &options.0).map_err(Error::new)?;
        let mut bytes = Vec::new();
        export::write(&mut bytes, &encoded, &language::embed(&self.0)).map_err(Error::new)?;
        String::from_utf8(bytes).map_err(Error::new)
    }

    /// The puzzle as puzzle text. This fails for one that was read from SMT-LIB.
    pub fn to_text(&self) -> Result<String, Error> {
        language::write(&self.0).map_err(Error::new)
    }
}
