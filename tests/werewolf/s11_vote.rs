use harness::{Rule, snapshot};
use rstest::rstest;
use werewolf::s11_vote::count_votes;
use werewolf::{Round, Seat, Verdict};

use crate::support::{VILLAGE_KEY, drawn, village};

fn counted(ballots: &[usize], round: Round) -> String {
    let mut village = village("PPWWFGP");
    let ballots: Vec<Seat> = ballots.iter().copied().map(Seat).collect();
    let mut verdict = count_votes(&mut village, &ballots, round);
    if let Verdict::Runoff(seats) = &mut verdict {
        seats.sort();
    }
    format!("{verdict:?}, leaving {}", drawn(&village))
}

mod counting {
    use super::*;

    #[rstest]
    #[case::a_majority(&[2, 2, 0, 2, 2], Round::First, "Eliminated(Seat(2)), leaving PPwWFGP")]
    #[case::the_most_is_enough(&[0, 1, 6, 0, 6, 1, 6], Round::First, "Eliminated(Seat(6)), leaving PPWWFGp")]
    #[case::in_the_second_round(&[3, 0, 0], Round::Second, "Eliminated(Seat(0)), leaving pPWWFGP")]
    #[case::no_ballot(&[], Round::First, "Nobody, leaving PPWWFGP")]
    fn the_most_votes_eliminate(
        #[case] ballots: &[usize],
        #[case] round: Round,
        #[case] expected: &str,
    ) {
        let rule = Rule::of(
            "count_votes",
            "The one player with the most ballots dies. With no ballot, nobody does.",
        )
        .given(format!(
            "{round:?} round, ballots against the seats {ballots:?}; {VILLAGE_KEY}"
        ));
        rule.text(counted(ballots, round), expected);
    }

    #[test]
    fn seats_keep_their_numbers_after_deaths() {
        let rule = Rule::of("count_votes", "A ballot names a seat, whatever the size of the table and whoever has died.")
            .given(format!("the village ppppppppppppppwWFP, and ballots against the seats [17, 15, 17]; {VILLAGE_KEY}"));
        let verdict = count_votes(
            &mut village("ppppppppppppppwWFP"),
            &[17, 15, 17].map(Seat),
            Round::First,
        );
        rule.equal(verdict, Verdict::Eliminated(Seat(17)));
    }

    #[test]
    fn two_leaders_are_a_tie() {
        let ballots = [0, 5, 2, 6, 2, 5];
        let rule = Rule::of(
            "count_votes",
            "Two players who share the most ballots are tied, and only they are in the runoff.",
        )
        .given(format!(
            "First round, ballots against the seats {ballots:?}; {VILLAGE_KEY}"
        ));
        rule.text(
            counted(&ballots, Round::First),
            "Runoff([Seat(2), Seat(5)]), leaving PPWWFGP",
        );
    }

    #[test]
    fn a_tie_is_voted_again_once() {
        let rule = Rule::of("count_votes", "A first tie is a runoff among the tied, each listed once. A second tie eliminates nobody.")
            .given(format!("ballots against the seats [4, 1, 3, 0, 3, 1, 4] in each round; {VILLAGE_KEY}"));
        let line = |round| format!("{round:?}: {}", counted(&[4, 1, 3, 0, 3, 1, 4], round));
        snapshot!(
            rule,
            "vote_tie",
            [Round::First, Round::Second].map(line).join("\n")
        );
    }
}
