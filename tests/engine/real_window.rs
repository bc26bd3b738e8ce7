//! A real window, driven by `xdotool` and `xclip`. Its tests need an X display to themselves, so they run only when asked:
//! `xvfb-run -a -s '-screen 0 1280x720x24' cargo test --test engine -- --ignored --test-threads 1`.
//! Screenshots go to `target/tmp/screenshots/`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{PATIENCE, Workshop, checkout, signal};

pub const SETTINGS: &str = "home/settings/settings.ron";
/// Where ALSA puts what would have been played, as 16-bit stereo at 48 kHz.
pub const HEARD: &str = "heard.raw";

pub struct Window {
    child: Child,
    screen_file: PathBuf,
    inputs: u64,
}

fn tool(program: &str, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(program).args(arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(output.status.success(), "{program} {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn shows(screen: &Value, part: &str) -> bool {
    items(&screen["texts"]).any(|text| text.as_str().unwrap().contains(part))
}

impl Window {
    /// As `cargo run` would open it, on a copy of the checkout's mods.
    pub fn open(workshop: &Workshop) -> Window {
        Window::open_with(workshop, "")
    }

    pub fn open_with(workshop: &Workshop, arguments: &str) -> Window {
        for folder in ["mods", "data"] {
            workshop.copy(&checkout().join(folder), folder);
        }
        // A callout could stand over a cell that a test clicks.
        if !workshop.path(SETTINGS).exists() {
            workshop.write(SETTINGS, r#"(format: 1, language: "en", settings: {}, hints: (off: true))"#);
        }
        let screen_file = workshop.path("screen.json");
        let mut command = workshop.command(arguments);
        command.env("DISPLAY", std::env::var_os("DISPLAY").expect("an X display"));
        command.env("RIFTLOOM_ROOT", workshop.path("")).env("RIFTLOOM_SCREEN_FILE", &screen_file);
        command.env("RIFTLOOM_SEED", "1");
        let device = format!("pcm.default {{ type file; slave.pcm {{ type null }}; file {HEARD:?} }}");
        workshop.write("alsa.conf", device);
        // Relative, since ALSA splits this at spaces.
        command.env("ALSA_CONFIG_PATH", "alsa.conf");
        let _ = fs::remove_file(&screen_file);
        Window { child: command.spawn().unwrap(), screen_file, inputs: 0 }
    }

    /// The screen, once every input has been handled, the cues have played and the condition holds.
    #[track_caller]
    pub fn until(&self, condition: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let screen: Value =
                serde_json::from_slice(&fs::read(&self.screen_file).unwrap_or_default()).unwrap_or_default();
            if screen["inputs"] == self.inputs && screen["busy"] == false && condition(&screen) {
                return screen;
            }
            assert!(started.elapsed() < PATIENCE, "after {} inputs the screen is still {screen}", self.inputs);
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    #[track_caller]
    pub fn screen(&self) -> Value {
        self.until(|_| true)
    }

    pub fn click(&mut self, x: f64, y: f64) {
        tool("xdotool", &["mousemove", &format!("{x:.0}"), &format!("{y:.0}"), "click", "1"]);
        self.inputs += 1;
    }

    /// A target that has no id goes by its text.
    #[track_caller]
    pub fn press(&mut self, id: &str) {
        let find = |screen: &Value| {
            items(&screen["targets"])
                .find(|target| target["id"] == id || (target["id"].is_null() && target["text"] == id))
                .cloned()
        };
        let target = find(&self.until(|screen| find(screen).is_some())).unwrap();
        let number = |key: &str| target[key].as_f64().unwrap();
        self.click(number("x") + number("width") / 2.0, number("y") + number("height") / 2.0);
    }

    /// A key by the name that `xdotool` has for it.
    pub fn key(&mut self, name: &str) {
        tool("xdotool", &["key", name]);
        self.inputs += 1;
    }

    pub fn key_with_caps_lock(&mut self, name: &str) {
        tool("xdotool", &["key", "Caps_Lock", name, "Caps_Lock"]);
        self.inputs += 1;
    }

    /// A key by the name that widgets have for it.
    pub fn named_key(&mut self, name: &str) {
        let (modifiers, key) = name.split_at(name[..name.len() - 1].rfind('+').map_or(0, |plus| plus + 1));
        let symbol = match key {
            "enter" => "Return".into(),
            "page_up" => "Prior".into(),
            "page_down" => "Next".into(),
            "backspace" => "BackSpace".into(),
            "space" => key.into(),
            _ if key.len() == 1 => format!("{:#x}", key.as_bytes()[0]),
            _ => key[..1].to_uppercase() + &key[1..],
        };
        self.key(&format!("{modifiers}{symbol}"));
    }

    /// Has some inputs reach the window together, as they do after a slow frame.
    pub fn in_one_frame(&mut self, inputs: impl FnOnce(&mut Window)) {
        self.screen();
        signal(&self.child, "STOP");
        inputs(self);
        signal(&self.child, "CONT");
    }

    /// Waits for the program to end by itself.
    pub fn closed(mut self) {
        assert!(self.child.wait().unwrap().success());
    }

    /// Turns the wheel over the middle of the window until a target is in view.
    pub fn scroll_to(&self, id: &str) {
        self.until(|screen| {
            let is_in_view = items(&screen["targets"]).any(|target| target["id"] == id);
            if !is_in_view {
                tool("xdotool", &["mousemove", "700", "500", "click", "5", "sleep", "0.2"]);
            }
            is_in_view
        });
    }

    pub fn click_cell(&mut self, cell: u64) {
        let board = self.screen()["boards"][0].take();
        let (number, columns) = (|key: &str| board[key].as_f64().unwrap(), board["columns"].as_u64().unwrap());
        let centre = |index: u64| (index as f64 + 0.5) * number("tile");
        self.click(number("x") + centre((cell - 1) % columns), number("y") + centre((cell - 1) / columns));
    }

    pub fn pieces(&self) -> Vec<Value> {
        items(&self.screen()["boards"][0]["pieces"]).cloned().collect()
    }

    pub fn piece(&self, id: &Value) -> Option<Value> {
        self.pieces().into_iter().find(|piece| piece["id"] == *id)
    }

    pub fn screenshot(&self, name: &str) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
        fs::create_dir_all(&folder).unwrap();
        tool("import", &["-window", "root", folder.join(format!("{name}.png")).to_str().unwrap()]);
    }

    pub fn has_pure_magenta(&self) -> bool {
        let pixels = tool("import", &["-window", "root", "-depth", "8", "rgb:-"]);
        pixels.chunks(3).filter(|pixel| *pixel == [255, 0, 255]).count() > 500
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// Another program that offers a text on the clipboard, until it is dropped.
pub struct Copied(Child);

impl Copied {
    pub fn new(text: &str) -> Copied {
        let mut xclip = Command::new("xclip");
        xclip.args(["-selection", "clipboard", "-quiet"]).stdin(Stdio::piped());
        let mut copied = Copied(xclip.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("xclip"));
        copied.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let started = Instant::now();
        while Command::new("xclip").args(["-selection", "clipboard", "-out"]).output().unwrap().stdout
            != text.as_bytes()
        {
            assert!(started.elapsed() < PATIENCE, "the text never reached the clipboard");
            std::thread::sleep(Duration::from_millis(30));
        }
        copied
    }

    pub fn stop_answering(&self) {
        signal(&self.0, "STOP");
    }
}

impl Drop for Copied {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}
