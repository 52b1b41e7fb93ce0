//! Listeners that stop, with their open connections, when dropped.

use std::collections::HashMap;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Query;
use axum::http::{Method, StatusCode, Uri};
use axum_server::tls_rustls::RustlsConfig;
use rustls::ServerConfig;
use tokio::runtime::{Builder, Runtime};

/// Has a thread of its own, so it still answers while a test blocks on a child process.
pub(super) struct Server(Mutex<Option<Runtime>>);

impl Server {
    pub fn http(listener: TcpListener, app: Router) -> Self {
        Self::spawn(
            async move { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await },
        )
    }

    pub fn https(listener: TcpListener, tls: Arc<ServerConfig>, app: Router) -> Self {
        Self::spawn(async move {
            axum_server::from_tcp_rustls(listener, RustlsConfig::from_config(tls))?
                .serve(app.into_make_service())
                .await
        })
    }

    pub fn unix(path: &Path, app: Router) -> Self {
        let listener = UnixListener::bind(path).expect("bind a Unix socket");
        listener.set_nonblocking(true).expect("set non-blocking");
        Self::spawn(
            async move { axum::serve(tokio::net::UnixListener::from_std(listener)?, app).await },
        )
    }

    fn spawn(serve: impl Future<Output = std::io::Result<()>> + Send + 'static) -> Self {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .expect("start a runtime");
        runtime.spawn(async { serve.await.expect("serve") });
        Self(Mutex::new(Some(runtime)))
    }

    /// Returns once the socket is closed.
    pub fn stop(&self) {
        if let Some(runtime) = self.0.lock().unwrap().take() {
            // Tokio refuses to drop a runtime from async code.
            let stopping = std::thread::spawn(move || drop(runtime));
            stopping.join().expect("stop the server");
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A fake proxy or metadata server. It logs and refuses everything.
pub(super) struct Backstop {
    pub address: SocketAddr,
    log: Arc<Mutex<Vec<String>>>,
    _server: Server,
}

impl Backstop {
    pub fn start() -> Self {
        let log = Arc::<Mutex<Vec<String>>>::default();
        let seen = Arc::clone(&log);
        let refuse = Router::new().fallback(move |method: Method, uri: Uri| async move {
            seen.lock().unwrap().push(format!("{method} {uri}"));
            StatusCode::FORBIDDEN
        });
        let (listener, address) = ephemeral_listener();
        Self { address, log, _server: Server::http(listener, refuse) }
    }

    pub fn requests(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }
}

pub(super) fn ephemeral_listener() -> (TcpListener, SocketAddr) {
    let listener =
        TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("bind to loopback: is lo up?");
    listener.set_nonblocking(true).expect("set non-blocking");
    let address = listener.local_addr().expect("local address");
    (listener, address)
}

pub(super) type Parameters = HashMap<String, String>;

pub(super) fn query_parameters(uri: &Uri) -> Parameters {
    Query::try_from_uri(uri).map_or_else(|_| Parameters::new(), |Query(parameters)| parameters)
}

pub(super) fn path_and_query(uri: &Uri) -> String {
    uri.path_and_query().map_or_else(String::new, ToString::to_string)
}

/// Skips empty segments, because az sometimes doubles the leading slash.
pub(super) fn path_segments(path: &str) -> Vec<&str> {
    path.split('/').filter(|part| !part.is_empty()).collect()
}
