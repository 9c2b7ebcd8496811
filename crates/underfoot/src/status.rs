//! How a search ended.

use std::fmt;

/// How a query that moves something ended. None of these is an error, and only `Complete` is success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The whole request was met.
    Complete,
    /// The goal is unreachable, and the path ends at the closest approach, as was asked for.
    Partial,
    /// Both ends are standable, but no route joins them.
    Unreachable,
    /// The straight way is stopped. There may be another.
    Blocked,
    /// The start does not settle anywhere that the body can stand.
    BadStart,
    /// The goal does not settle anywhere that the body can stand.
    BadGoal,
    /// The search ran out of steps before it knew.
    BudgetSpent,
    /// The answer depends on a sector that is not loaded.
    NotLoaded,
}

impl Status {
    /// Whether the whole request was met.
    pub fn is_complete(self) -> bool {
        self == Self::Complete
    }

    /// A stable name in snake case, such as `bad_start`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Unreachable => "unreachable",
            Self::Blocked => "blocked",
            Self::BadStart => "bad_start",
            Self::BadGoal => "bad_goal",
            Self::BudgetSpent => "budget_spent",
            Self::NotLoaded => "not_loaded",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().replace('_', " "))
    }
}
