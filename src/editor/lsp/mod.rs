//! The language server: the protocol's loop, over standard input and output.

mod completion;
mod cursor;
mod hover;
mod outline;
mod protocol;
mod symbols;
mod workspace;

use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::diagnostic::Diagnostic;
use cursor::Cursor;
use workspace::Workspace;

/// How long typing must pause before the mods load again.
const PAUSE: Duration = Duration::from_millis(120);

/// Serves one editor until it leaves.
pub fn serve() -> Result<(), Diagnostic> {
    let broken = |error: &dyn std::error::Error| Diagnostic::error(format!("the link to the editor broke: {error}"));
    let (connection, threads) = Connection::stdio();
    let (id, editor) = connection.initialize_start().map_err(|error| broken(&error))?;
    let greeting = json!({
        "serverInfo": { "name": "riftloom", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": ["\"", ":", ".", "(", "["] },
            "hoverProvider": true,
            "definitionProvider": true,
        },
    });
    connection.initialize_finish(id, greeting).map_err(|error| broken(&error))?;
    if editor["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        connection.sender.send(request_to_watch().into()).map_err(|error| broken(&error))?;
    }
    converse(&connection);
    drop(connection);
    threads.join().map_err(|error| broken(&error))
}

/// Files also change outside the editor, as on a switch of branches.
fn request_to_watch() -> Request {
    let options = json!({ "watchers": [{ "globPattern": "**/*.{ron,lua,json,svg,png,wav}" }] });
    let watch = json!({ "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": options });
    Request::new(0.into(), "client/registerCapability".into(), json!({ "registrations": [watch] }))
}

fn converse(connection: &Connection) {
    let mut workspace = Workspace::default();
    // If the editor has gone, the next read ends the loop.
    let send = |message: Message| drop(connection.sender.send(message));
    loop {
        let waiting = workspace.has_news().then(|| connection.receiver.recv_timeout(PAUSE).ok()).flatten();
        if waiting.is_none() {
            for params in workspace.news() {
                send(Notification::new("textDocument/publishDiagnostics".into(), params).into());
            }
        }
        match waiting.or_else(|| connection.receiver.recv().ok()) {
            Some(Message::Request(request)) => send(answer(&mut workspace, request).into()),
            Some(Message::Notification(notice)) if notice.method != "exit" => take_notice(&mut workspace, &notice),
            Some(Message::Response(_)) => {}
            _ => return,
        }
    }
}

fn take_notice(workspace: &mut Workspace, Notification { method, params }: &Notification) {
    let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
    let changed = params["contentChanges"].as_array().and_then(|changes| changes.last());
    match (method.as_str(), changed.unwrap_or(&params["textDocument"])["text"].as_str()) {
        ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => workspace.set(uri, text),
        ("textDocument/didClose", _) => workspace.close(uri),
        ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => workspace.touch(),
        _ => {}
    }
}

fn answer(workspace: &mut Workspace, Request { id, method, params }: Request) -> Response {
    let (feature, needs_fresh_load): (fn(&Cursor) -> Option<Value>, bool) = match method.as_str() {
        "textDocument/completion" => (completion::complete, false),
        "textDocument/hover" => (hover::hover, true),
        "textDocument/definition" => (symbols::definition, true),
        "shutdown" => return Response::new_ok(id, Value::Null),
        _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("`{method}` is not supported")),
    };
    let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
    let result = workspace
        .open_file(uri, needs_fresh_load)
        .and_then(|(index, file)| feature(&Cursor::new(index, &file, protocol::offset(&file, &params["position"])?)?));
    Response::new_ok(id, result)
}
