//! Describes in words the items that a stub (a step's starting file) declares, for a blank page.

use std::collections::BTreeMap;
use std::ops::Range;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{
    Attribute, Block, Expr, Fields, Generics, ImplItem, Item, Lit, LitStr, Macro, Meta, ReturnType,
    Signature, Stmt, TraitItem, Visibility,
};
use user_text::{tr, tr_count};

use super::layout::Paragraph;
use crate::source::items::{derived_names, imports};
use crate::source::signatures::shown;

/// Describes the items of `file`, which was parsed from `stub`. Comments before the byte offset
/// `start` are ignored.
pub fn file(stub: &str, file: &syn::File, start: usize) -> Paragraph {
    let mut by_module: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut parts = Vec::new();
    for item in &file.items {
        match item {
            Item::Use(import) if matches!(import.vis, Visibility::Inherited) => {
                for import in imports(&import.tree)
                    .iter()
                    .filter(|it| !it.module.is_empty())
                {
                    let names = by_module.entry(import.module.join("::")).or_default();
                    names.push(import.leaf.clone());
                }
            }
            _ => parts.push(of_item(stub, item)),
        }
    }
    let mut notes = Vec::new();
    if !by_module.is_empty() {
        notes.push(tr!("Write `use` lines for the names that you need:"));
    }
    for (module, names) in by_module {
        let (count, names) = (names.len(), listed(names));
        let sentence = tr_count!(
            count,
            "{names} is in `{module}`.",
            "{names} are in `{module}`.",
            names = names,
            module = module
        );
        notes.push(format!("- {sentence}"));
    }
    notes.extend(comments_between(stub, start..stub.len(), &file.items));
    Paragraph {
        notes,
        parts,
        ..Paragraph::default()
    }
}

fn of_item(stub: &str, item: &Item) -> Paragraph {
    match item {
        Item::Fn(it) => function(
            stub,
            Some(visibility(&it.vis)),
            &it.attrs,
            &it.sig,
            Some(&it.block),
        ),
        Item::Const(it) => {
            let (name, ty) = (&it.ident, shown(&it.ty));
            let first = tr!("A constant `{name}`, of type `{ty}`.", name = name, ty = ty);
            let mut constant = entry([first, visibility(&it.vis)], &it.attrs);
            let value = dedented(stub, it.expr.span().byte_range());
            constant
                .notes
                .extend(quoted(tr!("Its value is given:"), value));
            constant
        }
        Item::Struct(it) => of_struct(stub, it),
        Item::Enum(it) => of_enum(stub, it),
        Item::Trait(it) => of_trait(stub, it),
        Item::Impl(it) => of_impl(stub, it),
        _ => given(stub, item),
    }
}

fn of_struct(stub: &str, item: &syn::ItemStruct) -> Paragraph {
    let name = &item.ident;
    let first = match &item.fields {
        Fields::Unit => tr!(
            "A unit struct `{name}`: it has no fields and no braces.",
            name = name
        ),
        Fields::Unnamed(_) => tr!("A tuple struct `{name}`.", name = name),
        Fields::Named(_) => tr!("A struct `{name}`.", name = name),
    };
    let field = |field: &syn::Field| {
        let ty = shown(&field.ty);
        let first = match &field.ident {
            Some(name) => tr!("A field `{name}`, of type `{ty}`.", name = name, ty = ty),
            None => tr!("A field of type `{ty}`.", ty = ty),
        };
        entry([first, visibility(&field.vis)], &field.attrs)
    };
    let whole = entry(
        [first, visibility(&item.vis), generics(&item.generics)],
        &item.attrs,
    );
    with_parts(whole, stub, item, &item.fields, field)
}

fn of_enum(stub: &str, item: &syn::ItemEnum) -> Paragraph {
    let variant = |variant: &syn::Variant| {
        let code = format!("{}{}", variant.ident, shown(&variant.fields));
        let is_default = variant.attrs.iter().any(|it| it.path().is_ident("default"));
        let default = is_default.then(|| tr!("Mark it `#[default]`."));
        let first = tr!("A variant `{code}`.", code = code);
        entry([first, default.unwrap_or_default()], &variant.attrs)
    };
    let first = tr!("An enum `{name}`.", name = item.ident);
    let whole = entry(
        [first, visibility(&item.vis), generics(&item.generics)],
        &item.attrs,
    );
    with_parts(whole, stub, item, &item.variants, variant)
}

fn of_trait(stub: &str, item: &syn::ItemTrait) -> Paragraph {
    let mut sentences = vec![
        tr!("A trait `{name}`.", name = item.ident),
        visibility(&item.vis),
    ];
    if !item.supertraits.is_empty() {
        let traits = listed(item.supertraits.iter().map(shown));
        sentences.push(tr!("It requires {traits}.", traits = traits));
    }
    sentences.push(generics(&item.generics));
    let member = |member: &TraitItem| match member {
        TraitItem::Fn(it) => {
            let role = match it.default {
                Some(_) => tr!("It has a default body."),
                None => tr!("It is required, and has no body here."),
            };
            function(stub, Some(role), &it.attrs, &it.sig, it.default.as_ref())
        }
        _ => given(stub, member),
    };
    with_parts(
        entry(sentences, &item.attrs),
        stub,
        item,
        &item.items,
        member,
    )
}

fn of_impl(stub: &str, block: &syn::ItemImpl) -> Paragraph {
    let owner = shown(&block.self_ty);
    let first = match &block.trait_ {
        Some((path, _)) => tr!(
            "An implementation of the trait `{name}` for `{owner}`.",
            name = shown(path),
            owner = owner
        ),
        None => tr!("An `impl` block for `{owner}`.", owner = owner),
    };
    let member = |member: &ImplItem| match member {
        ImplItem::Fn(it) => {
            let role = block.trait_.is_none().then(|| visibility(&it.vis));
            function(stub, role, &it.attrs, &it.sig, Some(&it.block))
        }
        _ => given(stub, member),
    };
    let whole = entry([first, generics(&block.generics)], &block.attrs);
    with_parts(whole, stub, block, &block.items, member)
}

/// Describes a function or a method. `role` is a sentence on its visibility, or on its part in a
/// trait.
fn function(
    stub: &str,
    role: Option<String>,
    attributes: &[Attribute],
    signature: &Signature,
    body: Option<&Block>,
) -> Paragraph {
    let name = &signature.ident;
    let mut sentences = vec![match signature.receiver() {
        Some(_) => tr!("A method `{name}`.", name = name),
        None => tr!("A function `{name}`.", name = name),
    }];
    sentences.extend(role);
    sentences.extend(signature.constness.map(|_| tr!("Mark it `const`.")));
    sentences.push(generics(&signature.generics));
    sentences.push(if signature.inputs.is_empty() {
        tr!("It takes nothing.")
    } else {
        tr!(
            "It takes {inputs}.",
            inputs = listed(signature.inputs.iter().map(shown))
        )
    });
    sentences.push(match &signature.output {
        ReturnType::Default => tr!("It returns nothing."),
        ReturnType::Type(_, ty) => tr!("It returns `{ty}`.", ty = shown(ty)),
    });
    let mut function = entry(sentences, attributes);
    function
        .notes
        .extend(body.into_iter().flat_map(|body| of_body(stub, body)));
    function
}

fn of_body(stub: &str, body: &Block) -> Vec<String> {
    let range = body.span().byte_range();
    if let [only] = &body.stmts[..]
        && let Some(todo) = as_todo(only)
    {
        let task = todo.parse_body::<LitStr>().ok();
        let task =
            task.map(|text| tr!("To do: {task}.", task = text.value().trim_end_matches('.')));
        let mut notes = comments_between(stub, range, &body.stmts);
        notes.extend(task.iter().flat_map(|task| task.lines()).map(String::from));
        return notes;
    }
    let lines = dedented(stub, range.start + 1..range.end - 1);
    if lines.is_empty() {
        vec![tr!("Its body is empty.")]
    } else if lines.iter().any(|line| line.contains("todo!(")) {
        quoted(tr!("Start from this body:"), lines)
    } else {
        quoted(tr!("Its body is given:"), lines)
    }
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
        sentence: tr!("This code is given. Copy it:"),
        notes: indented(dedented(stub, node.span().byte_range())),
        ..Paragraph::default()
    }
}

/// A paragraph of those `sentences` that are not empty, followed by the derives and the doc
/// comments in `attributes`.
fn entry(sentences: impl IntoIterator<Item = String>, attributes: &[Attribute]) -> Paragraph {
    let mut sentences = Vec::from_iter(sentences.into_iter().filter(|it| !it.is_empty()));
    let derived = Vec::from_iter(derived_names(attributes).map(|name| name.to_string()));
    if !derived.is_empty() {
        sentences.push(tr!("It derives {traits}.", traits = listed(derived)));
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
        sentence: sentences.join(" "),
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

fn quoted(label: String, lines: Vec<String>) -> Vec<String> {
    [vec![label], indented(lines)].concat()
}

fn indented(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| format!("    {line}")).collect()
}

fn visibility(visibility: &Visibility) -> String {
    match visibility {
        Visibility::Inherited => tr!("Keep it private."),
        _ => tr!("Mark it `{keyword}`.", keyword = shown(visibility)),
    }
}

/// A sentence on the generic parameters. Empty if there are none.
fn generics(generics: &Generics) -> String {
    if generics.to_token_stream().is_empty() {
        return String::new();
    }
    let parameters = listed(generics.params.iter().map(shown));
    match &generics.where_clause {
        Some(clause) => tr!(
            "It is generic over {parameters}, where {bounds}.",
            parameters = parameters,
            bounds = listed(clause.predicates.iter().map(shown))
        ),
        None => tr!("It is generic over {parameters}.", parameters = parameters),
    }
}

/// Formats `names` as "`a`, `b` and `c`".
fn listed(names: impl IntoIterator<Item = String>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        last
    } else {
        tr!(
            "{others} and {last}",
            others = names.join(", "),
            last = last
        )
    }
}
