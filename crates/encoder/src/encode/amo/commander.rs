//! At most one, by a tree of commanders.
//!
//! - Helpers: about n/2, each "one of this group of three is true".
//! - Size: about 3.5n clauses.
//! - Propagation: arc consistency.
//! - Paper: Klieber and Kwon, "Efficient CNF encoding for selecting 1 from N objects", CFV 2007.

use satgrid_cnf::Lit;

use super::pairwise;
use crate::encode::Builder;

const GROUP: usize = 3;

pub(super) fn encode(builder: &mut Builder, lits: &[Lit]) {
    if lits.len() <= GROUP {
        return pairwise::encode(builder, lits);
    }
    let commander_of = |group: &[Lit]| {
        if let [alone] = group {
            return *alone;
        }
        let commander = builder.cnf.fresh();
        builder.define_any(commander, group);
        pairwise::encode(builder, group);
        commander
    };
    let commanders: Vec<Lit> = lits.chunks(GROUP).map(commander_of).collect();
    encode(builder, &commanders);
}
