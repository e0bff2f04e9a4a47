use harness::{Record, Rule, cases, snapshot};
use rstest::rstest;
use werewolf::Transcript;
use werewolf::s06_behaviors::{
    Behavior, FortuneTellerBehavior, LittleGirlBehavior, Narration, PeasantBehavior,
    WereWolfBehavior,
};

use crate::casts::{any_name, any_seats, engine_with};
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

    #[test]
    fn with_any_name_and_action_both_are_said_as_they_are() {
        let rule = Rule::of(
            "Narration::execute",
            "Each time that it is executed, a narration adds one line with the name and the action, both unchanged.",
        );
        let actions = [
            "dort",
            "Bâille",
            "crie : « Au loup ! »",
            "s'en va.",
            "compte 1,  2,  3",
            "désigne une victime",
        ];
        let mut record = Record::new(&rule);
        for (mut case, action) in cases(actions.len(), 1..=3).zip(actions) {
            let players: Vec<&str> = (0..case.size).map(|_| any_name(&mut case.dice)).collect();
            record.case(
                format!("the action {action:?}, done by each of {players:?}"),
                || {
                    let narration = Narration {
                        action: action.to_string(),
                    };
                    let mut out = Transcript::new();
                    for player in &players {
                        Behavior::execute(&narration, &empty_engine(), player, &mut out);
                    }
                    out
                },
            );
        }
        snapshot!(rule, "behaviors_any_narration", record);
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
            "A behaviour says four spaces, the player's name, then exactly the words of its comment.",
        )
        .given("Pixel does it, then Grogu");
        let mut lines = vec!["(the phase begins)".to_string()];
        lines.extend(done_by("Pixel", &behavior));
        lines.extend(done_by("Grogu", &behavior));
        snapshot!(rule, format!("behaviors_{snapshot}"), lines.join("\n"));
    }

    #[test]
    fn with_any_table_only_the_name_changes() {
        let behaviors: [(&dyn Behavior, &str); 4] = [
            (&FortuneTellerBehavior, "FortuneTellerBehavior"),
            (&LittleGirlBehavior, "LittleGirlBehavior"),
            (&PeasantBehavior, "PeasantBehavior"),
            (&WereWolfBehavior, "WereWolfBehavior"),
        ];
        for (behavior, type_name) in behaviors {
            let rule = Rule::of(
                &format!("{type_name}::execute"),
                "A behaviour adds the same line for every player at every table: only the name changes.",
            );
            let by_pixel = done_by("Pixel", behavior).concat();
            for mut case in cases(6, 1..=12) {
                let seats = any_seats(case.size, &mut case.dice);
                let rule = rule.given(format!("each of these players does it in turn: {seats:?}"));
                let engine = engine_with(&seats, case.size as u32);
                let (mut out, mut expected) = (Transcript::new(), Vec::new());
                for (player, _) in seats {
                    Behavior::execute(behavior, &engine, player, &mut out);
                    expected.push(by_pixel.replacen("Pixel", player, 1));
                }
                rule.lines(out.lines(), &expected);
            }
        }
    }
}
