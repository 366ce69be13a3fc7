//! A layered decision diagram over the one-hot literals.
//!
//! - Helpers: "the first k terms add up to exactly v", for each v on a path to the target.
//! - Size: O(n s d) clauses, for n terms of d values and layers of s nodes.
//! - Propagation: unlike the unary sums it sees holes in domains: a node goes when no value leads in
//!   or out, and a value goes when no node can take it. This is short of domain consistency,
//!   which needs a variable per edge.
//! - Paper: Abío, Gange, Mayer-Eichberger and Stuckey, "On CNF encodings of decision diagrams",
//!   CPAIOR 2016.

use std::collections::BTreeMap;

use satgrid_cnf::Lit;

use crate::{
    Limit,
    encode::{Builder, unary::Target},
    model::{Mask, Var},
};

/// The nodes after some terms, by partial sum.
type Layer = BTreeMap<i64, Lit>;

pub(super) fn encode(builder: &mut Builder, terms: &[(i64, Var)], target: Target) -> Result<(), Limit> {
    let edges = terms.iter().map(|&(weight, var)| {
        builder.model.values(var).map(|value| weight * value).zip(builder.one_hot(var, Mask::MAX)).collect()
    });
    let edges: Vec<Vec<(i64, Lit)>> = edges.collect();
    let mut layers = reachable_layers(builder, terms, &edges, target)?;
    for depth in (0..terms.len()).rev() {
        let (before, after) = layers.split_at_mut(depth + 1);
        before[depth].retain(|sum, _| edges[depth].iter().any(|(step, _)| after[0].contains_key(&(sum + step))));
    }
    if layers[0].is_empty() {
        builder.clause([]);
    }
    for layer in layers.iter_mut().filter(|layer| layer.len() > 1) {
        layer.values_mut().for_each(|node| *node = builder.cnf.fresh());
    }
    for (pair, edges) in layers.windows(2).zip(&edges) {
        connect(builder, &pair[0], &pair[1], edges, 1);
        connect(builder, &pair[1], &pair[0], edges, -1);
    }
    Ok(())
}

fn reachable_layers(
    builder: &Builder,
    terms: &[(i64, Var)],
    edges: &[Vec<(i64, Lit)>],
    target: Target,
) -> Result<Vec<Layer>, Limit> {
    let (mut layers, mut rest, mut clauses) = (vec![Layer::from([(0, Lit::TRUE)])], target.span, 0);
    for (&term, edges) in terms.iter().zip(edges) {
        let (last, span) = (&layers[layers.len() - 1], builder.model.span(term));
        rest = (rest.0 - span.0, rest.1 - span.1);
        clauses += 2 * last.len() * edges.len();
        builder.make_room(clauses)?;
        let sums = last.keys().flat_map(|sum| edges.iter().map(move |(step, _)| sum + step));
        let can_finish = |sum: &i64| sum + rest.0 <= target.high && target.low.is_none_or(|low| sum + rest.1 >= low);
        layers.push(sums.filter(can_finish).map(|sum| (sum, Lit::TRUE)).collect());
    }
    Ok(layers)
}

/// The clauses for following edges from one layer to the next, or with `direction` -1, back.
fn connect(builder: &mut Builder, from: &Layer, to: &Layer, edges: &[(i64, Lit)], direction: i64) {
    let end = |sum: i64, step: i64| to.get(&(sum + direction * step)).copied();
    for (&sum, &node) in from {
        for &(step, value) in edges {
            builder.clause([!node, !value, end(sum, step).unwrap_or(Lit::FALSE)]);
        }
        builder.clause(edges.iter().filter_map(|&(step, _)| end(sum, step)).chain([!node]));
    }
    for &(step, value) in edges {
        let starts = from.iter().filter(|&(&sum, _)| end(sum, step).is_some()).map(|(_, &node)| node);
        builder.clause(starts.chain([!value]));
    }
}
