//! What a blind class's exports leave out, and what its students get.

use instructor::gradebook::{Mask, Names};
use instructor::intake::Note;
use instructor::results::reopen;
use pretty_assertions::assert_eq;
use rstest::rstest;
use xtask::disk::files_under;

use crate::lab::{KIT, Lab, sent, with_step};

const SIGNED: &str = r#"// Auteur : Li Wu
/* sophie germain (sophie.germain@example.org)
   et d'Alembert */
/// Merci à Noether, 22012345.
fn sort(max: u8) { let ada_king = "joue l'etape {max}\nPoincaré"; wrong(); } // 李"#;
const NAMES: [&str; 10] = [
    "Wu", "ophie", "germain", "Alembert", "Noether", "22012345", "ada_king", "King", "Poincar",
    "李",
];

fn lab() -> Lab {
    let mut signed = with_step(sent("Participant_7", 2, "Ada King ada"), SIGNED);
    signed.notes = vec![
        Note::info("Li_Wu.rs was graded.").shared(),
        Note::look("Noether/build.rs was ignored."),
    ];
    Lab::new([signed])
}

#[test]
fn only_the_students_own_pages_have_what_they_wrote() {
    let mut lab = lab();
    lab.grade()
        .has(&["Participant 7 8"], "Its files are unusual");
    for path in files_under(&lab.path("out"), "").unwrap() {
        let text = lab.read(&format!("out/{path}"));
        if path.starts_with("feedback/") {
            assert!(
                NAMES.iter().all(|name| text.contains(name)) && !text.contains('‹'),
                "{text}"
            );
        } else if !path.starts_with("store-v1") && path != "feedback.zip" {
            assert_eq!(
                NAMES.iter().find(|name| text.contains(*name)),
                None,
                "{path}"
            );
        }
    }
}

/// The mask of that submission.
fn with_mask(check: impl FnOnce(&Mask)) {
    let mut lab = lab();
    lab.grade();
    let (book, _) = reopen(&KIT, &lab.path("out")).unwrap();
    check(&Mask::new(&Names::of(&book), &book.entries[0]));
}

#[test]
fn code_keeps_its_lines_and_the_words_that_the_tests_have() {
    let hidden = r#"// ‹…›
/* ‹…›
   ‹…› */
/// ‹…›
fn sort(max: u8) { let ‹…› = "joue l'etape {max}\n‹…›"; wrong(); } // ‹…›"#;
    with_mask(|mask| assert_eq!(mask.code(SIGNED), hidden));
}

#[rstest]
#[case("2 | /* sophie germain (sophie.germain@example.org)", "2 | /* ‹…›")]
#[case("12 +     let x = 1; // Li Wu", "12 + ‹…›")]
#[case(
    "error: expected item, found doc comment `/// Li Wu`",
    "error: expected item, found doc comment `‹…›"
)]
#[case("Poincaré joue l'etape 3", "‹…› joue l'etape 3")]
#[case(
    "   |     ^^^ expected `u8`, found `&str`",
    "   |     ^^^ expected `u8`, found `&str`"
)]
fn a_message_loses_what_the_code_does(#[case] message: &str, #[case] hidden: &str) {
    with_mask(|mask| assert_eq!(mask.message(message), hidden));
}

#[test]
fn an_edit_of_hidden_code_gets_back_all_that_was_left_out() {
    with_mask(|mask| {
        let edited = mask.editable(SIGNED).replace("wrong", "right");
        assert_eq!(
            mask.restore(&edited, SIGNED).unwrap(),
            SIGNED.replace("wrong", "right")
        );
        assert!(mask.restore(&edited.replacen('›', "", 1), SIGNED).is_err());
    });
}
