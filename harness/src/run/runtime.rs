/// Runs asynchronous work to its end, on a thread of its own, since the caller may be inside a runtime already.
pub fn block_on<T: Send>(work: impl AsyncFnOnce() -> T + Send) -> T {
    let run = || {
        let runtime = tokio::runtime::Runtime::new().expect("the system has room for a runtime");
        let result = runtime.block_on(work());
        // A party that hangs must not keep the result from its reader.
        runtime.shutdown_background();
        result
    };
    std::thread::scope(|scope| scope.spawn(run).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
