pub fn badge(number: u32, name: &str) -> String {
    number.to_string() + "-" + name.to_uppercase().trim()
}

pub fn shorten(name: &str, most: usize) -> String {
    match name.char_indices().nth(most) {
        Some((end, _)) => format!("{}.", &name[..end]),
        None => name.to_string(),
    }
}
