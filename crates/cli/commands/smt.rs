//! `satgrid smt`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use satgrid_engine::{self as engine, Goal, Options, Status};
use satgrid_puzzle::{Puzzle, Solution};
use satgrid_smt::{self as smt, Commands, Query, Request, Script};

use crate::{
    exit::{Exit, Failure, Result},
    flags::SearchFlags,
    input::Source,
    render, report,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  satgrid smt model.smt2
  echo '(declare-const x Int) (assert (= (* x x) 49)) (check-sat) (get-model)' | satgrid smt")]
pub struct Flags {
    /// The script [default: standard input, each command as it arrives]
    #[arg(value_name = "FILE.smt2")]
    script: Option<PathBuf>,
    /// Report the size of each CNF and the time taken, on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    search: SearchFlags,
}

struct Session {
    script: Script,
    options: Options,
    shows_stats: bool,
    /// From the last `check-sat`, until the assertions change.
    model: Option<(Puzzle, Solution)>,
    exit: Exit,
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let source = Source::of_path(flags.script.as_deref());
    let mut session = Session {
        script: Script::default(),
        options: flags.search.options(),
        shows_stats: flags.stats,
        model: None,
        exit: Exit::Done,
    };
    let mut out = io::stdout().lock();
    for command in Commands::new(&source.name(), source.open()?) {
        let request = command.and_then(|command| Ok((session.script.run(&command)?, command)));
        let is_exit = matches!(request, Ok((Request::Exit, _)));
        let reply = request.map_err(Failure::from).and_then(|(request, command)| session.reply(request, &command));
        let reply = reply.unwrap_or_else(|Failure { exit, diagnostic }| {
            session.exit = session.exit.max(exit);
            diagnostic.as_ref().filter(|_| exit != Exit::Done).inspect(|diagnostic| report::error(diagnostic));
            diagnostic.as_ref().map(smt::error_reply)
        });
        reply.into_iter().try_for_each(|reply| writeln!(out, "{reply}"))?;
        if is_exit {
            break;
        }
    }
    Ok(session.exit)
}

impl Session {
    fn reply(&mut self, request: Request, command: &smt::Command) -> Result<Option<String>> {
        // Scripts often ask for a model whatever the answer was, which is no fault in the input.
        let model = self
            .model
            .as_ref()
            .ok_or_else(|| Failure { exit: Exit::Done, diagnostic: Some(command.fault("model is not available")) });
        Ok(match request {
            Request::Nothing | Request::Exit => {
                self.model.take_if(|_| command.outdates_model());
                self.script.prints_success().then(|| "success".into())
            }
            Request::Say(text) => Some(text),
            Request::Check(query) => Some(self.check(*query, command)?.into()),
            Request::Model => model.map(|(puzzle, solution)| Some(smt::model_reply(puzzle, solution)))?,
            Request::Values(terms) => {
                let reply = smt::values_reply(&self.script, &terms, &model?.1);
                Some(reply.ok_or_else(|| command.fault("a value is over the limit of bits"))?)
            }
        })
    }

    fn check(&mut self, query: Query, command: &smt::Command) -> Result<&'static str> {
        self.model = None;
        if query.is_incomplete {
            return Ok("unknown");
        }
        let outcome = engine::solve(&query.puzzle, &self.options, Goal::First)
            .map_err(|error| Failure { diagnostic: Some(command.fault(error.to_string())), ..error.into() })?;
        if self.shows_stats {
            report::say(&render::stats(&outcome.stats));
        }
        if outcome.status == Status::Unknown && outcome.is_windowed {
            report::note(&command.fault("undecided, as some integer has no bounds").help("assert some"));
        }
        self.model = outcome.solutions.into_iter().next().map(|solution| (query.puzzle, solution));
        Ok(match outcome.status {
            Status::None => "unsat",
            Status::Unknown => {
                self.exit = self.exit.max(Exit::Undecided);
                "unknown"
            }
            _ => "sat",
        })
    }
}
