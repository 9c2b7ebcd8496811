//! Underfoot for Luau, Lua 5.4 and LuaJIT.
