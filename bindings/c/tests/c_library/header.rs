//! The declarations of the generated header, from which more is generated.

/// A field, a parameter or an enum's value, which has no type.
pub struct Member {
    pub doc: String,
    pub kind: String,
    pub name: String,
}

pub struct Item {
    pub doc: String,
    pub name: String,
    /// What a function returns, or what an alias stands for.
    pub kind: String,
    pub members: Vec<Member>,
}

#[derive(Default)]
pub struct Header {
    pub enums: Vec<Item>,
    pub aliases: Vec<Item>,
    pub handles: Vec<String>,
    pub structs: Vec<Item>,
    pub functions: Vec<Item>,
}

impl Member {
    fn parse(declaration: &str, doc: String) -> Self {
        let declaration = declaration.trim_matches([' ', ',', ';']);
        let (kind, name) =
            declaration.split_at(declaration.rfind([' ', '*']).map_or(0, |at| at + 1));
        let kind = kind.replace("struct ", "").replace("enum ", "").trim().to_owned();
        Self { doc, kind, name: name.to_owned() }
    }

    /// Its type without `const` and stars.
    pub fn base(&self) -> &str {
        self.kind.trim_start_matches("const ").split(' ').next().unwrap()
    }

    pub fn stars(&self) -> usize {
        self.kind.matches('*').count()
    }

    pub fn is_const(&self) -> bool {
        self.kind.starts_with("const ")
    }
}

impl Item {
    pub fn is_options(&self) -> bool {
        self.members.first().is_some_and(|field| field.name == "struct_size")
    }
}

/// Each line of code, with the comment before it.
fn commented_lines(text: &str) -> impl Iterator<Item = (String, &str)> {
    let mut doc = Vec::new();
    text.lines().map(str::trim).filter_map(move |line| match line.strip_prefix("//") {
        Some(comment) => {
            doc.push(comment.trim());
            None
        }
        None => Some((std::mem::take(&mut doc).join(" "), line)),
    })
}

impl Header {
    pub fn parse(text: &str) -> Self {
        let (mut header, mut lines) = (Self::default(), commented_lines(text));
        while let Some((doc, line)) = lines.next() {
            let words: Vec<_> = line.trim_end_matches(';').split(' ').collect();
            let item = |name: &str, kind: &str, members| Item {
                doc,
                name: name.into(),
                kind: kind.into(),
                members,
            };
            let mut body = || -> Vec<_> {
                let inside = lines.by_ref().take_while(|(_, line)| !line.starts_with('}'));
                inside
                    .filter(|(doc, _)| !doc.is_empty())
                    .map(|(doc, line)| Member::parse(line, doc))
                    .collect()
            };
            match words[..] {
                ["enum", name, ..] => header.enums.push(item(name, "", body())),
                ["typedef", "struct", name, "{"] => header.structs.push(item(name, "", body())),
                ["typedef", "struct", name, _] | ["typedef", "void", name] => {
                    header.handles.push(name.into())
                }
                ["typedef", kind, name] if !header.is_enum(name) => {
                    header.aliases.push(item(name, kind, Vec::new()))
                }
                _ if line.contains("uf_") => {
                    let mut whole = line.to_owned();
                    while !whole.ends_with(';') {
                        whole += lines.next().unwrap().1;
                    }
                    let (start, parameters) = whole.trim_end_matches(");").split_once('(').unwrap();
                    let parameters = parameters.split(',').filter(|&parameter| parameter != "void");
                    let Member { kind, name, .. } = Member::parse(start, String::new());
                    let members = parameters.map(|it| Member::parse(it, String::new())).collect();
                    header.functions.push(item(&name, &kind, members));
                }
                _ => {}
            }
        }
        header
    }

    pub fn is_enum(&self, name: &str) -> bool {
        self.enums.iter().any(|item| item.name == name)
    }

    pub fn is_handle(&self, name: &str) -> bool {
        self.handles.iter().any(|handle| handle == name)
    }

    pub fn is_options(&self, name: &str) -> bool {
        self.structs.iter().any(|item| item.name == name && item.is_options())
    }
}
