//! Inserts a checkpoint call in each loop and function of a file, so that a game in the browser can
//! report the line on which it is stuck.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{AttrStyle, Attribute, Block, Expr, Signature};

use super::tokens::{Edit, edited, parse};

/// `text` with the checkpoints of `play_console::web`. Every line keeps its number.
pub fn with_checkpoints(text: &str) -> String {
    let mut marker = Marker::default();
    if let Some(file) = parse(text) {
        marker.visit_file(&file);
    }
    edited(text, marker.edits)
}

fn checkpoint(site: &str) -> String {
    format!("::play_console::web::checkpoint(::play_console::web::Site::{site});")
}

#[derive(Default)]
struct Marker {
    edits: Vec<Edit>,
}

impl Marker {
    fn insert(&mut self, at: usize, text: String) {
        self.edits.push(Edit {
            range: at..at,
            text,
        });
    }

    fn mark(&mut self, body: &Block, attributes: &[Attribute], site: &str) {
        // Nothing may come before a `#![...]`.
        let is_outer = |attribute: &Attribute| matches!(attribute.style, AttrStyle::Outer);
        if attributes.iter().all(is_outer) {
            let brace = body.brace_token.span.open().byte_range();
            self.insert(brace.end, checkpoint(site));
        }
    }

    fn function(&mut self, signature: &Signature, attributes: &[Attribute], body: &Block) {
        if signature.constness.is_none() {
            self.mark(body, attributes, "Call");
            self.visit_block(body);
        }
    }
}

impl Visit<'_> for Marker {
    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        self.function(&item.sig, &item.attrs, &item.block);
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.function(&item.sig, &item.attrs, &item.block);
    }

    fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
        if let Some(body) = &item.default {
            self.function(&item.sig, &item.attrs, body);
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Const(_) => return,
            Expr::Loop(it) => self.mark(&it.body, &it.attrs, "Loop"),
            Expr::While(it) => self.mark(&it.body, &it.attrs, "Loop"),
            Expr::ForLoop(it) => self.mark(&it.body, &it.attrs, "For"),
            Expr::Closure(closure) => {
                let body = closure.body.span().byte_range();
                self.insert(body.start, format!("{{{}", checkpoint("Call")));
                visit::visit_expr(self, expression);
                return self.insert(body.end, "}".into());
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    // Constants are evaluated at compile time, where a checkpoint cannot be called.
    fn visit_item_const(&mut self, _: &syn::ItemConst) {}
    fn visit_item_static(&mut self, _: &syn::ItemStatic) {}
    fn visit_impl_item_const(&mut self, _: &syn::ImplItemConst) {}
    fn visit_trait_item_const(&mut self, _: &syn::TraitItemConst) {}
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// `C`, `F` and `L` mark the three kinds of checkpoint, and `‹ ›` an added block.
    #[rstest]
    #[case("/// é\nfn a() {C\n while b {L for c in d {F} } loop {L} }")]
    #[case("impl A { fn a() {C} } trait B { fn b(); fn c() {C} }")]
    #[case("fn a() {C b(|c| ‹|d| ‹c + d››) }")]
    #[case("const fn a() { loop {} } const B: u8 = { while c {} 1 }; static D: u8 = loop {};")]
    #[case("fn a() { #![allow(unused)] const { loop {} }; loop {L} }")]
    #[case("fn broken( { loop {} }")]
    fn checkpoints_go_where_code_can_run_away(#[case] marked: &str) {
        let (mut text, mut expected) = (marked.replace(['‹', '›'], ""), marked.to_string());
        for (letter, site) in [("{C", "Call"), ("{F", "For"), ("{L", "Loop")] {
            text = text.replace(letter, "{");
            expected = expected.replace(letter, &format!("{{{}", checkpoint(site)));
        }
        let closure = format!("{{{}", checkpoint("Call"));
        let expected = expected.replace('‹', &closure).replace('›', "}");
        assert_eq!(with_checkpoints(&text), expected);
    }
}
