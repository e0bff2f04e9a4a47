//! Lets only one tab at a time send ticks, since two would double the speed.

use std::time::{Duration, Instant};

use crate::bulletin::Tab;

/// How late a tab's tick may be before another tab takes over.
const GRACE: Duration = Duration::from_millis(1500);

/// The tab that ticked last, and when.
#[derive(Default)]
pub struct Ticker(Option<(Tab, Instant)>);

impl Ticker {
    /// Whether `tab` may tick `now`, in a game that has a tick every `period`.
    pub fn admits(&mut self, tab: &Tab, period: Duration, now: Instant) -> bool {
        let is_free = (self.0.as_ref())
            .is_none_or(|(other, last)| other == tab || now - *last >= period + GRACE);
        if is_free {
            self.0 = Some((tab.clone(), now));
        }
        is_free
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_slow_game_a_second_tab_ticks_only_once_the_first_has_stopped() {
        let (mut ticker, start) = (Ticker::default(), Instant::now());
        let ticks = [("a", 0), ("b", 2), ("a", 4), ("b", 6), ("b", 10)];
        let admitted = ticks.map(|(tab, second)| {
            let now = start + Duration::from_secs(second);
            ticker.admits(&Tab(tab.into()), Duration::from_secs(4), now)
        });
        assert_eq!(admitted, [true, false, true, false, true]);
    }
}
