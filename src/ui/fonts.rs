//! The fonts, and the measuring and wrapping of text.

use std::cell::RefCell;
use std::sync::{LazyLock, OnceLock};

use fontdue::FontSettings;

use super::theme::THEME;
use super::widget::TextStyle;
use crate::diagnostic::printable;
use crate::fonts::ModFonts;

/// Places in `typst_assets::fonts`, which has no names. A test checks them.
const LIBERTINUS_BOLD: usize = 1;
const DEJAVU_MONO: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Sans,
    Bold,
    Serif,
    Mono,
    Symbols,
    /// One that a mod brought, by its place in [`crate::fonts`].
    Mod(usize),
}

thread_local! {
    static MOD_FONTS: RefCell<ModFonts> = RefCell::default();
}

/// Sets the fonts to fall back on after the built-in ones.
pub fn fall_back_on(fonts: &ModFonts) {
    MOD_FONTS.with_borrow_mut(|current| current.clone_from(fonts));
}

/// Whether the built-in fonts can draw a character in every style.
pub fn is_built_in(letter: char) -> bool {
    [Face::Sans, Face::Symbols].into_iter().any(|face| face.outlines().has_glyph(letter))
}

impl Face {
    /// Each font is parsed when it is first needed, which takes tens of milliseconds.
    pub fn outlines(self) -> &'static fontdue::Font {
        fn load(bytes: Option<&[u8]>) -> fontdue::Font {
            let settings = FontSettings { load_substitutions: false, ..FontSettings::default() };
            bytes.and_then(|bytes| fontdue::Font::from_bytes(bytes, settings).ok()).expect("a built-in font is valid")
        }
        static FONTS: [LazyLock<fontdue::Font>; 5] = [
            LazyLock::new(|| load(Some(notosans::REGULAR_TTF))),
            LazyLock::new(|| load(Some(notosans::BOLD_TTF))),
            LazyLock::new(|| load(typst_assets::fonts().nth(LIBERTINUS_BOLD))),
            LazyLock::new(|| load(typst_assets::fonts().nth(DEJAVU_MONO))),
            LazyLock::new(|| load(Some(dejavu::sans::regular()))),
        ];
        match self {
            Face::Sans => &FONTS[0],
            Face::Bold => &FONTS[1],
            Face::Serif => &FONTS[2],
            Face::Mono => &FONTS[3],
            Face::Symbols => &FONTS[4],
            Face::Mod(place) => crate::fonts::outlines(place),
        }
    }

    /// In the font's own units, for each ASCII character that the face has. Nearly all text is measured from this.
    fn ascii_advances(self) -> Option<&'static [Option<f32>; 128]> {
        static ADVANCES: [OnceLock<[Option<f32>; 128]>; 4] = [const { OnceLock::new() }; 4];
        let place = [Face::Sans, Face::Bold, Face::Serif, Face::Mono].iter().position(|face| *face == self)?;
        Some(ADVANCES[place].get_or_init(|| {
            let font = self.outlines();
            std::array::from_fn(|code| {
                let index = font.lookup_glyph_index(char::from(code as u8));
                (index != 0).then(|| font.metrics_indexed(index, font.units_per_em()).advance_width)
            })
        }))
    }
}

/// A face at a size in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub face: Face,
    pub size: f32,
}

pub struct Glyph {
    pub face: Face,
    pub index: u16,
    pub advance: f32,
}

impl Font {
    pub fn new(face: Face, size: f32) -> Font {
        Font { face, size: size.clamp(1.0, 400.0) }
    }

    pub fn of(style: TextStyle, scale: f32) -> Font {
        let sizes = &THEME.sizes;
        let (face, size) = match style {
            TextStyle::Title => (Face::Serif, sizes.title),
            TextStyle::Heading => (Face::Serif, sizes.heading),
            TextStyle::Body => (Face::Sans, sizes.body),
            TextStyle::Small => (Face::Sans, sizes.small),
            TextStyle::Code => (Face::Mono, sizes.code),
        };
        Font::new(face, size * scale)
    }

    pub fn line_height(self) -> f32 {
        (self.size * if self.face == Face::Serif { 1.2 } else { 1.36 }).round()
    }

    /// The baseline that centres capitals on `middle`.
    pub fn baseline(self, middle: f32) -> f32 {
        (middle + self.size * if self.face == Face::Serif { 0.31 } else { 0.36 }).round()
    }

    /// The glyph from the first face that has one.
    pub fn glyph(self, letter: char) -> Glyph {
        let found = |face: Face| Some((face, face.outlines().lookup_glyph_index(letter))).filter(|found| found.1 != 0);
        let from_mods = || MOD_FONTS.with_borrow(|fonts| fonts.0.iter().copied().map(Face::Mod).find_map(found));
        let built_in = [self.face, Face::Sans, Face::Symbols].into_iter().find_map(found);
        let (face, index) = built_in.or_else(from_mods).unwrap_or((Face::Sans, 0));
        Glyph { face, index, advance: face.outlines().metrics_indexed(index, self.size).advance_width }
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(self.advances()).sum()
    }

    fn advances(self) -> impl Fn(char) -> f32 {
        let (ascii, scale) = (self.face.ascii_advances(), self.face.outlines().scale_factor(self.size));
        move |letter| {
            let known = ascii.and_then(|ascii| *ascii.get(letter as usize)?);
            known.map_or_else(|| self.glyph(letter).advance, |units| scale * units)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub width: f32,
}

/// A text that has been measured once and can be wrapped to any width.
#[derive(PartialEq)]
pub struct Paragraph {
    pub font: Font,
    letters: Vec<(char, f32)>,
    /// The widest line and the number of lines, when nothing wraps. Layout asks for these many times over.
    unwrapped: (f32, usize),
    longest_word: f32,
}

impl Paragraph {
    pub fn new(text: &str, font: Font) -> Paragraph {
        let (advance, mut letters) = (font.advances(), Vec::with_capacity(text.len()));
        letters
            .extend(printable(text).chars().map(|letter| (letter, if letter == '\n' { 0.0 } else { advance(letter) })));
        let unwrapped = extent(letters.split(|letter| letter.0 == '\n'));
        let longest_word = extent(letters.split(|letter| matches!(letter.0, ' ' | '\n'))).0.ceil();
        Paragraph { font, letters, unwrapped, longest_word }
    }

    pub fn longest_word(&self) -> f32 {
        self.longest_word
    }

    /// The width and height that it takes when wrapped.
    pub fn size(&self, width: f32) -> (f32, f32) {
        let (widest, lines) = if width >= self.unwrapped.0 { self.unwrapped } else { extent(self.wrap(width)) };
        (widest.ceil(), lines as f32 * self.font.line_height())
    }

    pub fn lines(&self, width: f32) -> Vec<Line> {
        let line =
            |letters: &[(char, f32)]| Line { text: letters.iter().map(|l| l.0).collect(), width: total(letters) };
        self.wrap(width).map(line).collect()
    }

    /// Breaks at spaces, and inside a word only when it is longer than a line.
    fn wrap(&self, width: f32) -> impl Iterator<Item = &[(char, f32)]> {
        self.letters.split(|letter| letter.0 == '\n').flat_map(move |unbroken| {
            let mut left = Some(unbroken);
            std::iter::from_fn(move || {
                let rest = left.take()?;
                let Some(overflow) = first_overflow(rest, width) else { return Some(rest) };
                let end = rest[..=overflow].iter().rposition(|letter| letter.0 == ' ').filter(|space| *space > 0);
                let (line, after) = rest.split_at(end.unwrap_or(overflow));
                left = Some(&after[after.iter().take_while(|letter| letter.0 == ' ').count()..]);
                Some(line)
            })
        })
    }
}

/// The widest of some lines, and their number.
fn extent<'a>(lines: impl Iterator<Item = &'a [(char, f32)]>) -> (f32, usize) {
    lines.fold((0.0, 0), |(widest, count), line| (total(line).max(widest), count + 1))
}

fn total(letters: &[(char, f32)]) -> f32 {
    letters.iter().map(|letter| letter.1).sum()
}

/// The first letter that does not fit. A line always takes one.
fn first_overflow(letters: &[(char, f32)], width: f32) -> Option<usize> {
    let mut used = 0.0;
    letters.iter().enumerate().position(|(index, letter)| {
        used += letter.1;
        index > 0 && used > width + 0.01 && letter.0 != ' '
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unnamed_fonts_are_the_ones_meant() {
        assert_eq!(Face::Serif.outlines().name(), Some("Libertinus Serif Bold"));
        assert_eq!(Face::Mono.outlines().name(), Some("DejaVu Sans Mono"));
    }

    #[test]
    fn a_missing_glyph_comes_from_another_face() {
        let font = Font::new(Face::Sans, 16.0);
        assert_eq!(
            ['ż', 'Я', '★', '→'].map(|letter| font.glyph(letter).face)[..3],
            [Face::Sans, Face::Sans, Face::Symbols]
        );
        assert_ne!(font.glyph('→').index, 0);
    }

    #[test]
    fn text_wraps_at_spaces_and_breaks_only_long_words() {
        let font = Font::new(Face::Mono, 10.0);
        let lines = Paragraph::new("one two three\n\nunbreakable", font).lines(font.width("1234567"));
        assert_eq!(
            lines.iter().map(|line| &line.text).collect::<Vec<_>>(),
            ["one two", "three", "", "unbreak", "able"]
        );
    }
}
