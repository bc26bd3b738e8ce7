//! The page that screens are laid out on. It never has fewer units than games count on, so at an interface size above
//! 100% it is larger than the window, which then moves over it as a magnifier does.

use super::Ui;
use crate::ui::geometry::{Point, Rect, point, rect};
use crate::ui::key::{Code, Key};

/// The least that the page has, in the units of widgets.
const UNITS: (f32, f32) = (1280.0, 720.0);
/// The part of the window, along each edge, in which the pointer moves the view.
const EDGE: f32 = 0.12;
/// The part of the window that a key moves the view by.
const KEY_STEP: f32 = 0.25;
/// The room left around the focus, in units.
const FOCUS_MARGIN: f32 = 48.0;

impl Ui {
    /// Follows the window's size, in pixels.
    pub fn resize(&mut self, width: f32, height: f32) {
        let window = rect(0.0, 0.0, width.max(1.0), height.max(1.0));
        let units = point(UNITS.0 + self.side_width, UNITS.1);
        let scale = (window.width / units.x).min(window.height / units.y) * self.player.comfort.ui_scale;
        if (window, scale) != (self.window, self.scale) {
            let least = units * scale;
            let (width, height) = (window.width.max(least.x.round()), window.height.max(least.y.round()));
            let corner = window.center() - point(width, height) * 0.5;
            (self.window, self.scale) = (window, scale);
            self.page = rect(corner.x.round(), corner.y.round(), width, height);
            self.lay_out();
        }
    }

    /// The window, less the engine's own panel at its right.
    pub(in crate::ui) fn game_area(&self) -> Rect {
        Rect { width: self.window.width - self.side_width * self.scale, ..self.window }
    }

    /// Pushing into an edge shows what lies beyond it; drawing back leaves the view where it is.
    pub(super) fn pan_with_pointer(&mut self, at: Point) {
        let along = |corner: f32, at: f32, window: f32, page: f32| {
            let depth = |from_edge: f32| ((from_edge / (EDGE * window) - 0.2) / 0.8).clamp(0.0, 1.0);
            let hidden = page - window;
            corner.max(-hidden * depth(at)).min(-hidden * (1.0 - depth(window - at)))
        };
        let (page, window) = (self.page, self.window);
        let corner =
            point(along(page.x, at.x, window.width, page.width), along(page.y, at.y, window.height, page.height));
        self.pan_by(corner - page.origin());
    }

    /// Returns whether the key moves the view.
    pub(super) fn pan_with_key(&mut self, key: Key) -> bool {
        let direction = match key.code {
            _ if !key.ctrl || self.page == self.window || self.binds(key) => return false,
            Code::Left => point(1.0, 0.0),
            Code::Right => point(-1.0, 0.0),
            Code::Up => point(0.0, 1.0),
            Code::Down => point(0.0, -1.0),
            _ => return false,
        };
        self.pan_by(direction * (self.window.width * KEY_STEP));
        true
    }

    /// Brings the keyboard's focus into view, if it has moved since this was last done.
    pub(super) fn pan_to_focus(&mut self) {
        if self.page == self.window {
            return;
        }
        let (spot, area) = self.ring().unzip();
        if std::mem::replace(&mut self.panned_to, spot) != spot
            && let Some(wanted) = area.map(|area| area.inset(-FOCUS_MARGIN * self.scale))
        {
            self.pan_by(wanted.kept_inside(self.window).origin() - wanted.origin());
        }
    }

    fn pan_by(&mut self, step: Point) {
        let x = (self.page.x + step.x).round().clamp(self.window.width - self.page.width, 0.0);
        let y = (self.page.y + step.y).round().clamp(self.window.height - self.page.height, 0.0);
        if (x, y) != (self.page.x, self.page.y) {
            self.page = Rect { x, y, ..self.page };
            self.layout.corner = self.page.origin();
            self.settle();
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::ui::Event;
    use crate::ui::geometry::point;
    use crate::ui::testing::{Driver, button};

    fn magnified_corners() -> Driver {
        let row =
            |left, right| json!({ "type": "row", "justify": "between", "children": [button(left), button(right)] });
        let mut driver =
            Driver::new(json!({ "type": "column", "justify": "between", "children": [row("a", "b"), row("c", "d")] }));
        driver.app.comfort.ui_scale = 1.5;
        driver.wait(0.0);
        driver
    }

    fn in_view(driver: &Driver) -> Vec<String> {
        driver.ui.report().targets.into_iter().map(|target| target.text).collect()
    }

    #[test]
    fn the_pointer_reaches_every_corner_of_a_magnified_screen() {
        let mut driver = magnified_corners();
        assert!(in_view(&driver).is_empty());
        for (name, x, y) in [("a", 15.0, 10.0), ("d", 1265.0, 710.0), ("b", 1265.0, 10.0), ("c", 15.0, 710.0)] {
            driver.send(Event::Move(point(x, y)));
            driver.click(point(x, y));
            assert_eq!(driver.received(), json!([{ "press": name }]));
        }
        driver.send(Event::Move(point(640.0, 360.0)));
        assert_eq!(in_view(&driver), ["c"]);
    }

    #[test]
    fn the_view_follows_the_focus_and_keys_move_it() {
        let mut driver = magnified_corners();
        for name in ["a", "b", "c", "d"] {
            driver.keys("tab");
            driver.wait(0.0);
            assert_eq!(in_view(&driver), [name]);
        }
        driver.keys("ctrl+left ctrl+left");
        driver.wait(0.0);
        assert_eq!(in_view(&driver), ["c"]);
    }
}
