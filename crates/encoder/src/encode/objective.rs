//! Ever tighter bounds on one sum, in one solver.

use num_traits::{Signed, ToPrimitive};
use satgrid_cnf::Lit;
use satgrid_puzzle::BigInt;

use super::{Builder, sum, unary::Unary};
use crate::{
    Limit,
    model::{Linear, Sum, UNBOUNDED},
};

/// The sum, built once if its encoding allows, so that what the solver learnt under one bound serves the next.
#[derive(Default)]
pub(crate) struct Ladder {
    rungs: Option<Rungs>,
    /// The greatest bound that it can tell.
    highest: i64,
}

enum Rungs {
    /// Each bound is one of its literals.
    Unary(Unary),
    Watchdog(sum::watchdog::Dynamic),
}

impl Ladder {
    /// A literal that may be assumed to bound `cost`.
    pub fn at_most(&mut self, builder: &mut Builder, cost: &Sum, bound: &BigInt) -> Result<Lit, Limit> {
        let Some(bound) = (bound - cost.constant).to_i64().filter(|bound| bound.abs() < UNBOUNDED) else {
            return Ok(Lit::constant(bound.is_positive()));
        };
        builder.set_conditions(&[]);
        if self.rungs.is_none() || bound > self.highest {
            let rungs = match sum::unary_up_to(builder, &cost.terms, bound)? {
                Some(unary) => Some(Rungs::Unary(unary)),
                None => sum::watchdog_up_to(builder, &cost.terms, bound)?.map(Rungs::Watchdog),
            };
            *self = Ladder { rungs, highest: bound };
        }
        match &self.rungs {
            Some(Rungs::Unary(unary)) => Ok(!unary.reaches(bound + 1)),
            Some(Rungs::Watchdog(watchdog)) => Ok(watchdog.at_most(builder, bound)),
            // Binary adders are gates, so they too are built only once.
            None => {
                let is_on = builder.cnf.fresh();
                builder.set_guard(!is_on);
                sum::encode(builder, &Linear::new(cost.terms.iter().copied(), -UNBOUNDED, bound)).map(|()| is_on)
            }
        }
    }
}
