//! What a student may do to a copy. None of this code is shared with the search.

use std::collections::HashSet;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::format_ident;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};

/// `Renamed` includes `Reformatted`, and each later one includes `Renamed`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Disguise {
    Pasted,
    /// Without its comments, and through another formatter.
    Reformatted,
    /// With every variable and parameter renamed.
    Renamed,
    /// With its items in reverse order.
    Reordered,
    /// Only the first half of the steps.
    Half,
    /// With a useless statement in every second step.
    HalfPadded,
    /// With one in every step.
    Padded,
}

impl Disguise {
    pub const ALL: [Self; 7] = [
        Self::Pasted,
        Self::Reformatted,
        Self::Renamed,
        Self::Reordered,
        Self::Half,
        Self::HalfPadded,
        Self::Padded,
    ];

    /// A copy of `work`, which has a text for each step that is done.
    pub fn copy(self, work: &[String]) -> Vec<String> {
        let count = if self == Self::Half {
            work.len().div_ceil(2)
        } else {
            work.len()
        };
        let steps = work.iter().take(count).enumerate();
        steps
            .map(|(index, text)| self.of_step(index, text))
            .collect()
    }

    fn of_step(self, index: usize, text: &str) -> String {
        if self == Self::Pasted {
            return text.to_string();
        }
        let code = text.lines().filter(|line| !line.trim().starts_with("//"));
        let mut file = syn::parse_file(&Vec::from_iter(code).join("\n")).expect("it is Rust");
        if self >= Self::Renamed {
            let mut variables = Variables::default();
            variables.visit_file(&file);
            variables.visit_file_mut(&mut file);
        }
        if self == Self::Reordered {
            file.items.reverse();
        }
        if self == Self::Padded || (self == Self::HalfPadded && index % 2 == 1) {
            Padding.visit_file_mut(&mut file);
        }
        prettyplease::unparse(&file)
    }
}

#[derive(Default)]
struct Variables {
    names: HashSet<String>,
    functions: HashSet<String>,
}

impl Variables {
    fn has(&self, name: &str) -> bool {
        self.names.contains(name) && !self.functions.contains(name)
    }

    fn rename(&self, name: &mut syn::Ident) {
        if self.has(&name.to_string()) {
            *name = format_ident!("my_own_{name}");
        }
    }

    fn rename_tokens(&self, tokens: TokenStream) -> TokenStream {
        let mut last = String::new();
        let rename = |mut token: TokenTree| {
            let is_a_member = last.ends_with('.') && !last.ends_with("..");
            last += &token.to_string();
            match &mut token {
                TokenTree::Group(group) => {
                    *group = Group::new(group.delimiter(), self.rename_tokens(group.stream()));
                }
                TokenTree::Ident(name) if !is_a_member => self.rename(name),
                TokenTree::Literal(literal) => {
                    let mut text = literal.to_string();
                    for name in self.names.iter().filter(|name| self.has(name)) {
                        for end in ['}', ':'] {
                            text = text.replace(
                                &format!("{{{name}{end}"),
                                &format!("{{my_own_{name}{end}"),
                            );
                        }
                    }
                    *literal = text.parse().expect("it is still a literal");
                }
                _ => {}
            }
            token
        };
        tokens.into_iter().map(rename).collect()
    }
}

impl Visit<'_> for Variables {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        if name.starts_with(char::is_lowercase) {
            self.names.insert(name);
        }
    }

    // Renaming by name cannot tell a variable from a function of the same name.
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.functions.insert(function.sig.ident.to_string());
        syn::visit::visit_item_fn(self, function);
    }

    fn visit_use_name(&mut self, import: &syn::UseName) {
        self.functions.insert(import.ident.to_string());
    }
}

impl VisitMut for Variables {
    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        self.rename(&mut pattern.ident);
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        if expr.path.get_ident().is_some() {
            self.rename(&mut expr.path.segments[0].ident);
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token = Some(Default::default());
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        field.colon_token = Some(Default::default());
        visit_mut::visit_field_pat_mut(self, field);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        call.tokens = self.rename_tokens(call.tokens.clone());
    }
}

struct Padding;

impl VisitMut for Padding {
    fn visit_block_mut(&mut self, body: &mut syn::Block) {
        body.stmts.insert(0, syn::parse_quote!(let _ = 0;));
    }
}
