//! The field step tests: one file a step, and in it one module a question.

mod checks;
mod generated;
mod support;

mod s01_grass_creation;
mod s02_grass_evolve;
mod s03_grass_eaten;
mod s04_animal_life;
mod s05_animal_eat;
mod s06_animal_reproduce;
mod s07_animal_move;
mod s08_wolf;
mod s09_predator;
mod s10_sheep_breeds;
mod s11_weather;
