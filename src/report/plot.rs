//! Plots as SVG.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    Cartesian2d, ChartBuilder, ChartContext, Circle, Color, DashedLineSeries, DrawingArea,
    IntoDrawingArea, IntoFont, PathElement, Polygon, RGBColor, Rectangle, SVGBackend, TextStyle,
    WHITE,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::ReportError;
use super::table::shortened;

/// Colours that readers with the common kinds of colour blindness can tell apart.
pub(super) const PALETTE: [RGBColor; 8] = [
    RGBColor(37, 99, 201),
    RGBColor(217, 84, 43),
    RGBColor(0, 148, 110),
    RGBColor(190, 100, 170),
    RGBColor(222, 160, 0),
    RGBColor(86, 180, 233),
    RGBColor(120, 80, 40),
    RGBColor(29, 37, 48),
];
pub(super) const GREY: RGBColor = RGBColor(125, 136, 150);
const INK: RGBColor = RGBColor(60, 70, 84);
const GRID: RGBColor = RGBColor(232, 235, 239);

/// Sizes in pixels. A plot is small, so that its text can still be read on a phone.
const WIDTH: u32 = 480;
const HEIGHT: u32 = 300;
const ROW_HEIGHT: u32 = 26;
const X_AXIS_HEIGHT: u32 = 46;
const LEGEND_LINE: u32 = 20;
const LETTER_WIDTH: u32 = 8;
const LABEL_GAP: i32 = 8;
const LABEL_HEIGHT: u32 = 14;
pub(super) const MAX_ROW_NAME: usize = 26;
const MAX_LEGEND_NAME: usize = 54;

pub(super) type Point = (f64, f64);
type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(super) enum Mark {
    Line(Vec<Point>),
    Dots(Vec<Point>),
    /// A pale polygon, such as a confidence band.
    Area(Vec<Point>),
    /// A rectangle between two corners.
    Block([Point; 2]),
    /// A dashed line up the whole plot at this x.
    Level(f64),
}

impl Mark {
    /// A line that keeps each value until the next point.
    pub fn steps(points: &[Point]) -> Self {
        let corners = points.iter().tuple_windows().flat_map(|(a, b)| [*a, (b.0, a.1)]);
        Self::Line(corners.chain(points.last().copied()).collect())
    }

    fn points(&self) -> &[Point] {
        match self {
            Self::Line(points) | Self::Dots(points) | Self::Area(points) => points,
            Self::Block(corners) => corners,
            Self::Level(_) => &[],
        }
    }
}

#[derive(Default)]
pub(super) struct Plot {
    x_label: String,
    y_label: String,
    /// If there are any, the y axis lists these, with row `n` at y = -n.
    rows: Vec<String>,
    marks: Vec<(RGBColor, Mark)>,
    legend: Vec<(RGBColor, String)>,
    /// Each with its point and its precedence, the lowest first.
    labels: Vec<(Point, String, usize)>,
    /// What the values can be: those along x in a plot of rows, and otherwise those along y.
    bounds: Option<RangeInclusive<f64>>,
}

impl Plot {
    pub fn new(x_label: &str, y_label: &str) -> Self {
        Self { x_label: x_label.to_owned(), y_label: y_label.to_owned(), ..Self::default() }
    }

    /// Keeps the axis of values from going far past `bounds`.
    pub fn bounded(self, bounds: &RangeInclusive<f64>) -> Self {
        Self { bounds: Some(bounds.clone()), ..self }
    }

    pub fn draw(&mut self, colour: RGBColor, marks: impl IntoIterator<Item = Mark>) {
        self.marks.extend(marks.into_iter().map(|mark| (colour, mark)));
    }

    /// Draws `marks`, and lists them in the legend.
    pub fn series(&mut self, name: &str, colour: RGBColor, marks: impl IntoIterator<Item = Mark>) {
        self.legend.push((colour, shortened(name, MAX_LEGEND_NAME)));
        self.draw(colour, marks);
    }

    /// Names a point, unless that would cover a name of lower `precedence`.
    pub fn label(&mut self, point: Point, name: String, precedence: usize) {
        self.labels.push((point, name, precedence));
    }

    /// Adds a named row under the others, and gives its y.
    pub fn row(&mut self, name: &str) -> f64 {
        self.rows.push(shortened(name, MAX_ROW_NAME));
        1.0 - self.rows.len() as f64
    }

    /// Adds a row with a dot at `value`, on a line from `low` to `high`.
    pub fn estimate(&mut self, name: &str, value: f64, (low, high): (f64, f64)) {
        let y = self.row(name);
        self.draw(
            PALETTE[0],
            [Mark::Line(vec![(low, y), (high, y)]), Mark::Dots(vec![(value, y)])],
        );
    }

    /// `None` if there is nothing to draw.
    pub fn to_svg(&self) -> Result<Option<String>, ReportError> {
        let Some((xs, ys)) = self.ranges() else { return Ok(None) };
        let rows = self.rows.len() as u32;
        let chart_height = if rows == 0 { HEIGHT } else { rows * ROW_HEIGHT + X_AXIS_HEIGHT + 24 };
        let height = chart_height + LEGEND_LINE * self.legend.len() as u32 + 6;
        let mut svg = String::new();
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let (above, below) = canvas.split_vertically(chart_height);
        self.draw_chart(&above, xs, ys)?;
        self.draw_legend(&below)?;
        canvas.present()?;
        drop((above, below, canvas));
        // XML has no way to write most control characters.
        Ok(Some(svg.replace(|letter: char| letter.is_control() && letter != '\n', " ")))
    }

    fn ranges(&self) -> Option<(Range<f64>, Range<f64>)> {
        let points = || self.marks.iter().flat_map(|(_, mark)| mark.points());
        let levels = self.marks.iter().filter_map(|(_, mark)| match mark {
            Mark::Level(x) => Some(*x),
            _ => None,
        });
        let bounded = |axis: Range<f64>| {
            let Some(bounds) = &self.bounds else { return axis };
            let room = (axis.end - axis.start) * 0.03;
            axis.start.max(bounds.start() - room)..axis.end.min(bounds.end() + room)
        };
        let xs = padded(points().map(|point| point.0).chain(levels))?;
        Some(match self.rows.len() {
            0 => (xs, bounded(padded(points().map(|point| point.1))?)),
            rows => (bounded(xs), 0.4 - rows as f64..0.6),
        })
    }

    fn draw_chart(&self, area: &Canvas, xs: Range<f64>, ys: Range<f64>) -> Result<(), ReportError> {
        let longest = self.rows.iter().map(|name| name.chars().count() as u32).max();
        let mut chart = ChartBuilder::on(area)
            .margin_top(10)
            .margin_right(18)
            .x_label_area_size(X_AXIS_HEIGHT)
            .y_label_area_size(longest.map_or(66, |letters| letters * LETTER_WIDTH + 16))
            .build_cartesian_2d(xs.clone(), ys)?;
        let (x_tick, y_tick) = (self.ticks(|point| point.0), self.ticks(|point| point.1));
        let mut mesh = chart.configure_mesh();
        mesh.x_labels(7).y_labels(7).max_light_lines(0).bold_line_style(GRID).axis_style(GREY);
        mesh.label_style(font())
            .axis_desc_style(font())
            .x_desc(&self.x_label)
            .y_desc(&self.y_label);
        mesh.x_label_formatter(&x_tick).y_label_formatter(&y_tick);
        if longest.is_some() {
            mesh.y_labels(0).disable_y_mesh();
        }
        mesh.draw()?;
        for (row, name) in self.rows.iter().enumerate() {
            let (x, y) = chart.backend_coord(&(xs.start, -(row as f64)));
            area.draw_text(name, &font().pos(Pos::new(HPos::Right, VPos::Center)), (x - 8, y))?;
        }
        self.marks.iter().try_for_each(|(colour, mark)| draw_mark(&mut chart, *colour, mark))?;
        self.draw_labels(area, &chart)
    }

    fn draw_labels(&self, area: &Canvas, chart: &Chart) -> Result<(), ReportError> {
        let mut taken = Vec::<(Range<i32>, i32)>::new();
        for (point, name, _) in self.labels.iter().sorted_by_key(|(.., precedence)| precedence) {
            let (x, y) = chart.backend_coord(point);
            let width = (name.chars().count() as u32 * LETTER_WIDTH) as i32;
            let (side, anchor, span) = match x + LABEL_GAP + width < WIDTH as i32 {
                true => (HPos::Left, x + LABEL_GAP, x..x + LABEL_GAP + width),
                false => (HPos::Right, x - LABEL_GAP, x - LABEL_GAP - width..x),
            };
            let covers = |(other, at): &(Range<i32>, i32)| {
                other.start < span.end && span.start < other.end && at.abs_diff(y) < LABEL_HEIGHT
            };
            if !taken.iter().any(covers) {
                area.draw_text(name, &font().pos(Pos::new(side, VPos::Center)), (anchor, y))?;
                taken.push((span, y));
            }
        }
        Ok(())
    }

    /// The labels of an axis. One of counts has none between whole numbers.
    fn ticks(&self, axis: fn(&Point) -> f64) -> impl Fn(&f64) -> String {
        let values = || self.marks.iter().flat_map(|(_, mark)| mark.points()).map(axis);
        let counts =
            values().all(|value| value.fract() == 0.0) && values().any(|value| value > 1.0);
        move |value| if counts && value.fract() != 0.0 { String::new() } else { tick(value) }
    }

    fn draw_legend(&self, area: &Canvas) -> Result<(), ReportError> {
        for ((colour, name), y) in self.legend.iter().zip((16..).step_by(LEGEND_LINE as usize)) {
            area.draw(&Rectangle::new([(12, y - 3), (30, y + 2)], colour.filled()))?;
            area.draw_text(name, &font().pos(Pos::new(HPos::Left, VPos::Center)), (38, y))?;
        }
        Ok(())
    }
}

fn draw_mark(chart: &mut Chart, colour: RGBColor, mark: &Mark) -> Result<(), ReportError> {
    let (line, heights) = (colour.stroke_width(2), chart.y_range());
    match mark {
        Mark::Line(points) => chart.draw_series([PathElement::new(points.clone(), line)]),
        Mark::Dots(points) => {
            chart.draw_series(points.iter().map(|point| Circle::new(*point, 4, colour.filled())))
        }
        Mark::Area(points) => chart.draw_series([Polygon::new(points.clone(), colour.mix(0.16))]),
        Mark::Block(corners) => chart.draw_series(
            [colour.mix(0.35).filled(), colour.into()].map(|style| Rectangle::new(*corners, style)),
        ),
        Mark::Level(x) => {
            let ends = [(*x, heights.start), (*x, heights.end)];
            chart.draw_series(DashedLineSeries::new(ends, 6, 4, line))
        }
    }?;
    Ok(())
}

fn font() -> TextStyle<'static> {
    ("sans-serif", 17).into_font().color(&INK)
}

/// The range of `values`, with a little room at each end.
fn padded(values: impl Iterator<Item = f64>) -> Option<Range<f64>> {
    let (low, high) = values.filter(|value| value.is_finite()).minmax().into_option()?;
    let room = if high - low > 1e-9 { (high - low) * 0.04 } else { low.abs().max(1.0) * 0.5 };
    Some(low - room..high + room)
}

fn tick(value: &f64) -> String {
    let (scaled, unit) = match value.abs() {
        1e6.. => (value / 1e6, "M"),
        1e4.. => (value / 1e3, "k"),
        _ => (*value, ""),
    };
    // Adding zero turns -0 into 0.
    format!("{}{unit}", (scaled * 1e6).round() / 1e6 + 0.0)
}
