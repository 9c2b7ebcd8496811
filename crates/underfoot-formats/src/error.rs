//! Shorthand for refusing a file.

/// An error of the given kind with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        underfoot::Error::new(underfoot::ErrorKind::$kind, format!($($message)+))
    };
}

/// Returns an error unless the condition holds. A NaN fails every comparison, so state what must
/// be true.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::error!($($error)+));
        }
    };
}

pub(crate) use {ensure, error};
