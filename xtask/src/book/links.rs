//! Checks the links between the pages of a built book. Links to the web are not followed.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Each link in the pages under `folder` that leads to no file, or to no heading of its page.
pub fn broken_links(folder: &Path) -> io::Result<Vec<String>> {
    let mut broken = Vec::new();
    for page in pages(folder)? {
        let html = fs::read_to_string(&page)?;
        // Around it are only mdBook's own menus. It also makes these two pages from the others.
        let content = html.split_once("<main>").map_or("", |(_, rest)| rest);
        let content = content.split_once("</main>").map_or("", |(main, _)| main);
        if page.ends_with("print.html") || page.ends_with("404.html") {
            continue;
        }
        for link in values(content, " href=\"").chain(values(content, " src=\"")) {
            if !link.contains("://") && !leads_somewhere(&page, link) {
                let name = page.strip_prefix(folder).unwrap_or(&page);
                broken.push(format!("{}: {link}", name.display()));
            }
        }
    }
    broken.sort();
    Ok(broken)
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_path_buf(),
        file => page.with_file_name(file),
    };
    let has_anchor = |html: String| values(&html, " id=\"").any(|id| id == anchor);
    target.is_file() && (anchor.is_empty() || fs::read_to_string(target).is_ok_and(has_anchor))
}

/// mdBook quotes every attribute, and escapes the `<` of any text that looks like a tag.
fn values<'a>(html: &'a str, attribute: &'a str) -> impl Iterator<Item = &'a str> {
    let tags = html.split('<').filter_map(|rest| rest.split('>').next());
    tags.filter_map(move |tag| tag.split_once(attribute)?.1.split('"').next())
}

fn pages(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(pages(&path)?);
        } else if path
            .extension()
            .is_some_and(|extension| extension == "html")
        {
            found.push(path);
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_needs_its_page_and_its_heading() {
        let book = tempfile::tempdir().unwrap();
        let links = [
            "b.html",
            "b.html#yes",
            "b.html#no",
            "c.html",
            "#no",
            "https://example.org",
        ];
        let links = links.map(|link| format!("<a href=\"{link}\">")).concat();
        fs::write(
            book.path().join("a.html"),
            format!("<main>{links}<img src=\"d.png\"></main>"),
        )
        .unwrap();
        fs::write(book.path().join("b.html"), "<main><h1 id=\"yes\"></main>").unwrap();
        assert_eq!(
            broken_links(book.path()).unwrap(),
            [
                "a.html: #no",
                "a.html: b.html#no",
                "a.html: c.html",
                "a.html: d.png"
            ]
        );
    }
}
