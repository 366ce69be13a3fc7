//! Flags that several commands share.

use std::{num::NonZeroUsize, path::PathBuf, thread, time::Duration};

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use satgrid_backend::{Backend, OutsideCommand};
use satgrid_encoder::{AmoEncoding, Choice, Implied, Settings, SumEncoding};
use satgrid_engine::Options;

use crate::interrupt;

pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    let values = T::ALL.iter().map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).try_map(|name| T::named(&name).ok_or("no such choice"))
}

pub fn backend() -> impl TypedValueParser<Value = Backend> {
    let named = |name: String| {
        Backend::BUILT_IN.into_iter().find(|backend| backend.to_string() == name).ok_or("no such back end")
    };
    PossibleValuesParser::new(Backend::BUILT_IN.map(|backend| backend.to_string())).try_map(named)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("expected a positive number of seconds")
}

#[derive(Args)]
#[command(next_help_heading = "Encoding")]
pub struct EncodingFlags {
    /// How sums become clauses
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = choice::<SumEncoding>())]
    sum_encoding: SumEncoding,
    /// How "at most one" becomes clauses
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = choice::<AmoEncoding>())]
    amo_encoding: AmoEncoding,
    /// Which implied constraints to add
    #[arg(long, value_name = "WHICH", default_value = "all", value_parser = choice::<Implied>())]
    implied: Implied,
    /// Encode the whole puzzle, not just what propagation leaves
    #[arg(long)]
    no_presolve: bool,
}

impl EncodingFlags {
    pub fn settings(&self) -> Settings {
        Settings { sum: self.sum_encoding, amo: self.amo_encoding, implied: self.implied, presolve: !self.no_presolve }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Solver")]
pub struct SolverFlags {
    /// Give up on each puzzle or formula after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The built-in SAT solver to use
    #[arg(long, value_name = "NAME", default_value = "varisat", value_parser = backend())]
    backend: Backend,
    /// An outside DIMACS solver, such as 'cadical -q'; run without a shell
    #[arg(long, value_name = "COMMAND", conflicts_with = "backend")]
    solver: Option<OutsideCommand>,
}

impl SolverFlags {
    pub fn backend(&self) -> Backend {
        self.solver.clone().map_or_else(|| self.backend.clone(), Backend::Outside)
    }
}

#[derive(Args)]
pub struct SearchFlags {
    #[command(flatten)]
    encoding: EncodingFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

impl SearchFlags {
    pub fn options(&self) -> Options {
        let (settings, backend) = (self.encoding.settings(), self.solver.backend());
        Options { settings, backend, timeout: self.solver.timeout, stop: interrupt::stop(), shuffle: None }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Write the results to FILE; an existing one is replaced only by a finished run
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Output")]
pub struct BatchFlags {
    /// Print one JSON object per puzzle, one line each
    #[arg(long)]
    pub json: bool,
    /// Also report the size of the CNF and the time taken
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub threads: ThreadFlags,
}

#[derive(Args, Clone, Copy)]
pub struct ThreadFlags {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Solver")]
    pub threads: Option<NonZeroUsize>,
}

impl ThreadFlags {
    pub fn count(self) -> usize {
        const MAX_THREADS: usize = 256;
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MAX_THREADS)
    }
}
