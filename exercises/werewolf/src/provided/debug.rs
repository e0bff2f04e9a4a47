//! Lets `dbg!` show the engine, the players and a list of behaviours.

use std::fmt;

use crate::s03_role::Role;
use crate::s06_behaviors::Behavior;

impl fmt::Debug for dyn Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.card().fmt(f)
    }
}

impl fmt::Debug for dyn Behavior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<a behaviour>")
    }
}
