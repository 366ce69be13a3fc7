//! Unit propagation that finds cheap proofs.
//!
//! Each clause costs the reasons whose flags it has. As in Dijkstra's search, the literal whose proof
//! has the fewest reasons so far is settled next.

use std::{cmp::Reverse, collections::BinaryHeap};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use satgrid_cnf::{Cnf, Lit};
use smallvec::SmallVec;

use super::ReasonId;

/// Sorted.
type Reasons = SmallVec<[u32; 6]>;

/// Why something holds.
pub(super) struct Proof {
    pub reasons: Vec<ReasonId>,
    /// The known literals that it uses.
    pub known: Vec<Lit>,
}

/// That a clause makes a literal true, or with [`Lit::FALSE`] is broken. The cheapest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Inference {
    cost: usize,
    lit: Lit,
    clause: Option<usize>,
    reasons: Reasons,
}

pub(super) struct Tracer {
    /// The clauses without their flags, and the reasons that those stood for.
    cnf: Cnf,
    prices: Vec<Reasons>,
    /// By literal: the clauses that have it.
    occurrences: Vec<Vec<u32>>,
    /// The clauses that what is known does not satisfy.
    live: Vec<u32>,
    /// By literal: how it came to be true.
    settled: Vec<Option<Inference>>,
    trail: Vec<Lit>,
    known_count: usize,
    queue: BinaryHeap<Reverse<Inference>>,
}

impl Tracer {
    /// `flags` are those of the reasons, in order, and `selectors` count as true.
    pub fn new(whole: &Cnf, flags: &[Lit], selectors: &[Lit]) -> Tracer {
        let reason_of: FxHashMap<Lit, u32> = flags.iter().map(|&flag| !flag).zip(0..).collect();
        let unselected: FxHashSet<Lit> = selectors.iter().map(|&on| !on).collect();
        let (mut cnf, mut prices) = (Cnf::with_variables(whole.variable_count()), Vec::new());
        let mut occurrences = vec![Vec::new(); 2 * whole.variable_count()];
        for (index, clause) in (0..).zip(whole.clauses()) {
            let mut price: Reasons = clause.iter().filter_map(|lit| reason_of.get(lit).copied()).collect();
            price.sort_unstable();
            prices.push(price);
            cnf.add(clause.iter().copied().filter(|lit| !reason_of.contains_key(lit) && !unselected.contains(lit)));
            cnf.clause(index as usize).iter().for_each(|lit| occurrences[lit.code()].push(index));
        }
        let (live, settled) = ((0..prices.len() as u32).collect(), occurrences.iter().map(|_| None).collect());
        Tracer { cnf, prices, occurrences, live, settled, trail: Vec::new(), known_count: 0, queue: BinaryHeap::new() }
    }

    fn holds(&self, lit: Lit) -> bool {
        self.settled[lit.code()].is_some()
    }

    fn undo(&mut self, length: usize) {
        self.trail.drain(length..).for_each(|lit| self.settled[lit.code()] = None);
        self.queue.clear();
    }

    fn settle(&mut self, inference: Inference) {
        let lit = inference.lit;
        self.trail.push(lit);
        self.settled[lit.code()] = Some(inference);
    }

    /// Forgets what was deduced. `known` holds for no reason, and has all that was known before.
    pub fn restart(&mut self, known: impl Iterator<Item = Lit>) {
        self.undo(self.known_count);
        for lit in known {
            if !self.holds(lit) {
                self.settle(Inference { cost: 0, lit, clause: None, reasons: Reasons::new() });
            }
        }
        self.known_count = self.trail.len();
        let (cnf, settled) = (&self.cnf, &self.settled);
        self.live.retain(|&clause| cnf.clause(clause as usize).iter().all(|lit| settled[lit.code()].is_none()));
    }

    /// Queues what `clause` implies now, if that takes at most `most` reasons.
    fn look_at(&mut self, clause: usize, most: usize) {
        let lits = self.cnf.clause(clause);
        let mut open = lits.iter().copied().filter(|&lit| !self.holds(!lit));
        let lit = open.next().unwrap_or(Lit::FALSE);
        if open.any(|other| other != lit) || lit != Lit::FALSE && self.holds(lit) {
            return;
        }
        let mut reasons = self.prices[clause].clone();
        reasons.extend(
            lits.iter().flat_map(|&lit| &self.settled[(!lit).code()]).flat_map(|cause| cause.reasons.iter().copied()),
        );
        reasons.sort_unstable();
        reasons.dedup();
        if reasons.len() <= most {
            self.queue.push(Reverse(Inference { cost: reasons.len(), lit, clause: Some(clause), reasons }));
        }
    }

    fn follow(&mut self, lit: Lit, most: usize) {
        for place in 0..self.occurrences[(!lit).code()].len() {
            self.look_at(self.occurrences[(!lit).code()][place] as usize, most);
        }
    }

    /// The goals that follow for the fewest reasons, up to `most`. Up to `few` reasons are all alike.
    pub fn deduce(&mut self, is_goal: impl Fn(Lit) -> bool, few: usize, mut most: usize) -> Vec<Lit> {
        for place in 0..self.live.len() {
            self.look_at(self.live[place] as usize, most);
        }
        let mut goals = Vec::new();
        while let Some(Reverse(inference)) = self.queue.pop().filter(|next| next.0.cost <= most) {
            let Inference { lit, cost, .. } = inference;
            if lit == Lit::FALSE || self.holds(lit) {
                continue;
            }
            if is_goal(lit) {
                goals.push(inference);
                most = most.min(cost.max(few));
            } else {
                self.settle(inference);
                self.follow(lit, most);
            }
        }
        // They are settled last, so that none is a step of another's proof.
        let goals = goals.into_iter().unique_by(|goal| goal.lit).collect_vec();
        let lits = goals.iter().map(|goal| goal.lit).collect();
        goals.into_iter().for_each(|goal| self.settle(goal));
        lits
    }

    /// The proof of a literal that has been deduced.
    pub fn proof_of(&self, lit: Lit) -> Proof {
        self.trace(self.settled[lit.code()].as_ref().expect("it has been deduced"), None)
    }

    fn trace(&self, last: &Inference, supposed: Option<Lit>) -> Proof {
        let (mut pending, mut seen, mut known) = (vec![last], FxHashSet::default(), Vec::new());
        while let Some(inference) = pending.pop() {
            match inference.clause {
                None => known.extend(Some(inference.lit).filter(|&lit| Some(lit) != supposed)),
                Some(clause) => {
                    let causes =
                        self.cnf.clause(clause).iter().filter(|&&lit| lit != inference.lit && seen.insert(lit));
                    pending.extend(causes.filter_map(|&lit| self.settled[(!lit).code()].as_ref()));
                }
            }
        }
        Proof { reasons: last.reasons.iter().map(|&reason| reason as usize).collect(), known }
    }

    /// A proof, with at most `most` reasons, that `supposed` cannot hold.
    pub fn refute(&mut self, supposed: Lit, most: usize) -> Option<Proof> {
        if self.holds(!supposed) {
            return None;
        }
        let (length, mut proof) = (self.trail.len(), None);
        self.queue.clear();
        self.queue.push(Reverse(Inference { cost: 0, lit: supposed, clause: None, reasons: Reasons::new() }));
        while let Some(Reverse(inference)) = self.queue.pop() {
            let lit = inference.lit;
            if lit == Lit::FALSE {
                proof = Some(self.trace(&inference, Some(supposed)));
                break;
            }
            // Where the opposite has been settled since, the clause is queued again as broken.
            if !self.holds(lit) && !self.holds(!lit) {
                self.settle(inference);
                self.follow(lit, most);
            }
        }
        self.undo(length);
        proof
    }
}
