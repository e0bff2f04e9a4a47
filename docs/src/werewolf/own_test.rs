#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::said;

    #[test]
    fn the_banner_is_one_line() {
        let lines = said(banner);

        assert_eq!(lines.len(), 1);
    }
}
