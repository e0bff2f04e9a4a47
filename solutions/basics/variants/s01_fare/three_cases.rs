pub fn fare(kilos: u32) -> u32 {
    match kilos {
        0..=10 => 200,
        11..=163 => 50 + 15 * kilos,
        _ => 2500,
    }
}

pub fn total_fare(weights: &[u32]) -> u32 {
    weights.iter().copied().map(fare).sum()
}
