//! The text front end: the same widget tree, for a terminal or a pipe.
//!
//! All output passes through [`printable`], so no control character from a mod reaches the terminal.

mod board;
mod page;
mod session;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use page::Page;
use session::Session;

use super::{App, Widget};
use crate::diagnostic::printable;

const POLL_EVERY: Duration = Duration::from_millis(20);
const LONGEST_LINE: u64 = 4096;

/// Gives the text for a locale key, as [`App::text`] does.
pub type Locale<'a> = &'a dyn Fn(&str) -> String;

/// The screen as [`run`] shows it.
pub fn render(screen: &Widget, locale: Locale) -> String {
    printable(&Page::new(screen, None, locale).text).into_owned()
}

/// Shows the app and obeys lines of input, until the app finishes or the input ends.
pub fn run(app: &mut dyn App, input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let outcome = converse(app, &read_lines(input), &mut output);
    if !app.finished() {
        app.close();
    }
    outcome
}

fn converse(app: &mut dyn App, lines: &Receiver<io::Result<String>>, output: &mut impl Write) -> io::Result<()> {
    let mut session = Session::default();
    loop {
        app.poll();
        let said = session.catch_up(app);
        if !said.is_empty() {
            output.write_all(printable(&said).as_bytes())?;
            output.flush()?;
        }
        if app.finished() {
            return Ok(());
        }
        match lines.recv_timeout(POLL_EVERY) {
            Ok(Ok(line)) if line.trim() == "quit" => return Ok(()),
            Ok(line) => session.obey(app, line?.trim()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return writeln!(output),
        }
    }
}

/// Reads on a thread, so that reloads are noticed while no line comes.
fn read_lines(mut input: impl BufRead + Send + 'static) -> Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        while let Some(line) = read_line(&mut input).transpose() {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned()))
}
