//! How much an encoding may spend.

use std::{cell::Cell, rc::Rc};

use crate::{Limit, MAX_CLAUSES};

/// Looking at the clock costs about as much as writing a clause.
const CALLS_PER_LOOK: u32 = 64;

/// The clauses and the time that an encoding may take.
#[derive(Clone)]
pub struct Budget {
    /// The most clauses, which is no more than [`MAX_CLAUSES`].
    pub(crate) clauses: usize,
    is_time_up: Rc<dyn Fn() -> bool>,
    calls: Cell<u32>,
}

impl Budget {
    /// One of `shares` equal parts of the limit on clauses, until `is_time_up`.
    pub fn new(shares: usize, is_time_up: impl Fn() -> bool + 'static) -> Budget {
        Budget { clauses: MAX_CLAUSES / shares.max(1), is_time_up: Rc::new(is_time_up), calls: Cell::new(0) }
    }

    /// Fails soon after the time is up.
    pub(crate) fn check_time(&self) -> Result<(), Limit> {
        self.calls.set(self.calls.get().wrapping_add(1));
        if self.calls.get().is_multiple_of(CALLS_PER_LOOK) && (self.is_time_up)() { Err(Limit::Time) } else { Ok(()) }
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::new(1, || false)
    }
}
