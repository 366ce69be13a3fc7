//! Ctrl-C, for the commands that have finished work to keep.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

use satgrid::Options;

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C raises a flag, and only a second one ends the process.
pub fn catch() {
    const KILLED_BY_SIGINT: i32 = 130;
    let handler = || {
        if FLAG.swap(true, Ordering::Relaxed) {
            std::process::exit(KILLED_BY_SIGINT);
        }
    };
    // Without a handler Ctrl-C still ends the run, only less gracefully.
    ctrlc::set_handler(handler).ok();
}

/// Stops the searches as Ctrl-C would.
pub fn raise() {
    FLAG.store(true, Ordering::Relaxed);
}

pub fn is_raised() -> bool {
    FLAG.load(Ordering::Relaxed)
}

pub fn watched(options: Options) -> Options {
    options.stop_on(&FLAG)
}
