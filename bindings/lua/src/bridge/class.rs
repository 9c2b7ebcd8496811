//! Objects. Lua holds a shared handle to each, so that a world and a script can hold one grid.

use std::cell::RefCell;
use std::ffi::c_int;
use std::rc::Rc;

use mlua::{AnyUserData, Lua, MetaMethod, Table, UserDataFields, UserDataMethods, Value, ffi};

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
        if T::WEIGHT > 0 && Rc::strong_count(&self) == 1 {
            hurry_collector(lua, T::WEIGHT)?;
        }
        Ok(Value::UserData(lua.create_any_userdata(self)?))
    }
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
            class.add_meta_function(MetaMethod::Eq, |_, (a, b): (AnyUserData, AnyUserData)| {
                let [a, b] = [a, b].map(|it| it.borrow_scoped(Shared::<T>::as_ptr).ok());
                Ok(a == b)
            });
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
