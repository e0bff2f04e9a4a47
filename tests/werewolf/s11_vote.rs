use harness::{Case, Rule, cases, snapshot};
use rand::RngExt;
use rand::seq::SliceRandom;
use rstest::rstest;
use werewolf::s11_vote::count_votes;
use werewolf::{Round, Seat, Verdict, Village};

use crate::casts::{CARDS, any_village, drawn_without, in_village};
use crate::support::{VILLAGE_KEY, drawn, village};

fn counted(ballots: &[usize], round: Round) -> String {
    counted_in(village("PPWWFGP"), ballots, round)
}

fn counted_in(mut village: Village, ballots: &[usize], round: Round) -> String {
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

    struct Vote {
        village: Village,
        ballots: Vec<usize>,
    }

    impl Vote {
        /// A vote, with the seats that lead it: they are chosen first, and the ballots after.
        /// `leaders` is 4 at most, since only so many players are sure to be alive.
        fn led_by(leaders: usize, Case { size, mut dice }: Case) -> (Self, Vec<Seat>) {
            let village = any_village(size, &CARDS, &[], 0.7, &mut dice);
            let mut seats = village.living();
            seats.shuffle(&mut dice);
            seats.truncate(dice.random_range(leaders..=leaders + 3));
            let most = dice.random_range(1..=size / 3 + 1);
            let mut ballots = Vec::new();
            for (rank, seat) in seats.iter().enumerate() {
                let count = if rank < leaders {
                    most
                } else {
                    dice.random_range(most / 2..most)
                };
                ballots.extend(vec![seat.0; count]);
            }
            ballots.shuffle(&mut dice);
            seats.truncate(leaders);
            seats.sort();
            (Self { village, ballots }, seats)
        }

        fn check(&self, text: &str, round: Round, verdict: Verdict, leaving: &str) {
            let situation = format!(
                "{round:?} round, ballots against the seats {:?}",
                self.ballots
            );
            let rule = Rule::of("count_votes", text).given(in_village(&self.village, &situation));
            let outcome = counted_in(self.village.clone(), &self.ballots, round);
            rule.text(outcome, format!("{verdict:?}, leaving {leaving}"));
        }
    }

    #[test]
    fn with_any_village_a_single_leader_dies() {
        let text = "In both rounds, the one player with the most ballots dies, even if others are tied behind.";
        for case in cases(60, 4..=18) {
            let (vote, leaders) = Vote::led_by(1, case);
            let leader = leaders[0];
            let leaving = drawn_without(&vote.village, leader);
            for round in [Round::First, Round::Second] {
                vote.check(text, round, Verdict::Eliminated(leader), &leaving);
            }
        }
    }

    #[test]
    fn with_any_village_a_tie_kills_nobody() {
        let text = "A tie for the most ballots kills nobody. It gives a `Runoff` among all the tied in the first round, and `Nobody` in the second.";
        for (index, case) in cases(60, 4..=18).enumerate() {
            let (vote, leaders) = Vote::led_by(2 + index % 3, case);
            let leaving = drawn(&vote.village);
            vote.check(text, Round::First, Verdict::Runoff(leaders), &leaving);
            vote.check(text, Round::Second, Verdict::Nobody, &leaving);
        }
    }

    #[test]
    fn with_few_ballots_the_rules_are_the_same() {
        let text =
            "One ballot is enough to eliminate, and no ballot gives `Nobody` in both rounds.";
        let vote = |ballots: &[usize]| Vote {
            village: village("pWgP"),
            ballots: ballots.to_vec(),
        };
        for round in [Round::First, Round::Second] {
            vote(&[]).check(text, round, Verdict::Nobody, "pWgP");
            vote(&[3]).check(text, round, Verdict::Eliminated(Seat(3)), "pWgp");
        }
    }

    #[test]
    fn with_one_ballot_each_everyone_is_tied() {
        let text = "If all the living have one ballot each, they are all in the runoff.";
        for mut case in cases(8, 4..=18) {
            let village = any_village(case.size, &CARDS, &[], 0.8, &mut case.dice);
            let leaders = village.living();
            let ballots = leaders.iter().rev().map(|seat| seat.0).collect();
            let (runoff, leaving) = (Verdict::Runoff(leaders), drawn(&village));
            Vote { village, ballots }.check(text, Round::First, runoff, &leaving);
        }
    }
}
