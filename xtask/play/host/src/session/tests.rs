use super::*;
use crate::wire::Cause;

/// A game whose view is its actions, and which crashes on one of them.
#[derive(Clone)]
struct Model {
    crashes_on: &'static str,
    view: String,
}

impl Launcher for Model {
    type Game = Self;

    fn launch(&self, _: &mut Printed) -> Result<Self, Stop> {
        match self.crashes_on {
            "start" => Err(Stop::Refused("a step is missing".into())),
            _ => Ok(self.clone()),
        }
    }
}

impl Game for Model {
    fn ask(&mut self, order: &Order, printed: &mut Printed) -> Result<(Answer, String), Stop> {
        let Order::Act(action) = order else {
            return Ok((Answer::Done, self.view.clone()));
        };
        printed.extend([action.clone()]);
        match action.as_str() {
            fatal if fatal == self.crashes_on => Err(Stop::Crashed(Crash {
                cause: Cause::Panic,
                message: String::new(),
                at: None,
            })),
            "?" => Ok((Answer::Refused("no such action".into()), String::new())),
            "n" | "N" => {
                self.view = "N".into();
                Ok((Answer::NewGame, "N".into()))
            }
            _ => {
                self.view += action;
                Ok((Answer::Done, String::new()))
            }
        }
    }
}

fn build(crashes_on: &'static str) -> Model {
    let view = String::new();
    Model { crashes_on, view }
}

fn played(crashes_on: &'static str, actions: &str) -> Session<Model> {
    let mut session = Session::new(Duration::MAX);
    session.load(build(crashes_on));
    play(&mut session, actions);
    session
}

/// A digit is a setting, and a dot is a tick.
fn play(session: &mut Session<Model>, actions: &str) {
    for action in actions.chars() {
        let kind = match action {
            '0'..='9' => Kind::Setting,
            '.' => Kind::Tick,
            _ => Kind::Move,
        };
        assert_eq!(session.act(kind, action.into()).is_err(), action == '?');
    }
}

/// The view, and whether the game is stopped.
fn shown(session: &Session<Model>) -> (&str, bool) {
    let view = session.view.as_deref().unwrap();
    (view, session.status.stop.is_some())
}

#[test]
fn the_action_that_crashed_is_played_on_the_mended_code() {
    let mut session = played("c", "a?bcd");
    assert_eq!(shown(&session), ("ab", true));
    session.load(build(""));
    assert_eq!(shown(&session), ("abc", false));
}

#[test]
fn a_bad_build_loses_no_action() {
    let mut session = played("", "abcd");
    session.load(build("c"));
    assert_eq!(shown(&session), ("ab", true));
    assert_eq!(session.status.printed.0, ["a", "b", "c"]);
    session.load(build("start"));
    assert_eq!(shown(&session), ("ab", true));
    session.load(build(""));
    assert_eq!(shown(&session), ("abcd", false));
}

#[test]
fn a_recovery_forgets_only_what_it_names() {
    for (crashes_on, recovery, view) in [
        ("b", Recovery::Skip, "Na1.2c"),
        ("b", Recovery::Rewind, "Na12"),
        ("b", Recovery::Restart, "N12"),
        (".", Recovery::Rewind, "Na1b2"),
        ("N", Recovery::Reset, ""),
    ] {
        let mut session = played("", "na1b.2c");
        session.load(build(crashes_on));
        session.recover(recovery);
        // A second click, or a second tab, takes nothing more.
        session.recover(recovery);
        assert_eq!(shown(&session), (view, false), "{recovery:?}");
    }
}

#[test]
fn after_a_crash_time_waits_for_the_player() {
    let mut session = played(".", "a.");
    session.recover(Recovery::Skip);
    play(&mut session, ".");
    assert_eq!(shown(&session), ("a", false));
    play(&mut session, "b.");
    session.load(build(""));
    play(&mut session, "..");
    assert_eq!(shown(&session), ("ab.", false));
    play(&mut session, "c.");
    session.load(build(""));
    play(&mut session, ".");
    assert_eq!(shown(&session), ("ab.c..", false));
}

#[test]
fn a_new_game_is_replayed_without_the_old_one() {
    let mut session = played("", "abnc");
    session.load(build("a"));
    assert_eq!(shown(&session), ("Nc", false));
}

#[test]
fn a_replay_that_takes_too_long_keeps_the_settings_and_says_so() {
    let mut session = played("", "na1.b2");
    session.replay_time = Duration::ZERO;
    session.load(build(""));
    play(&mut session, ".d");
    assert_eq!(shown(&session), ("N12d", false));
    assert!(session.status.is_cut_short);
    session.replay_time = Duration::MAX;
    session.load(build(""));
    assert_eq!(shown(&session), ("N12d", false));
}

#[test]
fn only_the_last_prints_are_kept() {
    let session = played("", &("a".repeat(PRINTED_LINES) + "b"));
    let printed = &session.status.printed.0;
    assert_eq!(printed.len(), PRINTED_LINES);
    assert_eq!(printed.back().unwrap(), "b");
}
