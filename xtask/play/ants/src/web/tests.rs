use play_console::Credits;
use rstest::rstest;
use serde_json::{Value, json};

use super::*;

/// A game, and the actions that the host would keep for a replay.
struct Page {
    game: WebAnts,
    kept: Vec<Value>,
}

impl Page {
    fn new(options: &str, credits: &str) -> Self {
        let arguments: Vec<_> = options.split_whitespace().chain(["--seed=1"]).collect();
        let plan = Plan::of(&arguments, &Credits::parse(credits)).unwrap();
        Self {
            game: WebAnts::new(plan),
            kept: Vec::new(),
        }
    }

    fn send(&mut self, action: Value) -> Value {
        match self
            .game
            .act(serde_json::from_value(action.clone()).unwrap())
        {
            Played::Move => self.kept.push(action),
            Played::NewGame(whole) => self.kept = vec![json!(whole)],
        }
        self.view()
    }

    fn turns(&mut self, count: usize) -> Value {
        for _ in 0..count {
            self.send(json!({"do": "turn"}));
        }
        self.view()
    }

    fn deploy(&mut self, ant: &str, place: usize) -> Value {
        self.send(json!({"do": "deploy", "ant": ant, "tunnel": 0, "place": place}))
    }

    fn load(&mut self, bytes: &[u8]) -> Value {
        self.send(json!({"do": "load", "name": "plan.txt", "bytes": bytes}))
    }

    fn view(&self) -> Value {
        json!(self.game.view())
    }

    /// The view after replaying the actions on a new build with these credits.
    fn replayed(&self, credits: &str) -> Value {
        let mut page = Self::new("", credits);
        for action in &self.kept {
            page.send(action.clone());
        }
        page.view()
    }
}

#[test]
fn a_place_shows_the_students_floor_and_picture_and_every_effect() {
    let mut page = Page::new("--moat 3 --food 99 --hive full", "");
    let ants = ["queen", "thrower", "bodyguard", "slow", "stun"];
    for (ant, place) in ants.into_iter().zip([1, 2, 2, 5, 6]) {
        assert_eq!(page.deploy(ant, place)["refusal"], Value::Null);
    }
    let view = page.turns(3);
    let (pool, guarded) = (&view["places"][1], &view["places"][2]);
    assert_eq!(json!([pool["fill"], pool["is_blue"]]), json!(["~", true]));
    assert_eq!(guarded["picture"], "G(T)");
    assert_eq!(guarded["ant"]["inner"]["is_boosted"], true);
    let bee = &view["places"][7]["bees"][0];
    assert!(
        bee["is_slowed"] == true && bee["is_stunned"] == true,
        "{bee}"
    );
    let leaf = json!({"from": [0, 5], "to": [0, 7], "symbol": null});
    assert_eq!(view["shots"][0], leaf);
}

#[rstest]
#[case("thrower", 0, "too little food: it costs 4, and the colony has 2")]
#[case("harvester", 8, "the colony has no such place")]
#[case("renamed", 0, "there is no such ant")]
fn a_refusal_outlasts_a_tick(#[case] ant: &str, #[case] place: usize, #[case] reason: &str) {
    let mut page = Page::new("", "");
    page.deploy(ant, place);
    assert_eq!(page.send(json!({"do": "tick"}))["refusal"], reason);
    assert_eq!(page.deploy("harvester", 0)["refusal"], Value::Null);
}

#[test]
fn ticks_count_only_between_a_start_and_a_single_turn() {
    let mut page = Page::new("", "");
    let (tick, start) = (
        json!({"do": "tick"}),
        json!({"do": "pause", "is_paused": false}),
    );
    let actions = [&tick, &start, &tick, &json!({"do": "turn"}), &tick];
    let turns = actions.map(|action| page.send(action.clone())["turn"].clone());
    assert_eq!(turns, [0, 0, 1, 2, 2]);
}

#[test]
fn each_ant_of_the_track_is_offered_or_missing_with_its_step() {
    let all = Page::new("", "").view();
    assert_eq!(all["palette"].as_array().unwrap().len(), 13);
    assert_eq!(all["missing"], json!([]));
    let view = Page::new("", "short_long_throwers=unwritten").view();
    let step = "short_long_throwers";
    assert_eq!(view["missing"], json!([["short", step], ["long", step]]));
}

#[test]
fn a_new_game_replays_without_the_actions_before_it() {
    let mut page = Page::new("", "");
    page.send(json!({"do": "pace", "pace": 99}));
    page.send(json!({"do": "choose", "options": "--tunnels 3 --hive insane", "is_auto": true}));
    page.send(json!({"do": "again"}));
    let view = page.turns(9);
    assert_eq!((page.kept.len(), &view["pace"]), (10, &json!(3)));
    assert_eq!(page.replayed(""), view);
}

#[test]
fn a_game_whose_step_is_gone_says_so_and_plays_no_move_elsewhere() {
    let mut page = Page::new("", "");
    page.send(json!({"do": "choose", "options": "--moat 2", "is_auto": false}));
    page.turns(3);
    let view = page.replayed("water=unwritten");
    let reason = "this game needs steps that are not written yet: water";
    assert_eq!(json!([view["stalled"], view["turn"]]), json!([reason, 0]));
}

#[test]
fn a_saved_script_replays_however_an_editor_has_saved_it() {
    let mut page = Page::new("--tunnels 3 --hive insane --auto", "");
    let won = page.turns(40);
    assert_eq!(won["outcome"], "won");
    let clean = page.game.document("script").unwrap();
    let marked = format!("\u{feff}{}", clean.replace('\n', " \r\n"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [clean.as_bytes(), marked.as_bytes(), &wide] {
        let mut other = Page::new("--length 3", "");
        other.load(bytes);
        let view = other.turns(40);
        assert_eq!(
            [&view["log"], &view["places"]],
            [&won["log"], &won["places"]]
        );
        assert_eq!(other.replayed(""), view);
    }
}

#[test]
fn a_script_with_no_header_is_played_in_the_colony_that_is_shown() {
    let view = Page::new("--tunnels 2", "").load(b"0 deploy HarvesterAnt 1 0");
    assert_eq!(view["places"][8]["picture"], "H");
    assert_eq!(view["setup"]["seed"], "0");
}

#[test]
fn a_wrong_script_or_choice_leaves_the_game_as_it_was() {
    let mut page = Page::new("", "");
    let before = page.deploy("harvester", 0);
    let choose = json!({"do": "choose", "options": "--tunnels 21", "is_auto": false});
    for (view, reason) in [
        (page.load(b"\n0 build"), "in the script plan.txt:\nline 2:"),
        (page.load(&b"no\n".repeat(9999)), "in the script plan.txt"),
        (page.send(choose), "invalid value '21'"),
    ] {
        let refusal = view["refusal"].as_str().unwrap();
        assert!(
            refusal.starts_with(reason) && refusal.len() < 1100,
            "{refusal}"
        );
        assert_eq!(view["places"], before["places"]);
    }
}
