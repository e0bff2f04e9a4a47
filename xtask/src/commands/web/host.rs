//! Starts and talks to the *host*, the process that serves the page of `--web`. The host is a
//! separate crate, built on first use.

use std::ffi::OsString;
use std::io::Write;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use user_text::tr;

use super::{News, Options};
use crate::commands::Exit;
use crate::course::{Kit, Track, layout};
use crate::process::{Cancel, cannot_start, stop_if_interrupted};
use crate::report::ProgressDisplay;
use crate::toolchain;
use crate::verdict::Progress;

/// The running host. The host exits when its standard input closes, so it never outlives this
/// process, even if this process is killed.
pub struct Host {
    running: Option<(ChildStdin, JoinHandle<()>)>,
    has_ended: Arc<AtomicBool>,
}

impl Host {
    /// Builds and starts the host. If the host exits, as when its port is taken, `cancel` is set.
    pub fn start(
        kit: &Kit,
        track: &Track,
        web: &Options,
        options: &[OsString],
        cancel: Cancel,
    ) -> Result<Self> {
        let display = ProgressDisplay::default();
        display.set(tr!("Building the server…"));
        let on_progress = |done, total| display.show(Progress::Libraries { done, total });
        let program = toolchain::built_program(kit, "play-host", &on_progress)?;
        display.end();
        let mut child = Command::new(&program)
            .arg("--games")
            .arg(kit.root.join(layout::GAMES))
            .arg("--pictures")
            .arg(kit.root.join(track.paths().pictures()))
            .args(["--track", track.name.as_str(), "--title", &track.title])
            .args(web.port.map(|port| format!("--port={port}")))
            .args(web.no_open.then_some("--no-open"))
            .args(web.proxy.as_ref().map(|proxy| format!("--proxy={proxy}")))
            .arg("--")
            .args(options)
            .stdin(Stdio::piped())
            .spawn()
            .map_err(|error| cannot_start(&program, error))?;
        let input = child
            .stdin
            .take()
            .with_context(|| tr!("the server has no input"))?;
        let has_ended = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_ended);
        let waiter = thread::spawn(move || {
            let _ = child.wait();
            flag.store(true, Ordering::SeqCst);
            cancel.cancel();
        });
        Ok(Self {
            running: Some((input, waiter)),
            has_ended,
        })
    }

    pub fn tell(&mut self, news: &News) -> Result<()> {
        let line = serde_json::to_string(news)? + "\n";
        if let Some((input, _)) = &mut self.running {
            // The write fails only if the host has exited, which the caller is about to see.
            let _ = input.write_all(line.as_bytes());
        }
        Ok(())
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::SeqCst)
    }

    /// The command's result once the host has exited. The host has already printed why, unless
    /// Ctrl-C stopped it.
    pub fn exit(self) -> Result<Exit> {
        stop_if_interrupted()?;
        Ok(Exit::Error)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Some((input, waiter)) = self.running.take() {
            drop(input);
            let _ = waiter.join();
        }
    }
}
