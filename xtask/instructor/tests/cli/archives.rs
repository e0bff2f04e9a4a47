//! 7z, XZ, bzip2 and LZMA. The samples are from the real programs: see `archives/make.sh`.

use std::io::{Cursor, Read, Write};

use flate2::read::GzDecoder;
use pretty_assertions::assert_eq;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter, SourceReader};
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use crate::fixture::{Files, Fixture, Results, kit};

/// What each sample is worth.
const MARK: Option<f64> = Some(4.0);
const ONE_STEP: &str = "No file was sent for heure_ord, merge_sort.";

fn samples() -> Files {
    let mut files = Files::of_folder(&kit().join("xtask/instructor/tests/archives"));
    files.0.remove("make.sh");
    files.0.remove("work.txt");
    files
}

fn sample(name: &str) -> Vec<u8> {
    samples().0.remove(name).unwrap()
}

fn graded(class: Files) -> Results {
    Fixture::with(class.under("class/")).results("@class")
}

fn tar(files: &Files) -> Vec<u8> {
    let mut tar = Vec::new();
    let zipped = files.tar_gz();
    GzDecoder::new(&zipped[..]).read_to_end(&mut tar).unwrap();
    tar
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    let options = lzma_rust2::XzOptions::with_preset(0);
    let mut xz = lzma_rust2::XzWriter::new(Vec::new(), options).unwrap();
    xz.write_all(bytes).unwrap();
    xz.finish().unwrap()
}

fn bz2(bytes: &[u8]) -> Vec<u8> {
    let mut bz2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bz2.write_all(bytes).unwrap();
    bz2.finish().unwrap()
}

fn seven_zip(files: &Files) -> Vec<u8> {
    let mut archive = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    let entries = files.0.keys().map(|path| ArchiveEntry::new_file(path));
    let readers = files.0.values().map(|bytes| SourceReader::new(&bytes[..]));
    archive
        .push_archive_entries(entries.collect(), readers.collect())
        .unwrap();
    archive.finish().unwrap().into_inner()
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// A 7z with the compressed data `data`, and a `header` that claims to have `size` bytes.
fn seven_zip_by_hand(data: &[u8], header: &[u8], size: u64) -> Vec<u8> {
    let offset = (data.len() as u64).to_le_bytes();
    let start = [&offset[..], &size.to_le_bytes(), &crc(header)].concat();
    let magic = b"7z\xBC\xAF\x27\x1C\0\x04";
    [magic, &crc(&start)[..], &start, data, header].concat()
}

/// A number as a 7z's header may have it.
fn number(value: usize) -> Vec<u8> {
    [&[0xFF][..], &(value as u64).to_le_bytes()].concat()
}

/// The header of `sizes.len()` files in one block, up to their names. `coder` is their method.
fn streams(coder: &[u8], packed: usize, sizes: &[usize]) -> Vec<u8> {
    let but_last = sizes[..sizes.len() - 1].iter().flat_map(|&n| number(n));
    [
        &[1, 4, 6, 0, 1, 9][..],
        &number(packed),
        &[0, 7, 11, 1, 0, 1],
        coder,
        &[12],
        &number(sizes.iter().sum()),
        &[0, 8, 13, sizes.len() as u8, 9],
        &Vec::from_iter(but_last),
        &[0, 0],
    ]
    .concat()
}

/// The rest of the header. `empty` has a bit for each entry with no data, the first one highest.
fn names(names: &[&str], empty: u8) -> Vec<u8> {
    let text = names.join("\0") + "\0";
    let text = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let start = [5, names.len() as u8, 14, 1, empty, 17];
    [&start[..], &number(text.len() + 1), &[0], &text, &[0, 0]].concat()
}

#[test]
fn what_the_real_programs_write_is_read_under_any_name_or_refused_with_its_reason() {
    let named = samples().renamed(|name| format!("{}.{name}", name.replace('.', "-")));
    let misnamed = samples().renamed(|name| format!("wrong {}.rar", name.replace('.', "-")));
    let results = graded(named.and(misnamed));
    assert_eq!(results.ids().len(), 2 * 21);
    for id in results.ids() {
        if id.contains("locked") {
            results.has(id, None, "it is protected by a password");
        } else if id.contains("link") {
            results.has(id, None, "it is a link");
        } else {
            assert_eq!(
                (results.mark(id), &*results.notes(id)),
                (MARK, ONE_STEP),
                "{id}"
            );
        }
    }
    results.has("best-tar-xz.best", MARK, ONE_STEP);
    results.has("blocks-txz.blocks", MARK, ONE_STEP);
    results.has("fast-tbz2.fast", MARK, ONE_STEP);
}

#[test]
fn the_formats_nest_and_may_hold_a_class() {
    let work = Files::solving(2);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let by_xz = SimpleFileOptions::default().compression_method(CompressionMethod::Xz);
    zip.start_file("a.7z", by_xz).unwrap();
    zip.write_all(&seven_zip(&work)).unwrap();
    let inner = Files::one("b.zip", zip.finish().unwrap().into_inner());
    let inner = Files::one("c.tbz2", bz2(&tar(&inner)));
    let plain = tar(&work);
    let (start, end) = plain.split_at(700);
    // A folder between two files of one block, as py7zr writes it.
    let steps = work.clone().loose();
    let [first, second, _] = Vec::from_iter(steps.0.values())[..] else {
        panic!("the track has three steps");
    };
    let data = [&first[..], second].concat();
    let header = [
        streams(&[1, 0], data.len(), &[first.len(), second.len()]),
        names(&["s01_heure_ord.rs", "docs", "s02_sort_heures.rs"], 0x40),
    ]
    .concat();
    let class = Files::one("nested.txz", xz(&tar(&inner)))
        .with("two xz.txz", [xz(start), xz(end)].concat())
        .with(
            "two bz2.tbz2",
            [bz2(start), bz2(end), vec![0; 512]].concat(),
        )
        .with(
            "mixed.7z",
            seven_zip_by_hand(&data, &header, header.len() as u64),
        )
        .with(
            "windows.7z",
            seven_zip(&work.renamed(|path| path.replace('/', "\\"))),
        );
    let results = Fixture::with(Files::one("class.7z", seven_zip(&class))).results("@class.7z");
    assert_eq!(
        results.ids(),
        ["mixed", "nested", "two bz2", "two xz", "windows"]
    );
    for id in results.ids() {
        assert_eq!(results.mark(id), Some(10.0), "{id}: {}", results.notes(id));
    }
}

#[test]
fn a_damaged_archive_is_never_graded_in_part() {
    let mut class = Files::default();
    for name in [
        "default.7z",
        "PPMd.7z",
        "Copy.7z",
        "best.tar.xz",
        "best.tar.bz2",
        "LZMA.zip",
        "XZ.zip",
    ] {
        let (mut bytes, id) = (sample(name), name.replace('.', "-"));
        class = class.with(&format!("cut {id}"), &bytes[..bytes.len() - 30]);
        // Within the step's own data, which in a zip follows its name.
        let is_the_name = |part: &[u8]| part == b"heures.rs";
        let place = bytes.windows(9).position(is_the_name).unwrap_or(30) + 90;
        bytes[place] ^= 0x10;
        class = class.with(&format!("changed {id}"), bytes);
    }
    // Only its checksum, which is 8 bytes from the end, shows that a gzip stream is damaged.
    let mut gzip = Files::solving(2).tar_gz();
    let checksum = gzip.len() - 8;
    gzip[checksum] ^= 0x10;
    let results = graded(
        class
            .with("changed.tar.gz", gzip)
            .with("whole.7z", sample("default.7z"))
            .with("other.7z", sample("LZMA.7z")),
    );
    assert_eq!(results.ids().len(), 17);
    for id in results.ids() {
        match id {
            "whole" | "other" => results.has(id, MARK, ONE_STEP),
            _ => results.has(id, None, "damaged"),
        }
    }
}

#[test]
fn the_limits_hold_in_every_format() {
    let work = Files::solving(2);
    let nested = (0..5).fold(seven_zip(&work), |inner, _| {
        seven_zip(&Files::one("in.7z", inner))
    });
    let mut folder = tar::Header::new_gnu();
    folder.set_path("a").unwrap();
    folder.set_entry_type(tar::EntryType::Directory);
    folder.set_size(0);
    folder.set_cksum();
    let many = folder.as_bytes().repeat(1000);
    let results = graded(
        Files::one("nested.7z", nested)
            .with("deep.7z", seven_zip(&work.clone().under(&"a/".repeat(70))))
            .with("climbs.7z", seven_zip(&work.with("../planted.txt", "x")))
            .with("many xz.txz", xz(&many).repeat(201))
            .with("many bz2.tbz2", bz2(&many).repeat(201))
            .with("bomb.7z", {
                let size = 1 << 20;
                let header = [streams(&[1, 0], size, &[9 << 30]), names(&["a"], 0)].concat();
                seven_zip_by_hand(&vec![0; size], &header, header.len() as u64)
            }),
    );
    results.has("nested", None, "inside 5 other archives");
    results.has("deep", None, "more than 64 deep");
    results.has("climbs", Some(10.0), "../planted.txt leads outside");
    results.has("many xz", None, "more than 200000 files");
    results.has("many bz2", None, "more than 200000 files");
    results.has("bomb", None, "more than 8 GB");
}

#[test]
#[cfg(target_os = "linux")]
fn an_archive_that_asks_for_gigabytes_of_memory_costs_only_its_own_row() {
    // The 38th size of dictionary is 2 GB.
    let greedy = |mut bytes: Vec<u8>| {
        let block = bytes
            .windows(5)
            .position(|part| part == b"\xFD7zXZ")
            .unwrap()
            + 12;
        let end = block + 4 * usize::from(bytes[block]);
        let filter = bytes[block..].windows(2).position(|part| part == [0x21, 1]);
        bytes[block + filter.unwrap() + 2] = 38;
        let sum = crc(&bytes[block..end]);
        bytes[end..end + 4].copy_from_slice(&sum);
        bytes
    };
    let by_hand =
        |header: &[u8]| seven_zip_by_hand(&[1, 0, 0, b'x', 0], header, header.len() as u64);
    let lzma2 = [streams(&[0x21, 0x21, 1, 38], 5, &[1]), names(&["a"], 0)].concat();
    let results = graded(
        Files::one("xz.txz", greedy(sample("best.tar.xz")))
            .with("zip.zip", greedy(sample("XZ.zip")))
            .with("dictionary.7z", by_hand(&lzma2))
            .with(
                "entries.7z",
                by_hand(&[&[1, 5][..], &number(1 << 25)].concat()),
            )
            .with("header.7z", seven_zip_by_hand(&[], &[], 1 << 40))
            .with("whole.7z", sample("default.7z")),
    );
    for id in ["xz", "zip", "dictionary", "entries", "header"] {
        results.has(id, None, "needs more than 512 MB of memory");
    }
    results.has("whole", MARK, ONE_STEP);
}
