//! The field's state as JSON for the web page. `web/types.js` declares the same types.

use play_console::escape;
use serde::Serialize;

use crate::forecast::{Ground, sky_id};
use crate::knobs::{COLUMNS, Knob, ROWS, column_labels, row_labels};
use crate::session::{HISTORY, PACES, Session, topmost};

/// The character of a bare cell. Grass adds 1. An animal adds 4 times its species' rank, from 1,
/// and 2 more if it is weak.
const BARE: u32 = '0' as u32;

#[derive(Serialize)]
pub struct View<'a> {
    width: usize,
    height: usize,
    /// A string, since JavaScript's numbers have only 53 bits.
    seed: String,
    step: u64,
    is_paused: bool,
    paces: [u32; 6],
    pace: usize,
    /// A character for each cell, row by row, which keeps a large field small.
    cells: String,
    span: usize,
    grass: Population,
    species: Vec<Species>,
    missing: &'a [(String, &'static str)],
    forecast: String,
    sky: Option<&'static str>,
    ground: Option<Ground>,
    rows: [String; ROWS],
    columns: [String; COLUMNS],
    dials: Vec<Dial>,
    refusal: Option<&'a str>,
}

#[derive(Serialize)]
struct Population {
    author: String,
    counts: Vec<u64>,
}

#[derive(Serialize)]
struct Species {
    name: &'static str,
    letter: String,
    colour: String,
    level: u8,
    is_starter: bool,
    population: Population,
}

#[derive(Serialize)]
struct Dial {
    knob: Knob,
    notch: u32,
    least: u32,
    most: u32,
    text: String,
    /// The value under the last step's weather, if the weather changed it.
    weathered: Option<String>,
}

impl<'a> View<'a> {
    pub fn of(session: &'a Session, refusal: Option<&'a str>) -> Self {
        let Session { setup, cast, .. } = session;
        let species = cast
            .members
            .iter()
            .enumerate()
            .map(|(index, member)| Species {
                name: member.look.name,
                letter: escape(&member.look.letter.to_uppercase().to_string()),
                colour: format!("{:?}", member.look.colour).to_lowercase(),
                level: member.species.level().0,
                is_starter: setup.starters.contains(&index),
                population: Population {
                    author: member.author.label(),
                    counts: session.series(index + 1),
                },
            });
        let knobs = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| Knob { row, column }));
        Self {
            width: setup.size.width,
            height: setup.size.height,
            seed: setup.seed.to_string(),
            step: session.step,
            is_paused: session.is_paused,
            paces: PACES,
            pace: session.pace,
            cells: cells(session),
            span: HISTORY,
            grass: Population {
                author: cast.grass_author.label(),
                counts: session.series(0),
            },
            species: species.collect(),
            missing: &cast.missing,
            forecast: session.letters(),
            sky: session.sky().map(sky_id),
            ground: (session.effect()).and_then(|(usual, changed)| Ground::behind(usual, changed)),
            rows: row_labels(),
            columns: column_labels(),
            dials: knobs.filter_map(|knob| Dial::of(knob, session)).collect(),
            refusal,
        }
    }
}

impl Dial {
    fn of(knob: Knob, session: &Session) -> Option<Self> {
        let (notch, range) = knob.notch(session.field.parameters)?;
        let weathered = session.effect().and_then(|(usual, changed)| {
            let text = knob.text(changed);
            text.filter(|text| Some(text) != knob.text(usual).as_ref())
        });
        Some(Self {
            knob,
            notch,
            least: *range.start(),
            most: *range.end(),
            text: knob.text(session.field.parameters)?,
            weathered,
        })
    }
}

fn cells(Session { field, cast, .. }: &Session) -> String {
    let size = field.size();
    let shown = topmost(field, size.area(), |at| at.y * size.width + at.x);
    let cell = |(position, animal): (_, Option<&field::Animal>)| {
        let animal = animal.map_or(0, |animal| {
            // A species that is in no list gets the rank after the last.
            let index = cast.index_of(animal).unwrap_or(cast.members.len()) as u32;
            4 * (index + 1) + 2 * u32::from(animal.is_weak(&field.parameters))
        });
        let code = BARE + animal + u32::from(field.grass(position).active);
        char::from_u32(code).unwrap_or('0')
    };
    size.positions().zip(shown).map(cell).collect()
}
