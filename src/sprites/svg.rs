use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use super::{DEFAULT_TEAM, fit, svg_limits};
use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

pub(super) fn check(file: &Arc<TextFile>) -> Result<(), Diagnostic> {
    svg_limits::check_nesting(file)?;
    let document = parse(file)?;
    svg_limits::check(file, &document)?;
    let refuse = |reason| {
        let span = Span::whole_line(file, file.line_of(document.root_element().range().start));
        Diagnostic::error(format!("this SVG cannot be drawn: {reason}")).at(span)
    };
    let help = "start it with `<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 64 64\">`";
    let tree = convert(&document, DEFAULT_TEAM).map_err(|reason| refuse(reason).help(help))?;
    svg_limits::check_dashes(&tree).map_err(refuse)
}

pub(super) fn draw(file: &Arc<TextFile>, team: [u8; 3], canvas: &mut Pixmap) {
    let Some(tree) = parse(file).ok().and_then(|document| convert(&document, team).ok()) else { return };
    let transform = fit(tree.size().width(), tree.size().height(), canvas);
    // Extreme coordinates can trip the rasteriser's assertions; a half-drawn sprite is better than a lost run.
    let _ = catch_unwind(AssertUnwindSafe(|| resvg::render(&tree, transform, &mut canvas.as_mut())));
}

fn parse(file: &Arc<TextFile>) -> Result<Document<'_>, Diagnostic> {
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 200_000, ..ParsingOptions::default() };
    Document::parse_with_options(&file.text, options).map_err(|error| {
        Diagnostic::error(format!("this SVG is not sound XML: {error}"))
            .at(Span::whole_line(file, error.pos().row as usize))
    })
}

fn convert(document: &Document, [red, green, blue]: [u8; 3]) -> Result<Tree, String> {
    let options = Options {
        style_sheet: Some(format!("svg {{ color: #{red:02x}{green:02x}{blue:02x} }}")),
        ..Options::default()
    };
    // The stock resolver reads any path from disk.
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    match catch_unwind(AssertUnwindSafe(|| Tree::from_xmltree(document, &options, &Resolvers { image_href }))) {
        Ok(converted) => converted.map_err(|error| error.to_string()),
        Err(_) => Err("a number in it is out of range".into()),
    }
}
