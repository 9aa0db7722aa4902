//! A line chart in SVG, which takes its colours from the page.

use maud::{Markup, html};

use super::tables::figure;

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 220.0;
const LEFT: f64 = 52.0;
const BOTTOM: f64 = HEIGHT - 24.0;
const MARGIN: f64 = 14.0;

pub struct Series {
    pub name: String,
    /// The class that gives its colour and dashes.
    pub class: String,
    /// `None` is a gap.
    pub points: Vec<(f64, Option<f64>)>,
}

/// `marks` are the places on the horizontal axis that have a label.
pub fn chart(title: &str, across: &str, marks: &[(f64, String)], series: &[Series]) -> Markup {
    let points = || series.iter().flat_map(|series| &series.points);
    let places = || points().map(|(x, _)| *x).chain(marks.iter().map(|(x, _)| *x));
    let (least, most) = (places().fold(f64::MAX, f64::min), places().fold(f64::MIN, f64::max));
    let levels = steps(points().filter_map(|(_, y)| *y).fold(0.0, f64::max));
    let top = levels.last().copied().unwrap_or(1.0);
    let x = |value: f64| {
        let part = if most > least { (value - least) / (most - least) } else { 0.5 };
        format!("{:.1}", LEFT + part * (WIDTH - LEFT - MARGIN))
    };
    let y = |value: f64| format!("{:.1}", BOTTOM - value / top * (BOTTOM - MARGIN));
    let path = |series: &Series| {
        let runs = series.points.split(|(_, value)| value.is_none()).filter(|run| !run.is_empty());
        let line = |run: &[(f64, Option<f64>)]| {
            Vec::from_iter(run.iter().filter_map(|(at, value)| Some(format!("{} {}", x(*at), y((*value)?)))))
                .join("L")
        };
        // The empty stroke shows a point that has no neighbour.
        String::from_iter(runs.map(|run| format!("M{}h0", line(run))))
    };
    html! {
        figure .chart {
            figcaption { strong { (title) } " " span .quiet { (across) } }
            svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) role="img" aria-label=(format!("{title} {across}")) {
                @for level in &levels {
                    line x1=(LEFT) x2=(WIDTH - MARGIN) y1=(y(*level)) y2=(y(*level)) {}
                    text x=(LEFT - 6.0) y=(y(*level)) dy="4" text-anchor="end" { (short(*level)) }
                }
                @for (at, label) in marks { text x=(x(*at)) y=(HEIGHT - 6.0) text-anchor="middle" { (label) } }
                @for one in series {
                    path .(one.class) d=(path(one)) {}
                    @for (at, value) in one.points.iter().filter(|_| one.points.len() <= 12) {
                        @if let Some(value) = value {
                            circle .(one.class) cx=(x(*at)) cy=(y(*value)) r="3" { title { (one.name) ": " (figure(*value)) } }
                        }
                    }
                }
            }
            p .legend { @for one in series { span .(one.class) { (one.name) } } }
        }
    }
}

/// Round numbers from 0 to this one, or just past it.
pub fn steps(most: f64) -> Vec<f64> {
    let rough = if most > 0.0 { most / 5.0 } else { 1.0 };
    let power = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|step| *step >= rough)
        .unwrap_or(10.0 * power);
    (0..=(most / step).ceil().clamp(1.0, 6.0) as u32).map(|count| f64::from(count) * step).collect()
}

pub fn short(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}
