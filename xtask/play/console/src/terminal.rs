//! Takes over the terminal for a game, and always restores it.
//!
//! The game runs on its own thread while the main thread reads the keys. So Ctrl-C, which is only a
//! key in raw mode, works even when a step never returns.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::layout::Position;
use user_text::tr;

use crate::guard::{self, guarded};
use crate::{Button, Credits, Frame, Input, Screen, output, refuse};

const TICK: Duration = Duration::from_millis(20);
/// The status that tells `cargo xtask play` that the game was stopped, and did not die.
const INTERRUPTED: i32 = 130;

/// Plays the game that `start` builds. `instead` says what to do without a terminal.
pub fn run<S: Screen>(instead: &str, start: impl FnOnce(&Credits) -> S + Send) -> ExitCode {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() || is_dumb {
        let reason = tr!("this game needs a terminal that it can draw on.");
        return refuse(format!("{reason} {instead}"));
    }
    let ended = take().and_then(|()| {
        thread::Builder::new().spawn(end_with_the_terminal)?;
        thread::scope(|scope| {
            let (sender, events) = mpsc::channel();
            let game = guard::roomy_thread().spawn_scoped(scope, move || {
                guarded(|| {
                    let credits = Credits::from_environment();
                    play(Frame::new(start(&credits), credits), &events)
                })
            })?;
            while !game.is_finished() {
                if let Some(event) = next_event()? {
                    // The game may have ended since the test above.
                    let _ = sender.send(event);
                }
            }
            game.join()
                .map_err(|_| io::Error::other("the game's thread was lost"))
        })
    });
    give_back(&mut io::stdout());
    match ended {
        Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
        Ok(Err(crash)) => crash.report(),
        Ok(Ok(Err(error))) | Err(error) => {
            refuse(tr!("the terminal failed: {error}", error = error))
        }
    }
}

/// A terminal may go without a signal, as under `nohup`. `crossterm` then reads it again and again
/// and never returns, so only another thread can notice.
fn end_with_the_terminal() {
    while io::stdin().is_terminal() {
        thread::sleep(10 * TICK);
    }
    process::exit(INTERRUPTED);
}

fn take() -> io::Result<()> {
    *output::latest() = Some(String::new());
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        event::EnableMouseCapture
    )
}

/// Restores the terminal. Each part is tried even if another fails, as nothing better can be done.
fn give_back(stdout: &mut impl Write) {
    let _ = execute!(stdout, event::DisableMouseCapture);
    let _ = execute!(stdout, terminal::LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

fn next_event() -> io::Result<Option<Event>> {
    if !event::poll(TICK)? {
        return Ok(None);
    }
    match event::read()? {
        Event::Key(key)
            if key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL =>
        {
            // Hold the lock until exit, so that the game cannot draw on the restored screen.
            let mut stdout = io::stdout().lock();
            give_back(&mut stdout);
            let advice =
                tr!("Stopped. If the game had frozen, `cargo xtask check` finds endless loops.");
            std::eprintln!("{advice}");
            process::exit(INTERRUPTED);
        }
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => Ok(None),
        event => Ok(Some(event)),
    }
}

fn play<S: Screen>(mut frame: Frame<S>, events: &Receiver<Event>) -> io::Result<()> {
    let mut terminal = Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))?;
    let mut last_tick = Instant::now();
    let mut is_stale = true;
    loop {
        if is_stale {
            terminal.draw(|target| frame.draw(target.area(), target.buffer_mut()))?;
        }
        let first = match events.recv_timeout(TICK) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.ok(),
        };
        // Redraw after any event, including a resize.
        is_stale = first.is_some();
        for input in first.into_iter().chain(events.try_iter()).filter_map(input) {
            if input == Input::Key(KeyCode::Char('q')) {
                return Ok(());
            }
            frame.input(input);
        }
        let now = Instant::now();
        is_stale |= frame.tick(now - std::mem::replace(&mut last_tick, now));
    }
}

fn input(event: Event) -> Option<Input> {
    match event {
        Event::Key(key) if !key.is_release() => Some(Input::Key(match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        })),
        Event::Mouse(mouse) => {
            let button = match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Button::Left,
                MouseEventKind::Down(MouseButton::Right) => Button::Right,
                MouseEventKind::ScrollUp => Button::WheelUp,
                MouseEventKind::ScrollDown => Button::WheelDown,
                _ => return None,
            };
            Some(Input::Mouse(button, Position::new(mouse.column, mouse.row)))
        }
        _ => None,
    }
}
