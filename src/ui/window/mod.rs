//! The window. It uses macroquad's platform layer directly, which gives input events in the order that they happened.

mod atlas;
mod display;
mod idle;
mod keys;
mod mesh;
mod renderer;
mod tessellate;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use display::display_available;
use idle::Idle;
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton, conf::Conf, window};
use renderer::Renderer;

use super::geometry::point;
use super::key::{Code, Key};
use super::{App, Comfort, Event, Input, Report, Ui};
use crate::sounds::Speaker;

/// The least time between frames, for a driver that does not wait for the display.
const FRAME: Duration = Duration::from_millis(8);
/// How often an idle window asks the app for news and checks its timers: soon after something happened, then later.
const DOZE: Duration = Duration::from_millis(12);
const SLEEP: Duration = Duration::from_millis(50);
const DOZES_FOR: Duration = Duration::from_secs(1);
/// After a longer frame, animation carries on from where it was rather than jump.
const LONGEST_STEP: f32 = 0.1;
const PASTE: Key = Key { code: Code::Char('v'), ctrl: true, shift: false };
/// What the system reports for one notch of the wheel.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

/// Opens the window and shows the app until it finishes or the window is closed. Call it from the main thread.
pub fn run(app: Box<dyn App>) {
    let conf = Conf {
        window_title: "Riftloom".into(),
        window_width: 1280,
        window_height: 720,
        window_resizable: true,
        high_dpi: true,
        fullscreen: app.comfort().full_screen,
        icon: None,
        ..Conf::default()
    };
    miniquad::start(conf, move || Box::new(Window::new(app)));
}

struct Window {
    app: Box<dyn App>,
    ui: Ui,
    renderer: Renderer,
    idle: Idle,
    speaker: Speaker,
    screen_file: Option<PathBuf>,
    /// What the last frame showed, written once that frame has reached the screen.
    unwritten: Option<Report>,
    /// The files of the last drop.
    dropped: Vec<PathBuf>,
    last_update: Instant,
    last_activity: Instant,
    has_changed: bool,
    /// Whether the last frame was shown again once all was quiet. miniquad drops an exposure that arrives during a
    /// frame without a word, and that second showing mends it.
    is_settled: bool,
    is_full_screen: bool,
    is_closed: bool,
}

impl Window {
    fn new(app: Box<dyn App>) -> Window {
        let (width, height) = window::screen_size();
        Window {
            is_full_screen: app.comfort().full_screen,
            app,
            ui: Ui::new(width, height),
            renderer: Renderer::new(),
            idle: Idle::new(),
            speaker: Speaker::default(),
            screen_file: std::env::var_os("RIFTLOOM_SCREEN_FILE").filter(|path| !path.is_empty()).map(PathBuf::from),
            unwritten: None,
            dropped: Vec::new(),
            last_update: Instant::now(),
            last_activity: Instant::now(),
            has_changed: true,
            is_settled: false,
            is_closed: false,
        }
    }

    fn handle(&mut self, event: Event) {
        self.last_activity = Instant::now();
        match event {
            _ if self.is_closed || self.app.finished() => {}
            Event::Key(key) if self.switches_full_screen(key) => self.app.toggle_full_screen(),
            Event::Key(PASTE) if self.app.is_typing() => {
                self.type_clipboard();
                self.ui.handle(self.app.as_mut(), event);
            }
            _ => self.ui.handle(self.app.as_mut(), event),
        }
    }

    fn type_clipboard(&mut self) {
        // On X11 miniquad's own reading drops the queued events, then waits for them, and for a hung owner, for ever.
        let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()).unwrap_or_default();
        for letter in text.trim().replace('\t', " ").chars() {
            if letter == '\n' || !letter.is_control() {
                self.app.type_key(&letter.to_string());
            }
        }
    }

    fn switches_full_screen(&self, key: Key) -> bool {
        let is_wanted = self.app.awaits_key() || (self.app.is_typing() && matches!(key.code, Code::Char(_)));
        !is_wanted && self.app.keys(Comfort::FULL_SCREEN).contains(&key)
    }

    /// Catches up with the app and the clock.
    fn step(&mut self) {
        self.app.poll();
        let (width, height) = window::screen_size();
        self.ui.resize(width, height);
        let seconds = std::mem::replace(&mut self.last_update, Instant::now()).elapsed().as_secs_f32();
        self.has_changed |= self.ui.update(self.app.as_mut(), seconds.min(LONGEST_STEP));
        self.has_changed |= self.renderer.shows_stale_sprites(self.app.sprites());
        let comfort = self.app.comfort();
        for sound in self.ui.take_sounds().iter().filter_map(|id| self.app.sounds().get(id)) {
            self.speaker.play(sound, comfort.volume);
        }
        if std::mem::replace(&mut self.is_full_screen, comfort.full_screen) != comfort.full_screen {
            window::set_fullscreen(comfort.full_screen);
            self.has_changed = true;
        }
    }

    /// Returns when there is a frame to show, or an event for miniquad to deliver.
    fn wait_for_news(&mut self) {
        while !self.has_changed && !self.app.finished() {
            if self.idle.wait(if self.last_activity.elapsed() < DOZES_FOR { DOZE } else { SLEEP }) {
                break;
            }
            if !std::mem::replace(&mut self.is_settled, true) {
                return;
            }
            self.step();
        }
        self.is_settled = false;
    }

    fn write_screen_file(&mut self) {
        if let Some((path, report)) = self.screen_file.as_ref().zip(self.unwritten.take())
            && let Err(error) = write_atomically(path, &report)
        {
            eprintln!("warning: cannot write {}: {error}", path.display());
            self.screen_file = None;
        }
    }
}

fn dropped_files() -> Vec<PathBuf> {
    (0..).map_while(window::dropped_file_path).collect()
}

fn write_atomically(path: &Path, report: &Report) -> std::io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec(report)?)?;
    file.persist(path)?;
    Ok(())
}

impl EventHandler for Window {
    fn update(&mut self) {
        self.write_screen_file();
        if self.is_closed || self.app.finished() {
            return window::order_quit();
        }
        // On Windows, miniquad notes a drop but sends no event for it.
        if cfg!(windows) && dropped_files() != self.dropped {
            self.files_dropped_event();
        }
        self.step();
        self.wait_for_news();
    }

    fn draw(&mut self) {
        if std::mem::take(&mut self.has_changed) {
            self.renderer.render(&self.ui.draw(), self.app.sprites(), self.ui.window);
            self.unwritten = self.screen_file.is_some().then(|| self.ui.report());
            self.last_activity = Instant::now();
        }
        std::thread::sleep(FRAME.saturating_sub(self.last_update.elapsed()));
        self.renderer.present();
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.handle(Event::Move(point(x, y)));
    }

    fn mouse_leave_event(&mut self) {
        self.handle(Event::Leave);
    }

    fn mouse_wheel_event(&mut self, _across: f32, up: f32) {
        self.handle(Event::Wheel(up / NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        match button {
            MouseButton::Left => self.handle(Event::Press(point(x, y))),
            MouseButton::Right => self.handle(Event::Key(Key::plain(Code::Escape))),
            _ => {}
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.handle(Event::Release(point(x, y)));
        }
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _repeat: bool) {
        let read = if self.app.is_typing() { keys::written } else { keys::typed };
        if let Some(key) = read(letter, modifiers) {
            self.handle(Event::Key(key));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, repeat: bool) {
        if let Some(key) = keys::pressed(code, modifiers, repeat, |key| !self.app.is_typing() && self.ui.binds(key)) {
            self.handle(Event::Key(key));
        }
    }

    fn files_dropped_event(&mut self) {
        self.last_activity = Instant::now();
        self.dropped = dropped_files();
        for path in &self.dropped {
            self.app.input(Input::File(path.clone()));
        }
    }

    fn quit_requested_event(&mut self) {
        if !self.is_closed && !self.app.finished() && !self.app.may_close() {
            self.last_activity = Instant::now();
            return window::cancel_quit();
        }
        if !std::mem::replace(&mut self.is_closed, true) && !self.app.finished() {
            self.app.close();
        }
    }
}
