//! The process that unpacks 7z, XZ and LZMA.
//!
//! Their decoders take as much memory as an archive asks for, and a damaged one can crash them.
//! So they run in a process of their own, which has limits, and which writes a plain tar.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use lzma_rust2::XzReader;
use sevenz_rust2::{Archive, ArchiveReader, EncoderMethod, Password};
use tar::EntryType;
use xtask::process::stop_if_interrupted;
use zip::ZipArchive;

use super::node::{DAMAGED, ENCRYPTED, zip_path};
use crate::sandbox;

/// The first argument of an unpacker. The format and the archive's path follow.
pub const UNPACKER: &str = "--unpack";
/// Twice the dictionary of 7-Zip's highest level.
const MOST_MEGABYTES: u64 = 512;
const MOST_SECONDS: u64 = 300;

/// What an unpacker reads.
#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Format {
    SevenZip,
    TarXz,
    Zip,
}

/// Unpacks the archive at `path` in a child process, and gives `work` the contents as a tar.
pub fn as_tar<T>(
    format: Format,
    path: &Path,
    work: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    let format = format.to_possible_value().context("no such format")?;
    let mut child = Command::new(sandbox::own_program()?)
        .args([UNPACKER, format.get_name()])
        .arg(path)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("the grader cannot start its unpacker")?;
    let mut tar = BufReader::new(child.stdout.take().context("the unpacker has no output")?);
    let result = work(&mut tar);
    // Closing the pipe makes an unpacker that still has output stop, with success.
    drop(tar);
    let ended = child.wait_with_output()?;
    stop_if_interrupted()?;
    match ended.status.code() {
        Some(0) => result,
        Some(2) => bail!("{}", String::from_utf8_lossy(&ended.stderr).trim()),
        _ => bail!(
            "it is damaged, or needs more than {MOST_MEGABYTES} MB of memory or {MOST_SECONDS} s \
             to unpack. Ask for a plain zip"
        ),
    }
}

/// The unpacker's entry point: writes the archive at `path` to the standard output, as a tar.
pub fn unpack(format: &OsStr, path: &Path) -> ExitCode {
    let Err(error) = write_tar(format, path) else {
        return ExitCode::SUCCESS;
    };
    match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        Some(ErrorKind::OutOfMemory) => eprintln!(
            "its dictionary needs more than {MOST_MEGABYTES} MB of memory. Ask for a plain zip"
        ),
        Some(_) => eprintln!("{DAMAGED}: {error}"),
        None => eprintln!("{error:#}"),
    }
    ExitCode::from(2)
}

fn write_tar(format: &OsStr, path: &Path) -> Result<()> {
    sandbox::end_with_parent()?;
    sandbox::limit_self(MOST_MEGABYTES, MOST_SECONDS)?;
    let file = BufReader::new(File::open(path).map_err(|error| anyhow!("{error}"))?);
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match Format::from_str(&format.to_string_lossy(), false).map_err(Error::msg)? {
        Format::TarXz => drop(io::copy(&mut XzReader::new(file, true), &mut out)?),
        Format::SevenZip => copy_7z(file, &mut tar::Builder::new(&mut out))?,
        Format::Zip => copy_zip(file, &mut tar::Builder::new(&mut out))?,
    }
    Ok(out.flush()?)
}

fn copy_zip(file: BufReader<File>, tar: &mut tar::Builder<impl Write>) -> Result<()> {
    let mut zip = ZipArchive::new(file)?;
    for index in 0..zip.len() {
        ensure!(!zip.by_index_raw(index)?.encrypted(), ENCRYPTED);
        let mut entry = zip.by_index(index)?;
        let kind = kind_of(entry.is_dir(), entry.is_symlink());
        append(tar, &zip_path(&entry), kind, entry.size(), &mut entry)?;
    }
    Ok(())
}

fn copy_7z(mut file: BufReader<File>, tar: &mut tar::Builder<impl Write>) -> Result<()> {
    let mut archive = Archive::read(&mut file, &Password::empty()).map_err(in_words)?;
    put_empty_entries_last(&mut archive);
    let mut reader = ArchiveReader::from_archive(archive, file, Password::empty());
    // One thread, since each would allocate a dictionary of its own.
    reader.set_thread_count(1);
    let copied = reader.for_each_entries(|entry, bytes| {
        // The upper 16 bits hold the Unix mode, if the archive was made on Unix.
        let is_link = (entry.windows_attributes >> 16) & 0o170_000 == 0o120_000;
        let kind = kind_of(entry.is_directory, is_link);
        append(tar, &entry.name, kind, entry.size, bytes)?;
        Ok(true)
    });
    copied.map_err(in_words)
}

/// Moves folders and empty files to the end of the list, as 7-Zip keeps them apart but other
/// programs do not. For each one in the middle of a block, the reader would miss a file at that
/// block's end.
fn put_empty_entries_last(archive: &mut Archive) {
    let map = &mut archive.stream_map;
    let pairs = archive.files.drain(..).zip(map.file_block_index.drain(..));
    let mut pairs: Vec<_> = pairs
        .map(|(file, block)| (block.filter(|_| file.has_stream), file))
        .collect();
    pairs.sort_by_key(|(block, _)| block.unwrap_or(usize::MAX));
    (map.file_block_index, archive.files) = pairs.into_iter().unzip();
    for (block, first) in map.block_first_file_index.iter_mut().enumerate() {
        let is_earlier = |other: &Option<usize>| other.is_some_and(|other| other < block);
        *first = map.file_block_index.partition_point(is_earlier);
    }
}

fn in_words(error: sevenz_rust2::Error) -> Error {
    use sevenz_rust2::Error::{Io, UnsupportedCompressionMethod};
    match error {
        Io(error, _) => error.into(),
        UnsupportedCompressionMethod(name) if name == EncoderMethod::AES256_SHA256.name() => {
            anyhow!(ENCRYPTED)
        }
        UnsupportedCompressionMethod(name) => {
            anyhow!("its method of compression, {name}, is not opened. Ask for a plain zip")
        }
        _ => anyhow!(DAMAGED),
    }
}

fn kind_of(is_folder: bool, is_link: bool) -> EntryType {
    match (is_folder, is_link) {
        (true, _) => EntryType::Directory,
        (_, true) => EntryType::Symlink,
        _ => EntryType::Regular,
    }
}

/// Appends one entry. `path` is written unchanged, to be checked like a path in any other tar.
fn append(
    tar: &mut tar::Builder<impl Write>,
    path: &str,
    kind: EntryType,
    size: u64,
    bytes: &mut dyn Read,
) -> io::Result<()> {
    let header = |kind, size| {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_cksum();
        header
    };
    let name = header(EntryType::GNULongName, path.len() as u64);
    tar.append(&name, path.as_bytes())?;
    let mut declared = bytes.take(size);
    tar.append(&header(kind, size), &mut declared)?;
    // Read to the end, since the checksum is verified only there.
    if declared.limit() > 0 || bytes.read(&mut [0])? > 0 {
        return Err(io::Error::other("a file has the wrong size"));
    }
    Ok(())
}
