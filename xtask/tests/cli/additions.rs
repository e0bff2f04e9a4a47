//! What a student adds to one step serves the others, whatever else is wrong in its file.

use pretty_assertions::assert_eq;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rstest::rstest;
use serde_json::json;

use crate::fixture::TestKit;

/// Items that fit any file, each with a condition that uses it from another. `HERE` stands for the
/// path of their module, and `NN` for its number.
const ITEMS: [(&str, &str); 7] = [
    (
        "pub fn seven() -> u8 {\n    narrate() + 1\n}\nfn narrate() -> u8 {\n    6\n}",
        "HERE::seven() == 7",
    ),
    (
        "use std::fmt::{self, Display};\n#[derive(Clone)]\npub struct Own(pub u8);\n\
         impl Display for Own {\n    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {\n        \
         self.0.fmt(f)\n    }\n}",
        "HERE::Own(7).clone().to_string() == \"7\"",
    ),
    (
        "impl crate::Phase {\n    pub(crate) fn afterNN(self) -> usize {\n        self.0 + 1\n    }\n}",
        "crate::Phase(6).afterNN() == 7",
    ),
    (
        "impl From<[u8; NN]> for crate::Phase {\n    fn from(_: [u8; NN]) -> Self {\n        Self(7)\n    }\n}",
        "crate::Phase::from([0; NN]).0 == 7",
    ),
    (
        "macro_rules! twice {\n    ($a:expr) => {\n        2 * $a\n    };\n}\npub(crate) use twice;",
        "HERE::twice!(4) == 8",
    ),
    (
        "pub mod tools {\n    pub const SEVEN: u8 = 7;\n}",
        "HERE::tools::SEVEN == 7",
    ),
    (
        "pub trait Sign {\n    fn sign(&self) -> u8 {\n        7\n    }\n}\nimpl Sign for crate::Card {}",
        "HERE::Sign::sign(&crate::Card::Peasant) == 7",
    ),
];

/// Additions to the stubs' own items: a step, a line of it, and what follows that line.
const INSERTS: [(&str, &str, &str); 3] = [
    (
        "behaviors",
        "un loup garou`.\n",
        "#[derive(Default, Debug)]\n",
    ),
    (
        "role",
        "pub trait Role {\n",
        "    fn howls(&self) -> bool {\n        false\n    }\n",
    ),
    (
        "players",
        "impl Role for WereWolf {\n",
        "    fn howls(&self) -> bool {\n        true\n    }\n",
    ),
];
const USES_OF_INSERTS: &str = "crate::s03_role::Role::howls(&crate::s04_players::WereWolf::default()) \
     && !format!(\"{:?}\", crate::s06_behaviors::PeasantBehavior::default()).is_empty()";

const HARMLESS: &str = "#[deny(warnings)]\nfn unused(a: u8) {}\n\
    #[cfg(test)]\nmod tests {\n    #[test]\n    fn mine() { unsafe { no_such_function() } }\n}";

const MISTAKES: [&str; 8] = [
    "panic!();",
    "loop {}",
    "no_such_name();",
    "let a = 1 let b = 2;",
    "if true {",
    "drop((1);",
    "let a = \"open;",
    "unsafe {}",
];

/// Puts `code` at the start of the first answer that is a function's body.
fn start_with(kit: &TestKit, step: &str, code: &str) {
    let start = "{\n    // BEGIN ANSWER\n";
    let deeper = "{\n        // BEGIN ANSWER\n";
    let text = kit.read(&kit.step(step).exercise());
    let start = if text.contains(deeper) { deeper } else { start };
    kit.edit(step, start, &format!("{start}        {code}\n"));
}

#[rstest]
#[ignore = "slow"]
fn only_the_broken_step_loses_points(#[values(0, 1, 2, 3, 4, 5, 6, 7)] seed: usize) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
    let kit = TestKit::solved();
    let mut steps = kit.step_names("werewolf", false);
    steps.shuffle(&mut rng);
    if seed.is_multiple_of(2) {
        let (with_an_insert, ..) = INSERTS[seed / 2 % INSERTS.len()];
        steps.sort_by_key(|step| *step != with_an_insert);
    }
    let (broken, others) = (steps[0], &steps[1..]);

    for (step, line, code) in INSERTS {
        kit.edit(step, line, &format!("{line}{code}"));
    }
    let mut conditions = vec![USES_OF_INSERTS.to_string()];
    for lender in [broken, others[0]] {
        let step = kit.step(lender);
        let filled = |code: &str| {
            code.replace("HERE", &format!("crate::{}", step.module()))
                .replace("NN", &step.ordinal.to_string())
        };
        // The reference of this one has a `narrate` of its own.
        let first = usize::from(lender == "behaviors");
        for (item, condition) in &ITEMS[first..] {
            if rng.random_bool(0.5) {
                kit.append(lender, &format!("{}\n", filled(item)));
            } else {
                kit.edit(lender, "\nuse ", &format!("\n{}\nuse ", filled(item)));
            }
            conditions.push(filled(condition));
        }
    }
    for condition in conditions {
        let user = others.choose(&mut rng).unwrap();
        start_with(&kit, user, &format!("assert!({condition});"));
    }
    kit.append(others.choose(&mut rng).unwrap(), HARMLESS);
    start_with(&kit, broken, MISTAKES[seed % MISTAKES.len()]);

    let verdicts = kit.verdicts("werewolf");
    let mut losing = verdicts.with_status("failed");
    losing.extend(verdicts.with_status("compile_error"));
    losing.extend(verdicts.with_status("blocked"));
    assert_eq!(losing, [broken], "{:#}", verdicts.0);
}

#[test]
fn a_hand_out_keeps_the_helpers_of_a_broken_file_too() {
    let kit = TestKit::solved();
    kit.remove_references();
    kit.append("turns", "pub fn seven() -> u8 {\n    7\n}\n");
    start_with(&kit, "turns", "if true {");
    start_with(
        &kit,
        "engine_loop",
        "assert_eq!(crate::s05_turns::seven(), 7);",
    );
    kit.run("check engine_loop")
        .exits(0)
        .never_says("cannot find");
}

#[rstest]
#[case::wrong("self.list.insert(0, Some(behavior));")]
#[case::not_compiling("if true {")]
fn a_step_that_needs_a_broken_steps_own_field_is_not_blamed(#[case] attach: &str) {
    let kit = TestKit::solved();
    kit.edit(
        "role_attach",
        "self.slots[phase.0] = Some(behavior);",
        attach,
    );
    let path = kit.step("role_attach").exercise();
    kit.write(&path, kit.read(&path).replace("self.slots", "self.list"));
    kit.edit("role_attach", "slots: Vec", "list: Vec");
    kit.append(
        "role_attach",
        "impl Behaviors {\n    pub fn at(&self, phase: Phase) -> Option<&dyn Behavior> {\n        \
         self.list.get(phase.0)?.as_deref()\n    }\n}\n",
    );
    kit.edit("full_day", "behaviors.get(phase)", "behaviors.at(phase)");
    is_blocked_by(&kit, "full_day", "werewolf/role_attach");
}

#[test]
fn a_step_that_follows_a_changed_signature_is_not_blamed() {
    let kit = TestKit::solved();
    kit.edit("role_attach", "get(&self, phase", "get(&self, _: u8, phase");
    kit.edit(
        "full_day",
        "behaviors.get(phase)",
        "behaviors.get(0, phase)",
    );
    is_blocked_by(&kit, "full_day", "werewolf/role_attach");
}

#[track_caller]
fn is_blocked_by(kit: &TestKit, step: &str, other: &str) {
    let verdicts = kit.verdicts("werewolf");
    assert_eq!(verdicts.with_status("blocked"), [step]);
    let record = verdicts.step(step);
    assert_eq!(record["held_back_by"], json!([other]));
    assert_eq!(record["doubts"][0]["kind"], "depends_on");
    assert_eq!(record["doubts"][0]["step"], other);
    assert!(!record.to_string().contains("\"line\""), "{record:#}");
    assert_eq!(record["warnings"], json!([]));
}

#[test]
fn a_step_with_an_error_of_its_own_is_shown_that_error_alone() {
    let kit = TestKit::solved();
    kit.append("startup", "pub fn seven() -> u8 {\n    7 7\n}\n");
    start_with(
        &kit,
        "turns",
        "crate::s01_startup::seven(); no_such_name();",
    );
    kit.run("check turns")
        .exits(1)
        .says("no_such_name")
        .never_says("function `seven`");
}

#[rstest]
#[case::a_function(
    "fn sort<T>(items: Vec<T>) -> Vec<T> { items }",
    "self::sort(items)",
    20.0
)]
#[case::a_method(
    "struct Own<T>(T); impl<T> Own<T> { fn sort(self) -> T { self.0 } }",
    "Own(items).sort()",
    20.0
)]
#[case::a_test_of_their_own("#[test] fn mine() { [2, 1].sort() }", "items", 20.0)]
#[case::the_librarys_beside_theirs("pub fn sort() {}", "items; items.sort()", 10.0)]
#[case::the_librarys_in_a_macro(
    "macro_rules! call { ($a:ident, $b:ident) => { $a.$b() } }",
    "items; call!(items, sort)",
    10.0
)]
fn only_the_librarys_sort_is_refused(#[case] item: &str, #[case] value: &str, #[case] mark: f64) {
    let kit = TestKit::fresh();
    kit.solve(&["heure_ord", "sort_heures", "merge_sort"]);
    kit.append("merge_sort", item);
    kit.edit(
        "merge_sort",
        "let second_half",
        &format!("let mut items = {value}; let second_half"),
    );
    let verdicts = kit.verdicts("sorting");
    assert_eq!(verdicts.mark(), mark);
    assert_eq!(verdicts.0["steps"][2]["doubts"], json!([]));
}
