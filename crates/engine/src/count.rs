//! Counting and listing solutions.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering},
    time::Instant,
};

use satgrid_backend::{Projection, Propagator, enumerate};
use satgrid_encoder::{Decoder, Readout};
use satgrid_puzzle::{Puzzle, Solution};

use crate::{Error, Options, Stats, window};

/// Why counting ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every solution was counted.
    Exact,
    /// There are more solutions than the caller wanted.
    Limit,
    /// The time ran out, or the user interrupted.
    Stopped,
    /// Integers without bounds may have more solutions outside the window searched.
    Window,
}

/// The answer to [`count`].
#[derive(Clone, Copy, Debug)]
pub struct Count {
    /// The solutions found.
    pub solutions: u64,
    /// Whether that is all of them.
    pub ending: Ending,
    /// The size of the CNF, and the work done.
    pub stats: Stats,
}

/// Counts up to `limit` solutions, keeping `progress` at the number so far.
pub fn count(puzzle: &Puzzle, options: &Options, limit: Option<u64>, progress: &AtomicU64) -> Result<Count, Error> {
    visit_all(puzzle, options, limit, |_, _, so_far| {
        progress.store(so_far, Ordering::Relaxed);
        Ok(ControlFlow::Continue(()))
    })
}

/// Passes up to `limit` checked solutions to `visit`, as they are found.
pub fn for_each_solution(
    puzzle: &Puzzle,
    options: &Options,
    limit: Option<u64>,
    mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
) -> Result<Count, Error> {
    let rules = puzzle.rulebook();
    visit_all(puzzle, options, limit, |decoder, values, _| {
        let solution = decoder.decode(|lit| values.holds(lit));
        rules.check(&solution)?;
        Ok(visit(&solution))
    })
}

fn visit_all(
    puzzle: &Puzzle,
    options: &Options,
    limit: Option<u64>,
    mut visit: impl FnMut(&Decoder, &Propagator, u64) -> Result<ControlFlow<()>, Error>,
) -> Result<Count, Error> {
    let options = options.started();
    let session = window::open_session(puzzle, &options)?;
    let encoded = &session.encoded;
    // Urgent, so that an interrupted count can still say how far it got.
    let stop =
        if encoded.is_windowed { options.with_patience(window::PATIENCE).stop } else { options.stop.clone().urgent() };
    let (start, mut solutions, mut broke_off) = (Instant::now(), 0, None);
    let is_complete = enumerate(&encoded.cnf, &projection(&encoded.decoder), &options.backend, &stop, |values| {
        // One past the limit is looked for, so that a count of exactly the limit is exact.
        let flow = if Some(solutions) == limit {
            Ok(ControlFlow::Break(()))
        } else {
            solutions += 1;
            visit(&encoded.decoder, values, solutions)
        };
        if let Ok(ControlFlow::Continue(())) = flow {
            return ControlFlow::Continue(());
        }
        broke_off = Some(flow);
        ControlFlow::Break(())
    })?;
    let ending = match broke_off.transpose()? {
        Some(_) => Ending::Limit,
        None if encoded.is_windowed => Ending::Window,
        None if is_complete => Ending::Exact,
        None => Ending::Stopped,
    };
    Ok(Count { solutions, ending, stats: Stats { solve: start.elapsed(), ..session.stats } })
}

fn projection(decoder: &Decoder) -> Projection {
    let groups = |readout: &Readout| match readout {
        // Low bits first, as they decide the low bits of sums and products.
        Readout::Bits(_) => readout.literals().into_iter().map(|bit| vec![!bit]).collect(),
        _ => vec![readout.literals()],
    };
    decoder.shown().flat_map(groups).filter(|group| !group.is_empty()).collect()
}
