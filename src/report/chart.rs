//! Bar charts and tables, in HTML and CSS alone.

use crate::diagnostic::printable;
use crate::game::Rate;

pub struct Bar {
    pub length: f64,
    whisker: Option<(f64, f64)>,
    label: String,
}

impl Bar {
    pub fn rate(rate: Rate) -> Bar {
        Bar { length: rate.share, whisker: Some((rate.low, rate.high)), label: rate.to_string() }
    }

    pub fn mean(mean: f64, runs: usize) -> Bar {
        Bar { length: mean, whisker: None, label: format!("{mean:.1} in {runs} runs") }
    }

    pub fn absent() -> Bar {
        Bar { length: 0.0, whisker: None, label: "–".into() }
    }

    fn html(&self, side: usize, full: f64) -> String {
        let percent = |length: f64| if full > 0.0 { (100.0 * length / full).clamp(0.0, 100.0) } else { 0.0 };
        let whisker = self.whisker.map(|(low, high)| {
            format!("<u style=\"left:{:.1}%;width:{:.1}%\"></u>", percent(low), percent(high) - percent(low))
        });
        let (width, whisker) = (percent(self.length), whisker.unwrap_or_default());
        format!(
            "<div class=bar><span><b class=s{side} style=\"width:{width:.1}%\"></b>{whisker}</span>{}</div>",
            self.label
        )
    }
}

/// Each row has a name and columns, and each column a bar for each side. A bar of length `full` fills its track.
pub fn bars(rows: &[(String, Vec<Vec<Bar>>)], full: f64, headings: &[&str]) -> String {
    let column = |bars: &Vec<Bar>| {
        format!("<td>{}", bars.iter().zip(0..).map(|(bar, side)| bar.html(side, full)).collect::<String>())
    };
    let row = |(name, columns): &(String, Vec<Vec<Bar>>)| {
        format!("<tr><th>{}{}", escape(name), columns.iter().map(column).collect::<String>())
    };
    let head: String = headings.iter().map(|heading| format!("<td>{heading}")).collect();
    format!("<table class=chart><thead><tr><td>{head}</thead>{}</table>", rows.iter().map(row).collect::<String>())
}

pub fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let head: String = headings.iter().map(|heading| format!("<td>{heading}")).collect();
    let row = |cells: Vec<String>| {
        format!("<tr>{}", cells.iter().map(|cell| format!("<td>{}", escape(cell))).collect::<String>())
    };
    format!("<table><thead><tr>{head}</thead>{}</table>", rows.map(row).collect::<String>())
}

pub fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
