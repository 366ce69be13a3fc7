//! Printing replies in order, and the summary.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use itertools::Itertools;
use satgrid_language::Diagnostic;

use super::Gauge;
use crate::{
    exit::{Exit, Result},
    output::Output,
    progress::Progress,
    report::{self, Skipped},
};

const BUFFER_BYTES: usize = 1 << 15;

/// What one job has to say.
#[derive(Default)]
pub struct Reply {
    pub text: String,
    pub error: Option<Diagnostic>,
    pub notes: Vec<Diagnostic>,
    pub skipped: Vec<Diagnostic>,
    pub exit: Exit,
    /// The word under which the summary counts it, if it is a result.
    pub tally: Option<String>,
    /// How far the work has come with it: the number of a source, and a position in that.
    pub mark: (usize, u64),
    /// The job failed, so the output must not replace an existing file.
    pub is_missing: bool,
}

pub(super) struct Printer {
    output: Output,
    buffer: String,
    failure: Option<io::Error>,
    next: usize,
    early: BTreeMap<usize, Reply>,
    exit: Exit,
    tallies: Vec<(String, u64)>,
    skipped: Skipped,
    progress: Progress,
    sizes: Vec<u64>,
    mark: (usize, u64),
    has_gap: bool,
    has_result: bool,
    is_finished: bool,
}

impl Printer {
    pub fn new(output: Output) -> Printer {
        let (buffer, failure, next, early, exit, tallies, skipped, sizes, mark, has_gap, has_result, is_finished) =
            Default::default();
        Printer {
            output,
            progress: Progress::new(),
            buffer,
            failure,
            next,
            early,
            exit,
            tallies,
            skipped,
            sizes,
            mark,
            has_gap,
            has_result,
            is_finished,
        }
    }

    pub fn waiting(&self) -> usize {
        self.early.len()
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn print(&mut self, text: &str) -> bool {
        self.buffer += text;
        if self.buffer.len() >= BUFFER_BYTES {
            self.flush();
        }
        !self.has_failed()
    }

    fn flush(&mut self) {
        if !self.buffer.is_empty() && !self.has_failed() && !self.is_finished {
            let write = || self.output.write_all(self.buffer.as_bytes()).and_then(|()| self.output.flush());
            self.failure = self.progress.suspend(write).err();
        }
        self.buffer.clear();
    }

    pub fn submit(&mut self, index: usize, reply: Reply) {
        if index != self.next {
            self.early.insert(index, reply);
            return;
        }
        let mut ready = Some(reply);
        while let Some(reply) = ready {
            self.deliver(reply);
            self.next += 1;
            ready = self.early.remove(&self.next);
        }
    }

    fn deliver(&mut self, Reply { text, error, notes, skipped, exit, tally, mark, is_missing }: Reply) {
        self.print(&text);
        if error.is_some() || !skipped.is_empty() || !notes.is_empty() {
            self.flush();
            if self.has_failed() || self.is_finished {
                return;
            }
            self.progress.suspend(|| {
                skipped.iter().for_each(|line| self.skipped.report(line));
                error.iter().for_each(report::error);
                notes.iter().for_each(report::note);
            });
        }
        self.has_gap |= is_missing;
        self.has_result |= !is_missing && tally.is_some();
        (self.exit, self.mark) = (self.exit.max(exit), self.mark.max(mark));
        match self.tallies.iter_mut().find(|(word, _)| Some(word) == tally.as_ref()) {
            Some((_, count)) => *count += 1,
            None => self.tallies.extend(tally.map(|word| (word, 1))),
        }
    }

    fn total(&self) -> u64 {
        self.tallies.iter().map(|entry| entry.1).sum()
    }

    pub fn tick(&mut self, gauge: Gauge, running_count: u64) {
        self.flush();
        let done = self.total();
        let total = || gauge().inspect(|sizes| self.sizes.clone_from(sizes)).map(|sizes| sizes.iter().sum());
        if let Some(bar) = self.progress.show(total) {
            bar.set_position(self.sizes.iter().take(self.mark.0).sum::<u64>() + self.mark.1);
            let parts = [(done, "done"), (running_count, "solutions so far")].into_iter().filter(|part| part.0 > 0);
            bar.set_message(parts.map(|(count, what)| format!("{count} {what}")).join(", "));
        }
    }

    pub fn finish(&mut self, is_complete: bool) -> Result<Exit> {
        self.flush();
        self.progress.clear();
        self.is_finished = true;
        if let Some(failure) = self.failure.take() {
            return Err(failure.into());
        }
        if self.has_result {
            self.output.close(is_complete && !self.has_gap)?
        } else {
            self.output.discard()
        }
        if self.total() > 1 || !is_complete {
            let tallies = self.tallies.iter().map(|(word, count)| format!(", {count} {word}")).join("");
            let (ending, seconds) =
                (if is_complete { "" } else { "interrupted after " }, self.progress.start.elapsed().as_secs_f64());
            report::say(&format!(
                "{ending}{} in {seconds:.2} s{}",
                crate::render::counted(self.total(), "puzzle"),
                tallies.replacen(',', ":", 1)
            ));
        }
        Ok(if is_complete { self.exit } else { self.exit.max(Exit::Undecided) })
    }
}
