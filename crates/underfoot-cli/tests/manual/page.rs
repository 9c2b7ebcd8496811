//! The project's Markdown, parsed.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Page {
    /// Its path from the project's root.
    pub name: String,
    pub anchors: Vec<String>,
    pub links: Vec<String>,
    /// Each span of code, after the heading of its column, which is empty outside a table.
    pub spans: Vec<(String, String)>,
    /// The language and the text of each fenced block.
    pub blocks: Vec<(String, String)>,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// The files in a folder of the project whose names end so, as paths from its root.
pub fn files(folder: &str, ending: &str) -> Vec<String> {
    let names = root().join(folder).read_dir().unwrap().map(|file| file.unwrap().file_name());
    let names = names.map(|name| format!("{folder}{}", name.display()));
    let mut names: Vec<_> = names.filter(|name| name.ends_with(ending)).collect();
    names.sort();
    names
}

impl Page {
    /// The pages at the root, in `docs` and at the top of each package.
    pub fn all() -> Vec<Self> {
        let packages = [files("crates/", ""), files("bindings/", "")].concat();
        let packages = packages.into_iter().filter(|name| root().join(name).is_dir());
        let folders = ["".into(), "docs/".into()].into_iter().chain(packages.map(|it| it + "/"));
        folders.flat_map(|folder| files(&folder, ".md")).map(|name| Self::read(&name)).collect()
    }

    pub fn read(name: &str) -> Self {
        Self::parse(name, &std::fs::read_to_string(root().join(name)).unwrap())
    }

    pub fn parse(name: &str, markdown: &str) -> Self {
        let (mut page, mut text) = (Self { name: name.into(), ..Self::default() }, String::new());
        let (mut language, mut headings, mut column) = (String::new(), Vec::new(), 0);
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Heading { .. } | Tag::TableCell) => text.clear(),
                Event::Start(Tag::TableHead | Tag::TableRow) => column = 0,
                Event::End(TagEnd::TableCell) => {
                    if column == headings.len() {
                        headings.push(text.clone());
                    }
                    column += 1;
                }
                Event::End(TagEnd::Table) => headings.clear(),
                Event::End(TagEnd::Heading(_)) => page.add_anchor(&text),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(language) => language.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.push((language.clone(), text.clone())),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Code(code) => {
                    text += &code;
                    let heading = headings.get(column).cloned().unwrap_or_default();
                    page.spans.push((heading, code.into_string()));
                }
                Event::Text(more) => text += &more,
                _ => {}
            }
        }
        page
    }

    /// Names a heading as GitHub does.
    fn add_anchor(&mut self, heading: &str) {
        let mut name = heading.to_lowercase().replace(' ', "-");
        name.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        let mut names = [name.clone()].into_iter().chain((1..).map(|n| format!("{name}-{n}")));
        self.anchors.extend(names.find(|name| !self.anchors.contains(name)));
    }

    /// The text of each block fenced as `language`.
    pub fn blocks(&self, language: &str) -> impl Iterator<Item = &str> {
        self.blocks.iter().filter(move |(own, _)| own == language).map(|(_, text)| text.as_str())
    }
}
