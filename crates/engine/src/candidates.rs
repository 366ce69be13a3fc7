//! The digits that each cell has in some solution.

use satgrid_cnf::{Lit, answer::Answer};
use satgrid_encoder::Readout;
use satgrid_puzzle::Puzzle;

use crate::{Error, Options, Stats, Status, in_time, window};

/// The answer to [`candidates`].
#[derive(Clone, Debug)]
pub struct Candidates {
    /// Each site's digits, sorted. If the status is unknown there may be more.
    pub digits: Vec<Vec<u8>>,
    /// Whether the grid can be filled in no way, one way or several.
    pub status: Status,
    /// The size of the CNF, and the work done.
    pub stats: Stats,
}

/// Asks for a solution with a digit not yet seen in its cell, until there is none.
pub fn candidates(puzzle: &Puzzle, options: &Options) -> Result<Candidates, Error> {
    let board =
        puzzle.board.as_ref().ok_or_else(|| Error::Refused("candidates are for cells, and there is no grid".into()))?;
    let options = options.started();

    let mut digits: Vec<Vec<u8>> = vec![Vec::new(); board.site_count()];
    let Some(mut session) = in_time(window::open_up_to_symmetry(puzzle, &options, |_| true))? else {
        return Ok(Candidates { digits, status: Status::Unknown, stats: Stats::NONE });
    };
    let mut unseen: Vec<Lit> = session.encoded.decoder.sites.iter().flat_map(Readout::literals).collect();
    let is_exact = loop {
        let model = match session.ask([])? {
            Answer::Satisfiable(model) => model,
            Answer::Unsatisfiable => break !session.encoded.is_windowed,
            Answer::Unknown => break false,
        };
        for (seen, digit) in digits.iter_mut().zip(session.solution(&model)?.sites) {
            for twin in session.twins.of(digit) {
                if let Err(place) = seen.binary_search(&twin) {
                    seen.insert(place, twin);
                }
            }
        }
        // Each such clause implies the one before, so none has to be taken back.
        unseen.retain(|&lit| !model.holds(lit));
        session.add_clause(unseen.iter().copied());
    };
    let status = match digits.iter().map(Vec::len).max() {
        _ if !is_exact => Status::Unknown,
        Some(0) => Status::None,
        Some(1) if puzzle.variables.is_empty() => Status::Unique,
        Some(1) => Status::Solved,
        _ => Status::Multiple,
    };
    Ok(Candidates { digits, status, stats: session.stats })
}
