//! Exit codes, and errors that end a command.

use std::io;

use satgrid_engine::{Error, Status};
use satgrid_language::{Diagnostic, Document, Inexpressible};

/// How a run ended. Of several puzzles, the one that comes last here counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Done,
    NoSolution,
    Undecided,
    BadInput,
    /// satgrid contradicted itself.
    Fault,
    Satisfiable,
    Unsatisfiable,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Exit::Done => 0,
            Exit::NoSolution => 1,
            Exit::BadInput => 2,
            Exit::Undecided => 3,
            Exit::Fault => 4,
            Exit::Satisfiable => 10,
            Exit::Unsatisfiable => 20,
        }
    }

    pub fn of(status: Status) -> Exit {
        match status {
            Status::None => Exit::NoSolution,
            Status::Unknown => Exit::Undecided,
            _ => Exit::Done,
        }
    }
}

pub struct Failure {
    pub exit: Exit,
    /// None when there is nothing to say, as when the reader of a pipe has left.
    pub diagnostic: Option<Diagnostic>,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(message: impl Into<String>) -> Failure {
        Diagnostic::new(message).into()
    }

    /// Names the puzzle, unless the message has a place already.
    pub fn about(mut self, document: &Document) -> Failure {
        if let Some(diagnostic) = self.diagnostic.as_mut().filter(|diagnostic| diagnostic.place.is_none()) {
            diagnostic.message = format!("{}:{}: {}", document.source, document.line, diagnostic.message);
        }
        self
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure { exit: Exit::BadInput, diagnostic: Some(diagnostic) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let exit = match error {
            Error::OutOfTime(_) => Exit::Undecided,
            Error::Unsound(_) => Exit::Fault,
            Error::TooLarge(_) | Error::Backend(_) | Error::Refused(_) => Exit::BadInput,
        };
        Failure { exit, ..Failure::new(error.to_string()) }
    }
}

impl From<Inexpressible> for Failure {
    fn from(error: Inexpressible) -> Failure {
        Failure::new(error.to_string())
    }
}

/// Errors in reading name their file where they arise, so this is one in writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure { exit: Exit::Done, diagnostic: None },
            _ => Failure::new(format!("cannot write the output: {error}")),
        }
    }
}
