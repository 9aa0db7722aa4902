//! A relay on loopback that can cut, stall or slow the connections to a broker.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::Fault;

/// When slowed, so many bytes pass at a time, with this pause between. Most frames are thus split.
const TRICKLE: (usize, Duration) = (100, Duration::from_millis(1));

type Condition = watch::Receiver<Option<Fault>>;

/// It ends, with all its connections, when it is dropped.
pub struct Relay {
    pub address: SocketAddr,
    fault: watch::Sender<Option<Fault>>,
    _listening: JoinSet<()>,
}

impl Relay {
    pub async fn start(broker: (String, u16)) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let (address, (fault, condition)) = (listener.local_addr()?, watch::channel(None));
        let mut _listening = JoinSet::new();
        _listening.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                while connections.try_join_next().is_some() {}
                connections.spawn(carry(client, broker.clone(), condition.clone()));
            }
        });
        Ok(Self { address, fault, _listening })
    }

    /// `None` heals it.
    pub fn set(&self, fault: Option<Fault>) {
        self.fault.send_replace(fault);
    }

    /// Sets [`Fault::Cut`], and returns when every connection is broken.
    pub async fn cut(&self) {
        self.set(Some(Fault::Cut));
        // Only the listener and the connections watch.
        while self.fault.receiver_count() > 1 {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    }
}

async fn carry(mut client: TcpStream, broker: (String, u16), condition: Condition) -> io::Result<()> {
    let mut cutting = condition.clone();
    let both_ways = async {
        let mut server = TcpStream::connect(broker).await?;
        [&client, &server].into_iter().try_for_each(|socket| socket.set_nodelay(true))?;
        let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
        tokio::try_join!(
            pass(from_client, to_server, condition.clone()),
            pass(from_server, to_client, condition)
        )
        .map(drop)
    };
    tokio::select! {
        biased;
        _ = cutting.wait_for(|fault| *fault == Some(Fault::Cut)) => Ok(()),
        ended = both_ways => ended,
    }
}

async fn pass(mut from: ReadHalf<'_>, mut to: WriteHalf<'_>, mut condition: Condition) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    loop {
        let length = from.read(&mut buffer).await?;
        let mut rest = &buffer[..length];
        while !rest.is_empty() {
            let fault =
                *condition.wait_for(|fault| *fault != Some(Fault::Stall)).await.map_err(io::Error::other)?;
            let is_slow = fault == Some(Fault::Slow);
            let piece;
            (piece, rest) = rest.split_at(if is_slow { rest.len().min(TRICKLE.0) } else { rest.len() });
            to.write_all(piece).await?;
            if is_slow {
                tokio::time::sleep(TRICKLE.1).await;
            }
        }
        if length == 0 {
            return to.shutdown().await;
        }
    }
}
