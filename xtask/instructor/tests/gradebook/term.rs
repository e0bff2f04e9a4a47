//! A course's plan: its mistakes, its dates, its hand-outs and its final mark.

use std::fs;

use anyhow::Result;
use instructor::formats::Time;
use instructor::term::{Course, Part, write_template};
use pretty_assertions::assert_eq;
use rstest::rstest;
use tempfile::TempDir;

use crate::lab::KIT;

const ROSTER: &str =
    "login,name,group\nada.king,Ada King,TP1\nbob,Bob Roy,\"TP2, CM\"\nzoe,Zoé Roy,TP2\n";
const LAB: &str = "[[assignment]]\nname = 'lab1'\ntrack = 'sorting'\n";

fn load(plan: &str) -> Result<Course<'static>> {
    let folder = TempDir::new()?;
    fs::write(folder.path().join("course.toml"), plan)?;
    fs::write(folder.path().join("roster.csv"), ROSTER)?;
    Course::load(&KIT, folder.path())
}

/// An assignment on all of `sorting`, which is out of 20.
fn lab(name: &str, keys: &str) -> String {
    format!("{}{keys}\n", LAB.replace("lab1", name))
}

#[rstest]
#[case("scale = 0", "line 1, `scale = 0`: the scale")]
#[case(
    "timezone = 'Paris'",
    "line 1, `timezone = 'Paris'`: `Paris` is no time zone"
)]
#[case("language = 'de'", "It has `en`, `fr`")]
#[case("format = 2", "it has format 2")]
#[case("", "Add an [[assignment]]")]
#[case(
    "[[assignment]]\nname = 'a'",
    "line 1, `[[assignment]]`: this assignment has no `track`"
)]
#[case(
    "[[assignment]]\nname = 'a'\ntrack = 'sortin'",
    "line 3, `track = 'sortin'`"
)]
#[case(
    "[[assignment]]\nname = '../a'\ntrack = 'ants'",
    "line 2, `name = '../a'`: the name is also"
)]
#[case(
    "[[assignment]]\nname = 'Final'\ntrack = 'ants'",
    "already has a column `Final`"
)]
#[case(&LAB.repeat(2), "line 5, `name = 'lab1'`: marks.csv already")]
#[case(&lab("a", "steps = '1-9'"), "line 4, `steps = '1-9'`: sorting has no step 9")]
#[case(&lab("a", "steps = 2"), "line 4, `steps = 2`: step 2 needs step 1")]
#[case(&lab("a", "steps = 4"), "line 4, `steps = 4`: these steps are all bonus steps")]
#[case(&lab("a", "wieght = 2"), "line 4, `wieght = 2`: unknown field `wieght`")]
#[case(&lab("a", "wieght = 2"), "`steps`, `weight`")]
#[case(&lab("a", "weight = 1,5"), "Write `weight = 1.5`")]
#[case(&lab("a", "weight = -1"), "line 4, `weight = -1`: a weight cannot")]
#[case(&lab("a", "deadline = 15/01/2027"), "year first")]
#[case(&lab("a", "scale = 20\npoints.heur_ord = 0"), "line 5, `points.heur_ord = 0`: in [points]")]
#[case(&lab("a", "hidden_tests = 'nowhere'"), "line 4, `hidden_tests = 'nowhere'`: there is no folder")]
#[case(&lab("a", "excused = ['zoé.roy']"), "The nearest is Zoé Roy (zoe)")]
#[case(&lab("a", "deadline.TP1 = 2027-01-15"), "`bob` is in none of these lab groups")]
#[case(&lab("a", "deadline.TP3 = 2027-01-15"), "nobody is in the lab group `TP3`")]
#[case(&lab("a", "deadline = 2027-01-15\nextensions.bob = 2026-01-17"), "line 5, `extensions.bob = 2026-01-17`: the extension of `bob` ends before")]
#[case(&format!("[every_assignment]\nlate.per_day = 1\n{LAB}"), "line 2, `late.per_day = 1`: [late] and [extensions] need a deadline")]
#[case(&lab("a", "replaces = 'b'"), "`b` is not an earlier assignment")]
#[case(&(lab("a", "") + &lab("b", "replaces = 'a'\nweight = 2")), "line 9, `weight = 2`: a resit has the weight")]
#[case(&(lab("a", "") + &lab("b", "with_solutions = 'a'")), "`a` has no `deadline`")]
#[case(&(lab("a", "deadline = 2020-01-01\nexam = true") + &lab("b", "with_solutions = 'a'")), "stands apart")]
#[case(&(lab("a", "") + &lab("b", "blank = true")), "Give both the same `blank`")]
#[case(&(lab("a", "") + "[[best]]\ncount = 2\nof = ['a']"), "line 5, `[[best]]`: `count` is 2")]
#[case(&(lab("a", "") + &lab("b", "weight = 2") + "[[best]]\ncount = 1\nof = ['a', 'b']"), "different weights")]
fn a_mistake_is_named_with_its_line(#[case] plan: &str, #[case] words: &str) {
    let error = format!("{:#}", load(plan).unwrap_err());
    assert!(error.contains(words), "{error}");
}

#[test]
fn the_template_works_as_it_is_and_is_never_written_over() {
    let folder = TempDir::new().unwrap();
    let wednesday = "2027-09-08".parse().unwrap();
    write_template(folder.path(), wednesday).unwrap();
    let course = Course::load(&KIT, folder.path()).unwrap();
    let closes = |index: usize| {
        course.assignments[index]
            .closes()
            .unwrap()
            .unwrap()
            .to_string()
    };
    assert_eq!(
        [closes(0), closes(8)],
        ["2027-09-11 00:14:59 +02:00", "2027-11-26 12:00:59 +01:00"]
    );
    for index in 0..course.assignments.len() {
        course.handout(&KIT, index, at("2028-01-01")).unwrap();
    }
    assert!(write_template(folder.path(), wednesday).is_err());

    // Each line that is offered as a comment is valid too.
    let text = fs::read_to_string(folder.path().join("course.toml")).unwrap();
    let offered = text.lines().filter(|line| {
        line.starts_with("# ") && line.contains(" = ") && !line.contains("earlier_work")
    });
    let offered = Vec::from_iter(offered);
    assert_eq!(offered.len(), 8);
    for line in offered {
        let plan = text.replace(line, &line[2..]);
        let is_a_second_deadline = line.contains("deadline = ");
        load(&plan.replacen(
            "deadline = 2027-09-10 23:59",
            "",
            is_a_second_deadline.into(),
        ))
        .unwrap();
    }
}

#[test]
fn each_student_gets_the_latest_of_their_groups_date_and_their_extensions() {
    let keys = "deadline = { TP1 = 2027-01-15 12:00, tp2 = 2027-01-16 12:00 }\n\
        extensions = { CM = 2027-01-18, 'Bob Roy' = 2027-01-17, ada.king = 2027-01-20 }";
    let course = load(&lab("a", keys)).unwrap();
    let deadline = course.assignments[0].rubric.deadline.clone().unwrap();
    assert_eq!(
        serde_json::json!([deadline.at, deadline.extensions]).to_string(),
        r#"["2027-01-15T12:00:59",{"ada.king":"2027-01-20T23:59:59","bob":"2027-01-18T23:59:59","zoe":"2027-01-16T12:00:59"}]"#
    );
}

#[test]
fn moodles_list_of_participants_is_a_roster() {
    let folder = TempDir::new().unwrap();
    let list = "\u{feff}Prénom,\"Nom de famille\",\"Adresse de courriel\",Groupes\nAda,King,ada.king@u.fr,\"CM, TP1\"\n";
    fs::write(folder.path().join("roster.csv"), list).unwrap();
    fs::write(
        folder.path().join("course.toml"),
        lab("a", "excused = 'TP1'"),
    )
    .unwrap();
    let course = Course::load(&KIT, folder.path()).unwrap();
    assert_eq!(course.class.students[0].name, "Ada King");
    assert_eq!(Vec::from_iter(&course.assignments[0].excused), ["ada.king"]);
}

fn at(day: &str) -> Time {
    format!("{day}T12:00:00+01:00").parse().unwrap()
}

#[rstest]
#[case::the_first_week(0, "2027-02-01", "sorting 2 steps, 0 solved")]
#[case::while_a_group_has_longer(
    1,
    "2027-01-20",
    "minesweeper 1 steps, 0 solved; sorting 2 steps, 0 solved"
)]
#[case::after_it(
    1,
    "2027-01-21",
    "minesweeper 1 steps, 0 solved; sorting 2 steps, 2 solved"
)]
#[case::an_exam(2, "2027-03-01", "werewolf 2 steps, 0 solved")]
#[case::while_another_marks_those_steps(
    4,
    "2027-02-01",
    "minesweeper 2 steps, 0 solved; sorting 3 steps, 2 solved"
)]
#[case::after_that_too(
    4,
    "2027-03-01",
    "minesweeper 2 steps, 2 solved; sorting 3 steps, 2 solved"
)]
fn a_handout_has_the_earlier_weeks_and_only_solutions_that_are_safe(
    #[case] index: usize,
    #[case] today: &str,
    #[case] expected: &str,
) {
    let plan = "timezone = 'Europe/Paris'\nassignment = [
        { name = 'a', track = 'sorting', steps = '1-2', deadline = 2027-01-15, extensions.TP2 = 2027-01-20 },
        { name = 'b', track = 'minesweeper', steps = 1, deadline = 2027-01-22, with_solutions = 'a' },
        { name = 'exam', track = 'werewolf', steps = '1-2', exam = true },
        { name = 'c', track = 'minesweeper', steps = '1-2', deadline = 2027-02-10 },
        { name = 'd', track = 'sorting', steps = 3, with_solutions = ['b', 'c'] },
    ]";
    let course = load(plan).unwrap();
    let handout = course.handout(&KIT, index, at(today)).unwrap().handout;
    let parts = handout.parts.iter().map(|part| {
        format!(
            "{} {} steps, {} solved",
            part.track.name,
            part.steps().count(),
            part.solved.len()
        )
    });
    assert_eq!(Vec::from_iter(parts).join("; "), expected);
    assert_eq!(handout.choices.has_hints, index != 2);
}

/// The best two of three labs out of 10, an exam of weight 2, and its resit.
fn final_mark(resit: &str, parts: &str) -> String {
    let labs = ["a", "b", "c"].map(|name| lab(name, "scale = 10")).concat();
    let exams = lab("exam", "weight = 2") + &lab("resit", &format!("replaces = 'exam'\n{resit}"));
    let course = load(&format!(
        "{labs}{exams}[[best]]\ncount = 2\nof = ['a', 'b', 'c']"
    ))
    .unwrap();
    let part = |word| match word {
        "-" => Part::NotGraded,
        "held" => Part::Held(String::new()),
        "missing" => Part::Missing,
        "zero" => Part::MissingAsZero,
        "absent" => Part::Absent,
        "excused" => Part::Excused,
        mark => Part::Mark(mark.parse().unwrap()),
    };
    let mark = course.final_mark(&Vec::from_iter(parts.split(' ').map(part)));
    mark.map_or_else(|waits| waits.join("; "), |mark| mark.to_string())
}

#[rstest]
#[case::the_worst_lab_is_dropped("8 2 6 10 -", "12")]
#[case::an_absence_is_a_zero("8 absent zero 10 missing", "9")]
#[case::an_excuse_leaves_the_others("8 excused 6 10 -", "12")]
#[case::one_lab_keeps_the_weight_of_two("8 excused excused 10 -", "13")]
#[case::no_lab_at_all("excused excused excused 11 -", "11")]
#[case::bonuses_count_up_to_the_scale("11 11 0 21 -", "20")]
#[case::a_half_goes_up("0.01 0 0 0 -", "0.01")]
#[case::a_resit_replaces_a_better_mark_too("5 5 5 12 8", "9")]
#[case::and_a_missing_exam("5 5 5 missing 14", "12")]
#[case::and_a_held_one("5 5 5 held 14", "12")]
#[case::absent_from_the_resit("5 5 5 12 absent", "11")]
#[case::excused_then_absent("5 5 5 excused absent", "5")]
#[case::excused_from_both("5 5 5 excused excused", "10")]
#[case::excused_until_the_resit("5 5 5 excused -", "excused, and has no mark for the resit: exam")]
#[case::a_held_resit("5 5 5 12 held", "held: resit")]
#[case::even_a_lab_that_would_be_dropped("10 10 missing 12 -", "missing: c")]
#[case::every_reason("held missing - - -", "held: a; missing: b; not graded: c, exam")]
#[case::nothing_at_all("excused excused excused excused excused", "excused from everything")]
fn the_final_mark_is(#[case] parts: &str, #[case] expected: &str) {
    assert_eq!(final_mark("", parts), expected);
}

#[rstest]
#[case("5 5 5 12 8", "11")]
#[case("5 5 5 8 12", "11")]
#[case("5 5 5 missing 12", "11")]
#[case("5 5 5 held 12", "held: exam")]
fn a_resit_may_keep_the_better_mark(#[case] parts: &str, #[case] expected: &str) {
    assert_eq!(final_mark("keep_best = true", parts), expected);
}
