//! Writes a case, and overwrites nothing.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jms::Bytes;

/// The directory that has these files, which is a new one unless an earlier run wrote just the same.
pub fn write_once(parent: &Path, name: &str, files: &[(String, Bytes)]) -> io::Result<PathBuf> {
    fs::create_dir_all(parent.join(name).parent().unwrap_or(parent))?;
    for number in 1.. {
        let directory = parent.join(if number == 1 { name.into() } else { format!("{name}-{number}") });
        let is_there = |(file, content): &(String, Bytes)| {
            fs::read(directory.join(file)).is_ok_and(|found| found == *content)
        };
        match fs::create_dir(&directory) {
            Ok(()) => {
                return files
                    .iter()
                    .try_for_each(|(file, content)| fs::write(directory.join(file), content))
                    .map(|()| directory);
            }
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if files.iter().all(is_there) => return Ok(directory),
            Err(_) => {}
        }
    }
    unreachable!("some name is free")
}
