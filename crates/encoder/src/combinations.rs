//! The sets of digits that can fill a cage.

use crate::model::{Linear, Mask, Model, bits, is_single};

/// More than any 9x9 or most 16x16 cages have; past it, listing them stops paying.
const MAX_COMBINATIONS: usize = 400;
const MAX_STEPS: usize = 50 * MAX_COMBINATIONS;

struct Search<'a> {
    domains: &'a [Mask],
    found: Vec<Mask>,
    steps: usize,
}

/// Every set of digits that the cage's open cells could hold; none if there are too many.
pub(crate) fn combinations(model: &Model, cage: &Linear) -> Option<Vec<Mask>> {
    let (fixed, open): (Vec<Mask>, Vec<Mask>) = cage.vars().map(|var| model.domain(var)).partition(|&d| is_single(d));
    let union = |domains: &[Mask]| domains.iter().fold(0, |union, domain| union | domain);
    let total = cage.low - fixed.iter().map(|domain| i64::from(domain.trailing_zeros())).sum::<i64>();
    let mut search = Search { domains: &open, found: Vec::new(), steps: 0 };
    search.extend(0, union(&open) & !union(&fixed), open.len(), total)?;
    Some(search.found)
}

impl Search<'_> {
    fn extend(&mut self, chosen: Mask, mut available: Mask, missing: usize, total: i64) -> Option<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.found.len() > MAX_COMBINATIONS {
            return None;
        }
        if missing == 0 {
            if total == 0 && self.could_be_placed(chosen) {
                self.found.push(chosen);
            }
            return Some(());
        }
        let largest = bits(available.reverse_bits()).take(missing).map(|bit| i64::from(Mask::BITS - 1 - bit));
        if largest.sum::<i64>() < total {
            return Some(());
        }
        while available.count_ones() as usize >= missing
            && bits(available).take(missing).map(i64::from).sum::<i64>() <= total
        {
            let digit = available.trailing_zeros();
            available &= available - 1;
            self.extend(chosen | 1 << digit, available, missing - 1, total - i64::from(digit))?;
        }
        Some(())
    }

    /// A quick necessary test: no cell's choices are shared by more cells than there are choices.
    fn could_be_placed(&self, digits: Mask) -> bool {
        self.domains.iter().all(|domain| {
            let choices = domain & digits;
            self.domains.iter().filter(|&other| other & digits & !choices == 0).count() <= choices.count_ones() as usize
        })
    }
}
