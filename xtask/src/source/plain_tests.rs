//! Rewrites the `#[rstest]` functions of a test file as plain `#[test]` functions with the same
//! names. A student then never builds `rstest`, and no check spends time on expanding its macro.
//!
//! Only `#[case]` and `#[values]` are rewritten. A track that uses more, such as a fixture, is
//! compiled with `rstest` itself.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, FnArg, Item, ItemFn, Lit, Pat, Token, Type, parse_quote};

use super::names::words;
use super::tokens::{Edit, edited, parse};

/// `text` with no use of `rstest`, or `None` if it has one that only `rstest` can expand. Every line
/// keeps its number.
pub fn without_rstest(text: &str) -> Option<String> {
    let uses_it = |text: &str| text.contains("rstest") && words(text).any(|word| word == "rstest");
    if !uses_it(text) {
        return Some(text.to_string());
    }
    let mut edits = Vec::new();
    rewrite_items(text, &parse(text)?.items, &mut edits)?;
    Some(edited(text, edits)).filter(|plain| !uses_it(plain))
}

fn rewrite_items(text: &str, items: &[Item], edits: &mut Vec<Edit>) -> Option<()> {
    for item in items {
        match item {
            Item::Use(import) if *import == parse_quote! { use rstest::rstest; } => {
                edits.push(Edit::blank(text, import.span().byte_range()));
            }
            Item::Fn(function) if function.attrs.iter().any(|it| is_named(it, "rstest")) => {
                edits.extend(rewrite_function(text, function)?);
            }
            Item::Mod(module) => {
                if let Some((_, items)) = &module.content {
                    rewrite_items(text, items, edits)?;
                }
            }
            _ => {}
        }
    }
    Some(())
}

/// A parameter of a test function.
struct Parameter<'a> {
    name: String,
    of_type: &'a Type,
    marker: &'a Attribute,
    /// The list of a `#[values]`. `None` for a `#[case]`.
    values: Option<Vec<Expr>>,
}

/// What all the tests that call one function share.
struct Caller<'a> {
    function: &'a ItemFn,
    parameters: Vec<Parameter<'a>>,
}

/// Turns the attributes of `function` into a module of the same name, whose tests call it. Each
/// case's tests take the place of its attribute.
fn rewrite_function(text: &str, function: &ItemFn) -> Option<Vec<Edit>> {
    let (signature, attributes) = (&function.sig, &function.attrs);
    if signature.asyncness.is_some() || !signature.generics.params.is_empty() {
        return None;
    }
    let parameters = signature.inputs.iter().enumerate().map(parameter);
    let caller = Caller {
        function,
        parameters: parameters.collect::<Option<_>>()?,
    };
    let count = attributes.iter().filter(|it| is_named(it, "case")).count();
    let last_case = attributes.iter().rposition(|it| is_named(it, "case"));
    // An attribute before a case is for that case. One after the last case is for all.
    let for_all = for_tests(&attributes[last_case.map_or(0, |last| last + 1)..])?;

    let mut codes = vec![String::new(); attributes.len()];
    let (mut number, mut first) = (0, 0);
    for (index, case) in attributes.iter().enumerate() {
        if is_named(case, "case") {
            number += 1;
            let labels = case.path().segments.iter().skip(1);
            let label = String::from_iter(labels.map(|part| format!("_{}", part.ident)));
            let name = format!("case_{}{label}", padded(number, count));
            let attributes = for_tests(&attributes[first..index])? + &for_all;
            codes[index] = caller.tests(&name, &attributes, &arguments(case)?, &[])?;
            first = index + 1;
        }
    }
    if count == 0 {
        codes[0] = caller.tests(&signature.ident.to_string(), &for_all, &[], &[])?;
        // With no values either, the test would have the name of the function that it calls.
        caller.parameters.first()?;
    } else {
        codes[0].insert_str(0, &format!("mod {} {{ use super::*; ", signature.ident));
        codes.last_mut()?.push('}');
    }

    let markers = caller
        .parameters
        .iter()
        .map(|it| (it.marker, String::new()));
    let replace = |(attribute, code): (&Attribute, String)| {
        let range = attribute.span().byte_range();
        let lines = |text: &str| text.matches('\n').count();
        let missing = lines(&text[range.clone()]).checked_sub(lines(&code))?;
        let text = code + &"\n".repeat(missing);
        Some(Edit { range, text })
    };
    let replaced = attributes.iter().zip(codes).chain(markers);
    replaced.map(replace).collect()
}

impl Caller<'_> {
    /// The test `name` for `case`, if `chosen` has a value from each `#[values]`. Otherwise a module
    /// of that name, with the tests for each value of the next list.
    fn tests(
        &self,
        name: &str,
        attributes: &str,
        case: &[Expr],
        chosen: &[&Expr],
    ) -> Option<String> {
        let lists = self.parameters.iter();
        let mut lists = lists.filter_map(|it| Some((&it.name, it.values.as_ref()?)));
        let Some((parameter, values)) = lists.nth(chosen.len()) else {
            let (body, output) = (self.call(case, chosen)?, code(&self.function.sig.output));
            return Some(format!(
                "#[test] {attributes} fn {name}() {output} {{ {body} }} "
            ));
        };
        let mut module = format!("mod {name} {{ use super::*; ");
        for (value, number) in values.iter().zip(1..) {
            let (number, label) = (padded(number, values.len()), label(value)?);
            let name = format!("{parameter}_{number}_{label:.64}");
            module += &self.tests(&name, attributes, case, &[chosen, &[value]].concat())?;
        }
        Some(module + "} ")
    }

    /// The body of one test. Each argument is bound to its name, since a later one may use it.
    fn call(&self, case: &[Expr], chosen: &[&Expr]) -> Option<String> {
        let (mut case, mut chosen) = (case.iter(), chosen.iter().copied());
        let function = &self.function.sig.ident;
        let (mut bindings, mut call) = (String::new(), format!("self::{function}("));
        for parameter in &self.parameters {
            let value = match parameter.values {
                Some(_) => chosen.next()?,
                None => case.next()?,
            };
            // `rstest` parses a string that is given for another type.
            let is_a_string = matches!(value, Expr::Lit(it) if matches!(it.lit, Lit::Str(_)));
            if is_a_string && !matches!(parameter.of_type, Type::Reference(_)) {
                return None;
            }
            bindings += &format!("let {} = {}; ", parameter.name, code(value));
            call += &format!("{}, ", parameter.name);
        }
        case.next().is_none().then(|| bindings + &call + ")")
    }
}

fn parameter((index, argument): (usize, &FnArg)) -> Option<Parameter<'_>> {
    let FnArg::Typed(typed) = argument else {
        return None;
    };
    let [marker] = &typed.attrs[..] else {
        return None;
    };
    let values = match marker.path().get_ident()?.to_string().as_str() {
        "case" => None,
        "values" => Some(arguments(marker).filter(|values| !values.is_empty())?),
        _ => return None,
    };
    let name = match &*typed.pat {
        Pat::Ident(pattern) => pattern.ident.to_string(),
        _ if values.is_none() => format!("pattern_{index}"),
        _ => return None,
    };
    Some(Parameter {
        name,
        of_type: &typed.ty,
        marker,
        values,
    })
}

/// Those of a function's `attributes` that its tests take over. `None` if one is unknown.
fn for_tests(attributes: &[Attribute]) -> Option<String> {
    let kept = |attribute: &Attribute| match attribute.path().get_ident()?.to_string().as_str() {
        "should_panic" | "ignore" => Some(code(attribute)),
        "doc" if matches!(attribute.style, syn::AttrStyle::Outer) => Some(String::new()),
        "rstest" => attribute.meta.require_path_only().ok().map(|_| "".into()),
        _ => None,
    };
    attributes.iter().map(kept).collect()
}

/// What stands for `value` in a test's name.
fn label(value: &Expr) -> Option<String> {
    let code = code(value);
    let part = |c: char| match c {
        '"' | '\'' => "__".to_string(),
        _ if ":(){}[],.*+/-%^!&|_".contains(c) => "_".to_string(),
        _ => String::from_iter(c.is_ascii_alphanumeric().then_some(c)),
    };
    (code.is_ascii() && !code.starts_with('#')).then(|| code.chars().map(part).collect())
}

/// `number`, with as many digits as `last`.
fn padded(number: usize, last: usize) -> String {
    format!("{number:00$}", last.to_string().len())
}

fn arguments(attribute: &Attribute) -> Option<Vec<Expr>> {
    let list = attribute.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated);
    Some(list.ok()?.into_iter().collect())
}

fn is_named(attribute: &Attribute, name: &str) -> bool {
    let mut parts = attribute.path().segments.iter();
    parts.next().is_some_and(|part| part.ident == name)
}

fn code(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::a_fixture("#[rstest] fn a(board: Board) {}")]
    #[case::a_fixture_beside_a_case("#[rstest] #[case(1)] fn a(board: Board, #[case] n: u8) {}")]
    #[case::a_fixture_declared("use rstest::{fixture, rstest}; #[fixture] fn a() {}")]
    #[case::a_string_to_parse("#[rstest] #[case(\"1\")] fn a(#[case] n: u8) {}")]
    #[case::the_older_syntax("#[rstest(n, case(1))] fn a(n: u8) {}")]
    #[case::a_timeout("#[rstest] #[case(1)] #[timeout(SOON)] fn a(#[case] n: u8) {}")]
    #[case::too_few_arguments("#[rstest] #[case(1)] fn a(#[case] n: u8, #[case] m: u8) {}")]
    #[case::too_many_arguments("#[rstest] #[case(1, 2)] fn a(#[case] n: u8) {}")]
    #[case::no_parameter("#[rstest] fn a() {}")]
    #[case::in_a_macro("macro_rules! m { () => { #[rstest] fn a() {} } }")]
    #[case::a_syntax_error("#[rstest] fn a(")]
    fn anything_else_is_left_to_rstest(#[case] text: &str) {
        assert_eq!(without_rstest(text), None);
    }
}
