//! Calls: how they are declared, and how they become Lua functions.

use mlua::{Function, Lua, MultiValue, Table, Value};

use super::{Answer, Arg, Field, Problem, Result, Type};

pub type Returned = (Value, Value, Value);

/// The call that yields, which only Lua code can do.
const WAIT: &str = "wait";

pub struct Call {
    pub name: &'static str,
    pub doc: &'static str,
    /// For a method, the first is the object itself, and is named `this`.
    pub params: fn() -> Vec<Field>,
    pub returns: fn() -> Type,
    pub run: fn(&Lua, MultiValue) -> Result<Returned>,
}

/// What a call can take. Every argument is read before any object is borrowed, since reading a
/// table may run Lua code.
pub trait Param {
    type Held: Arg;
    type Lent<'a>;

    fn lend(held: &mut Option<Self::Held>) -> Result<Self::Lent<'_>>;
}

impl<T: Arg> Param for T {
    type Held = T;
    type Lent<'a> = T;

    fn lend(held: &mut Option<T>) -> Result<T> {
        held.take().ok_or_else(|| Problem::new("it was used twice"))
    }
}

/// Up to three results.
pub trait Returns {
    fn kinds() -> Type;
    fn give(self, lua: &Lua) -> Result<Returned>;
}

impl<A: Answer> Returns for A {
    fn kinds() -> Type {
        A::kind()
    }

    fn give(self, lua: &Lua) -> Result<Returned> {
        Ok((self.write(lua)?, Value::Nil, Value::Nil))
    }
}

impl<A: Answer, B: Answer> Returns for (A, B) {
    fn kinds() -> Type {
        Type::Several(vec![A::kind(), B::kind()])
    }

    fn give(self, lua: &Lua) -> Result<Returned> {
        Ok((self.0.write(lua)?, self.1.write(lua)?, Value::Nil))
    }
}

impl<A: Answer, B: Answer, C: Answer> Returns for (A, B, C) {
    fn kinds() -> Type {
        Type::Several(vec![A::kind(), B::kind(), C::kind()])
    }

    fn give(self, lua: &Lua) -> Result<Returned> {
        Ok((self.0.write(lua)?, self.1.write(lua)?, self.2.write(lua)?))
    }
}

/// Declares a group of calls under their Lua names, as a function that lists them. A body gives
/// its result plainly, and may use `?`. `fn name<lua>(..)` also names the Lua state.
macro_rules! calls {
    ($vis:vis mod $group:ident {$(
        $(#[doc = $doc:literal])*
        fn $name:ident $(<$lua:ident>)? ($($param:ident: $type:ty),* $(,)?)
        $(-> $result:ty)? $body:block
    )*}) => {
        #[allow(unused_mut, unused_variables, unused_parens)]
        $vis fn $group() -> Vec<$crate::bridge::Call> {
            use $crate::bridge::{Arg, Blame, Call, Camel, Field, Param, Returns};

            vec![$(Call {
                name: stringify!($name),
                doc: concat!($($doc),*),
                params: || vec![$(Field::new(
                    const { const NAME: &str = Camel::of(stringify!($param)).text(); NAME },
                    <$type as Param>::Held::given(),
                )),*],
                returns: <($($result)?) as Returns>::kinds,
                run: |lua, mut values| {
                    $(let $lua = lua;)?
                    $(let mut $param = (
                        const { const NAME: &str = Camel::of(stringify!($param)).text(); NAME },
                        <<$type as Param>::Held as Arg>::read(
                            &values.pop_front().unwrap_or_default(),
                        ),
                    );
                    let mut $param = ($param.0, Some($param.1.blame($param.0)?));)*
                    $(let mut $param = <$type as Param>::lend(&mut $param.1).blame($param.0)?;)*
                    let result: ($($result)?) = $body;
                    result.give(lua)
                },
            }),*]
        }
    };
}
pub(crate) use calls;

impl Call {
    /// Adds other spellings of some calls, each given after the call's own name.
    pub fn with_aliases(mut calls: Vec<Self>, aliases: &[[&'static str; 2]]) -> Vec<Self> {
        for &[own, name] in aliases {
            let call = calls.iter().find(|call| call.name == own);
            calls.extend(call.map(|call| Self { name, ..*call }));
        }
        calls
    }

    /// Adds `wait` to a search that has `resume`.
    pub fn with_wait(mut calls: Vec<Self>) -> Vec<Self> {
        let doc = "Resumes to the end. In a coroutine, it yields after each `steps` steps.";
        let resume = calls.iter().find(|call| call.name == "resume");
        calls.extend(resume.map(|resume| Self { name: WAIT, doc, ..*resume }));
        calls
    }

    fn message(&self, problem: Problem, owner: &str, is_method: bool) -> String {
        let given = (self.params)().into_iter().skip(is_method.into()).map(|param| param.name);
        let name = format!("{owner}{}{}", if is_method { ':' } else { '.' }, self.name);
        problem.message(&name, &given.collect::<Vec<_>>())
    }
}

/// Turns calls into Lua functions whose errors are plain strings with the caller's line, which
/// those of mlua are not.
pub struct Wrapper {
    raising: Function,
    awaiting: Function,
}

impl Wrapper {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let chunk = lua.load(include_str!("wrapper.lua")).set_name("=underfoot");
        let (raising, awaiting) = chunk.call(Value::NULL)?;
        Ok(Self { raising, awaiting })
    }

    pub fn table(
        &self,
        lua: &Lua,
        owner: &'static str,
        calls: Vec<Call>,
        are_methods: bool,
    ) -> mlua::Result<Table> {
        let table = lua.create_table()?;
        for call in calls {
            let name = call.name;
            let function = lua.create_function(move |lua, values: MultiValue| {
                (call.run)(lua, values).or_else(|problem| {
                    let message = lua.create_string(call.message(problem, owner, are_methods))?;
                    Ok((Value::NULL, Value::String(message), Value::Nil))
                })
            })?;
            let wrap = if name == WAIT { &self.awaiting } else { &self.raising };
            table.raw_set(name, wrap.call::<Function>(function)?)?;
        }
        Ok(table)
    }
}
