//! `satgrid sat`.

use crate::{deadline::Deadline, output::require_distinct};
use std::{io::Write, path::PathBuf};

use satgrid::{Formula, Options, Status};

use crate::{
    exit::{Exit, Failure, Result},
    flags::{OutputFlags, SolverFlags},
    input::Source,
    interrupt,
    output::Output,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  satgrid sat formula.cnf.gz
  satgrid sat formula.cnf --proof formula.drat

Exit codes: 10 satisfiable, 20 unsatisfiable, 0 unknown, 2 bad input.")]
pub struct Flags {
    /// The formula, plain or gzipped [default: standard input]
    #[arg(value_name = "FILE.cnf")]
    formula: Option<PathBuf>,
    /// If the formula is unsatisfiable, write a DRAT proof of that
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Read the clauses as they stand, even if the header disagrees
    #[arg(long)]
    force: bool,
    /// Also print the size of the formula and the time taken, as a comment
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
    if real(&flags.proof).is_some_and(|proof| Some(proof) == real(&flags.formula)) {
        return Err(Failure::new("the proof would replace its own formula; name another file"));
    }
    require_distinct(flags.proof.iter().chain(&flags.output.output))?;
    let (source, deadline) = (Source::of_path(flags.formula.as_deref()), Deadline::after(flags.solver.timeout));
    let formula = match Formula::read(&source.name(), deadline.bound(source.open_unpacked()?), flags.force) {
        Err(_) if deadline.has_passed() => {
            return Output::save(flags.output.output.as_deref(), "s UNKNOWN\n", false).map(|()| Exit::Done);
        }
        formula => formula?,
    };
    let options = deadline.applied_to(flags.solver.applied_to(Options::default()));
    // Where the search can be stopped at no further cost, Ctrl-C leaves no file or process behind.
    if flags.proof.is_some() || flags.solver.is_stoppable() {
        interrupt::catch();
    }
    let verdict = match &flags.proof {
        None => formula.solve(&options)?,
        Some(path) => {
            let mut proof = Output::open(Some(path))?;
            let verdict = formula.solve_with_proof(&options, &mut proof)?;
            if verdict.status == Status::None {
                proof.finish()?;
            }
            verdict
        }
    };
    let exit = match verdict.status {
        Status::None => Exit::Unsatisfiable,
        Status::Unknown => Exit::Done,
        _ => Exit::Satisfiable,
    };
    let mut output = Output::open(flags.output.output.as_deref())?;
    if flags.stats {
        writeln!(output, "c {}", verdict.stats.to_string().replace("encode", "read"))?;
    }
    verdict.write(&mut output)?;
    output.close(exit != Exit::Done).map(|()| exit)
}
