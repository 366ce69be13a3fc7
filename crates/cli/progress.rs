//! A progress bar on standard error, for work that turns out to be long.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);

pub struct Progress {
    pub start: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Progress {
        Progress { start: Instant::now(), bar: None }
    }

    /// Makes the bar appear, once it is time; a spinner if the total is not known.
    pub fn show(&mut self, total: impl FnOnce() -> Option<u64>) -> Option<&ProgressBar> {
        if self.bar.is_none() && self.start.elapsed() > DELAY && io::stderr().is_terminal() {
            let (bar, template) = match total() {
                Some(total) => (ProgressBar::new(total), "{bar:30} {percent}% {elapsed} {msg}"),
                None => (ProgressBar::new_spinner(), "{spinner} {elapsed} {msg}"),
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.enable_steady_tick(Duration::from_millis(100));
            self.bar = Some(bar);
        }
        self.bar.as_ref()
    }

    /// Runs `print` with the bar out of the way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&mut self) {
        self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
    }
}
