//! A page, built up from headings, text, tables and figures. Templates escape all text.

use std::fs;
use std::path::{Path, PathBuf};

use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::ReportError;
use super::plot::Plot;
use crate::output;
use crate::runs::RunView;

/// The files of a report.
#[derive(Debug, Clone, Serialize)]
pub struct Written {
    pub report: PathBuf,
    /// Each plot once more, as an SVG file.
    pub figures: Vec<PathBuf>,
}

#[derive(Template)]
#[template(path = "report.html")]
pub(super) struct Page {
    kind: &'static str,
    title: String,
    facts: Vec<(String, String)>,
    parts: Vec<Part>,
    origin: Option<Origin>,
}

enum Part {
    Heading(String),
    Text(String),
    /// What another template rendered.
    Markup(String),
    /// Side by side where there is room.
    Figures(Vec<Figure>),
}

struct Figure {
    name: String,
    caption: String,
    svg: String,
}

struct Origin {
    started: String,
    versions: String,
    settings: String,
}

impl Page {
    pub fn new(kind: &'static str, title: impl Into<String>) -> Self {
        Self { kind, title: title.into(), facts: Vec::new(), parts: Vec::new(), origin: None }
    }

    /// A headline figure, shown under the title.
    pub fn fact(&mut self, name: &str, value: impl ToString) {
        self.facts.push((name.to_owned(), value.to_string()));
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Text(text.into()));
    }

    pub fn add(&mut self, part: &impl Template) -> Result<(), ReportError> {
        self.parts.push(Part::Markup(part.render()?));
        Ok(())
    }

    /// Adds `plot`, unless it is empty. `name` is its file's stem, so it must not be users' text.
    pub fn figure(&mut self, name: &str, caption: &str, plot: &Plot) -> Result<(), ReportError> {
        let Some(svg) = plot.to_svg()? else { return Ok(()) };
        let figure = Figure { name: name.to_owned(), caption: caption.to_owned(), svg };
        match self.parts.last_mut() {
            Some(Part::Figures(figures)) => figures.push(figure),
            _ => self.parts.push(Part::Figures(vec![figure])),
        }
        Ok(())
    }

    /// Writes the page and its plots into the folder of `run`.
    pub fn save(mut self, run: &RunView) -> Result<Written, ReportError> {
        let mut versions = run.versions().iter().map(|(name, number)| format!("{name} {number}"));
        self.origin = Some(Origin {
            started: run.started().replace('T', " ").replace('Z', " UTC"),
            versions: versions.join(" and "),
            settings: format!("{:#}", run.settings::<Value>()?),
        });
        let report = run.path().join("report.html");
        let (folder, page) = (run.path().join("figures"), self.render()?);
        let earlier = fs::read_to_string(&report).unwrap_or_default();
        output::write(&report, &page)?;
        // Only what the earlier page had, since the user may keep other files there.
        for stale in figure_names(&earlier).filter(|name| !figure_names(&page).contains(name)) {
            fs::remove_file(folder.join(format!("{stale}.svg"))).ok();
        }
        Ok(Written { report, figures: self.save_figures(&folder)? })
    }

    fn save_figures(&self, folder: &Path) -> Result<Vec<PathBuf>, ReportError> {
        let figures = self.parts.iter().flat_map(|part| match part {
            Part::Figures(figures) => figures.as_slice(),
            _ => &[],
        });
        let save = |figure: &Figure| {
            let path = folder.join(format!("{}.svg", figure.name));
            output::write(&path, &figure.svg).map(|()| path)
        };
        Ok(figures.map(save).try_collect()?)
    }
}

fn figure_names(page: &str) -> impl Iterator<Item = &str> {
    let names = page.split("<figure id=\"").skip(1).filter_map(|rest| rest.split('"').next());
    names.filter(|name| !name.contains('/'))
}
