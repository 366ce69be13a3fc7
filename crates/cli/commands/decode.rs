//! `satgrid decode`.

use std::{io::Write, path::PathBuf, time::Duration};

use satgrid_cnf::answer::{self, AnswerError};
use satgrid_encoder::export::{self, Export};
use satgrid_engine::{self as engine, Options};
use satgrid_language::Document;

use super::solve;
use crate::{
    exit::{Exit, Failure, Result},
    flags::{self, OutputFlags},
    input::Source,
    output::Output,
    report,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cadical -q sudo.cnf | satgrid decode sudo.cnf
  minisat sudo.cnf answer; satgrid decode sudo.cnf answer")]
pub struct Flags {
    /// A formula that `satgrid encode` wrote
    #[arg(value_name = "FILE.cnf")]
    formula: PathBuf,
    /// The solver's `s` and `v` lines, or MiniSat's result file [default: standard input]
    answer: Option<PathBuf>,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
    /// How long to spend on confirming an answer of "unsatisfiable"
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let (formula, answer) = (Source::of_path(Some(&flags.formula)), Source::of_path(flags.answer.as_deref()));
    let Export { cnf, decoder, puzzle } =
        export::read(formula.open_unpacked()?).map_err(|error| report::of_syntax(&formula.name(), error))?;
    let name = format!("the puzzle in {}", formula.name());
    let document =
        satgrid_smt::read_script(&name, &puzzle).unwrap_or_else(|| satgrid_language::read(&name, &puzzle))?;
    let document = Document { source: formula.name().into(), ..document };
    let answer = answer::read(answer.open_unpacked()?, &cnf).map_err(|error| match error {
        AnswerError::Syntax(error) => report::of_syntax(&answer.name(), error).into(),
        other => Failure::new(format!("{}: {other}", answer.name())),
    })?;
    let outcome =
        engine::decode(&document.puzzle, &decoder, &answer, &Options { timeout: flags.timeout, ..Options::default() })?;
    let mut output = Output::open(flags.output.output.as_deref())?;
    let text = if flags.json {
        solve::json(&document, &outcome).line()
    } else {
        solve::text(&document, &outcome, true, output.has_colour)
    };
    output.write_all(text.as_bytes())?;
    output.finish().map(|()| Exit::of(outcome.status))
}
