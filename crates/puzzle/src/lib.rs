//! Puzzles as people mean them, and checking a solution in plain arithmetic.
//!
//! Nothing here knows about SAT, so the check is independent of the encodings that it guards.

mod builder;
mod check;
mod expression;
mod grid;
mod puzzle;
mod rule;
mod term;
mod typing;

pub use builder::{Arithmetic, Builder, Comparison, Mismatch, Shift, Sort, Typed};
pub use check::{Clash, Violation};
pub use expression::{Expression, Infix, Part, PartId, Prefix, Symbol};
pub use grid::{BinaryRules, Cell, Grid, House, Kind, MAX_BINARY_SIDE, MAX_SUDOKU_SIDE, Regions, Step};
pub use num_bigint::BigInt;
pub use puzzle::{Clue, ClueId, Origin, Puzzle, ReadPart, Solution, Type, Variable};
pub use rule::{Dot, Global, Line, Mark, Outside, Rule};
pub use term::{MAX_VALUE_BITS, Node, Op, TermId, Terms, VariableId, Word};
pub use typing::{Condition, TypeError, TypeFault};
