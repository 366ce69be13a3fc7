//! Ever tighter bounds on one sum, in one solver.

use num_traits::{Signed, ToPrimitive};
use satgrid_cnf::Lit;
use satgrid_puzzle::BigInt;

use super::{Builder, sum, unary::Unary};
use crate::{
    Limit,
    model::{Linear, Sum, UNBOUNDED},
};

/// The sum in the order encoding, once it is built and if it is small enough: then each bound is one
/// of its literals, and what the solver learnt under one bound serves the next.
#[derive(Default)]
pub(crate) struct Ladder {
    unary: Option<Unary>,
    /// The greatest bound that it can tell.
    highest: i64,
}

impl Ladder {
    pub fn at_most(&mut self, builder: &mut Builder, cost: &Sum, bound: &BigInt) -> Result<Lit, Limit> {
        let Some(bound) = (bound - cost.constant).to_i64().filter(|bound| bound.abs() < UNBOUNDED) else {
            return Ok(Lit::constant(bound.is_positive()));
        };
        builder.set_conditions(&[]);
        if self.unary.is_none() || bound > self.highest {
            *self = Ladder { unary: sum::unary_up_to(builder, &cost.terms, bound)?, highest: bound };
        }
        if let Some(unary) = &self.unary {
            return Ok(!unary.reaches(bound + 1));
        }
        // Binary adders are gates, so they too are built only once.
        let is_on = builder.cnf.fresh();
        builder.set_guard(!is_on);
        sum::encode(builder, &Linear::new(cost.terms.iter().copied(), -UNBOUNDED, bound))?;
        Ok(is_on)
    }
}
