//! An instructor's own track, from `new` to the marks.

use pretty_assertions::assert_eq;

use xtask::course::Kit;
use xtask::judge::judge_digest;
use xtask::source::without_markers;

use crate::fixture::{Files, Fixture};

#[test]
#[ignore = "needs mdBook"]
fn a_new_track_is_verified_handed_out_and_graded() {
    let fixture = Fixture::with_kit();
    fixture.in_kit("new track tiny_quiz").exits(0);
    // A step may have the name of a track.
    fixture.in_kit("new step tiny_quiz/sorting").exits(0);
    fixture.in_kit("new step sorting/loaves").exits(0);
    fixture
        .in_kit("verify tiny_quiz")
        .exits(0)
        .says("tiny_quiz is sound: 2 steps, 2 questions, 2 points");
    fixture
        .in_kit("verify sorting/loaves")
        .exits(0)
        .says("2 wrong answers fail, 1 right ones pass");
    fixture.in_kit("stubs").exits(0);

    fixture.dist("tiny_quiz --out @home").exits(0);
    let handout = Files::of_folder(&fixture.path("home"));
    let chapter = handout.text("book/tiny_quiz/s02_sorting.html");
    assert!(chapter.contains("About 5 minutes, 1 point."));
    let readme = handout.text("README.md");
    assert!(!readme.contains("xtask play") && !readme.contains("Credits"));
    let path = "exercises/tiny_quiz/src/s02_sorting.rs";
    let stub = handout.text(path);
    assert!(stub.contains("todo!") && !stub.contains('*'));

    let answer = stub.replace("todo!(\"compute the price\")", "95 * count");
    fixture.put(
        Files::one(path, answer)
            .by("Ada Lovelace, ada")
            .under("home/"),
    );
    fixture
        .xtask("home", "check tiny_quiz/sorting")
        .exits(0)
        .says("passed");
    fixture
        .xtask("home", "submit tiny_quiz")
        .exits(0)
        .says("1 / 2");
    let sent = "@home/tiny_quiz-submission.zip";
    fixture
        .in_kit(&format!("grade {sent} --track tiny_quiz --out @out"))
        .exits(0);
    let results = fixture.last_results();
    results.has("tiny_quiz-submission", Some(1.0), "");
    assert_eq!(results.0["max_mark"], 2);
}

#[test]
fn a_new_track_has_no_class_judged_again() {
    let fixture = Fixture::with_kit();
    let state = || {
        let kit = Kit::open(&fixture.path("kit")).unwrap();
        (judge_digest(&kit).unwrap(), fixture.read("kit/Cargo.lock"))
    };
    let before = state();
    fixture.in_kit("new track tiny_quiz").exits(0);
    let after = state();
    assert!(before.0 == after.0 && before.1 != after.1);
    fixture.put(Files::one(
        "kit/Cargo.lock",
        after.1.replacen("checksum = \"", "checksum = \"0", 1),
    ));
    assert!(state().0 != after.0);
}

#[test]
fn an_answer_that_has_no_markers_is_not_handed_out() {
    let fixture = Fixture::with_kit();
    fixture.in_kit("new track quiz --step first").exits(0);
    let path = "kit/solutions/quiz/src/s01_first.rs";
    fixture.put(Files::one(path, without_markers(&fixture.read(path))));
    fixture
        .dist("quiz --out @home.zip")
        .exits(2)
        .says("quiz/first: its stub gives the answer away");
    assert!(!fixture.path("home.zip").exists());
}

#[test]
fn a_refused_name_writes_nothing_and_a_new_step_keeps_what_was_typed() {
    let fixture = Fixture::with_kit();
    let manifest = "kit/exercises/werewolf/track.toml";
    let typed = fixture
        .read(manifest)
        .replace("house_style = true", "# Mine.");
    let chapter = Files::one("kit/docs/src/werewolf/s99_late.md", "Mine.");
    let typed = typed
        + "[[steps]]\nname = 'odd'\nnumber = 98\ntitle = 'T'\n\
        questions = [{ name = 'q', title = 'Q', points = 1 }]   # no last newline";
    fixture.put(chapter.with(manifest, &typed));
    let before = Files::of_folder(&fixture.path("kit"));
    for (arguments, why) in [
        ("track sorting", "the track `sorting` already exists"),
        ("track tiny_quiz --step 1st", "not in snake_case"),
        (
            "step werewolf/full_day",
            "`werewolf/full_day` already exists",
        ),
        (
            "step werewolf/fullday",
            "`werewolf/full_day` already exists",
        ),
        ("step werewolf/late", "s99_late.md already exists"),
        ("step werewolf", "the track, a `/` and the new step's name"),
        ("step wolves/late", "there is no track `wolves`"),
    ] {
        fixture
            .in_kit(&format!("new {arguments}"))
            .exits(2)
            .says(why);
    }
    assert!(Files::of_folder(&fixture.path("kit")).0 == before.0);

    fixture.in_kit("new step werewolf/dawn").exits(0);
    let added = fixture.read(manifest).replacen(&typed, "", 1);
    assert!(
        added.starts_with("\n\n[[steps]]\nname = \"dawn\"\n"),
        "{added}"
    );
}
