//! Solve sudokus and their variants, binary puzzles and integer equations with a SAT solver.
//!
//! Read a puzzle or build one in code, then solve it or export it. Every solution is checked
//! against the rules before it is returned.
//!
//! ```
//! use satgrid::{Options, Puzzle, Status, SumEncoding};
//!
//! let mut puzzle = Puzzle::sudoku(4)?;
//! puzzle.given(3, 1, 1)?.rule("A1 + A1 + C3 = 5")?.rule("2*B4 + D1 + D2 = 11")?;
//!
//! let outcome = puzzle.solve()?;
//! assert_eq!(outcome.status, Status::Unique);
//! assert_eq!(outcome.solutions[0].rows[0], [2, 3, 4, 1]);
//!
//! let dimacs = puzzle.to_dimacs(&Options::default().sum_encoding(SumEncoding::Totalizer))?;
//! assert!(dimacs.contains("\np cnf "));
//!
//! let squares: Puzzle = "int x, y in 1..9\n x*x + y*y = 25\n x < y".parse()?;
//! assert_eq!(squares.solve()?.solutions[0].value("y"), Some(4));
//! # Ok::<(), satgrid::Error>(())
//! ```
//!
//! This crate is the stable API. The `satgrid-*` crates behind it may change in any release.

mod options;
mod outcome;
mod puzzle;
mod read;

pub use options::Options;
pub use outcome::{Count, Outcome, Solution};
pub use puzzle::Puzzle;
pub use satgrid_encoder::{AmoEncoding, SumEncoding};
pub use satgrid_engine::Status;

/// Bad input, a puzzle past a limit, or a solver that failed. An error in text displays as
/// `NAME:LINE:COLUMN: message`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl std::fmt::Display) -> Error {
        Error(cause.to_string())
    }
}
