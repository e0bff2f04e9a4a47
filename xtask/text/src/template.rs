//! Texts with holes, written as for `format!`: `{step} passes.`

/// A text, cut at its holes. It has one more piece than it has holes.
#[derive(Debug)]
pub struct Template {
    pieces: Vec<String>,
    /// The name of each hole. One with no name gets its number among those, from 0.
    pub holes: Vec<String>,
}

impl Template {
    /// Cuts `text`. Braces around anything but a name and its format are plain text.
    pub fn new(text: &str) -> Self {
        let (mut pieces, mut holes) = (Vec::new(), Vec::new());
        let (mut piece, mut rest, mut unnamed) = (String::new(), text, 0..);
        while let Some(first) = rest.chars().next() {
            let inside = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
            let hole = inside.map(|(it, after)| (it.split(':').next().unwrap_or(it), after));
            if rest.starts_with("{{") || rest.starts_with("}}") {
                piece.push(first);
                rest = &rest[2..];
            } else if let Some((name, after)) = hole
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            {
                pieces.push(std::mem::take(&mut piece));
                holes.push(match name {
                    "" => unnamed.next().unwrap_or(0).to_string(),
                    _ => name.to_string(),
                });
                rest = after;
            } else {
                piece.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
        pieces.push(piece);
        Self { pieces, holes }
    }

    /// How much of the text is outside its holes.
    pub(crate) fn fixed_length(&self) -> usize {
        self.pieces.iter().map(String::len).sum()
    }

    /// The text with each hole filled from `values`, which are names with their texts.
    pub(crate) fn filled(&self, values: &[(&str, String)]) -> String {
        let mut text = self.pieces[0].clone();
        for (hole, piece) in self.holes.iter().zip(&self.pieces[1..]) {
            let value = values.iter().find(|(name, _)| name == hole);
            text += value.map_or("", |(_, value)| value);
            text += piece;
        }
        text
    }

    /// What stands in each hole, if `text` can be this template filled in.
    pub(crate) fn values_in<'t>(&self, text: &'t str) -> Option<Vec<&'t str>> {
        let [first, middle @ .., last] = &self.pieces[..] else {
            return None;
        };
        let mut rest = text.strip_prefix(first)?.strip_suffix(last)?;
        let mut values = Vec::new();
        for piece in middle {
            let (value, after) = rest.split_once(piece)?;
            values.push(value);
            rest = after;
        }
        values.push(rest);
        Some(values)
    }
}
