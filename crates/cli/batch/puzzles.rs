//! A batch whose jobs are the puzzles of the input.

use satgrid_engine::Stats;
use satgrid_language::Document;

use super::{Batch, Reply};
use crate::{
    exit::{Exit, Failure, Result},
    flags::BatchFlags,
    input::{InputFlags, Source},
    json::Object,
    output::Output,
    render, report,
};

/// One puzzle, and how its answer is wanted.
pub struct Job<'a> {
    pub document: &'a Document,
    /// Its place among the results, from 0.
    pub number: usize,
    pub flags: &'a BatchFlags,
    pub batch: &'a Batch,
}

impl Job<'_> {
    pub fn heading(&self) -> String {
        render::heading(self.document, self.number == 0)
    }

    /// A reply with whichever of the two forms is wanted, and with the statistics if they are.
    pub fn reply(
        &self,
        tally: impl ToString,
        stats: Option<&Stats>,
        json: impl FnOnce() -> Object,
        text: impl FnOnce() -> String,
    ) -> Reply {
        let stats = stats.filter(|_| self.flags.stats);
        let text = match (self.flags.json, stats) {
            (true, _) => {
                let skipped: Vec<&str> = self.document.skipped.iter().map(|line| line.text.trim()).collect();
                json().optional("skipped", (!skipped.is_empty()).then_some(skipped)).stats(stats).line()
            }
            (false, None) => text(),
            (false, Some(stats)) => match text() {
                line if line.lines().count() == 1 => format!("{} ({})\n", line.trim_end(), render::stats(stats)),
                lines => format!("{lines}{}\n", render::stats(stats)),
            },
        };
        Reply { text, tally: Some(tally.to_string()), ..Reply::default() }
    }
}

/// Answers each puzzle. One that fails is one `error` result, and the others go on.
pub fn for_each_puzzle(
    input: &InputFlags,
    flags: &BatchFlags,
    answer: impl Fn(&Job) -> Result<Reply> + Send + Sync + 'static,
) -> Result<Exit> {
    let (output, threads) = (Output::open(flags.output.output.as_deref())?, flags.threads.count());
    let (sources, flags) = (input.sources(), flags.clone());
    let jobs = input.events().enumerate().map(|(number, (source, event))| (source, number, event));
    let gauge = || sources.iter().map(Source::line_count).collect();
    super::run(jobs, output, threads, &gauge, move |(source, number, event), batch| match event {
        Err(error) => failed(error.into(), &flags),
        Ok(mut document) => {
            let job = Job { document: &document, number, flags: &flags, batch };
            let mut reply = answer(&job).unwrap_or_else(|failure| failed(failure.about(&document), &flags));
            reply.notes.splice(0..0, document.notes.drain(..));
            let skipped = document.skipped.iter().map(|line| line.error("skipped")).collect();
            Reply { skipped, mark: (source, document.line as u64), ..reply }
        }
    })
}

fn failed(Failure { exit, diagnostic }: Failure, flags: &BatchFlags) -> Reply {
    let status = if exit == Exit::Undecided { "unknown" } else { "error" };
    let message = diagnostic.as_ref().map(ToString::to_string).unwrap_or_default();
    // A line on standard output too, so that the results of a list stay in step with it.
    let text = match diagnostic.as_ref().and_then(|diagnostic| diagnostic.place.as_ref()) {
        _ if flags.json => {
            Object::with_status(status).optional("error", (exit != Exit::Undecided).then_some(message)).line()
        }
        Some(place) => report::printable(&format!("{status} at {}:{}\n", place.source, place.line)),
        None => format!("{status}\n"),
    };
    Reply { text, error: diagnostic, exit, tally: Some(status.into()), is_missing: true, ..Reply::default() }
}
