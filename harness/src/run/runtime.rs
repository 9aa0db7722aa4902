use tokio::runtime::{Builder, Handle, Runtime};

/// Runs asynchronous work to its end, on a thread of its own, since the caller may be inside a runtime already.
pub fn block_on<T: Send>(work: impl AsyncFnOnce() -> T + Send) -> T {
    with_runtime(Builder::new_multi_thread(), |runtime| runtime.block_on(work()))
}

/// The same with all of its tasks on that thread, where they wake each other at no cost. It is given a second runtime,
/// for what must not take that thread's time.
pub fn block_on_one_thread<T: Send>(work: impl AsyncFnOnce(&Handle) -> T + Send) -> T {
    with_runtime(Builder::new_multi_thread(), |elsewhere| {
        with_runtime(Builder::new_current_thread(), |runtime| runtime.block_on(work(elsewhere.handle())))
    })
}

fn with_runtime<T: Send>(mut builder: Builder, work: impl FnOnce(&Runtime) -> T + Send) -> T {
    let run = || {
        let runtime = builder.enable_all().build().expect("the system has room for a runtime");
        let result = work(&runtime);
        // A party that hangs must not keep the result from its reader.
        runtime.shutdown_background();
        result
    };
    std::thread::scope(|scope| scope.spawn(run).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
