//! `satgrid bench`.

mod plot;
mod tables;

use std::{io::Write, path::PathBuf, time::Duration};

use itertools::{Itertools, iproduct};
use satgrid_backend::{Backend, OutsideCommand};
use satgrid_encoder::{AmoEncoding, Choice, Implied, Settings, SumEncoding};
use satgrid_engine::{
    Error, Options, Status,
    bench::{Consensus, Measurement, measure},
};
use satgrid_language::{Diagnostic, Document};

use crate::{
    exit::{Exit, Failure, Result},
    flags::{self, OutputFlags, choice},
    input::InputFlags,
    interrupt,
    output::Output,
    progress::Progress,
    report,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  satgrid bench --example sudo-sudoku
  satgrid bench killers/* --sum-encoding auto,totalizer --implied all,none --plot cactus.svg
  satgrid bench puzzle.txt --sum-encoding auto --backend varisat,batsat --solver 'cadical -q' --csv")]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// The sum encodings to compare [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = choice::<SumEncoding>())]
    sum_encoding: Vec<SumEncoding>,
    /// The at-most-one encodings to compare
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "auto", value_parser = choice::<AmoEncoding>())]
    amo_encoding: Vec<AmoEncoding>,
    /// The sets of implied constraints to compare
    #[arg(long, value_name = "SETS", value_delimiter = ',', default_value = "all", value_parser = choice::<Implied>())]
    implied: Vec<Implied>,
    /// Encode each whole puzzle, not just what propagation leaves
    #[arg(long)]
    no_presolve: bool,
    /// The built-in solvers to compare [default: varisat, unless there is a --solver]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = flags::backend())]
    backend: Vec<Backend>,
    /// An outside DIMACS solver to compare; may be repeated
    #[arg(long, value_name = "COMMAND")]
    solver: Vec<OutsideCommand>,
    /// Runs per puzzle and setting, each with the CNF shuffled anew
    #[arg(long, value_name = "N", default_value = "5", value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// The seed of the first shuffle
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    /// Give up on a run after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = flags::seconds)]
    timeout: Duration,
    /// Print one JSON object per puzzle and setting
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print one CSV row per puzzle and setting
    #[arg(long)]
    csv: bool,
    /// Also draw the times: bars for one puzzle, a cactus plot for several
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Runs take turns, so that they do not slow each other, whatever this says
    #[arg(long, hide = true)]
    threads: Option<usize>,
    #[command(flatten)]
    output: OutputFlags,
}

/// One way to solve, with a name made of what sets it apart from the others.
struct Setting {
    name: String,
    options: Options,
}

struct Row<'a> {
    puzzle: String,
    setting: &'a Setting,
    measured: Measurement,
}

impl Row<'_> {
    fn is_settled(&self) -> bool {
        self.measured.status != Status::Unknown
    }

    fn total_ms(&self) -> f64 {
        self.measured.encode_ms.median + self.measured.solve_ms.median
    }
}

impl Flags {
    fn settings(&self) -> Vec<Setting> {
        let sums = if self.sum_encoding.is_empty() { SumEncoding::all().collect() } else { self.sum_encoding.clone() };
        let mut backends =
            self.backend.iter().cloned().chain(self.solver.iter().cloned().map(Backend::Outside)).collect_vec();
        backends.extend(backends.is_empty().then(Backend::default));
        let setting = |(&sum, &amo, &implied, backend): (&SumEncoding, &AmoEncoding, &Implied, &Backend)| {
            let parts = [
                (sums.len(), sum.name().to_owned()),
                (self.amo_encoding.len(), format!("amo {}", amo.name())),
                (self.implied.len(), format!("implied {}", implied.name())),
                (backends.len(), backend.to_string()),
            ];
            let name =
                parts.into_iter().filter(|part| part.0 > 1).map(|part| part.1).reduce(|a, b| format!("{a}, {b}"));
            let settings = Settings { sum, amo, implied, presolve: !self.no_presolve };
            let options = Options {
                settings,
                backend: backend.clone(),
                timeout: Some(self.timeout),
                stop: interrupt::stop(),
                shuffle: None,
            };
            Setting { name: name.unwrap_or_else(|| sum.name().into()), options }
        };
        iproduct!(&sums, &self.amo_encoding, &self.implied, &backends)
            .map(setting)
            .unique_by(|setting| setting.name.clone())
            .collect()
    }
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let (settings, mut exit) = (flags.settings(), Exit::Done);
    let mut fail = |failure: Failure| {
        failure.diagnostic.iter().for_each(report::error);
        exit = exit.max(failure.exit);
    };
    let documents: Vec<Document> =
        flags.input.documents().filter_map(|document| document.map_err(&mut fail).ok()).collect();
    let mut output = Output::open(flags.output.output.as_deref())?;
    let seeds = (0..flags.runs).map(|run| flags.seed.wrapping_add(run.into())).collect_vec();
    let (mut rows, mut progress) = (Vec::new(), Progress::new());
    interrupt::catch();
    for (number, document) in documents.iter().enumerate() {
        let has_namesake = |other: Option<&Document>| other.is_some_and(|other| other.source == document.source);
        let needs_line = has_namesake(documents.get(number + 1)) || has_namesake(documents[..number].last());
        let puzzle =
            if needs_line { format!("{}:{}", document.source, document.line) } else { document.source.to_string() };
        let mut consensus = Consensus::default();
        for (place, setting) in settings.iter().enumerate().take_while(|_| !interrupt::is_raised()) {
            let mut agrees = true;
            let measured = measure(&document.puzzle, &setting.options, &seeds, |outcome| {
                agrees &= consensus.agrees_with(outcome, &document.puzzle);
                if let Some(bar) = progress.show(|| Some((documents.len() * settings.len()) as u64)) {
                    bar.set_position((number * settings.len() + place) as u64);
                    bar.set_message(report::printable(&puzzle));
                }
            });
            progress.suspend(|| match measured {
                _ if !agrees => {
                    let message =
                        format!("{puzzle}: the settings disagree: `{}` contradicts an earlier run", setting.name);
                    fail(Failure { exit: Exit::Fault, ..Failure::new(message) });
                }
                Ok(measured) => {
                    rows.extend((!interrupt::is_raised()).then(|| Row { puzzle: puzzle.clone(), setting, measured }))
                }
                // That an encoding does not scale is a finding.
                Err(error @ Error::TooLarge(_)) if settings.len() > 1 => {
                    report::note(&Diagnostic::new(format!("{puzzle}, {}: {error}", setting.name)))
                }
                Err(error) => fail(Failure::from(error).about(document)),
            });
        }
    }
    progress.clear();
    let exit = exit.max(if interrupt::is_raised() { Exit::Undecided } else { Exit::Done });
    if rows.is_empty() {
        return Ok(exit.max(Exit::Undecided));
    }
    let table = if flags.json {
        tables::json(&rows)
    } else if flags.csv {
        tables::csv(&rows)
    } else {
        tables::text(&rows, &settings)
    };
    output.write_all(table.as_bytes())?;
    output.close(exit == Exit::Done)?;
    if let Some(path) = &flags.plot {
        let svg =
            plot::draw(&rows, &settings).map_err(|error| Failure::new(format!("cannot draw the plot: {error}")))?;
        Output::save(Some(path), &svg, exit == Exit::Done)?;
    }
    Ok(exit)
}
