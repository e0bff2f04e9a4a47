use harness::{Rule, snapshot};
use rstest::rstest;
use werewolf::s06_behaviors::{
    Behavior, FortuneTellerBehavior, LittleGirlBehavior, Narration, PeasantBehavior,
    WereWolfBehavior,
};

use crate::support::{empty_engine, said};

fn done_by(player: &str, behavior: &dyn Behavior) -> Vec<String> {
    said(|out| Behavior::execute(behavior, &empty_engine(), player, out))
}

mod behavior_trait {
    use super::*;

    #[rstest]
    #[case::snoring("Pikachu", "ronfle", "    Pikachu ronfle")]
    #[case::howling("Cersei", "hurle à la lune", "    Cersei hurle à la lune")]
    fn a_narration_says_its_action(
        #[case] player: &str,
        #[case] action: &str,
        #[case] expected: &str,
    ) {
        let rule = Rule::of(
            "Narration::execute",
            "A narration says four spaces, the player's name, a space and its action.",
        )
        .given(format!("{player}, and the action {action:?}"));
        let action = action.to_string();
        rule.lines(&done_by(player, &Narration { action }), &[expected]);
    }
}

mod four_behaviors {
    use super::*;

    #[rstest]
    #[case::fortune_teller(FortuneTellerBehavior, "FortuneTellerBehavior", "fortune_teller")]
    #[case::little_girl(LittleGirlBehavior, "LittleGirlBehavior", "little_girl")]
    #[case::peasant(PeasantBehavior, "PeasantBehavior", "peasant")]
    #[case::werewolf(WereWolfBehavior, "WereWolfBehavior", "werewolf")]
    fn each_behavior_says_its_line_for_any_player(
        #[case] behavior: impl Behavior,
        #[case] type_name: &str,
        #[case] snapshot: &str,
    ) {
        let rule = Rule::of(
            &format!("{type_name}::execute"),
            "A behaviour says four spaces, the player's name, then the exam's words to the letter.",
        )
        .given("Pixel does it, then Grogu");
        let mut lines = vec!["(the phase begins)".to_string()];
        lines.extend(done_by("Pixel", &behavior));
        lines.extend(done_by("Grogu", &behavior));
        snapshot!(rule, format!("behaviors_{snapshot}"), lines.join("\n"));
    }
}
