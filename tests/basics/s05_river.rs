use basics::River::{self, Calm, Flood, Wind};
use basics::s05_river::{minutes, most_kilos, sign};
use harness::{Record, Rule, snapshot};

fn flood(centimetres: u32) -> River {
    Flood { centimetres }
}

mod duration {
    use super::*;

    fn check(rule: &str, examples: impl IntoIterator<Item = (River, u32)>) {
        let rule = Rule::of("minutes", rule);
        for (river, expected) in examples {
            rule.given(format!("minutes({river:?})"))
                .equal(minutes(river), expected);
        }
    }

    #[test]
    fn a_calm_river_takes_10_minutes() {
        check(
            "On a calm river, a crossing takes 10 minutes.",
            [(Calm, 10)],
        );
    }

    #[test]
    fn a_flood_takes_25_minutes() {
        let floods = [20, 0, 49, 50, 700].map(|height| (flood(height), 25));
        check("In any flood, a crossing takes 25 minutes.", floods);
    }

    #[test]
    fn wind_adds_minutes() {
        let rule = "Each whole 5 km/h of wind adds one minute to the 10.";
        check(
            rule,
            [(Wind(20), 14), (Wind(24), 14), (Wind(4), 10), (Wind(0), 10)],
        );
    }

    #[test]
    fn with_any_wind_the_minutes_are_right() {
        let rule = Rule::of(
            "minutes",
            "Each whole 5 km/h of wind adds one minute to the 10.",
        );
        let mut record = Record::new(&rule);
        for speed in (1..300).step_by(23) {
            record.case(format!("minutes(Wind({speed}))"), || minutes(Wind(speed)));
        }
        snapshot!(rule, "minutes", record);
    }
}

mod flags {
    use super::*;

    fn check(rule: &str, rivers: impl IntoIterator<Item = River>, kilos: u32, letter: char) {
        for river in rivers {
            Rule::of("most_kilos", rule)
                .given(format!("most_kilos({river:?})"))
                .equal(most_kilos(river), kilos);
            Rule::of("sign", rule)
                .given(format!("sign({river:?})"))
                .equal(sign(river), letter);
        }
    }

    #[test]
    fn green() {
        let rule = "A calm river, or a wind below 30, has a green flag: 1000 kilos, and `>`.";
        check(rule, (0..30).map(Wind).chain([Calm]), 1000, '>');
    }

    #[test]
    fn red() {
        let rule =
            "A wind of 60 or more, or a flood of 50 or more, has a red flag: 0 kilos, and `X`.";
        let (winds, floods) = ((60..130).chain([256, 1000]), (50..130).chain([256, 1000]));
        check(rule, winds.map(Wind).chain(floods.map(flood)), 0, 'X');
    }

    #[test]
    fn yellow() {
        let rule =
            "A wind from 30 to 59, or a flood below 50, has a yellow flag: 400 kilos, and `!`.";
        check(rule, (30..60).map(Wind).chain((0..50).map(flood)), 400, '!');
    }
}
