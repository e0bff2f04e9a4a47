//! Moodle's and Canvas's downloads, and Moodle's worksheet.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture, step_path};

fn moodle(folder: &str, files: Files) -> Files {
    Files::one(&format!("{folder}tp.zip"), files.zip())
}

#[test]
fn the_sample_class_goes_from_its_zip_to_the_filled_worksheet() {
    let fixture = Fixture::with(Files::default());
    let sample = "xtask/instructor/sample";
    fixture.run(&format!(
        "grade {sample}/moodle.zip --track werewolf --rubric {sample}/rubric.toml --worksheet {sample}/worksheet.csv --out @out"
    ))
    .exits(0)
    .says("Graded 4 of 5")
.says("Final marks: 5. Held: 0.")
    .says("with no submission: Henri Poincaré");
    let tomorrow = &fixture.columns("out/worksheet.csv", &["Last modified (grade)"])[0];
    let worksheet = fixture
        .read("out/worksheet.csv")
        .replace(tomorrow, "TOMORROW");
    insta::assert_snapshot!(worksheet);
    let results = fixture.last_results();
    assert_eq!(
        results.of("Sophie Germain_104_assignsubmission_file")["late"],
        "3 hours 5 minutes late"
    );
    let report = results.of("Ada Lovelace_101_assignsubmission_file")["report"]
        .as_str()
        .unwrap();
    assert!(fixture.read(&format!("out/{report}")).starts_with("%PDF"));
    let pages = Files::of_folder(&fixture.path("out/submissions"));
    assert_eq!(pages.holding(&format!("href=\"../{report}\"")).len(), 1);
}

#[test]
fn every_moodle_layout_fills_a_french_worksheet_that_has_been_through_a_spreadsheet() {
    let download = moodle(
        "Ada Lovelace_1_assignsubmission_file_/",
        Files::solving(3).by("Ada Lovelace al\nHERMITE Charles ch"),
    )
    .and(moodle(
        "Zoe\u{308} NDiaye_2_assignsubmission_file/",
        Files::solving(2).by("Zoë N'Diaye zn\nBob Inconnu bi"),
    ))
    .and(moodle(
        "Cl?ment Roy_3_assignsubmission_file_",
        Files::solving(1),
    ))
    .with("Cl?ment Roy_3_assignsubmission_file_rapport.pdf", "%PDF")
    .with(
        "Cl?ment Roy_3_assignsubmission_onlinetext_/onlinetext.html",
        "",
    )
    .with("Jean Sans_4_assignsubmission_file/tp.rar", "Rar!")
    .and(moodle(
        "Parti Tôt_99_assignsubmission_file/",
        Files::solving(1),
    ));
    // In CP437, 0x82 is é.
    let mut download = download.zip();
    while let Some(at) = download.windows(7).position(|bytes| bytes == b"Cl?ment") {
        download[at + 2] = 0x82;
    }
    let worksheet = "Identifiant;Nom complet;Statut;Note;Note maximale;Feedback par commentaires\r\n\
        Participant1;Ada Lovelace;Remis;;100,00;Bravo\r\n\
        Participant2;Zoë N'Diaye;Remis - en retard de 2 jours;;15,00;\r\n\
        Participant3;Clément Roy;Remis;;15,00;\r\n\
        Participant4;Jean Sans;Remis;;20,00;À revoir\r\n\
        Participant5;Charles Hermite;;;20,00;\r\n\
        Participant6;Noé Absent;;12,50;20,00;\r\n";
    let latin_1: Vec<_> = worksheet.chars().map(|c| c as u8).collect();
    let fixture = Fixture::with(
        Files::one("all.zip", download)
            .with("notes.csv", &latin_1)
            .with("r.toml", "group_size = 2"),
    );
    fixture
        .grade("@all.zip --worksheet @notes.csv --rubric @r.toml")
        .exits(0)
        .says("with no submission: Noé Absent.")
        .says("The worksheet has no row for Parti Tôt.")
        .says("names Bob Inconnu (bi), who fits no student")
        .says("en retard de 2 jours");
    assert_eq!(fixture.last_results().held(), ["Parti Tôt", "Zoë N'Diaye"]);
    fixture.put(Files::one("out/adjustments.csv", "id,penalty\nzn,0"));
    fixture.grade("").exits(0).says("not read again: 5");
    assert_eq!(
        fixture.columns(
            "out/worksheet.csv",
            &["Identifiant", "Note", "Feedback par commentaires"]
        ),
        [
            "Participant1|100|Bravo\nMenagerie: 20 / 20.",
            "Participant2|7.5|Menagerie: 10 / 20.",
            "Participant3|4.5|Menagerie: 6 / 20.",
            "Participant4||À revoir",
            "Participant5|20|Menagerie: 20 / 20.",
            "Participant6|12,50|",
        ]
    );
    assert_eq!(std::fs::read(fixture.path("notes.csv")).unwrap(), latin_1);
    assert_eq!(
        Files::of_zip(&fixture.path("out/feedback.zip"))
            .0
            .into_keys()
            .collect::<Vec<_>>(),
        [
            "Ada Lovelace_1_assignsubmission_file_/feedback.html",
            "Charles Hermite_5_assignsubmission_file/feedback.html",
            "Clément Roy_3_assignsubmission_file_feedback.html",
            "Jean Sans_4_assignsubmission_file/feedback.html",
            "Zoe\u{308} NDiaye_2_assignsubmission_file/feedback.html",
        ]
    );
}

#[test]
fn groups_blind_marking_and_namesakes_reach_the_right_rows() {
    let pair = || Files::solving(2).by("Old One o1\nOld Two o2");
    let download = moodle("Les Fourmis_5_assignsubmission_file/", Files::solving(3))
        .and(moodle("G2-Old One_3_assignsubmission_file_/", pair()))
        .and(moodle("G2-Old Two_4_assignsubmission_file_/", pair()))
        .and(moodle(
            "Seul Ici_assignsubmission_file/",
            Files::solving(1).by("Seul Ici si\nJo Martin jm\nOld Two o2"),
        ))
        .and(moodle(
            "Participant_9_assignsubmission_file/",
            Files::solving(1),
        ));
    let rows = [
        "1,New One,Les Fourmis",
        "2,New Two,Les Fourmis",
        "3,Old One,G2",
        "4,Old Two,G2",
        "5,Same Number,",
        "6,Seul Ici,",
        "7,Jo Martin,",
        "8,Jo Martin,",
        "9,,",
    ];
    let rows = rows
        .map(|row| format!("Participant {row},,20.00\n"))
        .concat();
    let worksheet = format!("Identifier,Full name,Group,Grade,Maximum Grade\n{rows}");
    let fixture = Fixture::with(Files::one("all.zip", download.zip()).with("w.csv", worksheet));
    fixture
        .grade("@all.zip --worksheet @w.csv")
        .exits(0)
        .says("names Jo Martin (jm), who fits no student of the class, or several")
        .says("is also named in Seul Ici");
    assert_eq!(
        fixture.columns("out/worksheet.csv", &["Grade"]),
        ["20", "20", "10", "10", "", "6", "", "", "6"]
    );
    assert_eq!(
        fixture.columns("out/grades.csv", &["name", "mark"]),
        [
            "Jo Martin|",
            "Jo Martin|",
            "New One|20",
            "New Two|20",
            "Old One|10",
            "Old Two|10",
            "Participant 9|6",
            "Same Number|",
            "Seul Ici|6"
        ]
    );
}

#[test]
fn look_alike_groups_logins_and_partners_do_not_pass_a_mark_on() {
    let class = moodle("Groupe 1.1_50_assignsubmission_file/", Files::solving(3))
        .and(moodle(
            "Groupe 11_51_assignsubmission_file/",
            Files::solving(1),
        ))
        .and(moodle(
            "Paul Durand_99_assignsubmission_file/",
            Files::solving(3).by("Paul Durand pd7"),
        ))
        .and(
            Files::solving(3)
                .by("Ada Lovelace al\nBob Roy br\nMarie Curie other")
                .under("al/"),
        )
        .and(Files::solving(2).by("Bob Roy br").under("br/"));
    let rows = [
        "1,A One,,Groupe 1.1",
        "2,B Two,,Groupe 11",
        "3,Paul Durand,pd,",
        "4,Ada Lovelace,al,",
        "5,Bob Roy,br,",
        "6,Marie Curie,mc,",
        "7,Someone Else,other,",
    ];
    let rows = rows.map(|row| format!("Participant {row},,20\n")).concat();
    let worksheet = format!("Identifier,Full name,Username,Group,Grade,Maximum Grade\n{rows}");
    let fixture = Fixture::with(
        class
            .under("class/")
            .with("w.csv", worksheet)
            .with("r.toml", "group_size = 3"),
    );
    let results = fixture.results("@class --worksheet @w.csv --rubric @r.toml");
    assert_eq!(
        fixture.columns("out/worksheet.csv", &["Grade"]),
        ["20", "6", "", "20", "10", "", ""]
    );
    results.has(
        "al",
        Some(20.0),
        "has the name of Marie Curie (mc), but the login other",
    );
    assert_eq!(results.held(), ["Marie Curie", "Paul Durand"]);

    fixture.put(Files::one(
        "out/adjustments.csv",
        "id,override\nMarie Curie,0",
    ));
    fixture.grade("@class").exits(0);
    assert_eq!(
        fixture.columns("out/worksheet.csv", &["Grade"]),
        ["20", "6", "", "20", "10", "0", ""]
    );
    fixture.put(Files::one(
        "out/adjustments.csv",
        "id,comment\nal,\"good\nbr,bad",
    ));
    fixture.grade("@class").exits(2).says("never closed");
}

#[test]
fn a_partner_whose_own_folder_has_another_mark_is_pointed_out() {
    let class = (Files::solving(3)
        .by("Ada Lovelace al\nBob Roy br\nJo Martin jm")
        .under("al/"))
    .and(Files::solving(1).under("br/"))
    .and(Files::solving(2).under("Martin Jo/"));
    let results = Fixture::with(class.under("class/")).results("@class");
    results.has(
        "al",
        Some(20.0),
        "Bob Roy (br) has the mark of br, and is also named in al",
    );
    results.has(
        "br",
        Some(6.0),
        "Bob Roy (br) has the mark of br, and is also named in al",
    );
    results.has(
        "Martin Jo",
        Some(10.0),
        "Jo Martin (jm) has the mark of Martin Jo, and is also named in al",
    );
    assert_eq!(results.held(), ["Bob Roy", "Jo Martin"]);
}

#[test]
fn canvas_files_of_one_user_are_one_submission_and_the_latest_counts() {
    let wrong = Files::sorting_by("let _ = heures;");
    let download = (wrong.clone().loose().under("lovelaceada_11_900_"))
        .with(
            "lovelaceada_LATE_11_1000_s02_sort_heures-1.rs",
            Files::solving(3).text(&step_path(1)),
        )
        .with("turingalan_12_901_tp.zip", Files::solving(3).zip())
        .with(
            "turingalan_12_950_tp-1.zip",
            wrong.by("Alan Turing at").zip(),
        );
    let fixture = Fixture::with(Files::one("submissions.zip", download.zip()));
    let results = fixture.results("@submissions.zip");
    results.has("lovelaceada_11", Some(20.0), "late");
    results.has("turingalan_12", Some(18.0), "2 different copies");
    assert_eq!(
        fixture.columns("out/grades.csv", &["name", "late"]),
        ["Alan Turing|", "lovelaceada|late"]
    );
}

#[test]
fn a_worksheet_that_cannot_be_filled_is_refused_before_any_grading() {
    let fixture = Fixture::with(
        (Files::solving(1).under("ada/"))
            .with("german.csv", "ID,Bewertung\n")
            .with("scale.csv", "Identifier,Grade,Scale\n")
            .with("saved.csv", Files::one("a", "").zip()),
    );
    fixture
        .grade("@ada --worksheet @german.csv")
        .exits(2)
        .says("`Identifier` or `Identifiant`");
    fixture
        .grade("@ada --worksheet @scale.csv")
        .exits(2)
        .says("graded in points");
    fixture
        .grade("@ada --worksheet @saved.csv")
        .exits(2)
        .says("Save it as CSV");
    fixture
        .grade("@ada @scale.csv")
        .exits(2)
        .says("after `--worksheet`");
    assert!(!fixture.path("out").exists());
}
