//! Reads and writes scripts: a game's moves as lines of `TURN deploy ANT TUNNEL PLACE` and
//! `TURN remove TUNNEL PLACE`.

use ants::{Catalogue, Layout, Move, PlaceId, Turn};

use crate::options::{Choices, Setup};

/// A saved game starts with this comment, its format's number, a colon and its options.
const HEADER: &str = "menagerie ants script ";
const FORMAT: &str = "1";
const FORMS: &str = "write `TURN deploy ANT TUNNEL PLACE` or `TURN remove TUNNEL PLACE`";

/// One move of a script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Order {
    pub line: usize,
    pub turn: Turn,
    pub chosen: Move,
}

/// The options in the script's header, if it has one.
pub fn saved_choices(text: &str) -> Result<Option<Choices>, String> {
    for (line, number) in text.lines().zip(1..) {
        let comment = line.trim_start().strip_prefix('#').unwrap_or_default();
        let comment = comment
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase();
        let Some(header) = comment.strip_prefix(HEADER) else {
            continue;
        };
        let (format, options) = header.split_once(':').unwrap_or((header, ""));
        if format.trim() != FORMAT {
            return Err(format!(
                "line {number}: this script has format {format}, and this kit reads format {FORMAT}"
            ));
        }
        let choices = Choices::parse(options).map_err(|reason| format!("line {number}: {reason}"));
        return choices.map(Some);
    }
    Ok(None)
}

/// Parses the moves, sorted by turn and then by line. The error lists every wrong line.
pub fn orders(text: &str, catalogue: &Catalogue, layout: Layout) -> Result<Vec<Order>, String> {
    let (mut orders, mut errors) = (Vec::new(), Vec::new());
    for (text, line) in text.lines().zip(1..) {
        let words: Vec<&str> = text
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace()
            .collect();
        if !words.is_empty() {
            match parse(&words, catalogue, layout) {
                Ok((turn, chosen)) => orders.push(Order { line, turn, chosen }),
                Err(reason) => errors.push(format!("line {line}: {reason}")),
            }
        }
    }
    orders.sort_by_key(|order| order.turn);
    if errors.is_empty() {
        Ok(orders)
    } else {
        Err(errors.join("\n"))
    }
}

fn parse(words: &[&str], catalogue: &Catalogue, layout: Layout) -> Result<(Turn, Move), String> {
    let place = |tunnel: &str, place: &str| -> Result<PlaceId, String> {
        let index = |word: &str, what: &str, count: usize| {
            let found = word.parse().ok().filter(|&index| index < count);
            found.ok_or(format!(
                "there is no {what} `{word}`: in this colony they go from 0 to {}",
                count - 1
            ))
        };
        Ok(PlaceId {
            tunnel: index(tunnel, "tunnel", layout.tunnels)?,
            place: index(place, "place", layout.length)?,
        })
    };
    let chosen = match *words {
        [_, verb, ant, tunnel, spot] if verb.eq_ignore_ascii_case("deploy") => {
            Move::Deploy(ant_name(ant, catalogue)?, place(tunnel, spot)?)
        }
        [_, verb, tunnel, spot] if verb.eq_ignore_ascii_case("remove") => {
            Move::Remove(place(tunnel, spot)?)
        }
        _ => return Err(format!("`{}` is not a move: {FORMS}", words.join(" "))),
    };
    let turn = words[0]
        .parse()
        .map_err(|_| format!("`{}` is not a turn: count them from 0", words[0]))?;
    Ok((Turn(turn), chosen))
}

/// Looks an ant up loosely: `wall`, `Wall`, `WallAnt` and `wall_ant` all match, as do `scuba` and
/// `ScubaThrowerAnt`.
fn ant_name(word: &str, catalogue: &Catalogue) -> Result<&'static str, String> {
    let squash = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    let typed = squash(word);
    let names: Vec<&'static str> = catalogue.profiles().map(|profile| profile.name).collect();
    let mut stems = ["", "ant", "thrower", "throwerant"]
        .into_iter()
        .filter_map(|end| typed.strip_suffix(end));
    let found = stems.find_map(|stem| names.iter().copied().find(|name| squash(name) == stem));
    found.ok_or(format!(
        "there is no ant named `{word}`. The game has: {}",
        names.join(", ")
    ))
}

/// The script that replays a game.
pub fn written(setup: Setup, moves: &[(Turn, Move)]) -> String {
    let line = |&(Turn(turn), chosen): &(Turn, Move)| match chosen {
        Move::Deploy(name, id) => format!(
            "{turn} deploy {} {} {}\n",
            name.replace(' ', "_"),
            id.tunnel,
            id.place
        ),
        Move::Remove(id) => format!("{turn} remove {} {}\n", id.tunnel, id.place),
    };
    format!("# {HEADER}{FORMAT}: {setup}\n") + &moves.iter().map(line).collect::<String>()
}

#[cfg(test)]
mod tests {
    use play_console::Credits;
    use rstest::rstest;

    use super::*;

    fn moves(text: &str) -> Result<Vec<(u32, Move)>, String> {
        let orders = orders(
            text,
            &crate::parts::catalogue(&Credits::default()),
            Layout::default(),
        )?;
        Ok(orders
            .iter()
            .map(|order| (order.turn.0, order.chosen))
            .collect())
    }

    #[test]
    fn a_script_as_a_person_types_it_is_understood() {
        let text = "\n# a plan\n10\tREMOVE 0 1\n  2  Deploy WallAnt 0 1 # first\n2 deploy scuba_thrower_ant 0 7\n0 deploy ThrowerAnt 0 1";
        let at = |place| PlaceId { tunnel: 0, place };
        let expected = [
            (0, Move::Deploy("thrower", at(1))),
            (2, Move::Deploy("wall", at(1))),
            (2, Move::Deploy("scuba", at(7))),
            (10, Move::Remove(at(1))),
        ];
        assert_eq!(moves(text).unwrap(), expected);
    }

    #[rstest]
    #[case("0 deploy wall 0", "`0 deploy wall 0` is not a move")]
    #[case("0 build wall 0 1", "`0 build wall 0 1` is not a move")]
    #[case("-1 remove 0 1", "`-1` is not a turn")]
    #[case(
        "0 deploy ant 0 1",
        "there is no ant named `ant`. The game has: harvester, thrower"
    )]
    #[case(
        "0 remove 1 1",
        "there is no tunnel `1`: in this colony they go from 0 to 0"
    )]
    #[case(
        "0 remove 0 8",
        "there is no place `8`: in this colony they go from 0 to 7"
    )]
    fn a_wrong_line_is_named(#[case] line: &str, #[case] reason: &str) {
        let error = moves(&format!("# fine\n\n{line}\n0 remove 0 0")).unwrap_err();
        assert!(error.starts_with(&format!("line 3: {reason}")), "{error}");
    }

    #[rstest]
    #[case("# menagerie ants script 2: --new", "line 1: this script has format 2")]
    #[case(
        "\n# menagerie ants script 1: --tunnels 0",
        "line 2: invalid value '0'"
    )]
    fn a_wrong_header_is_named(#[case] text: &str, #[case] reason: &str) {
        let error = saved_choices(text).unwrap_err();
        assert!(error.starts_with(reason), "{error}");
    }
}
