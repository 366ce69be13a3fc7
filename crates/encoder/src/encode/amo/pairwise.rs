//! At most one, pair by pair.
//!
//! - Helpers: none.
//! - Size: n(n-1)/2 binary clauses.
//! - Propagation: arc consistency, in one step.
//! - Paper: folklore; see Prestwich, "CNF encodings", Handbook of Satisfiability, 2009.

use itertools::Itertools;
use satgrid_cnf::Lit;

use crate::encode::Builder;

pub(super) fn encode(builder: &mut Builder, lits: &[Lit]) {
    for [&a, &b] in lits.iter().array_combinations() {
        builder.clause([!a, !b]);
    }
}
