//! The students found so far, and the ways to look one up.

use std::collections::HashMap;
use std::hash::Hash;

use xtask::student::Person;

use crate::formats::names;
use crate::gradebook::Student;
use crate::gradebook::worksheet::Row;

/// Places among the students, by some key.
struct Index<K>(HashMap<K, Vec<usize>>);

impl<K: Hash + Eq> Index<K> {
    fn new() -> Self {
        Self(HashMap::new())
    }

    fn add(&mut self, key: K, place: usize) {
        let places = self.0.entry(key).or_default();
        if !places.contains(&place) {
            places.push(place);
        }
    }

    fn get(&self, key: &K) -> Vec<usize> {
        self.0.get(key).cloned().unwrap_or_default()
    }
}

/// The worksheet's students, in its order, and then the others.
pub struct People<'a> {
    pub students: Vec<Student>,
    pub rows: &'a [Row],
    /// Whether the worksheet's accounts are the logins that this class writes in `AUTHORS`. An
    /// email address may be nothing like one.
    accounts_are_logins: bool,
    numbers: Index<u64>,
    logins: Index<String>,
    names: Index<String>,
    words: Index<String>,
    groups: Index<String>,
}

/// Who a line of `AUTHORS` may be.
pub struct Candidates {
    pub places: Vec<usize>,
    /// Whether the line's login is that of someone with another name.
    pub has_anothers_login: bool,
}

impl<'a> People<'a> {
    /// `authors` are all the lines of the class's `AUTHORS` files.
    pub fn new(rows: &'a [Row], authors: &[&Person]) -> Self {
        let mut people = Self {
            students: Vec::new(),
            rows,
            accounts_are_logins: false,
            numbers: Index::new(),
            logins: Index::new(),
            names: Index::new(),
            words: Index::new(),
            groups: Index::new(),
        };
        for (place, row) in rows.iter().enumerate() {
            people.add(Student {
                name: row.label.clone(),
                number: row.number,
                row: Some(place),
                accounts: row.accounts.clone(),
                ..Student::default()
            });
            for spelling in [&row.group, &as_in_a_download(&row.group)] {
                people.groups.add(group_key(spelling), place);
            }
        }
        let known = authors
            .iter()
            .filter(|person| !people.with_login(&person.login).is_empty());
        people.accounts_are_logins = 2 * known.count() >= authors.len();
        people
    }

    /// Adds a student, and returns their place.
    pub fn add(&mut self, student: Student) -> usize {
        let place = self.students.len();
        if let Some(number) = student.number {
            self.numbers.add(number, place);
        }
        self.students.push(student);
        self.index(place);
        place
    }

    /// Takes a student's name and login from their line in an `AUTHORS`.
    pub fn learn(&mut self, place: usize, person: &Person) {
        let login = person.login.to_lowercase();
        let is_free = self.with_login(&login).is_empty();
        let is_theirs = self.students[place].accounts.contains(&login)
            || (is_free && !self.has_a_known_login(place));
        let student = &mut self.students[place];
        student.name.clone_from(&person.name);
        if is_theirs {
            student.login.clone_from(&person.login);
            student.accounts.push(login);
        } else if is_free {
            student.mistyped_login = Some(login);
        }
        self.index(place);
    }

    fn index(&mut self, place: usize) {
        let student = &self.students[place];
        for account in &student.accounts {
            self.logins.add(account.clone(), place);
        }
        for spelling in names::spellings(&student.name) {
            self.names.add(spelling, place);
        }
        for word in names::words(&student.name) {
            self.words.add(word, place);
        }
    }

    pub fn with_number(&self, number: u64) -> Vec<usize> {
        self.numbers.get(&number)
    }

    pub fn with_login(&self, login: &str) -> Vec<usize> {
        self.logins.get(&login.to_lowercase())
    }

    /// Those with this name or, if there are none, with a middle name more or less.
    pub fn named(&self, name: &str) -> Vec<usize> {
        let mut places = self.names.get(&names::squashed(name));
        if places.is_empty() {
            places.extend(
                names::words(name)
                    .iter()
                    .flat_map(|word| self.words.get(word)),
            );
            places.sort_unstable();
            places.dedup();
            places.retain(|&place| names::nested(name, &self.students[place].name));
        }
        places
    }

    /// The members of the group that has this name in a download, if there is just one.
    pub fn in_group(&self, name: &str) -> Vec<usize> {
        let mut members = self.groups.get(&group_key(name));
        members.retain(|&place| !self.rows[place].group.is_empty());
        let group = |place: usize| &self.rows[place].group;
        let is_one = |members: &[usize]| {
            members
                .iter()
                .all(|&place| group(place) == group(members[0]))
        };
        if !is_one(&members) {
            members.retain(|&place| as_in_a_download(group(place)) == name);
        }
        if is_one(&members) {
            members
        } else {
            Vec::new()
        }
    }

    /// By login, and then by name among those who are not known to have another login.
    pub fn find(&self, person: &Person) -> Candidates {
        let mut places = self.with_login(&person.login);
        let is_taken = !places.is_empty();
        let named = self.named(&person.name);
        // A surname in common is not enough, if the whole name is someone else's.
        let fits =
            |place: usize| named.is_empty() || named.contains(&place) || self.is_nameless(place);
        places.retain(|&place| self.could_be(place, &person.name) && fits(place));
        let has_anothers_login = is_taken && places.is_empty();
        if places.is_empty() {
            places = named;
            // Another's login says nothing of who this is.
            places.retain(|&place| is_taken || !self.has_a_known_login(place));
        }
        Candidates {
            places,
            has_anothers_login,
        }
    }

    /// Whether a student could go by `name`. Any will do for one whose own is not known.
    pub fn could_be(&self, place: usize, name: &str) -> bool {
        self.is_nameless(place) || names::alike(&self.students[place].name, name)
    }

    fn is_nameless(&self, place: usize) -> bool {
        let student = &self.students[place];
        match student.row {
            Some(row) => self.rows[row].name.is_empty(),
            None => student.login.is_empty() && student.number.is_none(),
        }
    }

    fn has_a_known_login(&self, place: usize) -> bool {
        let student = &self.students[place];
        let is_listed = student.row.is_some() && !student.accounts.is_empty();
        !student.login.is_empty() || (is_listed && self.accounts_are_logins)
    }
}

/// Moodle escapes a group's name for HTML, and then drops what a file's name cannot hold.
fn as_in_a_download(group: &str) -> String {
    let escapes = [
        ('&', "amp;"),
        ('<', "lt;"),
        ('>', "gt;"),
        ('"', "quot;"),
        ('_', " "),
    ];
    let name = escapes
        .iter()
        .fold(group.to_string(), |name, (sign, escape)| {
            name.replace(*sign, escape)
        });
    name.replace(['\'', '/', '\\', ':', '|', '`'], "")
}

/// A system may drop other punctuation too. But `TD1-12` is not `TD11-2`.
fn group_key(name: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    names::words(name)
        .into_iter()
        .fold(String::new(), |key, word| {
            let gap = if key.ends_with(is_digit) && word.starts_with(is_digit) {
                " "
            } else {
                ""
            };
            key + gap + &word
        })
}
