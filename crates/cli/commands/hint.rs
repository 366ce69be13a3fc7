//! `satgrid hint`.

use satgrid::Status;

use crate::{
    batch::{self, Reply},
    exit::{Exit, Result},
    flags::{BatchFlags, SolverFlags},
    input::InputFlags,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  satgrid hint --example killer
  satgrid hint newspaper.txt -r 'B9 = 4'
  satgrid hint --all --json list.txt")]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// Go on to the end, and rate the difficulty
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let (options, wants_all) = (flags.solver.applied_to(satgrid::Options::default()), flags.all);
    batch::for_each_puzzle(&flags.input, &flags.batch, move |job| {
        let hints = if wants_all { job.puzzle.solving_path(&options)? } else { job.puzzle.hint(&options)? };
        let is_cut_short = wants_all && hints.difficulty.is_none() && hints.status != Status::None;
        let exit = if is_cut_short { Exit::Undecided } else { Exit::of(hints.status) };
        Ok(Reply::of(hints.status, job.report.hints(&hints), exit).about_all_solutions(job))
    })
}
