//! Questions about a puzzle: solve, count, candidates, explain, hint, generate and bench.
//!
//! Every solution that leaves this crate has passed [`Puzzle::check`](satgrid_puzzle::Puzzle::check).

pub mod bench;
mod candidates;
mod count;
mod explain;
mod export;
pub mod generate;
pub mod hint;
mod incremental;
mod optimise;
mod race;
mod session;
mod solve;
mod stats;
mod window;

use std::time::Duration;

use satgrid_backend::Backend;
use satgrid_encoder::{Settings, TooLarge};
use satgrid_puzzle::Violation;

pub use candidates::{Candidates, candidates};
pub use count::{Count, Ending, count, for_each_solution};
pub use explain::{Broken, Explanation, Loose, OpenSite, Pin, explain};
pub use export::{decode, encode};
pub use incremental::Incremental;
pub use optimise::{Optimum, Scored, optimise};
pub use race::solve_racing;
pub use satgrid_backend::Stop;
pub use solve::{Goal, Outcome, Status, has_any_solution, solve};
pub use stats::Stats;

/// How to answer a question.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The encodings.
    pub settings: Settings,
    /// The solver.
    pub backend: Backend,
    /// The time allowed for each question.
    pub timeout: Option<Duration>,
    /// Other reasons to give up.
    pub stop: Stop,
    /// A seed by which to shuffle the CNF.
    pub shuffle: Option<u64>,
}

impl Options {
    /// These options with the clock started, so that every step of a question shares one deadline.
    pub fn started(&self) -> Options {
        Options { stop: self.stop.clone().or_after(self.timeout), timeout: None, ..self.clone() }
    }

    /// These options, giving up after `patience` unless the user has set a deadline.
    fn with_patience(&self, patience: Duration) -> Options {
        let patience = (!self.stop.has_deadline()).then_some(patience);
        Options { stop: self.stop.clone().or_after(patience), ..self.clone() }
    }
}

/// Why a question has no answer. A puzzle without a solution is an answer, not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The puzzle is past a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The solver failed.
    #[error(transparent)]
    Backend(#[from] satgrid_backend::Error),
    /// The question does not apply to this puzzle, or an answer from outside is wrong.
    #[error("{0}")]
    Refused(String),
    /// The time ran out, where there is no partial answer to give.
    #[error("{0}")]
    OutOfTime(&'static str),
    /// An encoding let a wrong solution through.
    #[error("a solution failed its check ({0}); this is a fault in satgrid, please report it with the puzzle")]
    Unsound(#[from] Violation),
}

impl Error {
    const UNDECIDED: Error = Error::OutOfTime("the search ended undecided");
}
