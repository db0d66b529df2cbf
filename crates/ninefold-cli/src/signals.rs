//! Cleaning up before a signal ends the command. Until that is asked for, signals stop it at once.

/// Has `clean_up` run when the command is interrupted. It must leave locked whatever must not change after it.
#[cfg(unix)]
pub(crate) fn before_dying(clean_up: fn()) {
    use std::sync::Mutex;

    use crate::pool::lock;

    static CLEAN_UPS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());
    let mut clean_ups = lock(&CLEAN_UPS);
    clean_ups.push(clean_up);
    if clean_ups.len() == 1 {
        watch(|| lock(&CLEAN_UPS).iter().for_each(|clean_up| clean_up()));
    }
}

#[cfg(not(unix))]
pub(crate) fn before_dying(_: fn()) {}

#[cfg(unix)]
fn watch(clean_up: impl FnOnce() + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    let (ready, is_ready) = std::sync::mpsc::channel::<()>();
    let watch = move || {
        // What `nohup` has ignored stays ignored. Where the system does not say, hang-ups are left alone.
        #[cfg(target_os = "linux")]
        let ignored =
            procfs::process::Process::myself().and_then(|me| me.status()).ok().map(|status| status.sigign);
        #[cfg(not(target_os = "linux"))]
        let ignored = None::<u64>;
        let heeds_hang_up = ignored.is_some_and(|ignored| ignored >> (SIGHUP - 1) & 1 == 0);
        // Catching SIGXFSZ turns a limit on file size into an error that the write reports.
        let signals = signal_hook::iterator::Signals::new(
            [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ]
                .into_iter()
                .filter(|&signal| signal != SIGHUP || heeds_hang_up),
        );
        drop(ready);
        if let Some(signal) =
            signals.ok().and_then(|mut signals| signals.forever().find(|&signal| signal != SIGXFSZ))
        {
            clean_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    if std::thread::Builder::new().spawn(watch).is_ok() {
        let _ = is_ready.recv();
    }
}
