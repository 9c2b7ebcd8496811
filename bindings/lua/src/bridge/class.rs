//! Objects. Lua holds a shared handle to each, so that a world and a script can hold one grid.

use std::cell::RefCell;
use std::ffi::c_int;
use std::rc::Rc;

use mlua::{Lua, MetaMethod, Table, UserDataFields, Value, ffi};

use super::{Answer, Arg, Call, Result, Type, expected};

pub trait Class: 'static {
    const NAME: &str;
    const DOC: &str;
    /// Roughly how many kilobytes one keeps alive that Lua cannot see.
    const WEIGHT: u16;

    fn methods() -> Vec<Call>;
}

pub type Shared<T> = Rc<RefCell<T>>;

pub fn share<T>(object: T) -> Shared<T> {
    Rc::new(RefCell::new(object))
}

/// The object that a value is a handle to, if it is of this class.
pub fn held<T: Class>(value: &Value) -> Option<Shared<T>> {
    value.as_userdata()?.borrow_scoped(Shared::<T>::clone).ok()
}

impl<T: Class> Arg for Shared<T> {
    fn given() -> Type {
        Type::Class(T::NAME)
    }

    fn read(value: &Value) -> Result<Self> {
        held(value).map_or_else(|| expected(T::NAME, value), Ok)
    }
}

impl<T: Class> Answer for Shared<T> {
    fn kind() -> Type {
        Type::Class(T::NAME)
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        if Rc::strong_count(&self) == 1 {
            if T::WEIGHT > 0 {
                hurry_collector(lua, T::WEIGHT)?;
            }
            return Ok(Value::UserData(lua.create_any_userdata(self)?));
        }
        let handles: Table = lua.named_registry_value(HANDLES)?;
        match handles.raw_get(address(lua, &self)?)? {
            Value::Nil => {
                let handle = Value::UserData(lua.create_any_userdata(self.clone())?);
                Handle(self, handle.clone()).keep(lua).map(|_| handle)
            }
            known => Ok(known),
        }
    }
}

/// The live handles of the objects that others hold too, by address. Such an object is given to
/// Lua again and again, and must be the same key of a table each time.
const HANDLES: &str = "underfoot.handles";

/// A string, since LuaJIT's light userdata cannot hold every address.
fn address<T>(lua: &Lua, object: &Shared<T>) -> mlua::Result<Value> {
    lua.create_string(Rc::as_ptr(object).addr().to_le_bytes()).map(Value::String)
}

/// An object that another is to hold, with the script's handle to it.
#[derive(Clone)]
pub struct Handle<T>(pub Shared<T>, Value);

impl<T> Handle<T> {
    /// The object, which Lua will from now on be given under this handle.
    pub fn keep(self, lua: &Lua) -> Result<Shared<T>> {
        lua.named_registry_value::<Table>(HANDLES)?.raw_set(address(lua, &self.0)?, self.1)?;
        Ok(self.0)
    }
}

impl<T: Class> Arg for Handle<T> {
    fn given() -> Type {
        Shared::<T>::given()
    }

    fn read(value: &Value) -> Result<Self> {
        Ok(Self(Shared::read(value)?, value.clone()))
    }
}

/// Must come before the first handle of a Lua state.
pub fn track_handles(lua: &Lua) -> mlua::Result<()> {
    let handles = lua.create_table()?;
    handles.set_metatable(Some(lua.create_table_from([("__mode", "v")])?))?;
    lua.set_named_registry_value(HANDLES, handles)
}

/// Has the collector work as if Lua had allocated this much. A handle is a few bytes to it, so it
/// would otherwise let thousands of old versions of a world pile up.
#[expect(unsafe_code, reason = "mlua's own step takes no size")]
fn hurry_collector(lua: &Lua, kilobytes: u16) -> mlua::Result<()> {
    /// LuaJIT has this request of Lua 5.2, but the headers of 5.1 do not.
    #[cfg(feature = "luajit")]
    const IS_RUNNING: c_int = 9;
    #[cfg(not(feature = "luajit"))]
    const IS_RUNNING: c_int = ffi::LUA_GCISRUNNING;

    // SAFETY: `lua_gc` leaves the stack alone, and `exec_raw` catches any error that it raises.
    unsafe {
        lua.exec_raw((), |state| {
            if ffi::lua_gc(state, IS_RUNNING, 0) > 0 {
                ffi::lua_gc(state, ffi::LUA_GCSTEP, c_int::from(kilobytes));
            }
        })
    }
}

/// A class with its type erased.
pub struct Described {
    pub name: &'static str,
    pub doc: &'static str,
    pub methods: Vec<Call>,
    /// Gives its objects a table of methods.
    pub register: fn(&Lua, Table) -> mlua::Result<()>,
}

pub fn describe<T: Class>() -> Described {
    let register = |lua: &Lua, methods: Table| {
        lua.register_userdata_type::<Shared<T>>(|class| {
            class.add_meta_field(MetaMethod::Type, T::NAME);
            class.add_meta_field(MetaMethod::Index, methods);
        })
    };
    Described { name: T::NAME, doc: T::DOC, methods: T::methods(), register }
}

/// Makes Rust types into classes, each with its name in Lua, its weight and its groups of methods.
macro_rules! classes {
    ($($(#[doc = $doc:literal])* $type:ty as $name:ident $(weighing $weight:literal)?:
        $($group:path),+;)*
    ) => {$(
        const _: () = {
            use std::cell::{Ref, RefMut};

            use $crate::bridge::{Answer, Call, Class, Param, Problem, Result, Shared, Type, share};

            impl Class for $type {
                const NAME: &str = stringify!($name);
                const DOC: &str = concat!($($doc),*);
                const WEIGHT: u16 = 0 $(+ $weight)?;

                fn methods() -> Vec<Call> {
                    [$($group()),+].into_iter().flatten().collect()
                }
            }

            impl Answer for $type {
                fn kind() -> Type {
                    Type::Class(Self::NAME)
                }

                fn write(self, lua: &mlua::Lua) -> Result<mlua::Value> {
                    share(self).write(lua)
                }
            }

            impl Param for &$type {
                type Held = Shared<$type>;
                type Lent<'a> = Ref<'a, $type>;

                fn lend(held: &mut Option<Self::Held>) -> Result<Self::Lent<'_>> {
                    let lent = held.as_ref().and_then(|it| it.try_borrow().ok());
                    lent.ok_or_else(|| Problem::new("it is being changed"))
                }
            }

            impl Param for &mut $type {
                type Held = Shared<$type>;
                type Lent<'a> = RefMut<'a, $type>;

                fn lend(held: &mut Option<Self::Held>) -> Result<Self::Lent<'_>> {
                    let lent = held.as_ref().and_then(|it| it.try_borrow_mut().ok());
                    lent.ok_or_else(|| Problem::new("it is in use"))
                }
            }
        };
    )*};
}
pub(crate) use classes;
