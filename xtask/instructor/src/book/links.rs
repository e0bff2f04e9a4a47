//! Turns the names in a built chapter's code spans into links to the API documentation.

use std::collections::BTreeSet;
use std::ops::Range;

use super::items::Item;
use super::names::{Names, words};

/// How mdBook opens a code span. A code block's `<code>` has a class, or follows `<pre>`.
const SPAN: &str = "<code>";
/// How mdBook opens a Rust example. A `compile_fail` example has more classes, and is not matched
/// because it often imitates the game's code.
const EXAMPLE: &str = "<code class=\"language-rust\">";
const HIDDEN_LINE: &str = "<span class=\"boring\">";
const DEFINING: [&str; 6] = ["struct", "enum", "trait", "type", "fn", "const"];

/// The page `html` of the step `module`, with links into the documentation at `root`.
pub fn linked(html: &str, module: &str, items: &[Item], root: &str) -> String {
    let spans = spans(html);
    let in_span = |span: &Range<usize>| {
        let text = &html[span.clone()];
        words(text).map(move |word| &text[word])
    };
    let names = Names {
        items,
        module,
        mentioned: spans.iter().flat_map(in_span).collect(),
        of_examples: defined_in_examples(html),
    };
    let (mut page, mut done) = (String::new(), 0);
    for span in spans {
        let code = unescape(&html[span.clone()]);
        page += &html[done..span.start];
        let mut copied = 0;
        for (word, item) in names.in_span(&code) {
            page += &escape(&code[copied..word.start]);
            let (address, name) = (&item.address, escape(&code[word.clone()]));
            page += &format!("<a href=\"{root}/{address}\">{name}</a>");
            copied = word.end;
        }
        if copied == 0 {
            page += &html[span.clone()];
        } else {
            page += &escape(&code[copied..]);
        }
        done = span.end;
    }
    page + &html[done..]
}

/// The byte range of the text of each code span that can hold a link.
fn spans(html: &str) -> Vec<Range<usize>> {
    let text = |(start, _)| {
        let (before, start) = (&html[..start], start + SPAN.len());
        let is_inside = |open, close| before.rfind(open) > before.rfind(close);
        let is_taken = before.ends_with("<pre>")
            || is_inside("<a ", "</a>")
            || is_inside("<summary>", "</summary>");
        let end = start + html[start..].find('<')?;
        (!is_taken && html[end..].starts_with("</code>")).then_some(start..end)
    };
    html.match_indices(SPAN).filter_map(text).collect()
}

fn defined_in_examples(html: &str) -> BTreeSet<&str> {
    let mut defined = BTreeSet::new();
    for rest in html.split(EXAMPLE).skip(1) {
        let code = rest.split("</code>").next().unwrap_or(rest);
        // A hidden line stands in for the game's code, so that the example compiles.
        for line in code.lines().filter(|line| !line.contains(HIDDEN_LINE)) {
            let words: Vec<&str> = words(line).map(|word| &line[word]).collect();
            let pairs = words.windows(2).filter(|pair| DEFINING.contains(&pair[0]));
            defined.extend(pairs.map(|pair| pair[1]));
        }
    }
    defined
}

fn unescape(html: &str) -> String {
    let text = html.replace("&lt;", "<").replace("&gt;", ">");
    text.replace("&quot;", "\"").replace("&amp;", "&")
}

fn escape(text: &str) -> String {
    let html = text.replace('&', "&amp;");
    html.replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::super::items::ItemKind;
    use super::*;

    /// The page with `[name](address)` for each link.
    fn link(html: &str) -> String {
        let items = [
            (ItemKind::Type, None, "Colony", "colony"),
            (ItemKind::Type, None, "Game", "game"),
            (ItemKind::Function, Some("Colony"), "new", "colony#new"),
            (ItemKind::Function, Some("Colony"), "food", "colony#food"),
            (ItemKind::Field, Some("Colony"), "food", "colony#field"),
            (ItemKind::Field, Some("Game"), "colony", "game#colony"),
            (ItemKind::Function, Some("Colony"), "size", "colony#size"),
            (ItemKind::Function, Some("Game"), "size", "game#size"),
            (ItemKind::Function, Some("Game"), "end_turn", "game#end"),
            (ItemKind::Private, None, "end_turn", "game.rs#3"),
            (ItemKind::Private, None, "bury_ants", "game.rs#7"),
            (ItemKind::Value, Some("Terrain"), "Water", "terrain#water"),
            (ItemKind::Function, None, "ants", "t/s01_one/ants"),
            (ItemKind::Function, None, "ants", "t/s02_two/ants"),
            (ItemKind::Private, None, "default", "game.rs#9"),
            (ItemKind::Field, Some("Food"), "0", "food#0"),
            (ItemKind::Field, Some("Layout"), "tunnels", "layout#tunnels"),
            (ItemKind::File, None, "game.rs", "game.rs"),
        ];
        let items = items.map(|(kind, owner, name, address)| Item {
            name: name.to_string(),
            owner: owner.map(str::to_string),
            kind,
            address: address.to_string(),
        });
        let page = linked(html, "s02_two", &items, "api");
        let mut parts = page.split("<a href=\"api/");
        let start = parts.next().unwrap().to_string();
        parts.fold(start, |page, part| {
            let (address, rest) = part.split_once("\">").unwrap();
            page + "[" + &rest.replacen("</a>", &format!("]({address})"), 1)
        })
    }

    #[rstest]
    #[case("end_turn", "[end_turn](game#end)")]
    #[case("Colony::new", "[Colony](colony)::[new](colony#new)")]
    #[case("crate::Game", "crate::[Game](game)")]
    #[case("Vec&lt;&amp;Game&gt;", "Vec&lt;&amp;[Game](game)&gt;")]
    #[case("game.colony.food", "game.[colony](game#colony).[food](colony#field)")]
    #[case("colony.size()", "colony.[size](colony#size)()")]
    #[case("Game::default", "[Game](game)::default")]
    #[case("Water", "[Water](terrain#water)")]
    #[case("ants", "[ants](t/s02_two/ants)")]
    #[case("bury_ants", "[bury_ants](game.rs#7)")]
    #[case("provided/game.rs", "[provided/game.rs](game.rs)")]
    #[case("&lt;b&gt;é Game", "&lt;b&gt;é [Game](game)")]
    fn a_name_is_linked(#[case] span: &str, #[case] expected: &str) {
        assert_eq!(
            link(&format!("<code>{span}</code>")),
            format!("<code>{expected}</code>")
        );
    }

    #[rstest]
    #[case::two_owners("<code>size</code>")]
    #[case::the_librarys("<code>new</code> <code>String::new</code> <code>x.new()</code>")]
    #[case::a_variable("<code>colony</code> <code>food + 1</code>")]
    #[case::a_number("<code>1.0</code>")]
    #[case::another_types_field("<code>colony.tunnels</code>")]
    #[case::a_string("<code>say(\"Game\")</code>")]
    #[case::a_command("<code>cargo xtask play Game</code>")]
    #[case::another_file("<code>tests/game.rs</code>")]
    #[case::a_block("<pre><code>Game</code></pre>")]
    #[case::a_link("<a href=\"x\">the <code>Game</code></a>")]
    #[case::the_examples("<code class=\"language-rust\">struct Game;</code> <code>Game</code>")]
    fn a_doubtful_name_is_left_alone(#[case] html: &str) {
        assert_eq!(link(html), html);
    }

    #[test]
    fn a_path_is_linked_even_if_an_example_imitates_its_type() {
        let page = link("<code class=\"language-rust\">struct Game;</code><code>Game::size</code>");
        assert!(page.ends_with("[Game](game)::[size](game#size)</code>"));
    }

    #[test]
    fn a_hidden_line_of_an_example_defines_nothing() {
        let example = format!("{EXAMPLE}{HIDDEN_LINE}struct Game;\n</span>f();</code>");
        assert!(link(&(example + "<code>Game</code>")).ends_with("[Game](game)</code>"));
    }

    #[test]
    fn the_type_that_the_page_names_settles_a_doubt() {
        assert_eq!(
            link("<code>size</code> of <code>Game</code>"),
            "<code>[size](game#size)</code> of <code>[Game](game)</code>"
        );
    }
}
