//! Reading and writing puzzles: one module per format, with source positions.
//!
//! The format is told from the content. Where a file can be read in two ways, it is refused with
//! the statement that would settle it: solving another puzzle than the one meant is the fault to
//! avoid.

pub mod fpuzzles;
mod grid;
pub mod one_line;
mod reader;
mod tatham;

pub use reader::{Event, Reader, read_one};
