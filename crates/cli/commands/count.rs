//! `satgrid count`.

use satgrid_engine::{self as engine, Count, Ending, Status};
use satgrid_language::Diagnostic;

use crate::{
    batch::{self, Reply},
    exit::{Exit, Result},
    flags::{BatchFlags, SearchFlags},
    input::InputFlags,
    json::Object,
    render,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  satgrid count draft.txt --limit 1000
  satgrid count -r sudoku -r 'size 4' < /dev/null")]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// Stop after N solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(flags: &Flags) -> Result<Exit> {
    let (options, limit) = (flags.search.options(), flags.limit);
    batch::for_each_puzzle(&flags.input, &flags.batch, move |job| {
        let count = engine::count(&job.document.puzzle, &options, limit, &job.batch.counter())?;
        let json = || {
            Object::with_status(status(&count))
                .field("count", count.solutions)
                .field("exact", count.ending == Ending::Exact)
        };
        let text = || {
            format!("{}{}\n", if job.document.is_one_line { String::new() } else { job.heading() }, in_words(&count))
        };
        let exit = if matches!(count.ending, Ending::Stopped | Ending::Window) { Exit::Undecided } else { Exit::Done };
        let unbounded = Diagnostic::new("an integer has no bounds, so only some of its values were searched");
        let notes = (count.ending == Ending::Window).then_some(unbounded).into_iter().collect();
        Ok(Reply { exit, notes, ..job.reply(status(&count), Some(&count.stats), json, text) })
    })
}

pub(super) fn status(count: &Count) -> Status {
    match (count.solutions, count.ending) {
        (0, Ending::Exact) => Status::None,
        (0, _) => Status::Unknown,
        (1, Ending::Exact) => Status::Unique,
        (1, Ending::Stopped | Ending::Window) => Status::Solved,
        _ => Status::Multiple,
    }
}

pub(super) fn in_words(count: &Count) -> String {
    format!(
        "{}{}",
        if count.ending == Ending::Exact { "" } else { "at least " },
        render::counted(count.solutions, "solution")
    )
}
