//! Standard output and standard error.

use std::io::{self, IsTerminal, Write};

use crate::Error;

type Output = io::BufWriter<io::StdoutLock<'static>>;

/// Writes to standard output. A reader that has gone changes neither the verdict nor the exit code.
pub fn emit(write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<(), Error> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Prints text whose styles show only on a terminal.
pub fn print(styled: &str) -> Result<(), Error> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => emit(|out| write!(out, "{}", anstream::adapter::strip_str(styled))),
        _ => emit(|out| out.write_all(styled.as_bytes())),
    }
}

/// Prints XML exactly, unless a terminal might obey some of it.
pub fn print_xml(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    if !io::stdout().is_terminal() {
        return emit(|out| write(out));
    }
    let mut xml = Vec::new();
    write(&mut xml)?;
    print(&sjms::report::printable(&String::from_utf8_lossy(&xml)))
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), Error> {
    emit(|out| {
        serde_json::to_writer_pretty(&mut *out, value).map_err(io::Error::from).and_then(|()| writeln!(out))
    })
}

pub fn complain(message: &str) {
    _ = writeln!(io::stderr(), "sjms: {}", sjms::report::printable(&sjmsmdl::mask_text(message)));
}
