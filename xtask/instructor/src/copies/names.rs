//! Replaces each name that a student was free to choose with a number, in order of appearance, so
//! that renaming does not disguise a copy.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Lit, LitStr, Member, Stmt, Token};
use xtask::source::items::{Declaration, Parent, declarations};

/// The kinds of name that are numbered separately: a field, an item and a lifetime may share a
/// name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Namespace {
    Field,
    Item,
    Lifetime,
}

/// The names that the student chose for items and fields. Local variables are tracked separately.
#[derive(Debug, Default)]
pub struct Free {
    items: HashSet<String>,
    fields: HashSet<String>,
}

impl Free {
    /// Collects the names that `file` declares. Items named in `fixed`, the stub's names, are not
    /// free.
    pub fn of(file: &syn::File, fixed: &BTreeSet<&str>) -> Self {
        let mut free = Self::default();
        free.visit_file(file);
        free.items.retain(|name| !fixed.contains(name.as_str()));
        free
    }

    /// Whether `name` is an item that the student added.
    pub fn has(&self, name: &str) -> bool {
        self.items.contains(name)
    }

    fn add(&mut self, name: &Ident) {
        self.items.insert(name.to_string());
    }
}

impl Visit<'_> for Free {
    fn visit_item(&mut self, item: &syn::Item) {
        // A trait's members, and those of its `impl` blocks, are named in other files too.
        let is_free = |it: &&Declaration| {
            it.keyword != "mod"
                && !it.implements_a_trait()
                && !matches!(it.parent, Parent::Trait(_))
        };
        for declared in declarations(item).iter().filter(is_free) {
            self.add(declared.name);
        }
        visit::visit_item(self, item);
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.add(&variant.ident);
        visit::visit_variant(self, variant);
    }

    fn visit_type_param(&mut self, parameter: &syn::TypeParam) {
        self.add(&parameter.ident);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.fields.extend(field.ident.iter().map(Ident::to_string));
    }
}

/// Numbers the variables of `file` and its `free` names. Also normalises the braces and punctuation
/// that rustfmt changes when a new name makes a line longer.
pub fn number(file: &mut syn::File, free: &Free) {
    let mut numbering = Numbering {
        free,
        numbers: HashMap::new(),
        variables: Vec::new(),
        bound: 0,
    };
    numbering.visit_file_mut(file);
}

struct Numbering<'a> {
    free: &'a Free,
    numbers: HashMap<(Namespace, String), usize>,
    /// The variables in scope, each with its new name. A later one shadows an earlier one.
    variables: Vec<(String, Ident)>,
    /// How many variables have been bound so far.
    bound: usize,
}

impl Numbering<'_> {
    fn rename(&mut self, kind: Namespace, name: &mut Ident) {
        let text = name.to_string();
        let is_free = match kind {
            Namespace::Field => self.free.fields.contains(&text),
            Namespace::Item => self.free.has(&text),
            Namespace::Lifetime => text != "static" && text != "_",
        };
        if is_free {
            let next = self.numbers.len();
            *name = format_ident!("__n{}", *self.numbers.entry((kind, text)).or_insert(next));
        }
    }

    fn variable(&self, name: &str) -> Option<Ident> {
        let found = self.variables.iter().rfind(|(known, _)| known == name);
        found.map(|(_, new)| new.clone())
    }

    /// Renames a single identifier, which may be a variable or an item.
    fn rename_value(&mut self, name: &mut Ident) {
        match self.variable(&name.to_string()) {
            Some(new) => *name = new,
            None => self.rename(Namespace::Item, name),
        }
    }

    /// Runs `visit` in a new scope, and then drops the variables bound in it.
    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.variables.len();
        visit(self);
        self.variables.truncate(outer);
    }

    /// Renames the variables in a format string, as in `"{name:>4}"`.
    fn rename_in(&self, text: &mut LitStr) {
        let renamed = |piece: &str| {
            let end = piece.find(['}', ':']).unwrap_or(0);
            match self.variable(&piece[..end]) {
                Some(new) => format!("{new}{}", &piece[end..]),
                None => piece.to_string(),
            }
        };
        let value = text.value().replace("{{", "\0");
        let mut pieces = value.split('{');
        let first = pieces.next().map(String::from);
        let pieces = Vec::from_iter(first.into_iter().chain(pieces.map(renamed)));
        *text = LitStr::new(&pieces.join("{"), text.span());
    }

    /// The fallback for a macro whose arguments are not a list of expressions, as in
    /// `vec![0; count]`.
    fn rename_tokens(&mut self, tokens: TokenStream) -> TokenStream {
        let mut dots = 0;
        let rename = |mut token| {
            match &mut token {
                TokenTree::Group(group) => {
                    *group = Group::new(group.delimiter(), self.rename_tokens(group.stream()));
                }
                TokenTree::Ident(name) if dots == 1 => self.rename(Namespace::Field, name),
                TokenTree::Ident(name) => self.rename_value(name),
                _ => {}
            }
            let is_a_dot = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '.');
            dots = if is_a_dot { dots + 1 } else { 0 };
            token
        };
        tokens.into_iter().map(rename).collect()
    }
}

impl VisitMut for Numbering<'_> {
    fn visit_ident_mut(&mut self, name: &mut Ident) {
        self.rename(Namespace::Item, name);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut syn::Lifetime) {
        self.rename(Namespace::Lifetime, &mut lifetime.ident);
    }

    fn visit_member_mut(&mut self, member: &mut Member) {
        if let Member::Named(name) = member {
            self.rename(Namespace::Field, name);
        }
    }

    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        if let Some(name) = &mut field.ident {
            self.rename(Namespace::Field, name);
        }
        self.visit_type_mut(&mut field.ty);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_pat_mut(self, field);
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        let name = pattern.ident.to_string();
        // `None` looks like a variable to the parser.
        if name.starts_with(char::is_uppercase) {
            return visit_mut::visit_pat_ident_mut(self, pattern);
        }
        pattern.ident = format_ident!("__v{}", self.bound);
        self.bound += 1;
        self.variables.push((name, pattern.ident.clone()));
        if let Some((_, inner)) = &mut pattern.subpat {
            self.visit_pat_mut(inner);
        }
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        match expr.path.get_ident() {
            Some(_) => self.rename_value(&mut expr.path.segments[0].ident),
            None => visit_mut::visit_expr_path_mut(self, expr),
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let Ok(mut arguments) =
            call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        else {
            call.tokens = self.rename_tokens(std::mem::take(&mut call.tokens));
            return;
        };
        for argument in &mut arguments {
            match argument {
                Expr::Lit(syn::ExprLit {
                    lit: Lit::Str(text),
                    ..
                }) => self.rename_in(text),
                other => self.visit_expr_mut(other),
            }
        }
        call.tokens = arguments.into_token_stream();
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        self.scoped(|this| visit_mut::visit_item_mut(this, item));
    }

    fn visit_impl_item_mut(&mut self, member: &mut syn::ImplItem) {
        self.scoped(|this| visit_mut::visit_impl_item_mut(this, member));
    }

    fn visit_trait_item_mut(&mut self, member: &mut syn::TraitItem) {
        self.scoped(|this| visit_mut::visit_trait_item_mut(this, member));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        if let Some(Stmt::Expr(Expr::Return(_) | Expr::Break(_) | Expr::Continue(_), semicolon)) =
            block.stmts.last_mut()
        {
            *semicolon = None;
        }
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
    }

    // In `let`, `if let` and `for`, the value is read before the pattern binds its names.
    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(value) = &mut local.init {
            self.visit_local_init_mut(value);
        }
        self.visit_pat_mut(&mut local.pat);
    }

    fn visit_expr_let_mut(&mut self, test: &mut syn::ExprLet) {
        self.visit_expr_mut(&mut test.expr);
        self.visit_pat_mut(&mut test.pat);
    }

    fn visit_expr_for_loop_mut(&mut self, each: &mut syn::ExprForLoop) {
        if let Some(label) = &mut each.label {
            self.visit_label_mut(label);
        }
        self.visit_expr_mut(&mut each.expr);
        self.scoped(|this| {
            this.visit_pat_mut(&mut each.pat);
            this.visit_block_mut(&mut each.body);
        });
    }

    fn visit_expr_if_mut(&mut self, choice: &mut syn::ExprIf) {
        self.scoped(|this| {
            this.visit_expr_mut(&mut choice.cond);
            this.visit_block_mut(&mut choice.then_branch);
        });
        if let Some((_, otherwise)) = &mut choice.else_branch {
            self.visit_expr_mut(otherwise);
        }
    }

    fn visit_expr_while_mut(&mut self, repeat: &mut syn::ExprWhile) {
        self.scoped(|this| visit_mut::visit_expr_while_mut(this, repeat));
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut syn::ExprClosure) {
        self.scoped(|this| visit_mut::visit_expr_closure_mut(this, closure));
        remove_braces(&mut closure.body);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.scoped(|this| visit_mut::visit_arm_mut(this, arm));
        remove_braces(&mut arm.body);
        arm.comma.get_or_insert_default();
    }
}

/// Turns `{ value }` into `value`.
fn remove_braces(body: &mut Expr) {
    if let Expr::Block(outer) = body
        && let [Stmt::Expr(inner, None)] = &mut outer.block.stmts[..]
    {
        *body = std::mem::replace(inner, Expr::PLACEHOLDER);
    }
}
