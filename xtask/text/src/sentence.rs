//! The macros through which every sentence for a student passes, so that there is one place to
//! translate them.
//!
//! Give each macro a whole sentence, label or heading, and never a piece of one: another language
//! may order the words differently. For the same reason, every argument is named.

/// A text for a student: `tr!("{step} passes.", step = step.id)`.
#[macro_export]
macro_rules! tr {
    ($text:literal $(, $name:ident = $value:expr)* $(,)?) => {
        // `concat!` stops `format!` from taking a variable that is not listed.
        ::std::format!(::std::concat!($text) $(, $name = $value)*)
    };
}

/// The singular or the plural of a text, whichever suits `count`. Both take the same arguments:
/// `tr_count!(n, "{count} test fails.", "{count} tests fail.", count = n)`.
#[macro_export]
macro_rules! tr_count {
    ($count:expr, $one:literal, $many:literal $(, $name:ident = $value:expr)* $(,)?) => {
        if $count == 1 {
            $crate::tr!($one $(, $name = $value)*)
        } else {
            $crate::tr!($many $(, $name = $value)*)
        }
    };
}

/// Marks a text for a student that must be a constant. It takes no argument.
#[macro_export]
macro_rules! tr_const {
    ($text:literal) => {
        $text
    };
}
