-- Run `luarocks make` in this folder. It needs Rust and a C/C++ compiler.
rockspec_format = "3.0"
package = "underfoot"
version = "0.1.0-1"
source = { url = "file://." }
description = {
	summary = "A game's knowledge of space: voxels, paths, sight, crowds and maps",
	license = "MIT OR Apache-2.0",
}
supported_platforms = { "unix" }
-- LuaJIT counts as 5.1. The build refuses any Lua but that and 5.4.
dependencies = { "lua >= 5.1, < 5.5" }
build = {
	type = "command",
	build_command = 'sh build-module "$(LUA)" "$(LIBDIR)"',
	copy_directories = { "types" },
}
