//! Describes in English the items that a stub (a step's starting file) declares, for a blank page.

use std::collections::BTreeMap;
use std::ops::Range;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{
    Attribute, Block, Expr, Fields, Generics, ImplItem, Item, Lit, LitStr, Macro, Meta, Pat,
    ReturnType, Signature, Stmt, TraitItem, UseTree, Visibility,
};

use super::layout::Paragraph;
use crate::source::signatures::{derives, shown};

/// Describes the items of `file`, which was parsed from `stub`. Comments before the byte offset
/// `start` are ignored.
pub fn file(stub: &str, file: &syn::File, start: usize) -> Paragraph {
    let mut imports = Imports::new();
    let mut parts = Vec::new();
    for item in &file.items {
        match item {
            Item::Use(import) if matches!(import.vis, Visibility::Inherited) => {
                add_imports(&mut imports, &[], &import.tree);
            }
            _ => parts.push(of_item(stub, item)),
        }
    }
    let mut notes = Vec::new();
    if !imports.is_empty() {
        notes.push("Write `use` lines for the names that you need:".into());
    }
    for (module, names) in imports {
        let verb = if names.len() == 1 { "is" } else { "are" };
        notes.push(format!("- {} {verb} in `{module}`.", listed(names)));
    }
    notes.extend(comments_between(stub, start..stub.len(), &file.items));
    Paragraph {
        notes,
        parts,
        ..Paragraph::default()
    }
}

/// The imported names, by their module.
type Imports = BTreeMap<String, Vec<String>>;

fn add_imports(imports: &mut Imports, module: &[String], tree: &UseTree) {
    let (module, name) = match tree {
        UseTree::Path(path) => {
            let module = [module, &[path.ident.to_string()]].concat();
            return add_imports(imports, &module, &path.tree);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                add_imports(imports, module, tree);
            }
            return;
        }
        UseTree::Name(name) if name.ident == "self" => match module.split_last() {
            Some((name, parent)) => (parent, name.clone()),
            None => return,
        },
        _ => (module, shown(tree)),
    };
    if !module.is_empty() {
        imports.entry(module.join("::")).or_default().push(name);
    }
}

fn of_item(stub: &str, item: &Item) -> Paragraph {
    match item {
        Item::Fn(it) => function(stub, &kind(&it.vis), &it.attrs, &it.sig, Some(&it.block)),
        Item::Const(it) => {
            let (kind, name, ty) = (kind(&it.vis), &it.ident, shown(&it.ty));
            let mut constant = entry(
                format!("{kind}constant `{name}`, of type `{ty}`."),
                &it.attrs,
            );
            let value = dedented(stub, it.expr.span().byte_range());
            constant.notes.extend(quoted("Its value is given:", value));
            constant
        }
        Item::Struct(it) => of_struct(stub, it),
        Item::Enum(it) => {
            let sentence = format!("{}enum `{}`.", kind(&it.vis), it.ident);
            let variant = |variant: &syn::Variant| {
                let is_default = |it: &Attribute| it.path().is_ident("default");
                let mut sentence =
                    format!("A variant `{}{}`.", variant.ident, shown(&variant.fields));
                if variant.attrs.iter().any(is_default) {
                    sentence += " It is marked `#[default]`.";
                }
                entry(sentence, &variant.attrs)
            };
            let whole = entry(sentence + &generics(&it.generics), &it.attrs);
            with_parts(whole, stub, item, &it.variants, variant)
        }
        Item::Trait(it) => {
            let mut sentence = format!("{}trait `{}`.", kind(&it.vis), it.ident);
            if !it.supertraits.is_empty() {
                sentence += &format!(" It requires {}.", listed(it.supertraits.iter().map(shown)));
            }
            let member = |member: &TraitItem| match member {
                TraitItem::Fn(it) if it.default.is_some() => {
                    function(stub, "A default ", &it.attrs, &it.sig, it.default.as_ref())
                }
                TraitItem::Fn(it) => function(stub, "A required ", &it.attrs, &it.sig, None),
                _ => given(stub, member),
            };
            let whole = entry(sentence + &generics(&it.generics), &it.attrs);
            with_parts(whole, stub, item, &it.items, member)
        }
        Item::Impl(it) => of_impl(stub, it),
        _ => given(stub, item),
    }
}

fn of_struct(stub: &str, item: &syn::ItemStruct) -> Paragraph {
    let (start, name) = (kind(&item.vis), &item.ident);
    let sentence = match &item.fields {
        Fields::Unit => format!("{start}unit struct `{name}`: it has no fields and no braces."),
        Fields::Unnamed(_) => format!("{start}tuple struct `{name}`."),
        Fields::Named(_) => format!("{start}struct `{name}`."),
    };
    let field = |field: &syn::Field| {
        let name = field.ident.iter().map(|name| format!(" `{name}`,"));
        let (start, name, ty) = (kind(&field.vis), name.collect::<String>(), shown(&field.ty));
        entry(format!("{start}field{name} of type `{ty}`."), &field.attrs)
    };
    let whole = entry(sentence + &generics(&item.generics), &item.attrs);
    with_parts(whole, stub, item, &item.fields, field)
}

fn of_impl(stub: &str, block: &syn::ItemImpl) -> Paragraph {
    let owner = shown(&block.self_ty);
    let sentence = match &block.trait_ {
        Some((path, _)) => format!(
            "An implementation of the trait `{}` for `{owner}`.",
            shown(path)
        ),
        None => format!("An `impl` block for `{owner}`."),
    };
    let member = |member: &ImplItem| match member {
        ImplItem::Fn(it) if block.trait_.is_some() => {
            function(stub, "The ", &it.attrs, &it.sig, Some(&it.block))
        }
        ImplItem::Fn(it) => function(stub, &kind(&it.vis), &it.attrs, &it.sig, Some(&it.block)),
        _ => given(stub, member),
    };
    let whole = entry(sentence + &generics(&block.generics), &block.attrs);
    with_parts(whole, stub, block, &block.items, member)
}

/// Describes a function or a method. `start` opens the sentence, as in "A public ".
fn function(
    stub: &str,
    start: &str,
    attributes: &[Attribute],
    signature: &Signature,
    body: Option<&Block>,
) -> Paragraph {
    let constant = if signature.constness.is_some() {
        "`const` "
    } else {
        ""
    };
    let what = if signature.receiver().is_some() {
        "method"
    } else {
        "function"
    };
    let takes = if signature.inputs.is_empty() {
        "nothing".into()
    } else {
        listed(signature.inputs.iter().map(shown))
    };
    let returns = match &signature.output {
        ReturnType::Default => "nothing".into(),
        ReturnType::Type(_, ty) => format!("`{}`", shown(ty)),
    };
    let (name, generics) = (&signature.ident, generics(&signature.generics));
    let sentence = format!(
        "{start}{constant}{what} `{name}`.{generics} It takes {takes}. It returns {returns}."
    );
    let mut function = entry(sentence, attributes);
    function
        .notes
        .extend(body.into_iter().flat_map(|body| of_body(stub, body)));
    function
}

fn of_body(stub: &str, body: &Block) -> Vec<String> {
    let range = body.span().byte_range();
    let code: Vec<&Stmt> = body.stmts.iter().filter(|it| !is_a_filler(it)).collect();
    if let [only] = code[..]
        && let Some(todo) = as_todo(only)
    {
        let task = todo.parse_body::<LitStr>().ok();
        let task = task.map(|text| format!("To do: {}.", text.value().trim_end_matches('.')));
        let mut notes = comments_between(stub, range, &body.stmts);
        notes.extend(task.iter().flat_map(|task| task.lines()).map(String::from));
        return notes;
    }
    let lines = dedented(stub, range.start + 1..range.end - 1);
    if lines.is_empty() {
        vec!["Its body is empty.".into()]
    } else if lines.iter().any(|line| line.contains("todo!(")) {
        quoted("Start from this body:", lines)
    } else {
        quoted("Its body is given:", lines)
    }
}

/// Whether `statement` is `let _ = ..;`, which some stubs use to silence warnings.
fn is_a_filler(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Local(local) if matches!(local.pat, Pat::Wild(_)))
}

fn as_todo(statement: &Stmt) -> Option<&Macro> {
    let call = match statement {
        Stmt::Macro(it) => &it.mac,
        Stmt::Expr(Expr::Macro(it), _) => &it.mac,
        _ => return None,
    };
    call.path.is_ident("todo").then_some(call)
}

/// Quotes `node` as code, for an item that a description would make less clear.
fn given(stub: &str, node: &impl Spanned) -> Paragraph {
    Paragraph {
        sentence: "This code is given. Copy it:".into(),
        notes: indented(dedented(stub, node.span().byte_range())),
        ..Paragraph::default()
    }
}

/// A paragraph of `sentence`, followed by the derives and the doc comments in `attributes`.
fn entry(mut sentence: String, attributes: &[Attribute]) -> Paragraph {
    let derived: Vec<String> = derives(attributes).map(|name| name.to_string()).collect();
    if !derived.is_empty() {
        sentence += &format!(" It derives {}.", listed(derived));
    }
    let mut notes = Vec::new();
    for attribute in attributes.iter().filter(|it| it.path().is_ident("doc")) {
        if let Meta::NameValue(pair) = &attribute.meta
            && let Expr::Lit(literal) = &pair.value
            && let Lit::Str(text) = &literal.lit
        {
            let text = text.value();
            let lines = text.split('\n');
            notes.extend(lines.map(|line| line.strip_prefix(' ').unwrap_or(line).to_string()));
        }
    }
    Paragraph {
        sentence,
        notes,
        ..Paragraph::default()
    }
}

/// Adds to `entry` a part for each of `members`, then the comments between them in `whole`.
fn with_parts<'m, M: Spanned + 'm>(
    mut entry: Paragraph,
    stub: &str,
    whole: &impl Spanned,
    members: impl IntoIterator<Item = &'m M> + Copy,
    describe: impl Fn(&M) -> Paragraph,
) -> Paragraph {
    let range = whole.span().byte_range();
    entry.parts = members.into_iter().map(describe).collect();
    let comments = comments_between(stub, range, members);
    if !comments.is_empty() {
        entry.parts.push(Paragraph {
            sentence: comments.join(" "),
            ..Paragraph::default()
        });
    }
    entry
}

/// The lines of plain comments in `range`, outside `members`.
fn comments_between<'m, M: Spanned + 'm>(
    stub: &str,
    range: Range<usize>,
    members: impl IntoIterator<Item = &'m M>,
) -> Vec<String> {
    let (mut gaps, mut start) = (Vec::new(), range.start);
    for member in members {
        let taken = member.span().byte_range();
        gaps.push(&stub[start..taken.start]);
        start = taken.end;
    }
    gaps.push(&stub[start..range.end]);
    let lines = gaps.into_iter().flat_map(str::lines);
    let comments = lines.filter_map(|line| line.trim().strip_prefix("// "));
    comments.map(String::from).collect()
}

/// The lines of `range`, without the indentation that they share.
fn dedented(stub: &str, range: Range<usize>) -> Vec<String> {
    let line_start = stub[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let before = &stub[line_start..range.start];
    let indent = &before[..before.len() - before.trim_start().len()];
    let text = textwrap::dedent(&format!("{indent}{}", &stub[range]));
    let lines = text.trim_matches('\n').trim_end().lines();
    lines.map(String::from).collect()
}

fn quoted(label: &str, lines: Vec<String>) -> Vec<String> {
    [vec![label.to_string()], indented(lines)].concat()
}

fn indented(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| format!("    {line}")).collect()
}

fn kind(visibility: &Visibility) -> String {
    match visibility {
        Visibility::Public(_) => "A public ".into(),
        Visibility::Inherited => "A private ".into(),
        Visibility::Restricted(_) => format!("A `{}` ", shown(visibility)),
    }
}

fn generics(generics: &Generics) -> String {
    if generics.to_token_stream().is_empty() {
        return String::new();
    }
    let parameters = listed(generics.params.iter().map(shown));
    match &generics.where_clause {
        Some(clause) => {
            let bounds = listed(clause.predicates.iter().map(shown));
            format!(" It is generic over {parameters}, where {bounds}.")
        }
        None => format!(" It is generic over {parameters}."),
    }
}

/// Formats `names` as "`a`, `b` and `c`".
fn listed(names: impl IntoIterator<Item = String>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        last
    } else {
        format!("{} and {last}", names.join(", "))
    }
}
