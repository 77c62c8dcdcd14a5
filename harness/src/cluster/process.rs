//! Child processes that end with their owner: when it is dropped, and on Linux also when it is killed.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Output;
use std::sync::mpsc;
use std::thread::JoinHandle;

use duct::Expression;
use rustix::process::{Pid, Signal};
use tokio::sync::watch;

use crate::error::{Error, Result};
use crate::text::tail;

/// A running command and everything that it starts.
pub struct Child {
    group: Option<Pid>,
    ended: watch::Receiver<Option<Result<Output>>>,
    waiter: Option<JoinHandle<()>>,
}

impl Child {
    pub fn spawn(command: &Expression) -> Result<Self> {
        let expression = command.stdin_null().unchecked().before_spawn(|command| {
            // In a group of its own, Ctrl-C reaches only us, and we decide the order of teardown.
            command.process_group(0);
            #[cfg(target_os = "linux")]
            // SAFETY: the hook makes one system call, and neither allocates nor takes a lock.
            unsafe {
                command.pre_exec(|| Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?));
            }
            Ok(())
        });
        let (started, pid) = mpsc::channel();
        let (end, ended) = watch::channel(None);
        // The death signal fires when the spawning *thread* ends, so that thread is the one that waits.
        let waiter = std::thread::spawn(move || match expression.start() {
            Ok(handle) => {
                started.send(Ok(handle.pids()[0])).ok();
                end.send_replace(Some(handle.into_output().map_err(Error::from)));
            }
            Err(error) => drop(started.send(Err(error))),
        });
        let pid = pid.recv().unwrap_or_else(|error| Err(io::Error::other(error)));
        let pid = pid.map_err(|error| Error::setup(format!("cannot start a program: {error}: {command:?}")))?;
        Ok(Self { group: Pid::from_raw(pid.cast_signed()), ended, waiter: Some(waiter) })
    }

    pub async fn ended(&self) -> Result<Output> {
        let mut ended = self.ended.clone();
        let output = ended.wait_for(Option::is_some).await.ok().and_then(|output| output.clone());
        output.unwrap_or_else(|| Err(Error::setup("lost track of a child process")))
    }

    /// Starts the end without waiting for it, so that several children can die at once.
    pub fn kill(&self) {
        if let Some(group) = self.group.filter(|_| self.ended.borrow().is_none()) {
            rustix::process::kill_process_group(group, Signal::KILL).ok();
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
        self.waiter.take().map(JoinHandle::join);
    }
}

/// How a command ended, and what it printed.
pub struct Printed {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

pub async fn output(command: &Expression) -> Result<Printed> {
    let output = Child::spawn(&command.stdout_capture().stderr_capture())?.ended().await?;
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Printed { success: output.status.success(), stdout, stderr })
}

/// The command's standard output. If it fails, the error says `what` failed and shows its last lines.
pub async fn run(what: &str, command: &Expression) -> Result<String> {
    match output(command).await? {
        Printed { success: true, stdout, .. } => Ok(stdout),
        Printed { stdout, stderr, .. } => Err(Error::setup(format!("{what} failed:{}", tail(&(stdout + &stderr))))),
    }
}
