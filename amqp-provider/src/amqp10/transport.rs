//! The socket: TLS, and a look at the broker's greeting.

use std::net::SocketAddr;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::{fmt, io};

use fe2o3_amqp::types::performatives::{Open, Performative};
use lapin::tcp::{AsyncTcpStream, TLSConfig};
use tokio::io::{AsyncRead, AsyncWrite, BufReader, DuplexStream, ReadBuf, copy_buf, duplex, split};
use tokio::sync::watch;
use tokio_util::compat::FuturesAsyncReadCompatExt;

use crate::url::BrokerUrl;

/// The broker's open frame. The channel closes with the socket.
pub type Greeting = watch::Receiver<Option<Open>>;

const BUFFER: usize = 1 << 16;

/// Connects to the broker, or to a relay that stands for it. Also gives the way to hear of it later.
///
/// The socket is lapin's, so that both protocols trust the same certificates. Unlike that of fe2o3-amqp it has Nagle's
/// algorithm off, which would cost 88 ms a round trip.
pub async fn connect(url: &BrokerUrl, via: Option<SocketAddr>) -> io::Result<(Overheard, Greeting)> {
    let runtime = lapin::runtime::default_runtime().map_err(io::Error::other)?;
    let address = via.map_or_else(|| url.host_and_port(), |relay| (relay.ip().to_string(), relay.port()));
    let mut socket = AsyncTcpStream::connect(&runtime, runtime.to_socket_addrs(address)).await?;
    if url.is_secure() {
        socket = socket.into_tls(&url.uri.authority.host, TLSConfig::default()).await?;
    }
    // fe2o3-amqp flushes each frame. With a pipe between, those that it writes in one turn leave in one system call.
    let (stream, mut far_end) = duplex(BUFFER);
    tokio::spawn(async move {
        let ((mut from_broker, mut to_broker), (mut from_us, mut to_us)) =
            (split(socket.compat()), split(&mut far_end));
        let (mut from_broker, mut from_us) = (
            BufReader::with_capacity(BUFFER, &mut from_broker),
            BufReader::with_capacity(BUFFER, &mut from_us),
        );
        tokio::select! {
            _ = copy_buf(&mut from_broker, &mut to_us) => {}
            _ = copy_buf(&mut from_us, &mut to_broker) => {}
        }
    });
    let (open, greeting) = watch::channel(None);
    Ok((Overheard { stream, start: Vec::new(), open }, greeting))
}

/// Keeps the broker's open frame, which says how it spells addresses and which fe2o3-amqp does not show.
pub struct Overheard {
    stream: DuplexStream,
    /// All that came until then.
    start: Vec<u8>,
    open: watch::Sender<Option<Open>>,
}

impl fmt::Debug for Overheard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a socket")
    }
}

/// Skips protocol headers and SASL frames.
fn open_frame(mut bytes: &[u8]) -> Option<Open> {
    const SASL: u8 = 1;
    loop {
        let (&[a, b, c, d, words, kind, ..], _) = bytes.split_first_chunk::<8>()?;
        let is_header = bytes.starts_with(b"AMQP");
        let (frame, rest) = bytes.split_at_checked(if is_header {
            8
        } else {
            (u32::from_be_bytes([a, b, c, d]) as usize).max(8)
        })?;
        if !is_header
            && kind != SASL
            && let Ok(Performative::Open(open)) = serde_amqp::from_slice(frame.get(usize::from(words) * 4..)?)
        {
            return Some(open);
        }
        bytes = rest;
    }
}

impl AsyncRead for Overheard {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        if self.open.borrow().is_none() {
            self.start.extend(&buffer.filled()[before..]);
            self.open.send_replace(open_frame(&self.start));
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Overheard {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
