//! The sorting step tests: one file a step, and in it one module a question.

mod generated;
mod support;
mod suspects;
mod trial;

mod s01_heure_ord;
mod s02_sort_heures;
mod s03_merge_sort;
mod s04_catch_bugs;
