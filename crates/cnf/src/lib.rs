//! Propositional formulas in conjunctive normal form, and the text that SAT solvers exchange.

pub mod answer;
mod assignment;
mod connection;
pub mod dimacs;
mod formula;
mod lit;
mod propagator;
mod scan;

pub use assignment::Assignment;
pub use connection::{Connection, Neighbour};
pub use formula::Cnf;
pub use lit::Lit;
pub use propagator::Propagator;
pub use scan::SyntaxError;
