//! `satgrid solve`.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use satgrid_draw::svg;
use satgrid_engine::{self as engine, Ending, Goal, Options, Outcome, Status};
use satgrid_import::one_line;
use satgrid_language::{Diagnostic, Document};
use satgrid_puzzle::Solution;

use crate::{
    batch::{self, Job, Reply},
    exit::{Exit, Result},
    flags::{BatchFlags, SearchFlags},
    input::InputFlags,
    json::Object,
    output::Output,
    render, report,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  satgrid solve --example sudo-sudoku
  satgrid solve pasted.txt -r 'read \"flag{\" A1..A9 \"}\"'
  satgrid solve 'https://f-puzzles.com/?load=N4Igzgl...' --svg solved.svg
  satgrid solve --json million.txt -o results.jsonl")]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// Stop at the first solution, without looking for a second
    #[arg(long, conflicts_with_all = ["unique", "all"])]
    first: bool,
    /// Count a second solution as a failure
    #[arg(long, conflicts_with = "all")]
    unique: bool,
    /// Print every solution, as it is found
    #[arg(long)]
    all: bool,
    /// With --all, stop after N solutions
    #[arg(long, value_name = "N", requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Also draw the puzzles, with their solutions filled in
    #[arg(long, value_name = "FILE", conflicts_with = "all")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(mut flags: Flags) -> Result<Exit> {
    let options = flags.search.options();
    if flags.all {
        // Solutions are printed as they come, so the puzzles must take turns.
        flags.batch.threads.threads = Some(NonZeroUsize::MIN);
        return batch::for_each_puzzle(&flags.input, &flags.batch, move |job| list(job, &options, flags.limit));
    }
    let goal = if flags.first { Goal::First } else { Goal::Uniqueness };
    let pictures = flags.svg.as_ref().map(|_| Arc::new(Mutex::new(BTreeMap::new())));
    let drawn = pictures.clone();
    let exit = batch::for_each_puzzle(&flags.input, &flags.batch, move |job| {
        let puzzle = &job.document.puzzle;
        let outcome = match job.number == 0 && job.batch.has_threads_to_spare() {
            true => engine::solve_racing(puzzle, &options, goal, || job.batch.spare_threads())?,
            false => engine::solve(puzzle, &options, goal)?,
        };
        if let Some(Ok(mut drawn)) = drawn.as_ref().map(|drawn| drawn.lock()) {
            drawn.insert(job.number, svg::draw(job.document, outcome.solutions.first())?);
        }
        let exit = match outcome.status {
            Status::Multiple if flags.unique => Exit::NoSolution,
            Status::Solved if flags.unique => Exit::Undecided,
            status => Exit::of(status),
        };
        let text = || text(job.document, &outcome, job.number == 0, job.batch.has_colour);
        let reply = job.reply(outcome.status, Some(&outcome.stats), || json(job.document, &outcome), text);
        Ok(Reply { exit, notes: advice(job, &outcome, &options, goal), ..reply })
    })?;
    let pictures = pictures.and_then(|pictures| Some(std::mem::take(&mut *pictures.lock().ok()?))).unwrap_or_default();
    if !pictures.is_empty() {
        Output::save(flags.svg.as_deref(), &svg::sheet(pictures.into_values().collect()), exit < Exit::Undecided)?;
    }
    Ok(exit)
}

pub(super) fn json(document: &Document, outcome: &Outcome) -> Object {
    let object = Object::with_status(outcome.status);
    let (puzzle, solutions) = (&document.puzzle, &outcome.solutions);
    let differing = solutions.get(1).zip(puzzle.board.as_ref()).map(|(second, grid)| {
        let differs = |&cell: &_| second.sites[grid.index(cell)] != solutions[0].sites[grid.index(cell)];
        grid.cells().filter(differs).map(|cell| cell.to_string()).collect::<Vec<_>>()
    });
    solutions
        .iter()
        .take(1)
        .fold(object, |object, solution| object.solution(puzzle, solution))
        .optional("differing", differing)
}

/// The solution, then the status if there is one, then what else the puzzle asks for.
fn on_one_line(document: &Document, solution: &Solution, status: Option<Status>) -> String {
    let puzzle = &document.puzzle;
    let values = puzzle.variables.iter().zip(&solution.values).filter(|(variable, _)| !variable.is_hidden);
    let values = values.map(|(variable, value)| format!("{}={}", variable.name, render::value(variable, value)));
    let mut line = one_line::cells(puzzle, solution.sites.iter().copied().map(Some));
    for part in status.map(|status| status.to_string()).into_iter().chain(values).chain(puzzle.read(solution)) {
        line.extend([if line.is_empty() { "" } else { " " }, &report::printable(&part).replace('\n', " ")]);
    }
    line + "\n"
}

pub(super) fn text(document: &Document, outcome: &Outcome, is_first: bool, has_colour: bool) -> String {
    let (puzzle, status) = (&document.puzzle, outcome.status);
    let (first, second) = (outcome.solutions.first(), outcome.solutions.get(1));
    if document.is_one_line {
        return first.map_or_else(|| format!("{status}\n"), |solution| on_one_line(document, solution, Some(status)));
    }
    let mut text = render::heading(document, is_first);
    text.extend(first.map(|solution| render::solution(puzzle, solution, second, has_colour)));
    text += match status {
        Status::Unique => "unique: there is no other solution\n",
        Status::Multiple => "multiple: another solution differs here\n",
        Status::None => "none: there is no solution\n",
        Status::Solved => "solved: there may be other solutions\n",
        _ => "unknown: the search ended undecided\n",
    };
    text.extend(first.zip(second).map(|(first, second)| render::differences(puzzle, first, second, has_colour)));
    text.extend(first.and_then(|solution| puzzle.read(solution)).map(|read| report::printable(&read) + "\n"));
    text
}

fn advice(job: &Job, outcome: &Outcome, options: &Options, goal: Goal) -> Vec<Diagnostic> {
    let (document, status, mut notes) = (job.document, outcome.status, Vec::new());
    let note = |message: &str| Diagnostic::new(format!("{}:{}: {message}", document.source, document.line));
    let is_improper = matches!(status, Status::None | Status::Multiple);
    if status == Status::None && needs_equal_lines(&document.puzzle, options) {
        let message = "this has no solution only because its rows, and its columns, must all differ";
        notes.push(note(message).help("if they may repeat, add `-r 'equal-lines allowed'`"));
    } else if is_improper && (document.has_drawings || document.ruleset.is_some()) {
        let cause = if document.has_drawings { "only drawn, or written in prose" } else { "only written in prose" };
        let note =
            note(&format!("the likely cause is that some of this puzzle's rules are {cause}; add them with `--rule`"));
        notes.push(Diagnostic {
            help: document.ruleset.as_ref().map(|prose| format!("its setter wrote: {prose}")),
            ..note
        });
    }
    if is_improper && job.number == 0 && document.puzzle.board.is_some() {
        let gain = if status == Status::None {
            "finds the clues that clash"
        } else {
            "shows the open cells, and givens that would settle them"
        };
        notes.push(Diagnostic::new(format!("`satgrid explain` {gain}")));
    }
    if status == Status::Unique
        && document.claimed_solution.as_ref().is_some_and(|claimed| *claimed != outcome.solutions[0].sites)
    {
        notes.push(note("the solution stored in this file is another; a clue may have a special meaning here"));
    }
    if outcome.is_windowed && (status == Status::Unknown || status == Status::Solved && goal == Goal::Uniqueness) {
        notes.push(
            note("an integer has no bounds, so only some of its values were searched")
                .help("give bounds, as in `int x in -1000..1000`"),
        );
    }
    notes
}

fn list(job: &Job, options: &Options, limit: Option<u64>) -> Result<Reply> {
    let (document, puzzle) = (job.document, &job.document.puzzle);
    let is_framed = !job.flags.json && !document.is_one_line && puzzle.board.is_some();
    if is_framed {
        job.batch.print(&job.heading());
    }
    let count = engine::for_each_solution(puzzle, options, limit, |solution| {
        let text = if job.flags.json {
            Object::with_status(Status::Solved).field("puzzle", job.number + 1).solution(puzzle, solution).line()
        } else if is_framed {
            let read = puzzle.read(solution).map(|read| report::printable(&read) + "\n");
            render::solution(puzzle, solution, None, job.batch.has_colour) + &read.unwrap_or_default() + "\n"
        } else {
            on_one_line(document, solution, None)
        };
        if job.batch.print(&text) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let status = super::count::status(&count);
    let exit =
        if matches!(count.ending, Ending::Stopped | Ending::Window) { Exit::Undecided } else { Exit::of(status) };
    let stats = if job.flags.stats { format!(" ({})", render::stats(&count.stats)) } else { String::new() };
    let summary = format!("{}:{}: {}{stats}", document.source, document.line, super::count::in_words(&count));
    let text = if job.flags.json && count.solutions == 0 {
        Object::with_status(status).field("puzzle", job.number + 1).line()
    } else {
        String::new()
    };
    Ok(Reply { text, exit, notes: vec![Diagnostic::new(summary)], tally: Some(status.to_string()), ..Reply::default() })
}

fn needs_equal_lines(puzzle: &satgrid_puzzle::Puzzle, options: &Options) -> bool {
    let mut relaxed = puzzle.clone();
    let board =
        relaxed.board.as_mut().filter(|board| board.genre.keyword == "binary" && board.setting("equal-lines") == 0);
    board.map(|board| board.set("equal-lines", 1)).is_some() && engine::has_any_solution(&relaxed, options)
}
