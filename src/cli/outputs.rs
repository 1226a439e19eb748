//! The files that a command is asked to write.

use std::path::{Path, PathBuf};

use super::print::note;
use crate::content::{Backup, FileError, Output, OutputKind};

/// Checks a path before any work is done. `others` are the files that the same command reads or writes.
pub fn prepare<K: OutputKind>(
    path: &Path,
    kind: K,
    others: &[Option<&PathBuf>],
) -> Result<Output<K>, FileError> {
    let real = |path: &Path| {
        let unwritten =
            || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(unwritten)
    };
    let is_needed = real(path)
        .is_some_and(|target| others.iter().flatten().any(|other| real(other).as_ref() == Some(&target)));
    match Output::new(path, kind) {
        Ok(output) if !output.is_file() => Ok(output),
        _ if is_needed => Err(FileError::of(path, "this command also uses that file; choose another name")),
        checked => checked,
    }
}

pub fn write(output: &Output<impl OutputKind>, bytes: &[u8]) -> Result<(), FileError> {
    if let Some(Backup { of, at }) = output.write(bytes)? {
        note(format_args!("the old {} is kept as {}", of.display(), at.display()));
    }
    Ok(())
}
