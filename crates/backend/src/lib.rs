//! SAT solvers behind one small trait, and enumeration of a formula's solutions.

mod batsat;
mod enumerate;
mod outside;
mod propagator;
mod random;
mod shuffle;
mod stop;
mod varisat;

use std::{fmt, io};

use satgrid_cnf::{Cnf, Lit, answer::Answer};

pub use enumerate::{Projection, enumerate};
pub use outside::OutsideCommand;
pub use propagator::Propagator;
pub use random::Random;
pub use stop::Stop;
pub use varisat::solve_with_proof;

/// A solver that failed, as opposed to one that ran out of time.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An outside solver could not be run, or its answer was refused.
    #[error("the solver `{command}` failed: {reason}")]
    Outside {
        /// The command as given.
        command: String,
        /// What went wrong.
        reason: String,
    },
    /// The proof could not be written.
    #[error("cannot write the proof: {0}")]
    Proof(io::Error),
}

/// An incremental SAT solver. Its literals are never constants, and never new variables.
pub trait Solver {
    /// Adds a clause for good.
    fn add_clause(&mut self, clause: &[Lit]);

    /// Solves under `assumptions`, which hold for this call alone. Once the [`Stop`] has fired,
    /// the answer may be [`Answer::Unknown`].
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Error>;

    /// After an unsatisfiable answer to `assumptions`: some of them that are unsatisfiable alone.
    fn core(&mut self, assumptions: &[Lit]) -> Vec<Lit> {
        assumptions.to_vec()
    }

    /// The conflicts so far, where the solver counts them.
    fn conflicts(&self) -> Option<u64> {
        None
    }
}

/// Which solver to use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// varisat, by Jannis Harder.
    #[default]
    Varisat,
    /// batsat, a descendant of MiniSat.
    Batsat,
    /// Any program that reads DIMACS.
    Outside(OutsideCommand),
}

impl Backend {
    /// The solvers that are compiled in.
    pub const BUILT_IN: [Backend; 2] = [Backend::Varisat, Backend::Batsat];

    /// A solver that holds `cnf`.
    pub fn load(&self, cnf: &Cnf, stop: &Stop) -> Box<dyn Solver> {
        self.load_clauses(cnf.variable_count(), cnf.clauses(), stop)
    }

    /// A solver that holds `cnf` with its variables and clauses in a seeded random order.
    pub fn load_shuffled(&self, cnf: &Cnf, stop: &Stop, random: &mut Random) -> Box<dyn Solver> {
        Box::new(shuffle::Shuffled::load(self, cnf, stop, random))
    }

    fn load_clauses<'a>(
        &self,
        variables: usize,
        clauses: impl Iterator<Item = &'a [Lit]>,
        stop: &Stop,
    ) -> Box<dyn Solver> {
        let mut solver: Box<dyn Solver> = match self {
            Backend::Varisat => Box::new(varisat::Varisat::new(variables, stop)),
            Backend::Batsat => Box::new(batsat::Batsat::new(variables, stop)),
            Backend::Outside(command) => Box::new(outside::Outside::new(command, variables, stop)),
        };
        if add_until_stopped(solver.as_mut(), clauses, stop) { solver } else { Box::new(Stopped) }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Backend::Varisat => f.write_str("varisat"),
            Backend::Batsat => f.write_str("batsat"),
            Backend::Outside(command) => command.fmt(f),
        }
    }
}

/// Returns whether every clause was added.
fn add_until_stopped<'a>(solver: &mut dyn Solver, clauses: impl Iterator<Item = &'a [Lit]>, stop: &Stop) -> bool {
    const CLAUSES_PER_LOOK: usize = 1 << 13;
    for (index, clause) in clauses.enumerate() {
        if (index + 1) % CLAUSES_PER_LOOK == 0 && stop.has_fired() {
            return false;
        }
        solver.add_clause(clause);
    }
    true
}

/// Stands in for a solver that was stopped with half a formula.
struct Stopped;

impl Solver for Stopped {
    fn add_clause(&mut self, _: &[Lit]) {}

    fn solve(&mut self, _: &[Lit]) -> Result<Answer, Error> {
        Ok(Answer::Unknown)
    }
}
// TUNE
fn tune(s: &mut ::varisat::Solver) {
    static K: std::sync::LazyLock<[Option<f64>; 4]> = std::sync::LazyLock::new(|| {
        ["DECAY", "LUBY", "LOCALS", "MIDS"].map(|k| std::env::var(k).ok().map(|v| v.parse().unwrap()))
    });
    let mut c = ::varisat::config::SolverConfigUpdate::new();
    c.vsids_decay = K[0].map(|v| v as f32);
    c.luby_restart_interval_scale = K[1].map(|v| v as u64);
    c.reduce_locals_interval = K[2].map(|v| v as u64);
    c.reduce_mids_interval = K[3].map(|v| v as u64);
    s.config(&c).unwrap();
}
