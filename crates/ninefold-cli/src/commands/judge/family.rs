//! A program and every process that it starts, none of which may outlive its run.
//!
//! On Unix each run has a process group, which is killed as one. A process can leave its group, so on Linux
//! this command also adopts the orphans of its descendants, and kills those. Elsewhere only the program itself
//! is stopped.

use std::io;
use std::process::{Child, Command};

pub(super) struct Family {
    pub(super) head: Child,
    has_ended: bool,
}

impl Family {
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { head: system::start(command)?, has_ended: false })
    }

    /// Stops every process, and says whether any but the head was still running.
    pub(super) fn end(&mut self) -> bool {
        if std::mem::replace(&mut self.has_ended, true) {
            return false;
        }
        let _ = self.head.kill();
        let _ = self.head.wait();
        system::end(&self.head)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}

#[cfg(not(unix))]
mod system {
    use super::{Child, Command, io};

    pub(super) fn start(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub(super) fn end(_: &Child) -> bool {
        false
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    use super::{Child, Command, io};
    use crate::signals;

    struct Household {
        /// The head of each run under way, which is also the name of its group.
        heads: Vec<Pid>,
        /// Children that this process had before it became this command, such as a shell's `>(tee log)`.
        inherited: Vec<Pid>,
    }

    static HOUSEHOLD: LazyLock<Mutex<Household>> = LazyLock::new(|| {
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        signals::before_dying(end_all);
        Mutex::new(Household { heads: Vec::new(), inherited: children().collect() })
    });

    fn household() -> MutexGuard<'static, Household> {
        HOUSEHOLD.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn start(command: &mut Command) -> io::Result<Child> {
        // The lock is held from before the program exists, so that it is never taken for an orphan or missed.
        let mut household = household();
        let head = command.process_group(0).spawn()?;
        household.heads.push(Pid::from_child(&head));
        Ok(head)
    }

    /// Ends the run of a head that has been waited for.
    pub(super) fn end(head: &Child) -> bool {
        let (mut household, head) = (household(), Pid::from_child(head));
        household.heads.retain(|&other| other != head);
        // Members that have ended were not left running.
        while let Ok(Some(_)) = process::waitpgid(head, WaitOptions::NOHANG) {}
        let had_members = process::kill_process_group(head, Signal::KILL).is_ok();
        household.end_orphans() || had_members
    }

    fn end_all() {
        let mut household = household();
        for head in std::mem::take(&mut household.heads) {
            let _ = process::kill_process_group(head, Signal::KILL);
        }
        household.end_orphans();
        // The lock stays taken, so that no run starts or is reported while this process dies.
        std::mem::forget(household);
    }

    impl Household {
        /// Kills every child that belongs to no run under way, and says whether any was running.
        fn end_orphans(&self) -> bool {
            let is_orphan = |child: &Pid| {
                let is_housed = |group| group == process::getpgrp() || self.heads.contains(&group);
                !self.heads.contains(child)
                    && !self.inherited.contains(child)
                    && !process::getpgid(Some(*child)).is_ok_and(is_housed)
            };
            let mut any_ran = false;
            // The children of each one that dies become ours in turn.
            loop {
                let mut has_reaped = false;
                for orphan in children().filter(is_orphan) {
                    let has_ended = !matches!(process::waitpid(Some(orphan), WaitOptions::NOHANG), Ok(None));
                    let is_killed = !has_ended && process::kill_process(orphan, Signal::KILL).is_ok();
                    if is_killed {
                        let _ = process::waitpid(Some(orphan), WaitOptions::empty());
                    }
                    (any_ran, has_reaped) = (any_ran || is_killed, has_reaped || has_ended || is_killed);
                }
                if !has_reaped {
                    return any_ran;
                }
            }
        }
    }

    /// This process's children, where `/proc` lists processes. Only a child can be waited for.
    fn children() -> impl Iterator<Item = Pid> {
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        entries
            .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
            .filter(move |&pid| process::waitid(WaitId::Pid(pid), only_look).is_ok())
    }
}
