//! `satgrid sat`.

use std::{io::Write, path::PathBuf, time::Instant};

use satgrid_backend::{Backend, solve_with_proof};
use satgrid_cnf::{
    answer::{self, Answer},
    dimacs::{self, HeaderCheck},
};
use satgrid_engine::{Error, Stats};

use crate::{
    exit::{Exit, Failure, Result},
    flags::{OutputFlags, SolverFlags},
    input::Source,
    interrupt,
    output::Output,
    render, report,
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
    let (source, backend, start) = (Source::of_path(flags.formula.as_deref()), flags.solver.backend(), Instant::now());
    if flags.proof.is_some() && backend != Backend::Varisat {
        return Err(Failure::new("only varisat writes proofs"));
    }
    let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
    if real(&flags.proof).is_some_and(|proof| Some(proof) == real(&flags.formula)) {
        return Err(Failure::new("the proof would replace its own formula; name another file"));
    }
    let stop = interrupt::stop().or_after(flags.solver.timeout);
    let check = if flags.force { HeaderCheck::Lenient } else { HeaderCheck::Strict };
    let cnf = dimacs::read(source.open_unpacked()?, check, |_, _| {})
        .map_err(|error| report::of_syntax(&source.name(), error))?;
    let mut stats = Stats {
        variables: cnf.variable_count(),
        clauses: cnf.clause_count(),
        encode: start.elapsed(),
        ..Stats::default()
    };

    // Where the search can be stopped at no further cost, Ctrl-C leaves no file or process behind.
    if flags.proof.is_some() || backend != Backend::Varisat || stop.has_deadline() {
        interrupt::catch();
    }
    let answer = if let Some(path) = &flags.proof {
        let mut proof = Output::open(Some(path))?;
        let answer = solve_with_proof(&cnf, &stop, &mut proof).map_err(Error::from)?;
        matches!(answer, Answer::Unsatisfiable).then(|| proof.finish()).transpose()?;
        answer
    } else {
        let mut solver = backend.load_untuned(&cnf, &stop);
        let answer = solver.solve(&[]).map_err(Error::from)?;
        stats.conflicts = solver.conflicts();
        // Freeing a large solver clause by clause would only delay the answer.
        std::mem::forget(solver);
        answer
    };
    stats.solve = start.elapsed() - stats.encode;
    let exit = match &answer {
        Answer::Satisfiable(model) if cnf.first_false_clause(model).is_some() => {
            return Err(Failure {
                exit: Exit::Fault,
                ..Failure::new("the solver's model is wrong; please report this")
            });
        }
        Answer::Satisfiable(_) => Exit::Satisfiable,
        Answer::Unsatisfiable => Exit::Unsatisfiable,
        Answer::Unknown => Exit::Done,
    };
    let mut output = Output::open(flags.output.output.as_deref())?;
    if flags.stats {
        writeln!(output, "c {}", render::stats(&stats).replace("encode", "read"))?;
    }
    answer::write(&mut output, &answer, cnf.variable_count())?;
    output.close(exit != Exit::Done).map(|()| exit)
}
