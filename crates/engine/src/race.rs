//! Racing several encodings of one hard puzzle on spare threads.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use satgrid_backend::Backend;
use satgrid_encoder::{Implied, Settings, SumEncoding};
use satgrid_puzzle::Puzzle;

use crate::{Error, Goal, Options, Outcome, Status, solve};

/// Most puzzles of `docs/performance.md` are done by then, and so never pay for a race.
const HEAD_START: Duration = Duration::from_millis(100);

/// Together the rivals may have half the clauses of the first runner, so a large puzzle has none.
const RIVAL_MEMORY_SHARES: usize = 2 * RIVALS.len();

/// The rivals, in the order in which they get a thread.
const RIVALS: [(SumEncoding, Implied); 4] = [
    (SumEncoding::Combinations, Implied::NoParts),
    (SumEncoding::SequentialCounter, Implied::All),
    (SumEncoding::DecisionDiagram, Implied::All),
    (SumEncoding::Totalizer, Implied::NoSums),
];

/// Like [`solve`], but if that takes long, up to `spare_threads()` other encodings join in and the
/// first answer wins. There is no race if the user has chosen an encoding or an outside solver.
///
/// This is for a program that exits soon after: so that the first runner need not pay for being
/// stoppable, it is left running if it loses.
pub fn solve_racing(
    puzzle: &Puzzle,
    options: &Options,
    goal: Goal,
    spare_threads: impl FnOnce() -> usize,
) -> Result<Outcome, Error> {
    if options.settings != Settings::default() || matches!(options.backend, Backend::Outside(_)) {
        return solve(puzzle, options, goal);
    }
    let (puzzle, is_over) = (Arc::new(puzzle.clone()), Arc::new(AtomicBool::new(false)));
    let mut options = options.started();
    options.stop = options.stop.or_flag(&is_over);
    let (sender, results) = mpsc::channel();
    let enter = |options: Options, is_first: bool| {
        let (puzzle, sender) = (Arc::clone(&puzzle), sender.clone());
        thread::spawn(move || sender.send((solve(&puzzle, &options, goal), is_first)).ok());
    };
    enter(options.clone(), true);
    if let Ok((result, _)) = results.recv_timeout(HEAD_START) {
        return result;
    }
    for (seed, (sum, implied)) in (0..).zip(RIVALS).take(spare_threads()) {
        // The shuffle makes a different search even of a puzzle without sums.
        let (settings, stop) = (Settings { sum, implied, ..options.settings }, options.stop.clone().urgent());
        enter(
            Options { settings, stop, shuffle: Some(seed), memory_shares: RIVAL_MEMORY_SHARES, ..options.clone() },
            false,
        );
    }
    drop(sender);
    let is_decided = |outcome: &Outcome| {
        outcome.status != Status::Unknown && (outcome.status != Status::Solved || goal == Goal::First)
    };
    let winner = results.iter().find(|(result, is_first)| *is_first || result.as_ref().is_ok_and(is_decided));
    is_over.store(true, Ordering::Relaxed);
    winner.expect("the first runner always reports").0
}
