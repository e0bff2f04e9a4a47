//! Code that several of your steps share. You may leave this file empty.
//!
//! Write `pub fn name(…)` here, and `use crate::helpers::name;` in a step.
//! `submit` packs this file, and it is graded with the steps that use it.
