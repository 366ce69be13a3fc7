//! A solver that goes on until its model obeys the formula's connections.

use satgrid_cnf::{Cnf, Connection, Lit, answer::Answer};

use crate::{Error, Solver, Stop};

struct Cutting {
    inner: Box<dyn Solver>,
    connections: Vec<Connection>,
}

/// `solver`, which holds the clauses of `cnf`, made to obey its connections too.
pub(crate) fn with_cuts(solver: Box<dyn Solver>, cnf: &Cnf) -> Box<dyn Solver> {
    if cnf.connections.is_empty() {
        solver
    } else {
        Box::new(Cutting { inner: solver, connections: cnf.connections.clone() })
    }
}

impl Solver for Cutting {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.inner.add_clause(clause);
    }

    fn grow(&mut self, variables: usize) {
        self.inner.grow(variables);
    }

    fn set_stop(&mut self, stop: &Stop) {
        self.inner.set_stop(stop);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, Error> {
        loop {
            let answer = self.inner.solve(assumptions)?;
            let Answer::Satisfiable(model) = &answer else { return Ok(answer) };
            let cuts: Vec<Vec<Lit>> =
                self.connections.iter().flat_map(|each| each.cuts(|lit| model.holds(lit))).collect();
            if cuts.is_empty() {
                return Ok(answer);
            }
            cuts.iter().for_each(|cut| self.inner.add_clause(cut));
        }
    }

    fn core(&mut self, assumptions: &[Lit]) -> Vec<Lit> {
        self.inner.core(assumptions)
    }

    fn conflicts(&self) -> Option<u64> {
        self.inner.conflicts()
    }
}
