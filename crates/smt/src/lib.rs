//! SMT-LIB 2.6: the Core, integer and bit-vector theories, and some of Z3's extensions.
//!
//! Nothing here recurses: z3py nests `let` tens of thousands deep.

mod bit_vectors;
mod command;
mod division;
mod functions;
mod interpreter;
mod puzzles;
mod reply;
mod script;
mod sort;
mod term;

pub use self::{
    interpreter::{Fault, Interpreter, Reply},
    puzzles::{is_script, puzzles, read_script},
};
