//! Refuses an SVG that points outside itself, or whose drawing would take unbounded work.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::usvg;
use resvg::usvg::roxmltree::{Document, Node};

use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

const MAX_DEPTH: usize = 64;

/// Work is counted in plain shapes, after every reference is expanded.
const MAX_WORK: usize = 20_000;
const FILTER_WORK: usize = 200;
const ATTRIBUTE_BYTES_PER_SHAPE: usize = 100;
const SHEET_BYTES_PER_SHAPE: usize = 2000;
const MAX_DASHES: f32 = 100_000.0;

/// The XML parser recurses, so depth is measured on the text before it runs.
pub(super) fn check_nesting(file: &Arc<TextFile>) -> Result<(), Diagnostic> {
    let (mut offset, mut depth) = (0, 0_usize);
    while let Some(found) = file.text[offset..].find('<') {
        let start = offset + found;
        let rest = &file.text[start..];
        let refuse = |message| Err(Diagnostic::error(message).at(Span::whole_line(file, file.line_of(start))));
        let opaque =
            [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")].into_iter().find(|(open, _)| rest.starts_with(open));
        if let Some((open, close)) = opaque {
            offset = start + open.len() + rest[open.len()..].find(close).unwrap_or(rest.len() - open.len());
            continue;
        }
        let tag = &rest[..tag_length(rest)];
        if tag.starts_with("<!") && tag.contains('[') {
            return refuse("a sprite cannot declare XML entities");
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with("<!") && !tag.ends_with("/>") {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return refuse("this SVG nests deeper than the limit of 64");
        }
        offset = start + tag.len();
    }
    Ok(())
}

fn tag_length(text: &str) -> usize {
    let mut quote = None;
    for (index, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return index + 1,
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    text.len()
}

pub(super) fn check(file: &Arc<TextFile>, document: &Document) -> Result<(), Diagnostic> {
    let mut meter = Meter { file, by_id: HashMap::new(), rules: Vec::new(), sheet_bytes: 0, work: 0 };
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            meter.by_id.entry(id).or_default().push(node);
        }
        if node.tag_name().name() == "style" {
            meter.sheet_bytes += node.range().len();
            let rules = node.children().filter_map(|child| child.text()).flat_map(|sheet| sheet.split('}'));
            let rules = rules.filter_map(|rule| rule.split_once('{'));
            meter.rules.extend(rules.filter(|(_, style)| style.contains("url(") || style.contains("filter")));
        }
    }
    meter.visit(document.root_element(), 0)
}

/// Walks the picture as it would be drawn, and stops as soon as that is too much.
struct Meter<'a> {
    file: &'a Arc<TextFile>,
    by_id: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// The selectors and declarations of the style rules that refer to something.
    rules: Vec<(&'a str, &'a str)>,
    /// Every element is matched against all the style sheets.
    sheet_bytes: usize,
    work: usize,
}

impl<'a> Meter<'a> {
    fn visit(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<(), Diagnostic> {
        let name = node.tag_name().name();
        let bytes: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
        self.work += 1 + bytes / ATTRIBUTE_BYTES_PER_SHAPE + self.sheet_bytes / SHEET_BYTES_PER_SHAPE;
        self.work += if name.starts_with("fe") { FILTER_WORK } else { 0 };
        if depth > MAX_DEPTH {
            return Err(self.error(node, "references in this SVG form a cycle, or nest deeper than the limit of 64"));
        }
        for (attribute, value) in node.attributes().map(|attribute| (attribute.name(), attribute.value())) {
            if attribute == "href" {
                self.follow(node, value, depth)?;
            } else {
                self.follow_style(node, value, attribute == "filter", depth)?;
            }
        }
        for (_, style) in self.rules.clone().into_iter().filter(|(selectors, _)| may_match(selectors, node)) {
            self.follow_style(node, style, false, depth)?;
        }
        if self.work > MAX_WORK {
            let error =
                self.error(node, "this SVG is over the limit of 20,000 shapes once `use` and filters are expanded");
            return Err(error.help("simplify it, or export it as PNG"));
        }
        match name {
            "text" => Err(self.error(node, "a sprite cannot draw `<text>`").help("convert the text to paths")),
            "image" | "feImage" | "feTurbulence" | "feMorphology" | "feConvolveMatrix" => Err(self.unsupported(node)),
            _ => node.children().filter(Node::is_element).try_for_each(|child| self.visit(child, depth + 1)),
        }
    }

    fn follow_style(
        &mut self,
        node: Node<'a, 'a>,
        style: &str,
        is_filter: bool,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        if is_filter || style.contains("filter:") || style.contains("filter ") {
            self.work += FILTER_WORK * style.matches('(').count();
        }
        for rest in style.split("url(").skip(1) {
            self.follow(node, rest.split(')').next().unwrap_or(rest).trim_matches([' ', '"', '\'']), depth)?;
        }
        Ok(())
    }

    fn follow(&mut self, node: Node<'a, 'a>, link: &str, depth: usize) -> Result<(), Diagnostic> {
        let Some(id) = link.trim().strip_prefix('#') else {
            if link.trim().starts_with("data:") {
                return Err(self.unsupported(node));
            }
            let error = self.error(node, format!("`{link}` points outside this SVG"));
            return Err(error.note("a sprite can refer only to its own parts, as `#id`"));
        };
        for target in self.by_id.get(id).cloned().unwrap_or_default() {
            match target.tag_name().name() {
                // These repeat as often, and at whatever size, their numbers say.
                "pattern" | "marker" => return Err(self.unsupported(target)),
                "linearGradient" | "radialGradient" => self.work += 1 + target.children().count() / 16,
                _ => self.visit(target, depth + 1)?,
            }
        }
        Ok(())
    }

    fn unsupported(&self, node: Node) -> Diagnostic {
        self.error(node, format!("a sprite cannot use `<{}>`", node.tag_name().name()))
            .help("export the picture as PNG")
    }

    fn error(&self, node: Node, message: impl Into<String>) -> Diagnostic {
        let start = node.range().start;
        let range = start..start + tag_length(&self.file.text[start..]);
        Diagnostic::error(message).at(Span { file: self.file.clone(), range })
    }
}

/// Exact for a single class or id; any other selector is taken to match.
fn may_match(selectors: &str, node: Node) -> bool {
    let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
    selectors.split(',').any(|selector| match selector.trim().split_at_checked(1) {
        Some((".", class)) if is_name(class) => {
            node.attribute("class").unwrap_or("").split_whitespace().any(|it| it == class)
        }
        Some(("#", id)) if is_name(id) => node.attribute("id") == Some(id),
        _ => true,
    })
}

/// Dashes are counted after conversion, when their lengths are known.
pub(super) fn check_dashes(tree: &usvg::Tree) -> Result<(), String> {
    if dashes(tree.root()) > MAX_DASHES { Err("it has over 100,000 dashes".into()) } else { Ok(()) }
}

fn dashes(group: &usvg::Group) -> f32 {
    let mut count = 0.0;
    for node in group.children() {
        node.subroots(|root| count += dashes(root));
        match node {
            usvg::Node::Group(inner) => count += dashes(inner),
            usvg::Node::Path(path) => {
                let Some(pattern) = path.stroke().and_then(usvg::Stroke::dasharray) else { continue };
                // Closing a figure at most doubles the length of the line through its points.
                let length: f32 = path.data().points().windows(2).map(|pair| 2.0 * pair[0].distance(pair[1])).sum();
                count += length * pattern.len() as f32 / 2.0 / pattern.iter().sum::<f32>();
            }
            _ => {}
        }
    }
    count
}
