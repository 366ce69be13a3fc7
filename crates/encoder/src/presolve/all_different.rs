//! What solvers of sudoku call naked singles, hidden singles and locked candidates.

use smallvec::SmallVec;

use super::{Contradiction, Outcome, Presolver};
use crate::{
    groups::{GroupId, Groups},
    model::{Mask, Var, bits, is_single},
};

impl Presolver<'_> {
    pub(super) fn all_different(&mut self, vars: &[Var]) -> Outcome {
        let (mut once, mut twice, mut taken, mut taken_twice, mut open): (Mask, Mask, Mask, Mask, Mask) =
            (0, 0, 0, 0, 0);
        for &var in vars {
            let domain = self.model.domain(var);
            let fixed = if is_single(domain) { domain } else { 0 };
            twice |= once & domain;
            once |= domain;
            taken_twice |= taken & fixed;
            taken |= fixed;
            open |= domain ^ fixed;
        }
        let values = once.count_ones() as usize;
        if taken_twice != 0 || values < vars.len() {
            return Err(Contradiction);
        }
        let hidden = if values == vars.len() { open & !twice } else { 0 };
        if hidden | (open & taken) == 0 {
            return Ok(());
        }
        for &var in vars {
            let domain = self.model.domain(var);
            if !is_single(domain) {
                self.narrow(var, if domain & hidden == 0 { !taken } else { hidden })?;
            }
        }
        Ok(())
    }

    /// If a house has a value only where it overlaps another group, the rest of that group loses it.
    pub(super) fn lock_candidates(&mut self, groups: &Groups) -> Outcome {
        for (id, house) in (0..).zip(&groups.all).filter(|(_, group)| group.is_full) {
            let open: SmallVec<[Var; 16]> =
                house.vars.iter().copied().filter(|&var| !is_single(self.model.domain(var))).collect();
            let (once, twice) = open.iter().fold((0, 0), |(once, twice): (Mask, Mask), &var| {
                (once | self.model.domain(var), twice | (once & self.model.domain(var)))
            });
            let taken = house.vars.iter().map(|&var| self.model.domain(var)).filter(|&domain| is_single(domain));
            for bit in bits(once & twice & !taken.fold(0, |taken, domain| taken | domain)) {
                let mut places = open.iter().copied().filter(|&var| self.model.domain(var) >> bit & 1 == 1);
                let Some(first) = places.next() else { continue };
                let holds_all = |other: &GroupId| places.clone().all(|var| groups.containing(var).contains(other));
                let others = groups.containing(first).iter().copied().filter(|&other| other != id);
                for other in others.filter(holds_all).collect::<SmallVec<[GroupId; 4]>>() {
                    for &var in &groups.all[other as usize].vars {
                        if !groups.containing(var).contains(&id) {
                            self.narrow(var, !(1 << bit))?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
