//! Integers without bounds are searched in windows of growing width.

use std::time::Duration;

use satgrid_cnf::answer::Answer;
use satgrid_encoder::Scope;
use satgrid_puzzle::Puzzle;

use crate::{Error, Options, session::Session};

/// The widths tried, in bits.
pub(crate) const WIDTHS: [u32; 7] = [4, 8, 16, 32, 64, 128, 256];
/// How long widening may go on when the user has set no timeout: it may never settle anything.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);
/// The widest window for questions that must settle on one.
pub(crate) const WIDEST_SINGLE: u32 = 32;

/// Whether it is proved that every solution lies within this window.
pub(crate) fn holds_all(puzzle: &Puzzle, options: &Options, bits: u32) -> Result<bool, Error> {
    match Session::new(puzzle, options, Scope::Beyond(bits)) {
        Ok(mut session) => Ok(matches!(session.ask([])?, Answer::Unsatisfiable)),
        Err(Error::TooLarge(_)) => Ok(false),
        Err(error) => Err(error),
    }
}

/// The puzzle in the narrowest window that holds all its solutions, or else in [`WIDEST_SINGLE`];
/// its `is_windowed` says which.
pub(crate) fn single<'a>(puzzle: &'a Puzzle, options: &'a Options) -> Result<Session<'a>, Error> {
    let mut session = Session::new(puzzle, options, Scope::Within(WIDTHS[0]))?;
    if session.encoded.is_windowed {
        let patient = options.with_patience(PATIENCE);
        for bits in WIDTHS.into_iter().take_while(|&bits| bits <= WIDEST_SINGLE) {
            session = Session::new(puzzle, options, Scope::Within(bits))?;
            if holds_all(puzzle, &patient, bits)? {
                session.encoded.is_windowed = false;
                break;
            }
        }
    }
    Ok(session)
}
