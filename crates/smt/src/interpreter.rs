//! Running a script, and replying as Z3 does.

use std::{io::Read, sync::Arc};

use satgrid_engine::{self as engine, Goal, Options, Stats, Status};
use satgrid_language::Diagnostic;
use satgrid_puzzle::{Puzzle, Solution};

use crate::{
    command::{Command, Commands},
    reply::{error_reply, model_reply, values_reply},
    script::{Query, Request, Script},
};

/// Yields a reply for each command.
pub struct Interpreter {
    /// None after `exit`.
    commands: Option<Commands>,
    script: Script,
    options: Options,
    /// From the last `check-sat`, until the assertions change.
    model: Option<(Puzzle, Solution)>,
}

/// What one command has to say.
#[derive(Default)]
pub struct Reply {
    /// What to print.
    pub text: Option<String>,
    /// Why it failed.
    pub fault: Option<Fault>,
    /// Why a check is undecided.
    pub note: Option<Diagnostic>,
    /// It was a check, and ended undecided.
    pub is_undecided: bool,
    /// The work of a check.
    pub stats: Option<Stats>,
}

/// Why a command failed.
pub struct Fault {
    /// The message, at the command.
    pub diagnostic: Diagnostic,
    /// The engine's error, if the command itself was in order.
    pub cause: Option<engine::Error>,
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Fault {
        Fault { diagnostic, cause: None }
    }
}

impl Reply {
    fn saying(text: impl Into<String>) -> Reply {
        Reply { text: Some(text.into()), ..Reply::default() }
    }
}

impl Iterator for Interpreter {
    type Item = Reply;

    fn next(&mut self) -> Option<Reply> {
        let command = self.commands.as_mut()?.next()?;
        let reply = command.map_err(Fault::from).and_then(|command| self.run(&command));
        Some(reply.unwrap_or_else(|fault| {
            let reply = Reply::saying(error_reply(&fault.diagnostic));
            Reply { fault: Some(fault), ..reply }
        }))
    }
}

impl Interpreter {
    /// Runs `bytes`, which messages call `name`.
    pub fn new(name: &str, bytes: impl Read + Send + 'static, options: Options) -> Interpreter {
        Interpreter { commands: Some(Commands::new(name, bytes)), script: Script::default(), options, model: None }
    }

    fn run(&mut self, command: &Arc<Command>) -> Result<Reply, Fault> {
        let request = self.script.run(command)?;
        self.commands.take_if(|_| matches!(request, Request::Exit));
        self.model.take_if(|_| command.outdates_model());
        Ok(match (request, &self.model) {
            (Request::Nothing | Request::Exit, _) if self.script.prints_success() => Reply::saying("success"),
            (Request::Nothing | Request::Exit, _) => Reply::default(),
            (Request::Say(text), _) => Reply::saying(text),
            (Request::Check(query), _) => self.check(*query, command)?,
            // Scripts often ask for a model whatever the answer was, which is no fault in the input.
            (_, None) => Reply::saying(error_reply(&command.fault("model is not available"))),
            (Request::Model, Some((puzzle, solution))) => Reply::saying(model_reply(puzzle, solution)),
            (Request::Values(terms), Some((_, solution))) => {
                let values = values_reply(&self.script, &terms, solution);
                Reply::saying(values.ok_or_else(|| command.fault("a value is over the limit of bits"))?)
            }
        })
    }

    fn check(&mut self, query: Query, command: &Command) -> Result<Reply, Fault> {
        self.model = None;
        if query.is_incomplete {
            return Ok(Reply::saying("unknown"));
        }
        let outcome = engine::solve(&query.puzzle, &self.options, Goal::First)
            .map_err(|cause| Fault { diagnostic: command.fault(cause.to_string()), cause: Some(cause) })?;
        let is_undecided = outcome.status == Status::Unknown;
        let note = (is_undecided && outcome.is_windowed)
            .then(|| command.fault("undecided, as some integer has no bounds").help("assert some"));
        let word = match outcome.status {
            Status::None => "unsat",
            Status::Unknown => "unknown",
            _ => "sat",
        };
        self.model = outcome.solutions.into_iter().next().map(|solution| (query.puzzle, solution));
        Ok(Reply { note, is_undecided, stats: Some(outcome.stats), ..Reply::saying(word) })
    }
}
