//! Where the user's cargo works, so does a check.

use crate::fixture::{Run, TestKit};

#[test]
#[ignore = "builds the libraries from scratch"]
fn cargos_linker_is_used_and_an_aborting_profile_is_not() {
    let kit = TestKit::fresh().with_own_cache();
    kit.solve(&["heure_ord", "sort_heures"]);
    kit.edit(
        "sort_heures",
        "heures.sort();",
        "assert!(heures.is_empty(), \"boom\");",
    );

    // As on a machine with no `cc`.
    let path = std::env::var("PATH").unwrap();
    kit.install("bin/cc", "exit 127");
    kit.install("linker", &format!("PATH='{path}' exec cc \"$@\""));
    let linker = format!("[target.'cfg(unix)']\nlinker = {:?}\n", kit.path("linker"));
    let aborting = "rustflags = ['-Cpanic=abort']\n[profile.dev]\npanic = 'abort'\n";

    for config in [linker.clone() + aborting, linker] {
        kit.write(".cargo/config.toml", &config);
        kit.append("sort_heures", "// An edit.\n");
        let mut check = kit.command("check");
        // Libraries that are linked in another way would replace those of the other tests.
        check.env_remove("CARGO_BUILD_TARGET_DIR");
        check.env("PATH", format!("{}:{path}", kit.path("bin").display()));
        Run::of(&mut check)
            .exits(1)
            .says("Mark: 8 / 20")
            .says("boom");
    }
}
