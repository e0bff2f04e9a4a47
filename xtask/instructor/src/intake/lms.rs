//! Parses the file names in a bulk download from Moodle or Canvas (the LMS, or "platform").

use serde::{Deserialize, Serialize};

use crate::formats::names;

/// Who handed a submission in, as far as the download says.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sender {
    /// A student's name, a group's, or `Group-Student`.
    pub name: String,
    /// The platform's number for the student or, in a newer Moodle, for the group.
    pub number: Option<u64>,
    pub platform: Platform,
}

/// A platform, with what only its downloads say.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Platform {
    Moodle {
        /// What the path of a feedback file must start with.
        prefix: String,
    },
    Canvas {
        /// Whether the work came after the deadline.
        is_late: bool,
        /// What the name of a feedback file must start with.
        #[serde(default)]
        prefix: String,
        /// The name of the file that `prefix` is for. Canvas shows the feedback under it.
        #[serde(default)]
        file: String,
    },
}

/// An entry of a bulk download.
#[derive(Debug, PartialEq, Eq)]
pub struct Upload {
    /// The submission's name, which all its entries share.
    pub id: String,
    pub sender: Sender,
    /// The file's own name. Empty for a folder.
    pub file: String,
    /// Greater for a later upload.
    pub revision: u64,
}

/// What follows the sender in each of Moodle's names.
pub const MOODLE_MARK: &str = "_assignsubmission_";

/// Whether `name` is from Moodle, be it a file or some text typed online.
pub fn is_moodle(name: &str) -> bool {
    name.contains(MOODLE_MARK)
}

/// Whether `name` is that of the group where Moodle puts the students who are in none.
pub fn is_default_group(name: &str) -> bool {
    ["defaultgroup", "groupepardefaut"].contains(&names::squashed(name).as_str())
}

/// Whether `word`, less any final number, is a label for a group or for an anonymous student.
fn is_collective(word: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    [
        "",
        "group",
        "groupe",
        "team",
        "equipe",
        "binome",
        "participant",
    ]
    .contains(&stem)
}

/// Parses `Full Name_12_assignsubmission_file_tp.zip`, or the name of such a folder.
pub fn moodle(name: &str, is_folder: bool) -> Option<Upload> {
    let (start, rest) = name.split_once(MOODLE_MARK)?;
    let file = rest.strip_prefix("file")?;
    let file = file.strip_prefix('_').unwrap_or(file);
    let numbered = start
        .rsplit_once('_')
        .and_then(|(name, number)| Some((name, number.parse().ok()?)));
    let (id, prefix) = if is_folder {
        (name, format!("{name}/"))
    } else {
        (
            &name[..name.len() - file.len()],
            name[..name.len() - file.len()].to_string(),
        )
    };
    let sender = Sender {
        name: numbered
            .map_or(start.trim_end_matches('_'), |(name, _)| name)
            .to_string(),
        number: numbered.map(|(_, number)| number),
        platform: Platform::Moodle { prefix },
    };
    Some(Upload {
        id: id.to_string(),
        sender,
        file: file.to_string(),
        revision: 0,
    })
}

/// The sender of the entry `name`, if it holds only text typed online, or a link.
pub fn without_files(name: &str) -> Option<Sender> {
    let upload = match name.split_once(MOODLE_MARK) {
        Some((start, kind)) if kind.starts_with("onlinetext") => {
            moodle(&format!("{start}{MOODLE_MARK}file"), true)
        }
        Some(_) => None,
        None => {
            let start = name
                .strip_suffix("_link.html")
                .or(name.strip_suffix("_text.html"))?;
            // Add a dummy attachment number, long enough that the name does not parse as a date.
            canvas(&format!("{start}_1000000_"))
        }
    };
    Some(upload?.sender)
}

/// Parses a Canvas name from anonymous marking, such as `LATE_anon_Ab3xZ_345_tp-1.zip`.
fn anonymous(name: &str) -> Option<Upload> {
    let on_time = name.strip_prefix("LATE_").unwrap_or(name);
    let ["anon", code, attachment, file] = on_time.splitn(4, '_').collect::<Vec<_>>()[..] else {
        return None;
    };
    let id = format!("anon_{code}");
    let platform = Platform::Canvas {
        is_late: on_time != name,
        prefix: format!("{id}_{attachment}_"),
        file: file.to_string(),
    };
    Some(Upload {
        sender: Sender {
            name: id.clone(),
            number: None,
            platform,
        },
        id,
        file: without_repeat(file),
        revision: attachment.parse().ok().filter(|_| code.len() == 5)?,
    })
}

/// Parses a Canvas name such as `lovelaceada_LATE_12_345_tp-1.zip`, or its anonymous form.
pub fn canvas(name: &str) -> Option<Upload> {
    if let Some(upload) = anonymous(name) {
        return Some(upload);
    }
    let parts: Vec<_> = name.split('_').collect();
    let number = |index: usize| parts[index].parse::<u64>().ok();
    let at =
        (1..parts.len().checked_sub(2)?).find(|&at| number(at).and(number(at + 1)).is_some())?;
    let (user, revision) = (number(at)?, number(at + 1)?);
    let is_a_date = (1990..2100).contains(&user) && parts[at + 1].len() == 2 && revision <= 12;
    let is_a_time = (2000..2100).contains(&(user / 10_000))
        && parts[at + 1].len() <= 6
        && user / 100 % 100 <= 12;
    if is_a_date || is_a_time {
        return None;
    }
    let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("late");
    let name = parts[..at - usize::from(is_late)].join("_");
    let prefix = format!("{name}_{user}_{revision}_");
    Some(Upload {
        id: format!("{name}_{user}"),
        sender: Sender {
            name,
            number: Some(user),
            platform: Platform::Canvas {
                is_late,
                prefix,
                file: parts[at + 2..].join("_"),
            },
        },
        file: without_repeat(&parts[at + 2..].join("_")),
        revision,
    })
}

/// Strips the `-1` or `-2` that Canvas adds before the extension of a file that is sent again.
fn without_repeat(file: &str) -> String {
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    match stem.rsplit_once('-') {
        Some((stem, count)) if count.parse::<u8>().is_ok() => format!("{stem}{extension}"),
        _ => file.to_string(),
    }
}

impl Sender {
    /// Whether the name reads as a person's, and not as a group's or a blind marking's.
    pub fn is_a_person(&self) -> bool {
        let is_a_name =
            |word: &String| !is_collective(word) && !word.contains(|c: char| c.is_ascii_digit());
        // `amp;` is what Moodle leaves of a `&`, which joins two names.
        !self.is_blind()
            && !self.name.contains("amp;")
            && names::words(&self.name).iter().all(is_a_name)
    }

    /// Whether the platform hides the name.
    pub fn is_blind(&self) -> bool {
        match self.platform {
            Platform::Moodle { .. } => names::words(&self.name)
                .last()
                .is_some_and(|word| word == "participant"),
            Platform::Canvas { .. } => self.number.is_none(),
        }
    }

    /// Moodle's number for the sender, which stays the same when names are revealed.
    pub fn participant(&self) -> Option<u64> {
        let is_moodle = matches!(self.platform, Platform::Moodle { .. });
        self.number.filter(|_| is_moodle)
    }

    /// Canvas's number for one of the files sent, which stays the same when names are revealed.
    pub fn attachment(&self) -> Option<u64> {
        let Platform::Canvas { prefix, .. } = &self.platform else {
            return None;
        };
        prefix.rsplit('_').nth(1)?.parse().ok()
    }

    /// Whether the sender is the group where Moodle puts the students who are in no group.
    pub fn is_default_group(&self) -> bool {
        is_default_group(&self.name)
    }

    /// Whether the download says that the work is late.
    pub fn is_late(&self) -> bool {
        matches!(self.platform, Platform::Canvas { is_late: true, .. })
    }

    /// Merges in the sender of another file of the same submission. Feedback goes back under one
    /// file's name, for which a zip is preferred.
    pub fn join(&mut self, other: Self) {
        let (was_late, is_zip) = (self.is_late() || other.is_late(), |file: &str| {
            file.to_lowercase().ends_with(".zip")
        });
        if let (Platform::Canvas { file: ours, .. }, Platform::Canvas { file, .. }) =
            (&self.platform, &other.platform)
            && (is_zip(file) || (!is_zip(ours) && file.ends_with(".rs")))
        {
            *self = other;
        }
        if let Platform::Canvas { is_late, .. } = &mut self.platform {
            *is_late = was_late;
        }
    }

    /// Whether the sender is the person `name`. The sender's name may start with `Group-`.
    pub fn is(&self, name: &str) -> bool {
        let after_a_dash = self.name.match_indices('-').map(|(at, _)| &self.name[at..]);
        after_a_dash
            .chain([self.name.as_str()])
            .any(|end| names::same(end, name) || names::nested(end, name))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Ada L_12_assignsubmission_file_", true, ("Ada L", Some(12), ""))]
    #[case("Ada L_12_assignsubmission_file", true, ("Ada L", Some(12), ""))]
    #[case("A_1_B_12_assignsubmission_file_tp_2.zip", false, ("A_1_B", Some(12), "tp_2.zip"))]
    #[case("Default group_assignsubmission_file", true, ("Default group", None, ""))]
    #[case("Ada L__assignsubmission_file", true, ("Ada L", None, ""))]
    fn moodle_names_are_read_backward(
        #[case] name: &str,
        #[case] is_folder: bool,
        #[case] expected: (&str, Option<u64>, &str),
    ) {
        let Upload { sender, file, .. } = moodle(name, is_folder).unwrap();
        assert_eq!(
            (sender.name.as_str(), sender.number, file.as_str()),
            expected
        );
    }

    #[test]
    fn a_canvas_name_has_a_user_a_revision_and_maybe_lateness() {
        let upload = canvas("le_gall_LATE_12_345_s01_food_costs-2.rs").unwrap();
        assert_eq!(
            (&*upload.id, &*upload.file, upload.revision),
            ("le_gall_12", "s01_food_costs.rs", 345)
        );
        assert!(upload.sender.is_late());
    }

    #[rstest]
    #[case("anon_Ab3xZ_9000_s01_startup-1.rs", "anon_Ab3xZ", false)]
    #[case("LATE_anon_20261_9000_s01_startup.rs", "anon_20261", true)]
    fn an_anonymous_name_has_a_code(#[case] name: &str, #[case] id: &str, #[case] is_late: bool) {
        let upload = canvas(name).unwrap();
        assert_eq!((&*upload.id, &*upload.file), (id, "s01_startup.rs"));
        assert_eq!(
            (upload.sender.is_blind(), upload.sender.is_late()),
            (true, is_late)
        );
    }

    #[rstest]
    #[case("Ada L_12_assignsubmission_onlinetext_", Some(12))]
    #[case("Ada L_12_assignsubmission_onlinetext_onlinetext.html", Some(12))]
    #[case("lada_LATE_2026_link.html", Some(2026))]
    #[case("lada_12_text.html", Some(12))]
    #[case("index.html", None)]
    fn text_and_links_have_a_sender(#[case] name: &str, #[case] number: Option<u64>) {
        assert_eq!(without_files(name).and_then(|sender| sender.number), number);
    }

    #[rstest]
    fn other_names_are_no_uploads(
        #[values(
            "ada_2026_12_25.zip",
            "tp_20241015_1030_ada.zip",
            "tp_1.zip",
            "a",
            "Ada_12_assignsubmission_onlinetext_"
        )]
        name: &str,
    ) {
        assert_eq!((canvas(name), moodle(name, false)), (None, None));
    }
}
