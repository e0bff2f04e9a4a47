//! Reads `course.toml`. Every mistake is reported with its line, before any work starts.

use std::collections::BTreeSet;
use std::fs;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use chrono_tz::Tz;
use serde::Deserialize;
use toml::{Spanned, Table, Value};
use xtask::course::{Kit, Points, Target, Track};

use super::dates::Dates;
use super::keys::{Keys, Located, OWN_KEYS, line_at};
use super::{Best, Class, Course, PLAN, Planned, checks, editions, index_of};
use crate::editions::Editions;
use crate::formats::Locale;
use crate::handout::{Platforms, Service};
use crate::rubric::{Rubric, RubricFile, StepList, parse_timezone, parse_with_remedy};

const FORMAT: u32 = 1;
const RUBRIC_HEADER: &str =
    "# Written from ../course.toml at each `course grade`. Edit that file, and not this one.\n";
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    scale: Option<Spanned<Points>>,
    language: Option<Spanned<String>>,
    timezone: Option<Spanned<String>>,
    locale: Option<Language>,
    #[serde(default)]
    every_assignment: Located,
    #[serde(default)]
    assignment: Vec<Spanned<Located>>,
    #[serde(default)]
    best: Vec<Spanned<BestOf>>,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Language {
    En,
    Fr,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BestOf {
    count: NonZero<usize>,
    of: Vec<String>,
}

impl<'a> Course<'a> {
    /// Reads and checks the course in `folder`.
    pub fn load(kit: &'a Kit, folder: &Path) -> Result<Self> {
        let path = folder.join(PLAN);
        ensure!(
            path.is_file(),
            "there is no {}. `cargo xtask course init` writes one, and `--course DIR` names another folder.",
            path.display()
        );
        let (text, class) = (user_text::decode(&fs::read(&path)?), Class::load(folder)?);
        Self::parse(kit, folder, &text, class)
            .with_context(|| format!("cannot use {}", path.display()))
    }

    fn parse(kit: &'a Kit, folder: &Path, text: &str, class: Class) -> Result<Self> {
        let file: File = parse_with_remedy(text, FORMAT)?;
        let at = |offset: usize| move || line_at(text, offset);
        let timezone = (file.timezone.as_ref())
            .map(|name| parse_timezone(name.get_ref()).with_context(at(name.span().start)));
        if let Some(scale) = file
            .scale
            .as_ref()
            .filter(|scale| *scale.get_ref() <= Points::ZERO)
        {
            return Err(anyhow!("the scale must be more than 0.").context(at(scale.span().start)()));
        }
        let language = file.language.map(|name| {
            user_text::Language::load(&kit.root, name.get_ref()).with_context(at(name.span().start))
        });
        let language = language.transpose()?.unwrap_or_default();
        let mut course = Self {
            folder: folder.to_path_buf(),
            scale: file.scale.map_or(Points::TRACK, Spanned::into_inner),
            language: language.name().into(),
            timezone: timezone.transpose()?,
            locale: if file.locale == Some(Language::Fr) {
                Locale::Fr
            } else {
                Locale::En
            },
            class,
            assignments: Vec::new(),
            best: Vec::new(),
        };
        for table in &file.assignment {
            let keys = Keys {
                text,
                tables: [table.get_ref(), &file.every_assignment],
                start: table.span().start,
            };
            let planned = course.read_assignment(kit, &keys)?;
            checks::assignment(&course, &planned).map_err(|(key, error)| keys.blame(key, error))?;
            course.assignments.push(planned);
        }
        ensure!(
            course
                .assignments
                .iter()
                .any(|planned| planned.weight > Points::ZERO),
            "nothing counts in the final mark. Add an [[assignment]] with a `name`, a `track` and a `weight`."
        );
        for table in &file.best {
            let best = course
                .read_best(table.get_ref())
                .with_context(at(table.span().start))?;
            course.best.push(best);
        }
        Ok(course)
    }

    fn read_assignment(&self, kit: &'a Kit, keys: &Keys) -> Result<Planned<'a>> {
        let name: String = keys.required("name", "name = \"lab1\"")?;
        let track: String = keys.required("track", "track = \"sorting\"")?;
        let track = keys
            .on("track", Target::resolve(&kit.tracks, &track))?
            .track();
        let steps = keys
            .value("steps")
            .map(|list| keys.on("steps", step_list(list, track)));
        let steps = steps.transpose()?;
        let earlier = |key, name: String| keys.on(key, index_of(&self.assignments, &name));
        let replaces = keys
            .get("replaces")?
            .map(|name| earlier("replaces", name))
            .transpose()?;
        ensure!(
            replaces.is_none() || !keys.tables[0].contains_key("weight"),
            keys.blame(
                "weight",
                anyhow!("a resit has the weight of what it replaces. Remove this line.")
            )
        );
        let is_exam = replaces.is_some() || keys.get("exam")?.unwrap_or(false);

        let folder = self.folder.join(&name);
        let rubric_file = |table: &Table| RubricFile {
            path: folder.join("rubric.toml"),
            text: format!(
                "{RUBRIC_HEADER}{}",
                toml_edit::ser::to_string_pretty(table).unwrap_or_default()
            ),
        };
        let table = self.rubric_table(keys, &folder)?;
        let try_rubric =
            |table: &Table| Rubric::of_file(track, Some(&rubric_file(table)), steps.as_ref());
        let rubric = try_rubric(&table).map_err(|error| {
            keys.blame_in_rubric(&table, &error, |table| try_rubric(table).is_ok())
        })?;

        let editions = keys.on("track", Editions::load(kit, track))?;
        keys.on("editions", editions.check_assigned(&rubric.0))?;

        let mut excused = BTreeSet::new();
        for name in keys.list("excused")? {
            excused.extend(keys.on("excused", self.class.find(&name))?);
        }
        let solutions = keys.list("with_solutions")?.into_iter();
        let service = |name: String| {
            let found = <Service as clap::ValueEnum>::from_str(&name, true);
            keys.on(
                "ci",
                found.map_err(|_| anyhow!("write \"github\" or \"gitlab\".")),
            )
        };
        Ok(Planned {
            rubric_file: rubric_file(&table),
            rubric: rubric.0,
            editions: editions.names,
            weight: match replaces {
                Some(_) => Points::ZERO,
                None => keys.get("weight")?.unwrap_or(Points::whole(1)),
            },
            keeps_best: keys.get("keep_best")?.unwrap_or(false),
            missing_counts_as_zero: keys.get("missing_counts_as_zero")?.unwrap_or(false),
            with_solutions: solutions
                .map(|name| earlier("with_solutions", name))
                .collect::<Result<_>>()?,
            has_hints: keys.get("hints")?.unwrap_or(!is_exam),
            is_blank: keys.get("blank")?.unwrap_or(false),
            vendored: match keys.value("vendor") {
                None | Some(Value::Boolean(false)) => None,
                Some(Value::Boolean(true)) => Some(Platforms::All),
                Some(_) => Some(keys.on("vendor", Platforms::named(&keys.list("vendor")?))?),
            },
            ci: keys
                .list("ci")?
                .into_iter()
                .map(service)
                .collect::<Result<_>>()?,
            name,
            folder,
            track,
            steps,
            is_exam,
            replaces,
            excused,
        })
    }

    /// The keys of an assignment that are a rubric's, as a rubric in its `folder` would have them.
    fn rubric_table(&self, keys: &Keys, folder: &Path) -> Result<Table> {
        let all = keys.tables.iter().rev().flat_map(|table| table.iter());
        let mut table =
            Table::from_iter(all.map(|(key, value)| (key.get_ref().clone(), value.clone())));
        // `false` takes back a key of [every_assignment], except where it is a value of the key.
        table.retain(|key, value| {
            !OWN_KEYS.contains(&key) && (*value != Value::Boolean(false) || key == "advice")
        });
        let lists = table
            .remove("editions")
            .map(|_| keys.required("editions", ""))
            .transpose()?;
        let lists = keys.on(
            "editions",
            editions::assigned(&self.class, lists.unwrap_or_default(), folder),
        )?;
        if !lists.is_empty() {
            table.insert("editions".into(), Value::try_from(lists)?);
        }

        let timezone: Option<Tz> = match keys.get::<String>("timezone")? {
            Some(name) => Some(keys.on("timezone", parse_timezone(&name))?),
            None => self.timezone,
        };
        table.extend(timezone.map(|zone| ("timezone".to_string(), zone.name().into())));
        if let Some(deadline) = table.remove("deadline") {
            let mut dates = keys.on("deadline", Dates::new(&deadline, &self.class, timezone))?;
            if let Some(extensions) = table.remove("extensions") {
                keys.on("extensions", dates.extend("", &extensions))?;
            }
            dates.write(&mut table);
        }

        // The plan's paths start at the course's folder, and the rubric is one folder below.
        let from_below = |key, path: String| {
            let found = self.folder.join(&path);
            ensure!(
                found.is_dir(),
                keys.blame(
                    key,
                    anyhow!(
                        "there is no folder {}. A path starts at the course's folder.",
                        found.display()
                    )
                )
            );
            Ok(Value::String(if Path::new(&path).is_absolute() {
                path
            } else {
                format!("../{path}")
            }))
        };
        if table.contains_key("hidden_tests") {
            let path = keys.required("hidden_tests", "hidden_tests = \"hidden\"")?;
            table.insert("hidden_tests".into(), from_below("hidden_tests", path)?);
        }
        if table.contains_key("earlier_work") {
            let paths = keys.list("earlier_work")?.into_iter();
            let paths = paths.map(|path| from_below("earlier_work", path));
            table.insert(
                "earlier_work".into(),
                Value::Array(paths.collect::<Result<_>>()?),
            );
        }
        Ok(table)
    }

    fn read_best(&self, table: &BestOf) -> Result<Best> {
        let of = table.of.iter().map(|name| self.index_of(name));
        let best = Best {
            count: table.count.get(),
            of: of.collect::<Result<_>>()?,
        };
        checks::best(self, &best)?;
        Ok(best)
    }
}

fn step_list(value: &Value, track: &Track) -> Result<StepList> {
    let number = value.as_integer().map(|number| number.to_string());
    let text = number.as_deref().or(value.as_str()).unwrap_or_default();
    let list: StepList = text.parse().map_err(Error::msg)?;
    list.of(track)?;
    Ok(list)
}
