//! A bar for each row, grouped by family: speed relative to the peer's or, with no peer, TFLOP/s.

use std::fmt::Write;

use super::rows::{Row, by_family};
use crate::measure::geometric_mean;
use crate::report::{figure, printable};

const WIDTH: f64 = 860.0;
const LABELS: f64 = 290.0;
const PLOT: f64 = 500.0;
const LINE: f64 = 18.0;
const TOP: f64 = 64.0;

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn text(svg: &mut String, [x, y]: [f64; 2], attributes: &str, words: &str) {
    let _ = writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escaped(words));
}

pub fn draw(rows: &[Row], device: &str) -> String {
    let peer = rows.iter().find_map(|row| {
        row.peers.first().map(|peer| &peer.name).filter(|name| !name.is_empty()).or(row.peer().map(|peer| &peer.name))
    });
    let peer = peer.filter(|_| rows.iter().any(|row| row.ratio().is_some()));
    let value = if peer.is_some() { Row::ratio } else { Row::tflops };
    let label = |value: f64| if peer.is_some() { format!("{value:.2}×") } else { figure(Some(value)) };
    let (least, most) =
        rows.iter().filter_map(value).fold((1.0, 0.0), |(least, most), value| (value.min(least), value.max(most)));
    // Ratios are on a logarithmic scale, so that twice as fast and half as fast are equally far from 1.
    let (low, high) = (least.log2().floor().min(-1.0), most.log2().ceil().max(1.0));
    let x =
        |value: f64| LABELS + PLOT * if peer.is_some() { (value.log2() - low) / (high - low) } else { value / most };
    let origin = if peer.is_some() { x(1.0) } else { LABELS };

    let (mut body, mut y) = (String::new(), TOP);
    for (family, rows) in by_family(rows) {
        let mean = geometric_mean(rows.iter().filter_map(|row| value(row)))
            .map(|mean| format!("geometric mean {}", label(mean)));
        let heading: Vec<_> = [family.to_owned()].into_iter().filter(|family| !family.is_empty()).chain(mean).collect();
        y += LINE * 1.5;
        text(&mut body, [12.0, y - 5.0], r#"font-weight="bold""#, &heading.join(": "));
        for row in rows {
            y += LINE;
            text(&mut body, [LABELS - 10.0, y - 5.0], r#"text-anchor="end""#, &row.shape.to_string());
            let Some(value) = value(row) else {
                text(
                    &mut body,
                    [origin + 5.0, y - 5.0],
                    r##"fill="#666""##,
                    if row.us().is_some() { "no peer" } else { "failed" },
                );
                continue;
            };
            let (left, right) = (x(value).min(origin), x(value).max(origin));
            let (top, colour) = (y - LINE + 3.0, if left < origin { "#d9822b" } else { "#2b6cb0" });
            let _ = writeln!(
                body,
                r#"<rect x="{left:.1}" y="{top:.1}" width="{:.1}" height="12" fill="{colour}"/>"#,
                right - left
            );
            text(&mut body, [right + 5.0, y - 5.0], "", &label(value));
        }
    }

    let height = y + LINE;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    let title = peer.map_or("static-gemm, TFLOP/s".into(), |peer| format!("static-gemm's speed relative to {peer}"));
    text(&mut svg, [12.0, 22.0], r#"font-size="15" font-weight="bold""#, &title);
    text(&mut svg, [12.0, 40.0], r##"fill="#666""##, device);
    let ticks: Vec<_> =
        if peer.is_some() { (low as i32..=high as i32).map(|power| 2f64.powi(power)).collect() } else { Vec::new() };
    for tick in ticks {
        let (x, colour) = (x(tick), if tick == 1.0 { "#333" } else { "#ddd" });
        let _ = writeln!(svg, r#"<path d="M{x:.1} {TOP}V{y}" stroke="{colour}"/>"#);
        let words = if tick < 1.0 { format!("1/{}×", 1.0 / tick) } else { format!("{tick}×") };
        text(&mut svg, [x, TOP - 5.0], r##"text-anchor="middle" fill="#666""##, &words);
    }
    svg + &body + "</svg>\n"
}
