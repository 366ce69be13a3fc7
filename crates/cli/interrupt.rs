//! Ctrl-C, SIGTERM and SIGHUP, for the commands that have work to keep or files to remove.

use std::sync::{
    Arc, LazyLock, Once,
    atomic::{AtomicBool, Ordering},
};

use satgrid::Options;
use signal_hook::{consts, flag};

const KILLED_BY_SIGINT: i32 = 130;

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[cfg(unix)]
const SIGNALS: &[i32] = &[consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: &[i32] = &[consts::SIGINT, consts::SIGTERM];

/// From now on each of these signals raises a flag, and only a second Ctrl-C ends the process.
pub fn catch() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        // Without a handler a signal still ends the run, only less gracefully.
        flag::register_conditional_shutdown(consts::SIGINT, KILLED_BY_SIGINT, Arc::clone(&FLAG)).ok();
        for &signal in SIGNALS {
            flag::register(signal, Arc::clone(&FLAG)).ok();
        }
    });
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
