//! What `stratagem sweep` prints.

use itertools::Itertools;
use serde::Serialize;
use serde_json::json;
use stratagem::runs::sweep::{
    Checker, Conclusion, Counts, CrossPlay, Goal, Progress, State, Status, Submission, Summary,
};

use crate::cli::context::Context;
use crate::cli::run_folder::shell_line;
use crate::cli::tables::{number, percent, table};

/// The most lines of one list in text. JSON and the exported tables have them all.
const MAX_LINES: usize = 30;
const MAX_COLUMNS: usize = 10;

/// What every action prints with `--json`, before its own keys.
#[derive(Serialize)]
struct Output<More> {
    #[serde(flatten)]
    status: Status,
    #[serde(flatten)]
    more: More,
}

fn output<More>(progress: &Progress, more: More) -> Output<More> {
    Output { status: progress.status(), more }
}

fn counts_line(Counts { trials, done, failed, running, waiting }: Counts) -> String {
    format!("{trials} trials: {done} done, {failed} failed, {running} running, {waiting} waiting")
}

fn first_lines(lines: impl Iterator<Item = String>) -> String {
    let mut lines = lines.collect_vec();
    if lines.len() > MAX_LINES {
        let more = lines.drain(MAX_LINES..).count();
        lines.push(format!("and {more} more"));
    }
    lines.join("\n")
}

pub fn status(progress: &Progress, context: &Context) -> anyhow::Result<()> {
    context.print(&output(progress, ()), || {
        let notable = progress
            .trials
            .iter()
            .filter(|(_, state)| matches!(state, State::Running | State::Failed(_)));
        let lines =
            first_lines(notable.map(|(trial, state)| {
                state.line(trial, &progress.design.brief(&trial.varied), None)
            }));
        format!("{}\n{lines}", counts_line(progress.counts()))
    })
}

pub fn dry_run(progress: &Progress, check: &Checker, context: &Context) -> anyhow::Result<()> {
    let design = &progress.design;
    let (mut listed, mut lines) = (Vec::new(), Vec::new());
    for (trial, state) in &progress.trials {
        let (settings, state) = (design.settings_of(trial), <&str>::from(state));
        let arguments = check(&design.command, &settings).unwrap_or_default();
        let command = format!("stratagem {} {}", design.command, shell_line(&arguments));
        lines.push(format!("{} {state:7} {command}", trial.id));
        listed.push(
            json!({"trial": trial.id, "state": state, "settings": settings, "command": command}),
        );
    }
    for (round, (budget, trials)) in design.rounds().iter().enumerate() {
        lines.push(format!("round {}: {trials} trials with a budget of {budget}", round + 1));
    }
    lines.push(counts_line(progress.counts()));
    context.print(&output(progress, json!({"listed": listed})), || lines.join("\n"))
}

pub fn submission(sent: &Submission, progress: &Progress, context: &Context) -> anyhow::Result<()> {
    context.print(&output(progress, sent), || {
        let submitted = match sent.job_ids.join(", ") {
            ids if ids.is_empty() => "Nothing to submit".to_owned(),
            ids => format!("Submitted {} trials as job {ids}", sent.submitted),
        };
        let folder = shell_line(&[progress.folder.display().to_string()]);
        format!(
            "{submitted}; {} already in the queue, {} done\n\
             Follow it with `stratagem sweep status {folder}`, and get the tables with \
             `stratagem sweep summary {folder}`",
            sent.queued,
            progress.counts().done,
        )
    })
}

pub fn summary(conclusion: &Conclusion, context: &Context) -> anyhow::Result<()> {
    let Conclusion { status, summary, files } = conclusion;
    context.print(conclusion, || {
        let names = files.iter().filter_map(|file| file.file_name()?.to_str()).join(", ");
        let saved = format!("Saved in {}: {names}", status.folder.display());
        let verdicts = Some(first_lines(summary.verdicts.iter().map(ToString::to_string)));
        let ending = counts_line(status.counts) + "\n" + &saved;
        let parts = [
            groups_table(summary),
            front(summary),
            Some(summary.cross_play.iter().map(cross_play).join("\n\n"))
                .filter(|it| !it.is_empty()),
            verdicts.filter(|it| !it.is_empty()),
            Some(ending),
        ];
        parts.into_iter().flatten().join("\n\n")
    })
}

fn groups_table(summary: &Summary) -> Option<String> {
    summary.groups.first()?;
    let better = if summary.measure.goal == Goal::Max { "higher" } else { "lower" };
    let metric = format!("{} ({better} is better)", summary.measure.metric);
    let rows = summary.problems.iter().flat_map(|it| summary.groups_on(it)).map(|group| {
        vec![
            group.placed_name(),
            group.sample.count.to_string(),
            number(group.sample.mean, 4),
            group.interval.map_or("-".to_owned(), |it| format!("{:.4} to {:.4}", it.low, it.high)),
            number(group.mean_size, 1),
            group.untested.map_or(number(group.p_against_best, 4), |why| why.to_string()),
        ]
    });
    let header = ["settings", "trials", &metric, "95% interval", "size", "p against best"];
    Some(first_lines(table(header, 1, rows).lines().map(str::to_owned)))
}

fn cross_play(CrossPlay { on, groups, .. }: &CrossPlay) -> String {
    let columns = groups.len().min(MAX_COLUMNS);
    let rows = (1..).zip(groups).map(|(place, group)| {
        let rates = [Some(group.win_rate)].into_iter().chain(group.against[..columns].to_vec());
        [format!("{place}. {}", group.name)].into_iter().chain(rates.map(percent)).collect()
    });
    let header = [format!("cross-play on {on}"), "against all".to_owned()];
    let header = header.into_iter().chain((1..=columns).map(|place| place.to_string()));
    first_lines(table(header, 1, rows).lines().map(str::to_owned))
}

fn front(summary: &Summary) -> Option<String> {
    let size = summary.measure.size.as_ref().filter(|_| !summary.front.is_empty())?;
    let metric = &summary.measure.metric;
    let lines = summary.front.iter().map(|point| {
        format!(
            " {} {size}: {metric} {:.4}, {} {}",
            point.size,
            point.value,
            point.trial,
            point.placed_name()
        )
    });
    Some(format!("The front of {metric} against size:\n{}", first_lines(lines)))
}
