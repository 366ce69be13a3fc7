//! Variables that all differ: for each value, at most one has it.
//!
//! - Helpers: those of the at-most-one encoding, and for each part of a cage that lies in a house,
//!   "this digit occurs in this part". A house then has each digit in exactly one of its parts,
//!   which lets the solver reason about cages without placing their digits.
//! - Size: an at-most-one per value, and one clause per value where every value must occur.
//! - Propagation: naked and hidden singles; with parts, also locked candidates between houses
//!   and cages.
//! - Paper: the "extended encoding" of Lynce and Ouaknine, "Sudoku as a SAT problem", ISAIM 2006.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use satgrid_cnf::Lit;

use super::{Builder, amo, builder::Lits, sum};
use crate::{
    AmoEncoding,
    groups::GroupId,
    model::{Linear, Primitive, Var, bits, is_single},
};

/// The disjoint cages that are encoded by their combinations, and how the houses cut them.
#[derive(Default)]
pub(super) struct Parts {
    cages: Vec<Vec<Var>>,
    cage_of: FxHashMap<Var, usize>,
}

impl Parts {
    pub fn of(builder: &Builder) -> Parts {
        let (model, mut parts) = (builder.model, Parts::default());
        let cages = model.constraints.iter().filter_map(|constraint| match &constraint.primitive {
            Primitive::Linear(linear) if constraint.when.is_empty() => Some(linear),
            _ => None,
        });
        let has_parts = |cage: &&Linear| builder.settings.implied.has_parts() && sum::wants_combinations(builder, cage);
        for cage in cages.filter(has_parts) {
            let vars = cage.vars().filter(|&var| !is_single(model.domain(var))).collect_vec();
            if vars.len() > 1 && !vars.iter().any(|var| parts.cage_of.contains_key(var)) {
                parts.cage_of.extend(vars.iter().map(|&var| (var, parts.cages.len())));
                parts.cages.push(vars);
            }
        }
        parts
    }

    /// The house cut into its cages' parts and its uncaged cells, if any part has several cells.
    fn cut(&self, house: &[Var]) -> Option<Vec<Vec<Var>>> {
        if self.cages.is_empty() {
            return None;
        }
        let cage = |var: &Var| self.cage_of.get(var).ok_or(*var);
        let by_cage = house.iter().copied().sorted_by_key(cage).collect_vec();
        let parts = by_cage.chunk_by(|a, b| cage(a) == cage(b)).map(Vec::from).collect_vec();
        (parts.len() < house.len()).then_some(parts)
    }
}

pub(super) fn encode(builder: &mut Builder, vars: &[Var], group: Option<GroupId>, parts: &Parts) {
    let model = builder.model;
    let values = vars.iter().fold(0, |values, &var| values | model.domain(var));
    let is_full = values.count_ones() as usize <= vars.len();
    let each_occurs = is_full && builder.settings.implied.has_digits();
    let is_pairwise = amo::choose(builder, vars) == AmoEncoding::Pairwise;
    if is_pairwise {
        separate_pairs(builder, vars, group);
    }
    let cut = parts.cut(vars).filter(|_| is_full && group.is_some());
    for bit in bits(values) {
        let places: Lits = vars.iter().map(|&var| builder.equals(var, bit)).filter(|&lit| lit != Lit::FALSE).collect();
        if !is_pairwise {
            amo::at_most_one(builder, &places);
        }
        if each_occurs {
            builder.clause(places);
        }
        let Some(cut) = &cut else { continue };
        let in_parts: Lits = cut.iter().map(|part| builder.occurs(part, bit)).collect();
        for [(a, in_a), (b, in_b)] in cut.iter().zip(&in_parts).array_combinations() {
            if a.len() + b.len() > 2 {
                builder.clause([!*in_a, !*in_b]);
            }
        }
        if each_occurs {
            builder.clause(in_parts.iter().copied());
        }
        for (part, &in_part) in cut.iter().zip(&in_parts).filter(|(part, _)| part.len() > 1) {
            let cage = &parts.cages[parts.cage_of[&part[0]]];
            if part.len() < cage.len() && in_part != Lit::FALSE {
                let in_cage = builder.occurs(cage, bit);
                let rest: Lits =
                    cage.iter().filter(|var| !part.contains(var)).map(|&var| builder.equals(var, bit)).collect();
                builder.clause([!in_part, in_cage]);
                builder.clause(rest.iter().copied().chain([in_part, !in_cage]));
                if crate::knob("PARTAMO", 1) == 1 {
                    rest.iter().for_each(|&other| builder.clause([!in_part, !other]));
                }
            }
        }
    }
}

/// The pairwise encoding, without the pairs that another group has: a box shares many with lines.
fn separate_pairs(builder: &mut Builder, vars: &[Var], group: Option<GroupId>) {
    for (place, &a) in vars.iter().enumerate() {
        for &b in &vars[..place] {
            let shared = builder.model.domain(a) & builder.model.domain(b);
            if shared != 0 && builder.groups.first_shared(a, b).is_none_or(|first| Some(first) == group) {
                bits(shared).for_each(|bit| builder.clause([!builder.equals(a, bit), !builder.equals(b, bit)]));
            }
        }
    }
}
