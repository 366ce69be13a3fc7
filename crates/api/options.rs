//! How to encode and how long to search.

use std::time::Duration;

use crate::{AmoEncoding, SumEncoding};

/// How to encode and how long to search. The default chooses the encodings and never gives up.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options(pub(crate) satgrid_engine::Options);

impl Options {
    /// How sums become clauses.
    pub fn sum_encoding(mut self, encoding: SumEncoding) -> Options {
        self.0.settings.sum = encoding;
        self
    }

    /// How "at most one" becomes clauses.
    pub fn amo_encoding(mut self, encoding: AmoEncoding) -> Options {
        self.0.settings.amo = encoding;
        self
    }

    /// Whether to propagate first, and encode only what is left.
    pub fn presolve(mut self, is_on: bool) -> Options {
        self.0.settings.presolve = is_on;
        self
    }

    /// How long each call may take.
    pub fn timeout(mut self, timeout: Duration) -> Options {
        self.0.timeout = Some(timeout);
        self
    }
}
