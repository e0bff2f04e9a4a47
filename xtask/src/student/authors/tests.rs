use rstest::rstest;

use super::parse_authors;

/// The people of `text`, as `NAME=LOGIN; NAME=LOGIN`.
fn read(text: &str) -> String {
    let people = parse_authors(text).unwrap().into_iter();
    let people: Vec<String> = people.map(|p| format!("{}={}", p.name, p.login)).collect();
    people.join("; ")
}

#[rstest]
#[case("Éloïse Le Gall elegall3", "Éloïse Le Gall=elegall3")]
#[case("Ada Lovelace, alove", "Ada Lovelace=alove")]
#[case("Ada Lovelace (ALOVE)", "Ada Lovelace=ALOVE")]
#[case("- Ada Lovelace - a.love", "Ada Lovelace=a.love")]
#[case("1. Jean-Luc N'Diaye\tjndiaye # me", "Jean-Luc N'Diaye=jndiaye")]
#[case("alove: Ada Lovelace", "Ada Lovelace=alove")]
#[case("alove: ada lovelace", "ada lovelace=alove")]
#[case("22001234 Ada Lovelace", "Ada Lovelace=22001234")]
#[case("Nom;Login\n\nLovelace, Ada; alove", "Lovelace Ada=alove")]
#[case("Ada Lovelace <ada@example.org>", "Ada Lovelace=ada@example.org")]
#[case("Nom : Ada Lovelace, login : alove.", "Ada Lovelace=alove")]
#[case("Ada Lovelace, alove, groupe 4", "Ada Lovelace=alove")]
#[case("Eric Tan, et", "Eric Tan=et")]
#[case("Ivan Dupont, id", "Ivan Dupont=id")]
#[case("Ada Lovelace, 42", "Ada Lovelace=42")]
fn a_line_is_a_name_and_a_login(#[case] text: &str, #[case] expected: &str) {
    assert_eq!(read(text), expected);
}

#[rstest]
fn a_name_may_be_one_word_in_any_script(
    #[values(
        "Sukarno",
        "Éloïse",
        "李明",
        "김민준",
        "محمد",
        "דוד",
        "प्रिया",
        "Иван",
        "สมชาย"
    )]
    name: &str,
    #[values("N, abc", "N abc", "abc: N", "N（abc）", "N，abc", "\u{200F}N، abc")] form: &str,
) {
    assert_eq!(read(&form.replace('N', name)), format!("{name}=abc"));
}

#[rstest]
#[case("李明, LiMing", "李明=LiMing")]
#[case("sukarno, suk2", "sukarno=suk2")]
#[case("Sukarno 22001234", "Sukarno=22001234")]
#[case("李明 liming 王芳 wangfang", "李明=liming; 王芳=wangfang")]
#[case("Sukarno suk, Suharto suh", "Sukarno=suk; Suharto=suh")]
fn one_word_is_told_from_its_login(#[case] text: &str, #[case] expected: &str) {
    assert_eq!(read(text), expected);
}

const PAIR: &str = "Ada Lovelace=alove; Alan Turing=aturing";

#[rstest]
fn a_title_is_nobody(
    #[values(
        "Binôme 4",
        "BINÔME N°4 :",
        "Bino\u{302}me no 4",
        "Binôme #4",
        "**Groupe B2**",
        "Groupe : 12",
        "TP3 - groupe 2",
        "Équipe rouge",
        "Team: les fourmis rouges",
        "Projet Ants, 2026-2027",
        "Группа 4",
        "第4组",
        "Auteurs\n=======",
        "| Nom et prénom | Login |\n|---|---|",
        "First name,Last name,Username"
    )]
    title: &str,
) {
    let text = format!("{title}\nAda Lovelace, alove\nAlan Turing, aturing");
    assert_eq!(read(&text), PAIR);
}

#[rstest]
fn a_line_may_have_two_people(
    #[values("", "Binôme 4 : ", "Binôme 4 ", "Auteurs : ")] title: &str,
    #[values(
        "Ada Lovelace (alove), Alan Turing (aturing)",
        "Ada Lovelace, alove, Alan Turing, aturing",
        "Ada Lovelace alove, Alan Turing aturing",
        "Ada Lovelace alove / Alan Turing (aturing)",
        "Ada Lovelace alove Alan Turing aturing",
        "Ada Lovelace, alove et Alan Turing, aturing",
        "Ada Lovelace (alove) and Alan Turing (aturing).",
        "Ada Lovelace alove & Alan Turing aturing",
        "alove: Ada Lovelace; aturing: Alan Turing",
        "Ada Lovelace et Alan Turing (alove, aturing)",
        "Ada Lovelace, Alan Turing: alove, aturing"
    )]
    line: &str,
) {
    assert_eq!(read(&format!("{title}{line}")), PAIR);
}

#[test]
fn a_line_may_have_three() {
    assert_eq!(
        read("Lovelace, Ada, al; Turing, Alan, at; Hopper, Grace, gh"),
        "Lovelace Ada=al; Turing Alan=at; Hopper Grace=gh"
    );
}

#[rstest]
fn a_long_name_is_one_person(
    #[values(
        "Émilie du Châtelet",
        "Jean pierre Martin",
        "Ahmed Ali ould Mohamed Salem",
        "Siti Nur binti Abdul Rahman",
        "José Ortega y Gasset",
        "maria elena garcia lopez perez"
    )]
    name: &str,
    #[values(" ", ", ")] between: &str,
) {
    assert_eq!(
        read(&format!("{name}{between}abcdef")),
        format!("{name}=abcdef")
    );
}

#[rstest]
#[case("# nobody\n", "names nobody")]
#[case("Binôme 4", "names nobody")]
#[case("\nAda Lovelace", "line 2: cannot tell")]
#[case("Lovelace, Ada", "line 1: cannot tell")]
#[case("Éloïse, Durand", "line 1: cannot tell")]
#[case("ada lovelace", "line 1: cannot tell")]
#[case("alove", "line 1: cannot tell")]
#[case("李明", "line 1: cannot tell")]
#[case("Programmation objet\nAda Lovelace, alove", "line 1: cannot tell")]
#[case("Ada Lovelace (alove), Alan", "line 1: cannot tell")]
#[case("Ants Against Bees", "start it with `#`")]
#[case("Ada Lovelace et Alan Turing, aturing", "line 1: cannot tell")]
#[case("Binôme 4 : Ada Lovelace (alove), Alan Turing", "line 1: cannot tell")]
#[case("<<<<<<< HEAD\nAda L, al\n=======", "line 1: git left a conflict")]
#[case("Ada L al\nAlan L al", "line 2: the login `al` is there twice")]
fn anything_else_is_named(#[case] text: &str, #[case] reason: &str) {
    let error = parse_authors(text).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}
