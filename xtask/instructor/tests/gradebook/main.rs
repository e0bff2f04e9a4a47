//! The gradebook and its folder of results, in process. The verdicts are made up, so nothing is compiled.

mod assignment;
mod blind;
mod decisions;
mod graded;
mod histories;
mod identity;
mod lab;
mod lateness;
mod markers;
mod marking;
mod platforms;
mod teams;
mod term;
