//! `satgrid encode`.

use satgrid_encoder::export;
use satgrid_engine::{self as engine, Options};
use satgrid_language::{self as language, Diagnostic};

use crate::{
    exit::{Exit, Failure, Result},
    flags::{EncodingFlags, OutputFlags},
    input::InputFlags,
    output::Output,
    render, report,
};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  satgrid encode --example sudo-sudoku -o sudo.cnf
  cadical -q sudo.cnf | satgrid decode sudo.cnf")]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// Also report the size of the CNF and the time taken
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    encoding: EncodingFlags,
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let document = flags.input.only_document()?;
    let options = Options { settings: flags.encoding.settings(), ..Options::default() };
    let (encoded, stats) =
        engine::encode(&document.puzzle, &options).map_err(|error| Failure::from(error).about(&document))?;
    if encoded.is_windowed {
        report::note(&Diagnostic::new("an integer has no bounds, so the CNF holds only its values of up to 32 bits"));
    }
    if flags.stats {
        report::say(&render::stats(&stats));
    }
    let mut output = Output::open(flags.output.output.as_deref())?;
    export::write(&mut output, &encoded, &language::embed(&document))?;
    output.finish().map(|()| Exit::Done)
}
