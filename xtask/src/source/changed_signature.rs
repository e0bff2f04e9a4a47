//! Finds the signature to name before a compile error. After `dice: &Dice` in place of
//! `dice: &mut Dice`, the compiler blames the function's body, which is right.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{FnArg, ReturnType, Signature};

use super::items::{Declaration, declarations};
use super::judged::judged_text;
use super::names::words;
use super::signatures::shown;
use super::tokens::parse;

/// The stub's signature of the function that has `line` in `text`, if the student's differs from it.
/// `broken` has the items whose signature checks did not compile.
pub fn changed_signature(stub: &str, text: &str, line: usize, broken: &[&str]) -> Option<String> {
    let (stub, file) = (parse(stub)?, parse(&judged_text(text))?);
    let has_line =
        |item: &&syn::Item| (item.span().start().line..=item.span().end().line).contains(&line);
    let members = declarations(file.items.iter().find(has_line)?);
    let theirs = members.iter().rfind(|member| member.line() <= line)?;
    let is_the_same = |it: &Declaration| it.name == theirs.name && it.owner() == theirs.owner();
    let wanted = stub.items.iter().flat_map(declarations).find(is_the_same)?;
    let is_public = matches!(wanted.visibility, syn::Visibility::Public(_));
    let (theirs, wanted) = (theirs.signature?, wanted.signature?);
    let header = shown(wanted);
    let is_broken = broken.iter().any(|item| item.contains(&header));
    (header != shown(theirs) && (is_broken || shape(wanted) != shape(theirs)))
        .then(|| format!("{}{header}", if is_public { "pub " } else { "" }))
}

/// How each parameter and the result are passed. Types' names are left out, since an alias or `Self`
/// may stand for the same type.
fn shape(signature: &Signature) -> Vec<String> {
    let marks = |code: &dyn ToTokens| {
        let code = code.to_token_stream().to_string().replace('&', " ref ");
        let is_mark = |word: &&str| ["ref", "mut", "'static"].contains(word);
        Vec::from_iter(words(&code).filter(is_mark)).join(" ")
    };
    let inputs = signature.inputs.iter().map(|input| match input {
        FnArg::Typed(parameter) => marks(&parameter.ty),
        // `mut self` is the same to a caller as `self`.
        FnArg::Receiver(receiver) => marks(receiver).trim_start_matches("mut").to_string(),
    });
    let output = match &signature.output {
        ReturnType::Type(_, result) => Some(marks(result)),
        ReturnType::Default => None,
    };
    inputs.chain(output).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const HEADER: &str = "fn new(kind: &'static dyn Kind, dice: &mut Dice) -> Self";

    #[rstest]
    #[case("&mut Dice", "&Dice", true)]
    #[case("&'static dyn", "&dyn", true)]
    #[case(" -> Self", "", true)]
    #[case("-> Self", "-> Animal", false)]
    #[case("dice: &mut Dice", "mut rng: &mut crate::Dice", false)]
    fn only_a_change_that_can_cause_an_error_is_named(
        #[case] old: &str,
        #[case] new: &str,
        #[case] is_named: bool,
    ) {
        let stub = format!("impl Animal {{\npub {HEADER} {{\n}}\nfn other() {{\n}}\n}}");
        let text = stub.replace(old, new);
        let expected = is_named.then(|| format!("pub {HEADER}"));
        assert_eq!(changed_signature(&stub, &text, 3, &[]), expected);
        assert_eq!(changed_signature(&stub, &text, 5, &[]), None);
    }
}
