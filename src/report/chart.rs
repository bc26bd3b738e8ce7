//! Bar charts and tables, in HTML and CSS alone.

use crate::diagnostic::printable;
use crate::game::{Rate, Sum, decimals, rounded};

pub struct Bar {
    pub length: f64,
    whisker: Option<(f64, f64)>,
    figure: String,
    /// Smaller, after the figure.
    detail: String,
    hover: String,
}

/// A name, and for each column a bar for each side.
pub struct Row<'a> {
    pub heading: Option<&'a str>,
    pub name: &'a str,
    /// Shown on hover.
    pub id: &'a str,
    pub columns: Vec<Vec<Bar>>,
}

impl Bar {
    pub fn rate(successes: usize, trials: usize) -> Bar {
        let Rate { share, low, high } = Rate::of(successes, trials);
        let (figure, detail) = (format!("{:.1}%", 100.0 * share), format!("{:.0}–{:.0}%", 100.0 * low, 100.0 * high));
        Bar {
            length: share,
            whisker: Some((low, high)),
            figure,
            detail,
            hover: format!("{successes} of {trials} runs"),
        }
    }

    pub fn with_seed(self, seed: u64) -> Bar {
        Bar { hover: format!("{}, such as seed {seed}", self.hover), ..self }
    }

    pub fn mean(sum: &Sum) -> Bar {
        let detail = format!("{} run{}", sum.runs, if sum.runs == 1 { "" } else { "s" });
        let hover = format!("least {}, most {}", extreme(sum.least), extreme(sum.most));
        Bar { length: sum.mean(), whisker: None, figure: figure(sum.mean()), detail, hover }
    }

    pub fn absent() -> Bar {
        Bar { length: 0.0, whisker: None, figure: "–".into(), detail: String::new(), hover: "in no run".into() }
    }

    fn html(&self, side: usize, full: f64) -> String {
        let percent = |length: f64| if full > 0.0 { (100.0 * length / full).clamp(0.0, 100.0) } else { 0.0 };
        let whisker = self.whisker.map(|(low, high)| {
            format!("<u style=\"left:{:.1}%;width:{:.1}%\"></u>", percent(low), percent(high) - percent(low))
        });
        let (Bar { figure, detail, hover, .. }, width, whisker) =
            (self, percent(self.length.abs()), whisker.unwrap_or_default());
        let class = if self.length < 0.0 { format!("\"s{side} negative\"") } else { format!("s{side}") };
        format!(
            "<div class=bar title=\"{hover}\"><span><b class={class} style=\"width:{width:.1}%\"></b>{whisker}</span>\
             <em>{figure}</em> <small>{detail}</small></div>"
        )
    }
}

/// Short enough to stand beside a bar.
pub fn figure(mean: f64) -> String {
    match mean.abs() {
        1e9.. => format!("{mean:.1e}"),
        1e6.. => format!("{:.1}M", mean / 1e6),
        1e4.. => format!("{:.1}k", mean / 1e3),
        _ => format!("{mean:.*}", decimals(mean)),
    }
}

/// An amount, and the seed that gave it.
pub fn extreme((amount, seed): (f64, u64)) -> String {
    format!("{} (seed {seed})", rounded(amount, decimals(amount).max(2)))
}

/// A bar of length `full` fills its track.
pub fn bars(rows: &[Row], full: f64, headings: &[&str]) -> String {
    let column = |bars: &Vec<Bar>| {
        format!("<td>{}", bars.iter().zip(0..).map(|(bar, side)| bar.html(side, full)).collect::<String>())
    };
    let (mut body, mut last_heading) = (String::new(), None);
    for Row { heading, name, id, columns } in rows {
        if let Some(heading) = heading.filter(|heading| last_heading != Some(*heading)) {
            body += &format!("<tr class=heading><th colspan={}>{}", columns.len() + 1, escape(heading));
        }
        last_heading = *heading;
        let columns: String = columns.iter().map(column).collect();
        body += &format!("<tr><th title=\"{}\">{}{columns}", escape(id), escape(name));
    }
    let head: String = headings.iter().map(|heading| format!("<td>{heading}")).collect();
    format!("<table class=chart><thead><tr><td>{head}</thead>{body}</table>")
}

pub fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let head: String = headings.iter().map(|heading| format!("<td>{heading}")).collect();
    let row = |cells: Vec<String>| {
        format!("<tr>{}", cells.iter().map(|cell| format!("<td>{}", escape(cell))).collect::<String>())
    };
    format!("<div class=figures><table><thead><tr>{head}</thead>{}</table></div>", rows.map(row).collect::<String>())
}

pub fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
