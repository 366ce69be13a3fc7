//! At most one, by the number of the true literal in binary.
//!
//! - Helpers: ceil(log2 n), the bits of that number.
//! - Size: n ceil(log2 n) binary clauses.
//! - Propagation: arc consistency.
//! - Paper: Frisch, Peugniez, Doggett and Nightingale, "Solving non-Boolean satisfiability problems
//!   with stochastic local search", Journal of Automated Reasoning 2005.

use satgrid_cnf::Lit;

use crate::encode::Builder;

pub(super) fn encode(builder: &mut Builder, lits: &[Lit]) {
    for place in 0..lits.len().next_power_of_two().ilog2() {
        let bit = builder.cnf.fresh();
        for (number, &lit) in lits.iter().enumerate() {
            builder.clause([!lit, bit.is(number >> place & 1 == 1)]);
        }
    }
}
