//! SMT-LIB 2.6: the Core, integer and bit-vector theories, and some of Z3's extensions.
//!
//! Nothing here recurses: z3py nests `let` tens of thousands deep.

mod bit_vectors;
mod command;
mod division;
mod functions;
mod reply;
mod script;
mod sort;
mod term;

use std::sync::Arc;

pub use self::{
    command::{Command, Commands},
    reply::{error_reply, model_reply, values_reply},
    script::{Query, Request, Script},
};
use satgrid_language::{
    Diagnostic, Document,
    diagnostic::Result,
    source::{Input, Line},
};

/// Whether `text` starts with a command.
pub fn starts_script(text: &str) -> bool {
    let starts = ["set-", "declare-", "define-", "assert", "check-sat", "push", "echo", "reset", "get-"];
    text.trim_start()
        .strip_prefix('(')
        .is_some_and(|rest| starts.iter().any(|start| rest.trim_start().starts_with(start)))
}

/// A puzzle for each `check-sat`, and one for any assertions that none covers.
pub fn puzzles(source: Arc<str>, input: Input, rules: Vec<Line>) -> impl Iterator<Item = Result<Document>> {
    let mut commands = Some(Commands::over(Arc::clone(&source), input));
    let (mut script, mut is_unchecked, mut count) = (Script::recording(), true, 0);
    let mut next_query = move || -> Result<Option<(Query, usize)>> {
        let Some(mut rest) = commands.take() else { return Ok(None) };
        if let Some(rule) = rules.first() {
            return Err(rule.error("statements cannot be added to SMT-LIB").help("assert it in the script"));
        }
        while let Some(command) = rest.next().transpose()? {
            match script.run(&command)? {
                Request::Check(query) => {
                    (commands, is_unchecked, count) = (Some(rest), false, count + 1);
                    return Ok(Some((*query, if count == 1 { 1 } else { command.line() })));
                }
                Request::Exit => break,
                _ => is_unchecked |= command.name() == "assert",
            }
        }
        Ok(is_unchecked.then(|| (script.query(), 1)))
    };
    std::iter::from_fn(move || {
        let found: std::result::Result<_, Diagnostic> = next_query().transpose()?;
        Some(found.map(|(Query { puzzle, script, .. }, line)| Document {
            source: Arc::clone(&source),
            line,
            script,
            ..puzzle.into()
        }))
    })
}
