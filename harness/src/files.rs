//! Reads the files that a user names. `-` is standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use jms::Bytes;
use sjmsmdl::{LimitExceeded, Limits};
use wsdl::{Disk, Report, Wsdl};

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// For reading piece by piece.
pub fn open(path: &Path) -> Result<impl BufRead, String> {
    let input: Box<dyn Read> = match is_standard_input(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|error| unreadable(path, &error))?),
    };
    Ok(BufReader::with_capacity(1 << 16, input))
}

/// The whole file. More than `most` bytes is refused as `too_large`.
pub fn read(path: &Path, most: usize, too_large: LimitExceeded) -> Result<Vec<u8>, String> {
    let refusal = || Err(format!("{}: {too_large}", path.display()));
    let known_length =
        path.metadata().ok().filter(|_| !is_standard_input(path)).map_or(0, |metadata| metadata.len());
    if known_length > most as u64 {
        return refusal();
    }
    let mut bytes = Vec::with_capacity(known_length as usize + 1);
    let one_too_many = (most as u64).saturating_add(1);
    open(path)?.take(one_too_many).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() > most { refusal() } else { Ok(bytes) }
}

/// A file that is held to the limit on a body.
pub fn read_body(path: &Path, limits: &Limits) -> Result<Bytes, String> {
    read(path, limits.body, LimitExceeded::Body(limits.body)).map(Bytes::from)
}

/// A WSDL with its imports, and what is wrong with it.
pub fn read_wsdl(path: &Path, limits: &Limits) -> Result<(Wsdl, Report), String> {
    let wsdl = Wsdl::read(path, read_body(path, limits)?, &Disk(*limits), limits);
    wsdl.and_then(|wsdl| wsdl.check().map(|report| (wsdl, report))).map_err(|error| error.to_string())
}

/// Makes a folder now, so that nothing is sent whose record could not be kept.
pub fn prepare_folder(path: &Path) -> io::Result<()> {
    std::fs::create_dir_all(path)?;
    tempfile::tempfile_in(path).map(drop)
}

/// Says that a file cannot be read.
pub fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", path.display())
}
