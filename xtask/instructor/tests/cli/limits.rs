//! Confined code that takes too much, or waits too long.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture, require_confinement};

#[test]
fn code_that_runs_away_loses_its_own_question_and_no_more() {
    require_confinement();
    let cases = [
        ("loops", "let _ = heures; loop {}", "loops without end"),
        (
            "sleeps",
            "let _ = heures; loop { std::thread::park() }",
            "waits without end",
        ),
        (
            "grows",
            "let mut all = vec![]; loop { all.push(vec![heures.len(); 1 << 20]) }",
            "allocates memory",
        ),
        (
            "prints",
            "loop { println!(\"{heures:?}{:9999}\", 1) }",
            "prints without end",
        ),
        (
            "recurses",
            "sort_heures(heures); heures.sort();",
            "overflows its stack",
        ),
        (
            "exits",
            "let _ = heures; std::process::exit(0)",
            "exits before",
        ),
        (
            "fills",
            "std::fs::write(\"a\", vec![1; 9 << 20]).unwrap(); heures.sort();",
            "SIGXFSZ",
        ),
        (
            "spawns",
            "for _ in 0..2000 { std::thread::spawn(|| loop { std::thread::park() }); } heures.sort();",
            "failed to spawn thread",
        ),
    ];
    let class = cases.map(|(id, code, _)| Files::sorting_by(code).under(&format!("class/{id}/")));
    let results =
        Fixture::with(class.into_iter().fold(Files::default(), Files::and)).results("@class");
    for (id, _, words) in cases {
        let message = results.of(id)["steps"][1]["tests"][0]["message"].to_string();
        assert!(message.contains(words), "{id}: {message}");
        assert_eq!(results.mark(id), Some(18.0), "{id}");
    }
}

#[test]
fn a_correct_answer_passes_however_long_it_waits_for_a_core() {
    require_confinement();
    // About 0.3 s of computing, among enough other threads on the same core to last over 3 s.
    let slow = "if heures.len() == 3 {
        let spent = || std::fs::read_to_string(\"/proc/thread-self/schedstat\").unwrap();
        while spent().split(' ').next().unwrap().parse::<u64>().unwrap() < 300_000_000 {}
    } heures.sort();";
    let fixture = Fixture::with(Files::sorting_by(slow).under("ada/"));
    let mut grader = fixture
        .command("grade @ada --track sorting --out @out")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.split("Cpus_allowed_list:\t").nth(1).unwrap();
    let core = cores.split(['-', ',', '\n']).next().unwrap();
    let mut rivals = Vec::new();
    while rivals.is_empty() && grader.try_wait().unwrap().is_none() {
        if let Some(test) = descendant_running(grader.id(), "case_2_backwards") {
            let pinned = || {
                Command::new("taskset")
                    .args(["-apc", core, &test.to_string()])
                    .output()
                    .unwrap()
                    .status
                    .success()
            };
            if is_busy(test) && pinned() {
                let rival = |_| {
                    Command::new("taskset")
                        .args([
                            "-c",
                            core,
                            "timeout",
                            "4",
                            "sh",
                            "-c",
                            "while :; do :; done",
                        ])
                        .spawn()
                        .unwrap()
                };
                rivals.extend((0..20).map(rival));
            }
        }
    }
    assert!(grader.wait().unwrap().success() && !rivals.is_empty());
    for rival in &mut rivals {
        drop(rival.wait());
    }
    assert_eq!(fixture.last_results().mark("ada"), Some(20.0));
}

/// Whether the process has computed for three ticks of 10 ms, which the reference never does.
fn is_busy(process: u32) -> bool {
    let fields = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let times = fields.split(' ').skip(13).take(2);
    times
        .filter_map(|ticks| ticks.parse::<u32>().ok())
        .sum::<u32>()
        >= 3
}

/// A process below `root` whose command line has `words`.
fn descendant_running(root: u32, words: &str) -> Option<u32> {
    let threads = fs::read_dir(format!("/proc/{root}/task")).ok()?.flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists
        .split_whitespace()
        .filter_map(|child| child.parse().ok())
        .find_map(|child| {
            let command = fs::read_to_string(format!("/proc/{child}/cmdline")).unwrap_or_default();
            command
                .contains(words)
                .then_some(child)
                .or_else(|| descendant_running(child, words))
        })
}

#[test]
fn no_test_outlives_a_grader_that_is_killed() {
    require_confinement();
    // If it could start itself again, it would shed its watchdog and wait for ever.
    let escape = "use std::os::unix::process::CommandExt;
        let mut arguments = std::env::args();
        let own = arguments.next().unwrap();
        if arguments.any(|word| word == \"aa_open\") {
            let _ = std::process::Command::new(own).args([\"case_1_none\", \"--test-threads=1\"]).exec();
        }
        let _ = heures;
        loop { std::thread::park() }";
    let fixture = Fixture::with(Files::sorting_by(escape).under("ada/"));
    let mut grader = fixture
        .command("grade @ada --track sorting --out @out")
        .spawn()
        .unwrap();
    let test = loop {
        assert!(grader.try_wait().unwrap().is_none());
        let found = descendant_running(grader.id(), "case_1_none");
        thread::sleep(Duration::from_millis(500));
        // The reference's own run of that test is over at once.
        if let Some(test) =
            found.filter(|_| found == descendant_running(grader.id(), "case_1_none"))
        {
            break test;
        }
    };
    grader.kill().unwrap();
    grader.wait().unwrap();
    let is_alive =
        || fs::read(format!("/proc/{test}/cmdline")).is_ok_and(|command| !command.is_empty());
    let waits = (0..1000).take_while(|_| is_alive());
    for _ in waits {
        thread::sleep(Duration::from_millis(10));
    }
    assert!(!is_alive());
}
