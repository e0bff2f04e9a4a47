//! Steps that start from a blank page.

use pretty_assertions::assert_eq;

use crate::fixture::TestKit;

#[test]
fn an_untouched_page_is_not_started_and_the_work_before_it_is_kept() {
    let kit = TestKit::solved();
    let path = kit.step("role_attach").exercise();
    let work = kit.read(&path);
    kit.run("reset role_attach --blank")
        .exits(0)
        .says("is a blank page");
    kit.run("reset role_attach --blank").never_says("backup ");
    assert!(!kit.read(&path).contains("pub "));

    let run = kit.run("check werewolf --json");
    assert_eq!(run.verdicts().step("role_attach")["status"], "not_started");
    assert_eq!((run.verdicts().mark(), &*run.stderr), (17.0, ""));

    kit.run("reset role_attach --undo").exits(0);
    assert_eq!(kit.read(&path), work);
}

#[test]
fn a_page_is_told_its_items_until_it_passes() {
    let kit = TestKit::fresh();
    kit.remove_references();
    kit.run("reset werewolf/role --blank").exits(0);
    // The line that includes the stub is left in.
    kit.append(
        "werewolf/role",
        "use crate::s07_role_attach::Behaviors;
        use crate::{Card, Engine, Phase, Transcript};
        trait Role {
            fn carte(&self) -> Card;
            fn behaviors(&self) -> &Behaviors;
            fn execute(&self, engine: &Engine, phase: Phase, player: &str, out: &mut Transcript);
            fn act(&self, _: &Engine, _: Phase, _: &str, _: &mut Transcript) {}
        }",
    );
    let report = kit.run("check werewolf/role").exits(1);
    insta::assert_snapshot!(report.stdout);

    for (old, new) in [
        ("trait Role {", "pub trait Role {"),
        (
            "fn carte",
            "fn behaviors_mut(&mut self) -> &mut Behaviors; fn card",
        ),
        (
            "out: &mut Transcript);",
            "out: &mut Transcript) {
                out.say(format!(\"  {player} joue l'étape {phase}\"));
                self.act(engine, phase, player, out);
            }",
        ),
        (
            "_: &Engine, _: Phase, _: &str, _: &mut Transcript) {}",
            "e: &Engine, p: Phase, n: &str, out: &mut Transcript) {
                crate::s09_full_day::run_behavior(self.behaviors(), e, p, n, out);
            }",
        ),
    ] {
        kit.edit("werewolf/role", old, new);
    }
    let reminder = "Delete the line that starts with `include!`";
    kit.run("check werewolf/role").exits(0).says(reminder);
    kit.edit("werewolf/role", "include!", "// ");
    kit.run("check werewolf/role").exits(0).never_says(reminder);
}
