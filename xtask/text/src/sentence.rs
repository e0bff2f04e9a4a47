//! The macros through which every sentence for a student passes. `cargo xtask translate` finds the
//! sentences by these macros' names.
//!
//! Give each macro a whole sentence, label or heading, and never a piece of one: another language
//! may order the words differently. For the same reason, every argument is named.

/// A text for a student: `tr!("{step} passes.", step = step.id)`.
#[macro_export]
macro_rules! tr {
    ($text:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        // This has the compiler check the names. `concat!` stops it from taking a variable.
        let _ = || { let _ = ::std::format_args!(::std::concat!($text) $(, $name = "")*); };
        $crate::language::filled($text, &[$((::std::stringify!($name), ::std::string::ToString::to_string(&$value))),*])
    }};
}

/// The singular or the plural of a text, whichever suits `count`. Both take the same arguments:
/// `tr_count!(n, "{count} test fails.", "{count} tests fail.", count = n)`.
#[macro_export]
macro_rules! tr_count {
    ($count:expr, $one:literal, $many:literal $(, $name:ident = $value:expr)* $(,)?) => {
        if $crate::language::is_singular($count as f64) {
            $crate::tr!($one $(, $name = $value)*)
        } else {
            $crate::tr!($many $(, $name = $value)*)
        }
    };
}

/// Marks a constant text for a student. Whatever shows it passes it to `translated`.
#[macro_export]
macro_rules! tr_const {
    ($text:literal) => {
        $text
    };
}
