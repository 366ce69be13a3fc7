//! Solving any DIMACS formula.

use std::{
    io::{BufRead, Write},
    time::{Duration, Instant},
};

use satgrid_backend::{Backend, solve_with_proof};
use satgrid_cnf::{
    Cnf, Lit,
    answer::{self, Answer},
    dimacs::{self, HeaderCheck},
};

use crate::{Error, ErrorKind, Options, Stats, Status, error::Result};

/// A formula in conjunctive normal form.
pub struct Formula {
    cnf: Cnf,
    reading_time: Duration,
}

/// A solver's checked answer to a [`Formula`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Solved, none or unknown.
    pub status: Status,
    /// The size of the formula and the work done. The time to encode is that of reading.
    pub stats: Stats,
    answer: Answer,
}

impl Formula {
    /// Reads DIMACS, which messages call `name`. Unless `force` is set, the header must agree with the clauses.
    pub fn read(name: &str, input: impl BufRead, force: bool) -> Result<Formula> {
        let start = Instant::now();
        let check = if force { HeaderCheck::Lenient } else { HeaderCheck::Strict };
        let cnf = dimacs::read(input, check, |_, _| {}).map_err(|error| Error::syntax(name, error))?;
        Ok(Formula { cnf, reading_time: start.elapsed() })
    }

    /// Solves it. Of the options, only the back end and the reasons to stop apply.
    pub fn solve(&self, options: &Options) -> Result<Verdict> {
        let start = Instant::now();
        let mut solver = options.0.backend.load_untuned(&self.cnf, &options.0.started().stop);
        let answer = solver.solve(&[]).map_err(Error::engine)?;
        self.verdict(answer, start, solver.conflicts())
    }

    /// Solves it with varisat, and writes a DRAT proof, which is whole if there is no solution.
    pub fn solve_with_proof(&self, options: &Options, proof: impl Write) -> Result<Verdict> {
        if options.0.backend != Backend::Varisat {
            return Err(Error::new(ErrorKind::Unsupported, "only varisat writes proofs"));
        }
        let start = Instant::now();
        let answer = solve_with_proof(&self.cnf, &options.0.started().stop, proof).map_err(Error::engine)?;
        self.verdict(answer, start, None)
    }

    fn verdict(&self, answer: Answer, start: Instant, conflicts: Option<u64>) -> Result<Verdict> {
        let status = match &answer {
            Answer::Satisfiable(model) if self.cnf.first_false_clause(model).is_some() => {
                return Err(Error::new(ErrorKind::Fault, "the solver's model is wrong; please report this"));
            }
            Answer::Satisfiable(_) => Status::Solved,
            Answer::Unsatisfiable => Status::None,
            Answer::Unknown => Status::Unknown,
        };
        let mut stats = Stats::of(&self.cnf, self.reading_time);
        (stats.solve, stats.conflicts) = (start.elapsed(), conflicts);
        Ok(Verdict { status, stats, answer })
    }
}

impl Verdict {
    /// The value of a variable, counted from 1, if the formula was solved.
    pub fn value(&self, variable: usize) -> Option<bool> {
        let Answer::Satisfiable(model) = &self.answer else { return None };
        (1..=self.stats.variables).contains(&variable).then(|| model.holds(Lit::new(variable - 1, true)))
    }

    /// Writes the `s` and `v` lines of the solvers' competitions.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        answer::write(&mut out, &self.answer, self.stats.variables).map_err(Error::writing)
    }
}
