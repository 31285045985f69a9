//! The `serve` protocol: one JSON request a line, and one answer a line. See docs/contributing/serve.md.

mod contents;
mod folders;
mod history;
mod line;
mod methods;
mod panel;
mod wire;

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;

use scratch_vault_plugin::Engine;
use serde_json::{Value, json};
use wire::{Failure, Request};

use crate::hosts::surrogates;

const MAX_LINE_BYTES: u64 = 256 << 20;
/// Past this many, the threads of earlier sessions are let go once they have done their work.
const MAX_THREADS: usize = 256;

/// Answers until the input ends. Each session has a thread, since one may be waiting for another's loan.
pub fn serve(
    engine: &Engine,
    mut input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let output = &Mutex::new(output);
    thread::scope(|scope| {
        let mut queues: HashMap<(String, bool), Sender<Request>> = HashMap::new();
        while let Some(request) = next_request(&mut input)? {
            let request = match request {
                Ok(request) => request,
                Err((id, failure)) => {
                    answer(output, &id, Err(failure));
                    continue;
                }
            };
            // Here, and not in a queue, so that the host can tell a busy server from one that has stopped.
            if request.method == "ping" {
                answer(output, &request.id, Ok(json!({})));
                continue;
            }
            if request.method == "hello" {
                // A failure shows again when someone purges, and has no session to be told to here.
                scope.spawn(|| drop(engine.apply_retention()));
            }
            let session = request.params["session"]["id"].as_str().unwrap_or_default().to_owned();
            // A panel must not hold up its session's calls.
            let key = (session, panel::method(&request.method).is_some());
            if queues.len() >= MAX_THREADS && !queues.contains_key(&key) {
                queues.clear();
            }
            let queue = queues.entry(key).or_insert_with(|| {
                let (queue, requests) = channel();
                scope.spawn(move || {
                    requests.into_iter().for_each(|request| handle(engine, &request, output))
                });
                queue
            });
            queue.send(request).map_err(io::Error::other)?;
        }
        Ok(())
    })
}

/// A line that is no request gives its id, if it has one, and its fault.
fn next_request(input: &mut impl BufRead) -> io::Result<Option<Result<Request, (Value, Failure)>>> {
    loop {
        let mut line = Vec::new();
        if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(Err((
                Value::Null,
                Failure::bad_request(format!(
                    "a request may have {} MiB at most",
                    MAX_LINE_BYTES >> 20
                )),
            ))));
        }
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() {
            return Ok(Some(Request::parse(&surrogates::replace_lone(text))));
        }
    }
}

fn handle(engine: &Engine, request: &Request, output: &Mutex<impl Write>) {
    let outcome = catch_unwind(AssertUnwindSafe(|| methods::call(engine, request)));
    let outcome = outcome.unwrap_or_else(|_| {
        Err(Failure { code: "internal", message: "the engine panicked".into() })
    });
    let has_line = outcome.as_ref().is_ok_and(|result| result["notes"]["person"].is_string());
    if answer(output, &request.id, outcome) && has_line {
        // If this fails, the person only hears the line once more.
        let _ = request.session().map(|session| engine.interceptor().delivered(&session));
    }
}

/// Returns whether it was written. If the host has gone, the input is about to end too.
fn answer(output: &Mutex<impl Write>, id: &Value, outcome: Result<Value, Failure>) -> bool {
    let line = match outcome {
        Ok(result) => json!({ "id": id, "result": result }),
        Err(Failure { code, message }) => {
            json!({ "id": id, "error": { "code": code, "message": message } })
        }
    };
    let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
    output.write_all(format!("{line}\n").as_bytes()).and_then(|()| output.flush()).is_ok()
}
