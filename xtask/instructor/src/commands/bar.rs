//! The progress bar of `grade`.

use std::io::{self, IsTerminal};

use xtask::report::StatusLine;

const BAR_WIDTH: usize = 30;

/// A progress bar or, in a log, a line for each tenth of a large class.
pub struct Bar {
    line: StatusLine,
    done: usize,
    count: usize,
}

impl Bar {
    pub fn new(count: usize) -> Self {
        let mut bar = Self {
            line: StatusLine::default(),
            done: 0,
            count,
        };
        bar.draw();
        bar
    }

    pub fn advance(&mut self) {
        self.done += 1;
        self.draw();
        if !io::stderr().is_terminal() && self.done.is_multiple_of((self.count / 10).max(10)) {
            self.line
                .interrupt(format!("{} of {}\n", self.done, self.count));
        }
    }

    fn draw(&mut self) {
        let full = BAR_WIDTH * self.done / self.count.max(1);
        let (full, empty) = ("█".repeat(full), "░".repeat(BAR_WIDTH - full));
        self.line.set(format!(
            "Grading {full}{empty} {} of {}",
            self.done, self.count
        ));
    }
}
