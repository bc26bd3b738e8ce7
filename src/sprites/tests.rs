use resvg::tiny_skia::Color;

use super::*;
use crate::mods::tests::{Home, assert_reported, manifest};

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 1'>\n{body}\n</svg>")
}

fn filled(colour: &str) -> String {
    svg(&format!("<rect width='2' height='1' fill='{colour}'/>"))
}

fn load(mods: &[(&str, &[(&str, &str)])]) -> (Sprites, Vec<Diagnostic>) {
    let (mods, mut diagnostics) = ModSet::from_memory(mods);
    (Sprites::load(&mods, &mut SpriteCache::default(), &mut diagnostics), diagnostics)
}

#[test]
fn an_svg_is_fitted_centred_and_tinted() {
    let (sprites, _) = load(&[("base", &[("sprites/units/é a.svg", &filled("currentColor"))])]);
    let sprite = sprites.get("base:units/é a").unwrap();
    assert_eq!(sprite.rasterise(2, 3, Some([9, 8, 7])), [vec![0; 8], [9, 8, 7, 255].repeat(2), vec![0; 8]].concat());
    assert_eq!(sprite.rasterise(2, 1, None)[..4], [0x3f, 0x7f, 0xe0, 255]);
    assert!(sprite.rasterise(0, 5, None).is_empty());
}

#[test]
fn pngs_are_scaled_and_checked() {
    let png = |width, height| {
        let mut image = Pixmap::new(width, height).unwrap();
        image.fill(Color::from_rgba8(255, 0, 0, 128));
        image.encode_png().unwrap()
    };
    let home = Home::new();
    home.write("frost/mod.ron", manifest("frost", "1.0.0", ""));
    home.write("frost/sprites/good.png", png(64, 64));
    home.write("frost/sprites/cut.png", &png(64, 64)[..50]);
    home.write("frost/sprites/huge.png", png(4097, 1));
    home.write("frost/sprites/photo.png", "JFIF");
    home.write("frost/sprites/twice.png", png(1, 1));
    home.write("frost/sprites/twice.svg", filled("red"));
    let (mods, mut diagnostics) = home.load("./frost", &[]);
    let sprites = Sprites::load(&mods, &mut SpriteCache::default(), &mut diagnostics);
    assert_reported(
        &diagnostics,
        &[
            &["frost/sprites/cut.png", "damaged"],
            &["4097x1", "4096x4096"],
            &["not a PNG"],
            &["both the sprite `frost:twice`"],
        ],
    );
    assert_eq!(sprites.get("frost:good").unwrap().rasterise(3, 3, None), [255, 0, 0, 128].repeat(9));
    assert_eq!(sprites.get("frost:huge").unwrap().rasterise(1, 1, None), [0; 4]);
}

#[test]
fn replacing_a_sprite_is_explicit_and_checked() {
    let replacing =
        |id, map| manifest(id, "1.0.0", &format!("depends: {{ \"base\": \"*\" }}, replace_sprites: {{ {map} }}"));
    let (sprites, diagnostics) = load(&[
        ("base", &[("sprites/boss.svg", &filled("red"))]),
        (
            "one",
            &[
                ("mod.ron", &replacing("one", r#""base:boss": "a", "base:Boss": "a""#)),
                ("sprites/a.svg", &filled("lime")),
            ],
        ),
        (
            "two",
            &[("mod.ron", &replacing("two", r#""base:boss": "a", "one:a": "a""#)), ("sprites/a.svg", &filled("blue"))],
        ),
    ]);
    assert_reported(
        &diagnostics,
        &[
            &["one/mod.ron:1", "did you mean `base:boss`?"],
            &["warning", "`one` and `two` both replace"],
            &["`one`, which is not a dependency of `two`"],
        ],
    );
    assert_eq!(sprites.get("base:boss").unwrap().rasterise(2, 1, None)[..4], [0, 0, 255, 255]);
}

#[test]
fn unsafe_svgs_are_refused_at_their_line() {
    let doubling = |element: &dyn Fn(usize) -> String| (0..25).map(element).collect::<String>();
    let uses = doubling(&|n| format!("<g id='a{n}'><use href='#a{0}'/><use href='#a{0}'/></g>", n + 1));
    let masks = doubling(&|n| {
        format!(
            "<mask id='a{n}'><g class='c{n}'/><g class='c{n}'/></mask><style>.c{n}{{mask:url(#a{})}}</style>",
            n + 1
        )
    });
    for (body, expected) in [
        ("<image href='../../secret.png'/>".into(), "points outside"),
        ("<use href='other.svg#a'/>".into(), "points outside"),
        ("<rect fill='url(other.svg#a)'/>".into(), "points outside"),
        ("<g id='a'><use href='#a'/></g>".into(), "cycle"),
        ("<pattern id='p'/><rect fill='url(#p)'/>".into(), "`<pattern>`"),
        ("<filter><feTurbulence numOctaves='999999'/></filter>".into(), "`<feTurbulence>`"),
        ("<text>Hi</text>".into(), "convert the text"),
        ("<rect width=2/>".into(), "not sound XML"),
        ("<g a='/>'>".repeat(100_000), "limit of 64"),
        (format!("<filter>{}</filter>", "<feGaussianBlur/>".repeat(200)), "20,000 shapes"),
        (uses, "20,000 shapes"),
        (masks, "20,000 shapes"),
    ] {
        let (_, diagnostics) = load(&[("base", &[("sprites/a.svg", &svg(&body))])]);
        assert_reported(&diagnostics, &[&["base/sprites/a.svg:2", expected]]);
    }
    let dotted = svg("<path d='M0 0H900' stroke='red' stroke-dasharray='.001'/>");
    assert_reported(&load(&[("base", &[("sprites/a.svg", &dotted)])]).1, &[&["100,000 dashes"]]);
    let entities = format!("<!DOCTYPE svg [<!ENTITY a 'b'>]>{}", filled("red"));
    assert_reported(&load(&[("base", &[("sprites/a.svg", &entities)])]).1, &[&["entities"]]);
}

#[test]
fn ordinary_references_and_filters_load() {
    let body = "<!-- <g> --><defs><marker id='m'/><linearGradient id='g'/><filter id='f'><feGaussianBlur/></filter></defs>\
        <style>.a { fill: url(#g) }</style><rect id='r' class='a' width='1' height='1'/><use href='#r' filter='url(#f)'/>";
    let text = format!("<?xml version='1.0'?><!DOCTYPE svg PUBLIC 'a' 'b'>{}", svg(body));
    assert_reported(&load(&[("base", &[("sprites/a.svg", &text)])]).1, &[]);
}

#[test]
fn the_cache_keeps_only_valid_sprites_in_use() {
    let mut cache = SpriteCache::default();
    for colour in ["red", "blue", "blue"] {
        let files = [("sprites/a.svg", &*filled(colour)), ("sprites/b.svg", "<svg")];
        let (mods, mut diagnostics) = ModSet::from_memory(&[("base", &files)]);
        Sprites::load(&mods, &mut cache, &mut diagnostics);
        assert_eq!((cache.valid.len(), diagnostics.len()), (1, 1));
    }
}

#[test]
fn every_bundled_sprite_draws_something() {
    let home = Home::new();
    let (mods, mut diagnostics) = home.load("emblem", &[]);
    let sprites = Sprites::load(&mods, &mut SpriteCache::default(), &mut diagnostics);
    assert_reported(&diagnostics, &[]);
    assert!(sprites.get("riftloom:logo").is_some());
    for id in sprites.ids() {
        assert!(sprites.get(id).unwrap().rasterise(16, 16, None).iter().any(|&byte| byte > 0), "{id} is blank");
    }
}
