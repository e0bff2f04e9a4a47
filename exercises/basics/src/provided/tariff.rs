/// A way to set the price of a crossing.
pub trait Tariff {
    /// The letters that stand for it on a receipt.
    fn code(&self) -> String;

    /// The price for an animal of this weight, in cents.
    fn cents(&self, kilos: u32) -> u32;
}
