//! File operations whose errors name the file.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

/// The bytes of the file, if it exists.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(failed("read", path)),
    }
}

/// The text of the file with Unix line ends, or an empty string if the file cannot be read.
pub fn text(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).replace('\r', "")
}

/// Writes the file whole or not at all, by way of the file `temporary`.
pub fn write(path: &Path, bytes: &[u8], temporary: &Path) -> io::Result<()> {
    let attempt = || {
        for folder in [path, temporary].into_iter().filter_map(Path::parent) {
            fs::create_dir_all(folder)?;
        }
        fs::write(temporary, bytes)?;
        rename(temporary, path)
    };
    attempt().map_err(failed("write", path))
}

/// Renames `from`, replacing the file `to`.
///
/// Windows refuses while another program has either one open. An antivirus soon lets go, so this
/// waits for up to a second. A spreadsheet does not, so the error then says to close it.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let mut pauses = (0..10).map(|attempt| Duration::from_millis(1 << attempt));
    loop {
        let Err(error) = fs::rename(from, to) else {
            return Ok(());
        };
        let code = error.raw_os_error();
        if !cfg!(windows) || !matches!(code, Some(ACCESS_DENIED | SHARING_VIOLATION)) {
            return Err(error);
        }
        let Some(pause) = pauses.next() else {
            let advice = "Close the program that has it open, then run the command again.";
            return Err(io::Error::new(error.kind(), format!("{error}. {advice}")));
        };
        thread::sleep(pause);
    }
}

/// Removes a folder, if it exists.
pub fn remove_folder(path: &Path) -> io::Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.map_err(failed("remove", path)),
    }
}

/// The paths from `root`, with `/`, of the files under `root/folder`. A missing folder has none.
pub fn files_under(root: &Path, folder: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in entries(&root.join(folder)) {
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            paths.extend(files_under(root, &path));
        } else {
            paths.push(path);
        }
    }
    paths
}

/// The entries of `folder`. A missing folder has none.
pub fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Adds the action and the path to an error.
pub fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> io::Error + use<> {
    let context = format!("cannot {action} {}", path.display());
    move |error| io::Error::new(error.kind(), format!("{context}: {error}"))
}
