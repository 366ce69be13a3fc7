//! Why a puzzle is broken, where it is loose, and which clues are spare.
//!
//! Each clue stands behind a selector in one incremental solver, so leaving it out is an
//! assumption.

use std::time::Instant;

use itertools::Itertools;
use satgrid_cnf::Lit;
use satgrid_encoder::Scope;
use satgrid_puzzle::{BigInt, Cell, ClueId, Op, Puzzle, Rule, Solution, VariableId};

use crate::{Error, Goal, Options, Stats, Status, candidates, session::Session, solve, window};

/// The answer to [`explain`].
#[derive(Clone, Debug)]
pub enum Explanation {
    /// There is no solution.
    Broken {
        /// Clues that clash, and would not without any one of them.
        conflict: Vec<ClueId>,
        /// If they are givens that break a rule of the grid as they stand: that rule.
        grid_rule: Option<String>,
        /// They break a rule as they stand, with no reasoning needed.
        is_outright: bool,
        /// Each clue whose removal alone makes the puzzle solvable.
        repairs: Vec<ClueId>,
    },
    /// There are several solutions.
    Loose {
        /// The cells that differ between solutions, with their digits.
        open: Vec<(Cell, Vec<u8>)>,
        /// Further givens that make it unique, none of them spare.
        pins: Vec<Pin>,
    },
    /// There is one solution.
    Unique {
        /// Each clue without which the solution is still this one alone.
        redundant: Vec<ClueId>,
    },
}

/// A value to give away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pin {
    /// A given digit.
    Cell(Cell, u8),
    /// The value of a variable.
    Variable(VariableId, BigInt),
}

/// Explains `puzzle`. The statistics have the CNF with selectors, and all the time taken.
pub fn explain(puzzle: &Puzzle, options: &Options) -> Result<(Explanation, Stats), Error> {
    let (options, start) = (options.started(), Instant::now());
    let mut session = Session::new(puzzle, &options, Scope::Selectable)?;
    if session.encoded.is_windowed {
        let message = "explain needs every integer declared with bounds, as in `int x in -100..100`";
        return Err(Error::Refused(message.into()));
    }
    let outcome = solve(puzzle, &options, Goal::Uniqueness)?;
    let explanation = match outcome.status {
        Status::None => broken(&mut session)?,
        Status::Unique => Explanation::Unique { redundant: redundant(&mut session, &outcome.solutions[0])? },
        Status::Multiple => loose(puzzle, &options, &outcome.solutions[0])?,
        Status::Solved | Status::Unknown => return Err(Error::OutOfTime("the search ended undecided")),
    };
    Ok((explanation, Stats { solve: start.elapsed().saturating_sub(session.stats.encode), ..session.stats }))
}

fn selectors(session: &Session, clues: &[ClueId]) -> Vec<Lit> {
    clues.iter().map(|clue| session.encoded.selectors[clue.0]).collect()
}

/// Every clue on but one, which is off and not just free: without its dot, an edge falls under
/// the negative rules.
fn all_but(session: &Session, left_out: ClueId) -> Vec<Lit> {
    session.encoded.selectors.iter().enumerate().map(|(index, on)| on.is(index != left_out.0)).collect()
}

fn broken(session: &mut Session) -> Result<Explanation, Error> {
    let puzzle = session.puzzle;
    let (mut grid_rule, mut is_outright) = (None, true);
    let suspects = if let Some(clash) = puzzle.clash_of_givens() {
        grid_rule = Some(clash.rule);
        givens_on(puzzle, &clash.cells)
    } else if let Some(clues) = clue_against_its_givens(session)? {
        clues
    } else {
        is_outright = false;
        (0..puzzle.clues.len()).map(ClueId).collect()
    };
    let conflict = minimal_conflict(session, suspects.clone())?;
    // Fewer givens than the rule names may clash too, but then not outright.
    if grid_rule.is_some() && conflict != suspects {
        (grid_rule, is_outright) = (None, false);
    }
    // A repair must take a clue out of every conflict, so out of this one.
    let mut repairs = Vec::new();
    for &clue in &conflict {
        repairs.extend(session.find(all_but(session, clue))?.map(|_| clue));
    }
    Ok(Explanation::Broken { conflict, grid_rule, is_outright, repairs })
}

fn givens_on(puzzle: &Puzzle, cells: &[Cell]) -> Vec<ClueId> {
    puzzle.rules().positions(|rule| matches!(rule, Rule::Given(cell, _) if cells.contains(cell))).map(ClueId).collect()
}

/// A clue that fails on its own, or with the givens in its own cells.
fn clue_against_its_givens(session: &mut Session) -> Result<Option<Vec<ClueId>>, Error> {
    let puzzle = session.puzzle;
    let Some(grid) = &puzzle.grid else { return Ok(None) };
    let givens = puzzle.givens();
    for (index, rule) in puzzle.rules().enumerate() {
        let cells = match rule {
            Rule::Given(..) => continue,
            Rule::Holds(term) => {
                let parts = puzzle.terms.reachable([*term]).into_iter();
                parts
                    .filter_map(|part| if let Op::Cell(cell) = puzzle.terms[part].op { Some(cell) } else { None })
                    .collect()
            }
            Rule::Global(global) => {
                let given = |cell: &Cell| givens[grid.index(*cell)].map(i64::from);
                let is_repeat = |[a, b]: &[Cell; 2]| given(a).is_some() && given(a) == given(b);
                let is_forbidden = |edge @ [a, b]: &[Cell; 2]| {
                    let relates = |(a, b)| global.forbidden_dots().iter().any(|dot| dot.relates(a, b));
                    given(a).zip(given(b)).is_some_and(relates)
                        && !puzzle.rules().any(|other| other.exempts(rule, *edge))
                };
                let pairs = global.distinct_sets(grid).into_iter().flat_map(|set| set.into_iter().array_combinations());
                let Some(pair) = pairs.filter(is_repeat).chain(grid.edges().filter(is_forbidden)).next() else {
                    continue;
                };
                pair.to_vec()
            }
            _ => rule.cells(grid),
        };
        let clues = givens_on(puzzle, &cells).into_iter().chain([ClueId(index)]).sorted().collect_vec();
        if session.find(selectors(session, &clues))?.is_none() {
            return Ok(Some(clues));
        }
    }
    Ok(None)
}

/// Tries to leave out each clue in turn, and follows the solver's cores to drop many at once.
fn minimal_conflict(session: &mut Session, suspects: Vec<ClueId>) -> Result<Vec<ClueId>, Error> {
    let (mut conflict, mut needed) = (suspects, 0);
    while needed < conflict.len() {
        let mut rest = conflict.clone();
        rest.remove(needed);
        let assumptions = selectors(session, &rest);
        if session.find(assumptions.iter().copied())?.is_some() {
            needed += 1;
        } else {
            // The clues found to be needed are in every core, so they keep their places.
            let core = session.core(&assumptions);
            conflict = rest.into_iter().filter(|clue| core.contains(&session.encoded.selectors[clue.0])).collect();
        }
    }
    Ok(conflict)
}

fn redundant(session: &mut Session, solution: &Solution) -> Result<Vec<ClueId>, Error> {
    let puzzle = session.puzzle;
    session.add_clause(session.encoded.decoder.differs_from(solution));
    let mut redundant = Vec::new();
    for clue in (0..puzzle.clues.len()).map(ClueId) {
        // Only a clue that lifts another rule can take the solution with it.
        let can_exempt = matches!(puzzle.clues[clue.0].rule, Rule::Dot(..) | Rule::Mark(..));
        let is_still_solved = !can_exempt || puzzle.keeping(|other| other != clue).check(solution).is_ok();
        if is_still_solved && session.find(all_but(session, clue))?.is_none() {
            redundant.push(clue);
        }
    }
    Ok(redundant)
}

fn loose(puzzle: &Puzzle, options: &Options, solution: &Solution) -> Result<Explanation, Error> {
    let mut open = Vec::new();
    if let Some(grid) = &puzzle.grid {
        let candidates = candidates(puzzle, options)?;
        if candidates.status == Status::Unknown {
            return Err(Error::OutOfTime("the search ended undecided"));
        }
        open.extend(grid.cells().zip(candidates.digits).filter(|(_, digits)| digits.len() > 1));
    }
    let mut session = window::open_session(puzzle, options)?;
    let decoder = &session.encoded.decoder;
    // The cells with the most candidates tell the most, so they are tried first.
    let cells = puzzle.grid.iter().flat_map(|grid| {
        open.iter().sorted_by_key(|(_, digits)| std::cmp::Reverse(digits.len())).map(|&(cell, _)| {
            let digit = solution.cells[grid.index(cell)];
            (Pin::Cell(cell, digit), decoder.cells[grid.index(cell)].pin(&digit.into()))
        })
    });
    let variables =
        decoder.variables.iter().zip(&solution.values).enumerate().filter(|(_, ((_, is_hidden), _))| !is_hidden);
    let variables =
        variables.map(|(id, ((readout, _), value))| (Pin::Variable(VariableId(id), value.clone()), readout.pin(value)));
    let mut unused = cells.chain(variables).collect_vec();
    session.add_clause(session.encoded.decoder.differs_from(solution));

    let assumptions = |pins: &[(Pin, Vec<Lit>)]| pins.iter().flat_map(|(_, lits)| lits.clone()).collect_vec();
    let mut pins = Vec::new();
    while let Some(other) = session.find(assumptions(&pins))? {
        let differing = unused.iter().position(|(_, lits)| !lits.iter().all(|&lit| other.holds(lit)));
        pins.push(unused.remove(differing.expect("another solution differs somewhere")));
    }
    for place in (0..pins.len()).rev() {
        let pin = pins.remove(place);
        if session.find(assumptions(&pins))?.is_some() {
            pins.insert(place, pin);
        }
    }
    Ok(Explanation::Loose { open, pins: pins.into_iter().map(|(pin, _)| pin).collect() })
}
