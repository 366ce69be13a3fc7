//! Equations and other conditions: to primitives where they fit, and to gates where they do not.

use itertools::Itertools;
use num_traits::{Signed, ToPrimitive};
use rustc_hash::{FxHashMap, FxHashSet};
use satgrid_puzzle::{BigInt, Op, TermId, Terms};

use super::cliques;
use crate::{
    Scope,
    arithmetic::{LinearForm, conjuncts},
    model::{Linear, Model, Primitive, UNBOUNDED, Var},
};

/// Past this many operands, a `distinct` of sums is left to gates, which refuse it if need be.
const MAX_DISTINCT_SUMS: usize = 200;

pub(super) struct Conditions<'a> {
    terms: &'a Terms,
    /// Switchable clues must not be merged with each other.
    can_merge: bool,
    unequal_pairs: Vec<[Var; 2]>,
    stand_ins: FxHashMap<TermId, Var>,
    done: FxHashSet<(TermId, bool)>,
}

/// `sum of terms + constant`, small enough for 64-bit arithmetic.
struct Sum {
    terms: Vec<(i64, Var)>,
    constant: i64,
}

impl<'a> Conditions<'a> {
    pub fn new(terms: &'a Terms, scope: Scope) -> Self {
        let (stand_ins, done) = Default::default();
        Conditions { terms, can_merge: scope != Scope::Selectable, unequal_pairs: Vec::new(), stand_ins, done }
    }

    pub fn require(&mut self, model: &mut Model, condition: TermId) {
        if !self.can_merge {
            self.done.clear();
        }
        for (term, holds) in conjuncts(self.terms, condition, &mut self.done) {
            if let Some(value) = model.arithmetic.truth(term) {
                if value != holds {
                    model.clause([]);
                }
            } else if self.try_primitive(model, term, holds).is_none() {
                model.add(Primitive::Circuit(term, holds));
            }
        }
    }

    pub fn finish(self, model: &mut Model) {
        model.clue = None;
        cliques::cover(&self.unequal_pairs).into_iter().for_each(|clique| model.all_different(clique));
        for (term, var) in self.stand_ins.into_iter().sorted() {
            model.add(Primitive::Defines(var, term));
        }
    }

    fn try_primitive(&mut self, model: &mut Model, term: TermId, holds: bool) -> Option<()> {
        let node = &self.terms[term];
        match (&node.op, &node.operands[..]) {
            (Op::AtMost, &[a, b]) => {
                let Sum { terms, constant } = self.difference(model, a, b)?;
                let (low, high) = if holds { (-UNBOUNDED, -constant) } else { (1 - constant, UNBOUNDED) };
                model.linear(Linear::new(terms, low, high));
            }
            (Op::Equal, &[a, b]) if holds => {
                let Sum { terms, constant } = self.difference(model, a, b)?;
                model.linear(Linear::new(terms, -constant, -constant));
            }
            (Op::Equal, &[a, b]) => {
                let sum = self.difference(model, a, b)?;
                self.require_nonzero(model, sum);
            }
            (Op::Distinct, operands) if holds => {
                if let Some(vars) = operands.iter().map(|&operand| self.small_var(model, operand)).collect() {
                    model.all_different(vars);
                } else if operands.len() <= MAX_DISTINCT_SUMS {
                    let pairs = operands.iter().array_combinations();
                    let sums: Vec<Sum> = pairs.map(|[&a, &b]| self.difference(model, a, b)).collect::<Option<_>>()?;
                    sums.into_iter().for_each(|sum| self.require_nonzero(model, sum));
                } else {
                    return None;
                }
            }
            _ => model.clause([model.is(self.small_var(model, term)?, holds.into())]),
        }
        Some(())
    }

    fn require_nonzero(&mut self, model: &mut Model, Sum { terms, constant }: Sum) {
        match terms[..] {
            [(weight, var)] => model.clause([model.such_that(var, |value| weight * value + constant != 0)]),
            [(p, a), (q, b)] if p == -q && constant == 0 && self.can_merge => self.unequal_pairs.push([a, b]),
            [(p, a), (q, b)] => model.relate(a, b, |a, b| p * a + q * b + constant != 0),
            _ => {
                let is_negative = model.new_flag();
                model.when([is_negative], |model| model.linear(Linear::new(terms.clone(), -UNBOUNDED, -constant - 1)));
                model.when([!is_negative], |model| model.linear(Linear::new(terms, 1 - constant, UNBOUNDED)));
            }
        }
    }

    fn small_var(&self, model: &Model, term: TermId) -> Option<Var> {
        model.arithmetic.small_var(&self.terms[term].op)
    }

    /// `a - b` over the model's variables, if it is linear in terms that have few values.
    fn difference(&mut self, model: &mut Model, a: TermId, b: TermId) -> Option<Sum> {
        if let (Some(a), Some(b), true) = (self.small_var(model, a), self.small_var(model, b), a != b) {
            return Some(Sum { terms: vec![(1, a), (-1, b)], constant: 0 });
        }
        let arithmetic = &model.arithmetic;
        let form = LinearForm::difference(self.terms, &arithmetic.ranges, |term| arithmetic.is_tainted(term), a, b);
        let mut reach = form.constant.abs();
        let mut leaves = Vec::new();
        for (term, weight) in &form.terms {
            let var = self.small_var(model, *term);
            // A stand-in pays only where it lets a real sum use the unary encodings.
            if var.is_none() && form.terms.len() < 3 {
                return None;
            }
            let (low, high) = arithmetic.small_range(*term)?;
            reach += weight.abs() * low.abs().max(high.abs());
            leaves.push((weight.to_i64()?, *term, var, low, high));
        }
        if reach > BigInt::from(UNBOUNDED >> 4) {
            return None;
        }
        let terms = leaves.into_iter().map(|(weight, term, var, low, high)| {
            (weight, var.unwrap_or_else(|| *self.stand_ins.entry(term).or_insert_with(|| model.new_var(low, high))))
        });
        Some(Sum { terms: terms.collect(), constant: form.constant.to_i64()? })
    }
}
