//! Reading scripts as people save them, whether they are run or required.

use std::io;
use std::path::{Path, PathBuf};

use mlua::chunk::ChunkMode;
use mlua::luau::{FsRequirer, NavigateError, Require};
use mlua::{Function, Lua};
use underfoot_formats::io::{decode_text, read_limited};

fn chunk_name(path: &Path) -> String {
    format!("@{}", path.display())
}

pub fn compile(lua: &Lua, path: &Path, bytes: &[u8]) -> mlua::Result<Function> {
    // Luau takes a lone CR for a space, and not for the end of a line.
    let text = decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n");
    // The end of a `#!` line stays, so that lines keep their numbers.
    let source = match text.starts_with("#!") {
        true => text.trim_start_matches(|it| it != '\n'),
        false => &text,
    };
    lua.load(source).set_name(chunk_name(path)).set_mode(ChunkMode::Text).into_function()
}

/// Luau's own search for modules, which are then read as the first script is.
pub struct Scripts {
    search: FsRequirer,
    first: String,
}

impl Scripts {
    pub fn beside(first: &Path) -> Self {
        Self { search: FsRequirer::new(), first: chunk_name(first) }
    }
}

impl Require for Scripts {
    fn loader(&self, lua: &Lua) -> mlua::Result<Function> {
        let path = PathBuf::from(self.search.cache_key());
        let shown = path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(&path);
        compile(lua, shown, &read_limited(shown).map_err(mlua::Error::runtime)?)
    }

    fn reset(&mut self, chunk_name: &str) -> Result<(), NavigateError> {
        // A required `init` file stands for its folder.
        let file = Path::new(chunk_name.strip_prefix('@').unwrap_or(chunk_name));
        match file.parent().filter(|_| chunk_name != self.first) {
            Some(folder) if file.file_stem() == Some("init".as_ref()) => {
                let folder = std::path::absolute(folder.join("."));
                self.search.reset(&self::chunk_name(&folder.map_err(mlua::Error::from)?))
            }
            _ => self.search.reset(chunk_name),
        }
    }

    fn is_require_allowed(&self, chunk_name: &str) -> bool {
        self.search.is_require_allowed(chunk_name)
    }

    fn jump_to_alias(&mut self, path: &str) -> Result<(), NavigateError> {
        self.search.jump_to_alias(path)
    }

    fn to_parent(&mut self) -> Result<(), NavigateError> {
        self.search.to_parent()
    }

    fn to_child(&mut self, name: &str) -> Result<(), NavigateError> {
        self.search.to_child(name)
    }

    fn has_module(&self) -> bool {
        self.search.has_module()
    }

    fn cache_key(&self) -> String {
        self.search.cache_key()
    }

    fn has_config(&self) -> bool {
        self.search.has_config()
    }

    fn config(&self) -> io::Result<Vec<u8>> {
        self.search.config()
    }
}
