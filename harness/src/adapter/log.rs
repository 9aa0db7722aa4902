//! The tail of what an adapter writes on standard error.

use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::watch;

const KEPT_BYTES: usize = 16 << 10;
const SHOWN_LINES: usize = 20;

/// More than this in one case is a flood.
pub const MOST_MEBIBYTES: usize = 64;

#[derive(Default)]
struct Tail {
    bytes: Vec<u8>,
    written: usize,
}

/// Clones share the log.
#[derive(Clone, Default)]
pub struct Log(watch::Sender<Tail>);

impl Log {
    /// Reads to the end, so that the adapter never blocks on its log.
    pub async fn drain(self, mut source: ChildStderr) {
        let mut chunk = vec![0; 64 << 10];
        while let Ok(length @ 1..) = source.read(&mut chunk).await {
            self.0.send_modify(|tail| {
                tail.written += length;
                tail.bytes.extend(&chunk[..length]);
                tail.bytes.drain(..tail.bytes.len().saturating_sub(KEPT_BYTES));
            });
        }
    }

    pub fn clear(&self) {
        self.0.send_replace(Tail::default());
    }

    /// Starts the count towards a flood anew.
    pub fn forgive(&self) {
        self.0.send_if_modified(|tail| std::mem::take(&mut tail.written) > 0);
    }

    pub async fn flooded(&self) {
        _ = self.0.subscribe().wait_for(|tail| tail.written > MOST_MEBIBYTES << 20).await;
    }

    /// The last lines, with passwords masked.
    pub async fn tail(&self) -> Vec<String> {
        // The log comes through a pipe of its own, and may lag behind the line that ended the work.
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        let kept = self.0.borrow().bytes.clone();
        // Half a URL is not known for one, so what is left of a word that was cut goes too.
        let cut = kept.iter().position(u8::is_ascii_whitespace).filter(|_| kept.len() == KEPT_BYTES);
        let text = sjmsmdl::mask_text(&String::from_utf8_lossy(&kept[cut.unwrap_or_default()..]));
        let lines: Vec<_> = text.lines().collect();
        lines[lines.len().saturating_sub(SHOWN_LINES)..].iter().map(|&line| line.into()).collect()
    }
}
