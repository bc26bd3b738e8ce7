//! An announcement across the screen.

use super::Painter;
use crate::ui::color::Color;
use crate::ui::cue::{Banner, Effect};
use crate::ui::draw::Picture;
use crate::ui::fonts::{Face, Font, Paragraph};
use crate::ui::geometry::{Rect, point, rect};
use crate::ui::player::ease_out;
use crate::ui::theme::{THEME, named};
use crate::ui::widget::TextStyle;

/// How long it takes to open, and to close, in seconds.
const SWEEP: f32 = 0.2;
/// Screens have their title and a boss's health above this.
const BELOW_HEADERS: f32 = 116.0;
const MOST_BRIEF: usize = 3;

impl Painter<'_> {
    pub(super) fn banners(&mut self) {
        let mut brief = Vec::new();
        for playing in &self.ui.player.playing {
            match &playing.effect {
                Effect::Banner(banner) if self.ui.player.comfort.is_instant() => brief.push(banner),
                Effect::Banner(banner) => {
                    self.banner(banner, ease_out(playing.age / SWEEP), ease_out((playing.lasts - playing.age) / SWEEP));
                }
                _ => {}
            }
        }
        self.brief_banners(&brief[brief.len().saturating_sub(MOST_BRIEF)..]);
    }

    /// At instant speed play goes on under them, so they are small and keep to the top.
    fn brief_banners(&mut self, banners: &[&Banner]) {
        let (window, margin, font) = (self.ui.game_area(), self.pixels(8.0), Font::of(TextStyle::Body, self.scale));
        let mut top = self.pixels(BELOW_HEADERS);
        self.list.clip(window);
        for banner in banners {
            let words = banner.detail.as_ref().map_or(banner.text.clone(), |more| format!("{} · {more}", banner.text));
            let mut lines = Paragraph::new(&words, font).lines((640.0 * self.scale).min(window.width - 4.0 * margin));
            lines.truncate(3);
            let width = lines.iter().map(|line| line.width).fold(0.0, f32::max);
            let area = rect(window.center().x - width / 2.0, top, width, lines.len() as f32 * font.line_height());
            self.slip(area.inset(-margin).snap());
            for (row, line) in lines.iter().enumerate() {
                let left = point(area.x, top + (row as f32 + 0.5) * font.line_height());
                self.list.text(&line.text, left, font, banner.color.unwrap_or(named("accent")).lighten(0.45));
            }
            top = area.bottom() + 2.5 * margin;
        }
    }

    /// `arrived` rises from 0 as it opens, and `staying` falls to 0 as it closes.
    fn banner(&mut self, banner: &Banner, arrived: f32, staying: f32) {
        let (window, color, presence) =
            (self.ui.game_area(), banner.color.unwrap_or(named("accent")), arrived.min(staying));
        let (arrived, staying) = if self.ui.player.comfort.reduced_motion { (1.0, 1.0) } else { (arrived, staying) };
        let title =
            (banner.text.as_str(), Font::new(Face::Serif, THEME.sizes.title * 1.4 * self.scale), color.lighten(0.45));
        let detail = banner
            .detail
            .as_deref()
            .map(|text| (text, Font::new(Face::Sans, THEME.sizes.body * 1.15 * self.scale), named("text")));
        let portrait = if banner.sprite.is_some() { self.pixels(128.0) } else { 0.0 };
        let (gap, mut lines) = (portrait * 0.2, Vec::new());
        let widest = (860.0 * self.scale).min(window.width - portrait - gap - self.pixels(32.0));
        for (text, font, ink) in [title].into_iter().chain(detail) {
            lines.extend(Paragraph::new(text, font).lines(widest).into_iter().take(6).map(|line| (line, font, ink)));
        }
        let text_width = lines.iter().map(|(line, ..)| line.width).fold(0.0, f32::max);
        let text_height: f32 = lines.iter().map(|(_, font, _)| font.line_height()).sum();
        let height = text_height.max(portrait * 0.8) + self.pixels(44.0);
        let band = Rect::around(window.at(point(0.5, 0.44)), window.width, height * arrived.min(staying)).snap();

        self.list.clip(window);
        let (top, bottom) = (THEME.darkness.mix(color, 0.1), THEME.darkness.mix(color, 0.3));
        self.list.gradient(band, 0.0, top.fade(0.93 * presence), bottom.fade(0.93 * presence));
        for y in [band.y, band.bottom()] {
            let (middle, gem) = (point(window.center().x, y), self.pixels(11.0));
            self.list.diamond(middle, window.width * 1.3 * arrived, self.pixels(4.0), color.fade(presence));
            self.list.diamond(middle, gem * 1.6, gem, color.lighten(0.5).fade(presence));
        }
        self.list.clip(band);
        let middle = band.center() + point((staying - arrived) * -140.0 * self.scale + (portrait + gap) / 2.0, 0.0);
        if let Some(sprite) = &banner.sprite {
            let area = Rect::around(middle - point((text_width + portrait) / 2.0 + gap, 0.0), portrait, portrait);
            self.list.sprite(Picture { tint: Color::WHITE.fade(presence), ..Picture::new(sprite, area, Some(color)) });
        }
        let mut top = middle.y - text_height / 2.0;
        for (line, font, ink) in lines {
            let left = point(middle.x - line.width / 2.0, top + font.line_height() / 2.0);
            self.list.text(&line.text, left + point(0.0, self.pixels(2.0)), font, Color::BLACK.fade(0.6 * presence));
            self.list.text(&line.text, left, font, ink.fade(presence));
            top += font.line_height();
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::ui::draw::Shape;
    use crate::ui::testing::{Driver, column};

    #[test]
    fn its_words_keep_inside_the_window_and_clear_of_the_side_panel() {
        for (side_width, ui_scale, right_edge) in [(320.0, 1.0, 1024.0), (0.0, 2.0, 1280.0)] {
            let mut driver = Driver::new(column(json!([])));
            (driver.app.side_width, driver.app.comfort.ui_scale) = (side_width, ui_scale);
            let banner = json!({ "type": "banner", "text": "Dawn", "detail": "word ".repeat(40), "sprite": "a:face" });
            driver.show(column(json!([])), json!([banner]));
            driver.wait(0.5);
            let spans = driver.ui.draw().shapes.into_iter().filter_map(|shape| match shape {
                Shape::Text { text, start, font, .. } => Some((start.x, start.x + font.width(&text))),
                _ => None,
            });
            let spans: Vec<_> = spans.collect();
            assert!(
                spans.len() > 2 && spans.iter().all(|(left, right)| *left >= 0.0 && *right <= right_edge),
                "{spans:?}"
            );
        }
    }
}
