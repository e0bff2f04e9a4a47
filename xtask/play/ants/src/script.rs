//! Reads and writes scripts: a game's moves as lines of `TURN deploy ANT TUNNEL PLACE` and
//! `TURN remove TUNNEL PLACE`.

use ants::{Catalogue, Layout, Move, PlaceId, Turn};
use play_console::tr;

use crate::options::{Choices, Setup};

/// A saved game starts with this comment, its format's number, a colon and its options.
const HEADER: &str = "menagerie ants script ";
const FORMAT: &str = "1";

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
            let reason = tr!(
                "this script has format {found}, and this kit reads format {known}",
                found = format,
                known = FORMAT
            );
            return Err(on_line(number, &reason));
        }
        let choices = Choices::parse(options).map_err(|reason| on_line(number, &reason));
        return choices.map(Some);
    }
    Ok(None)
}

/// Parses the moves, sorted by turn and then by line. The error lists every wrong line.
pub fn orders(text: &str, catalogue: &Catalogue, layout: Layout) -> Result<Vec<Order>, String> {
    let (mut orders, mut errors) = (Vec::new(), Vec::new());
    for (text, line) in text.lines().zip(1..) {
        let words = words(text);
        if !words.is_empty() {
            match parse(&words, catalogue, layout) {
                Ok((turn, chosen)) => orders.push(Order { line, turn, chosen }),
                Err(reason) => errors.push(on_line(line, &reason)),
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

/// The words of a line, up to its comment. A `#` in an ant's name starts none.
fn words(line: &str) -> Vec<&str> {
    let mut words: Vec<&str> = Vec::new();
    for word in line.split_whitespace() {
        let is_name = matches!(words[..], [_, verb] if verb.eq_ignore_ascii_case("deploy"));
        if !is_name && let Some((last, _)) = word.split_once('#') {
            words.extend((!last.is_empty()).then_some(last));
            break;
        }
        words.push(word);
    }
    words
}

/// An ant's name as one word.
fn spelled(name: &str) -> String {
    name.replace(char::is_whitespace, "_")
}

fn on_line(line: usize, reason: &str) -> String {
    tr!("line {line}: {reason}", line = line, reason = reason)
}

fn parse(words: &[&str], catalogue: &Catalogue, layout: Layout) -> Result<(Turn, Move), String> {
    let place = |tunnel, place| place_id(tunnel, place, layout);
    let chosen = match *words {
        [_, verb, ant, tunnel, spot] if verb.eq_ignore_ascii_case("deploy") => {
            Move::Deploy(ant_name(ant, catalogue)?, place(tunnel, spot)?)
        }
        [_, verb, tunnel, spot] if verb.eq_ignore_ascii_case("remove") => {
            Move::Remove(place(tunnel, spot)?)
        }
        _ => {
            return Err(tr!(
                "`{text}` is not a move: write `TURN deploy ANT TUNNEL PLACE` or \
                 `TURN remove TUNNEL PLACE`",
                text = words.join(" ")
            ));
        }
    };
    let turn = words[0]
        .parse()
        .map_err(|_| tr!("`{word}` is not a turn: count them from 0", word = words[0]))?;
    Ok((Turn(turn), chosen))
}

fn place_id(tunnel: &str, place: &str, layout: Layout) -> Result<PlaceId, String> {
    let index = |word: &str, count: usize| word.parse().ok().filter(|&index| index < count);
    Ok(PlaceId {
        tunnel: index(tunnel, layout.tunnels).ok_or_else(|| {
            tr!(
                "there is no tunnel `{word}`: in this colony they go from 0 to {last}",
                word = tunnel,
                last = layout.tunnels - 1
            )
        })?,
        place: index(place, layout.length).ok_or_else(|| {
            tr!(
                "there is no place `{word}`: in this colony they go from 0 to {last}",
                word = place,
                last = layout.length - 1
            )
        })?,
    })
}

/// Looks an ant up loosely: `wall`, `Wall`, `WallAnt` and `wall_ant` all match, as do `scuba` and
/// `ScubaThrowerAnt`.
fn ant_name(word: &str, catalogue: &Catalogue) -> Result<&'static str, String> {
    let squash = |text: &str| spelled(text).to_lowercase().replace(['_', '-'], "");
    let typed = squash(word);
    let names: Vec<&'static str> = catalogue.profiles().map(|profile| profile.name).collect();
    let mut stems = ["", "ant", "thrower", "throwerant"]
        .into_iter()
        .filter_map(|end| typed.strip_suffix(end));
    let found = stems.find_map(|stem| names.iter().copied().find(|name| squash(name) == stem));
    found.ok_or(tr!(
        "there is no ant named `{word}`. The game has: {names}",
        word = word,
        names = names.join(", ")
    ))
}

/// The script that replays a game.
pub fn written(setup: Setup, moves: &[(Turn, Move)]) -> String {
    let line = |&(Turn(turn), chosen): &(Turn, Move)| match chosen {
        Move::Deploy(name, id) => format!(
            "{turn} deploy {} {} {}\n",
            spelled(name),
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
    #[case("C#")]
    #[case("#1")]
    #[case("ant # two")]
    fn a_name_with_a_hash_is_no_comment(#[case] name: &str) {
        let name = spelled(name);
        let line = format!("0 deploy {name} 0 1# deploy # more");
        assert_eq!(words(&line), ["0", "deploy", &name, "0", "1"]);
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
