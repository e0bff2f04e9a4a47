use basics::s07_ferry::Ferry;
use harness::{Record, Rule, cases, show, snapshot};
use rand::RngExt;

use crate::support::{animals, any_animal, written};

fn state(ferry: &Ferry) -> String {
    format!("{} + {}", written(ferry.aboard()), ferry.free_kilos())
}

/// Requires who is refused when `queue` tries to board, then who is aboard, then the free kilos.
fn check(rule: &str, most_kilos: u32, queue: &str, refused: &str, aboard: &str, free: u32) {
    let start = format!("Ferry::new({most_kilos}), board: [{queue}]");
    let boarding = Rule::of("Ferry::board", rule).given(&start);
    let mut ferry = Ferry::new(most_kilos);
    let board = |animal| {
        let refused = ferry.board(animal);
        show("board", || state(&ferry));
        refused
    };
    let given_back = Vec::from_iter(animals(queue).into_iter().filter_map(board));
    boarding.equal(given_back, animals(refused));
    Rule::of("Ferry::aboard", rule)
        .given(format!("{start}, aboard()"))
        .text(written(ferry.aboard()), format!("[{aboard}]"));
    Rule::of("Ferry::free_kilos", rule)
        .given(format!("{start}, free_kilos()"))
        .equal(ferry.free_kilos(), free);
}

mod boarding {
    use super::*;

    #[test]
    fn a_new_ferry_is_empty() {
        let rule = "A new ferry has no animal, and all its kilos are free.";
        check(rule, 137, "", "", "", 137);
    }

    #[test]
    fn animals_that_fit_come_aboard() {
        let rule = "An animal that fits, even exactly, comes aboard after the others. `board` then returns `None`.";
        check(
            rule,
            100,
            "Ada:40 Bo:7 Ada:40",
            "",
            "Ada:40 Bo:7 Ada:40",
            13,
        );
        check(rule, 47, "Ada:40 Bo:7 Mimi:0", "", "Ada:40 Bo:7 Mimi:0", 0);
    }

    #[test]
    fn others_are_given_back() {
        let rule = "An animal that is heavier than the free kilos is given back, and the ferry does not change.";
        check(rule, 39, "Ada:40", "Ada:40", "", 39);
        check(rule, 50, "Ada:40 Zoé:11 Bo:7", "Zoé:11", "Ada:40 Bo:7", 3);
        check(rule, 0, "Bo:1", "Bo:1", "", 0);
    }

    #[test]
    fn with_any_number_of_animals_only_the_weight_counts() {
        let rule = "Only the weight limits who comes aboard.";
        let queue = vec!["Bo:251"; 300].join(" ");
        check(rule, 76_001, &queue, "", &queue, 701);
    }
}

mod unloading {
    use super::*;

    const RULE: &str = "`unload` returns the animals in the order in which they came. The ferry is then empty, with all its kilos free.";

    #[test]
    fn all_get_off() {
        let start = "Ferry::new(100), board: [Ada:40 Bo:7], unload()";
        let rule = Rule::of("Ferry::unload", RULE).given(start);
        let mut ferry = Ferry::new(100);
        for animal in animals("Ada:40 Bo:7") {
            let _ = ferry.board(animal);
        }
        rule.text(written(&ferry.unload()), "[Ada:40 Bo:7]");
        rule.given(format!("{start}, aboard()"))
            .text(written(ferry.aboard()), "[]");
        rule.given(format!("{start}, free_kilos()"))
            .equal(ferry.free_kilos(), 100);
    }

    #[test]
    fn with_any_day_the_ferry_is_as_new_after_each_crossing() {
        let rule = Rule::of("Ferry::unload", RULE);
        let mut record = Record::new(&rule);
        for mut case in cases(8, 2..=9) {
            let most_kilos = case.dice.random_range(40..200);
            let mut queue = |length| Vec::from_iter((0..length).map(|_| any_animal(&mut case, 70)));
            let queues = [3, 0, 5, 2, 6].map(&mut queue);
            let calls = queues
                .iter()
                .map(|queue| format!("\nboard: {}, unload()", written(queue)));
            let given = format!("Ferry::new({most_kilos}){}", String::from_iter(calls));
            record.case(given, || {
                let (mut ferry, mut lines) = (Ferry::new(most_kilos), String::new());
                for queue in queues {
                    queue
                        .into_iter()
                        .for_each(|animal| drop(ferry.board(animal)));
                    let load = written(&ferry.unload());
                    lines += &format!("{load}, free_kilos: {}\n", ferry.free_kilos());
                }
                lines
            });
        }
        snapshot!(rule, "days", record);
    }
}
