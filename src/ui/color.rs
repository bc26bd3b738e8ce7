//! Colours.

use serde::Deserialize;

/// Red, green, blue and straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Color = Color([255; 4]);
    pub const BLACK: Color = Color([0, 0, 0, 255]);

    /// Reads `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: &str) -> Option<Color> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let value = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Color((value << 8 | 0xff).to_be_bytes())),
            8 => Some(Color(value.to_be_bytes())),
            _ => None,
        }
    }

    pub fn rgb(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }

    /// Multiplies the alpha.
    pub fn fade(self, opacity: f32) -> Color {
        let [red, green, blue, alpha] = self.0;
        Color([red, green, blue, (f32::from(alpha) * opacity.clamp(0.0, 1.0)).round() as u8])
    }

    pub fn mix(self, other: Color, amount: f32) -> Color {
        Color(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * amount).round() as u8
        }))
    }

    pub fn lighten(self, amount: f32) -> Color {
        self.mix(Color([255, 255, 255, self.0[3]]), amount)
    }

    pub fn darken(self, amount: f32) -> Color {
        self.mix(Color([0, 0, 0, self.0[3]]), amount)
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Color, String> {
        Color::from_hex(&text).ok_or_else(|| format!("expected \"#rrggbb\" or \"#rrggbbaa\", found {text:?}"))
    }
}
