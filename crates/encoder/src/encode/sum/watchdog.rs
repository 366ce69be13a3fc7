//! The global polynomial watchdog: a totalizer for each [column](super::columns) of the weights' bits.
//!
//! - Helpers: "this node counts more than k", in each column's tree.
//! - Size: O(m^2 log w) clauses, for m steps between values, and weights up to w.
//! - Propagation: for each bound, it finds every conflict, but not every value that would cause one.
//!   With equal weights it is the totalizer.
//! - Paper: Bailleux, Boufkhad and Roussel, "New encodings of pseudo-Boolean constraints into CNF",
//!   SAT 2009; for a bound that moves, Paxian, Reimer and Becker, "Dynamic polynomial watchdog
//!   encoding for solving weighted MaxSAT", SAT 2018.

use satgrid_cnf::Lit;

use super::columns::{self, Count, Height, Scale};
use crate::{Limit, encode::Builder, model::Var};

pub(super) fn merge(builder: &mut Builder, a: &[Lit], b: &[Lit], limit: usize) -> Count {
    let sum: Count = (0..limit.min(a.len() + b.len())).map(|_| builder.cnf.fresh()).collect();
    // Too many clauses for the budget leave the sum unfinished, and the caller's check then fails.
    for (i, &a_reaches) in [Lit::TRUE].iter().chain(a).enumerate() {
        if builder.cnf.clause_count() > builder.model.budget.clauses {
            break;
        }
        for (j, &b_reaches) in [Lit::TRUE].iter().chain(b).enumerate().take(sum.len() + 1 - i).skip(usize::from(i == 0))
        {
            builder.cnf.add([!a_reaches, !b_reaches, sum[i + j - 1]]);
        }
    }
    sum
}

/// About the clauses of one column.
pub(super) fn clauses(Height { inputs, outputs }: Height) -> i64 {
    inputs * outputs
}

/// A watchdog whose tare is variable, so that it can guard any bound.
pub(crate) struct Dynamic {
    scale: Scale,
    tare: Vec<Lit>,
    top_column: Count,
    least: i64,
}

impl Dynamic {
    /// For bounds up to `highest`; none if the sum is a constant.
    pub(super) fn new(builder: &mut Builder, terms: &[(i64, Var)], highest: i64) -> Result<Option<Dynamic>, Limit> {
        let (gains, least) = (columns::gains_of(builder, terms), builder.model.total_span(terms).0);
        let Some(scale) = Scale::of(&gains) else { return Ok(None) };
        let tare: Vec<Lit> = (0..scale.top).map(|_| builder.cnf.fresh()).collect();
        let top_column = scale.count(builder, &gains, &tare, (highest - least).max(0), merge)?;
        Ok(Some(Dynamic { scale, tare, top_column, least }))
    }

    /// A literal that sets the tare for `bound`, and so may be assumed but never asserted.
    pub fn at_most(&self, builder: &mut Builder, bound: i64) -> Lit {
        let slack = bound - self.least;
        if slack < 0 {
            return Lit::FALSE;
        }
        let is_on = builder.cnf.fresh();
        for (place, bit) in self.tare.iter().enumerate() {
            builder.cnf.add([!is_on, bit.is(self.scale.tare(slack) >> place & 1 == 1)]);
        }
        builder.cnf.add([!is_on, !self.scale.excess(&self.top_column, slack)]);
        is_on
    }
}
