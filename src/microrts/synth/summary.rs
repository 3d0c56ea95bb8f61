//! A result's figures in sentences that say what they were measured on.

use itertools::Itertools;

use super::{Measured, SynthResult};

impl Measured {
    /// `whom` is a noun phrase for the opponents.
    fn sentence(&self, title: &str, whom: &str) -> String {
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let mut text = match self.interval {
            _ if self.opponents.is_empty() => format!("{title}: not measured."),
            None => format!("{title} {} against {whom}.", percent(self.win_rate)),
            Some(interval) => format!(
                "{title} {} against {whom} (95% interval {} to {}, from {} distinct games).",
                percent(self.win_rate),
                percent(interval.low),
                percent(interval.high),
                self.independent_games,
            ),
        };
        if !self.left_out.is_empty() {
            let names = self.left_out.iter().map(|name| format!("{name:.40}")).join(", ");
            text += &format!(" Left out, with no game finished before the run stopped: {names}.");
        }
        text
    }
}

impl SynthResult {
    /// The test first, where there is one.
    pub fn sentences(&self) -> Vec<String> {
        let test = self.test.iter().map(|test| {
            let whom = match test.held_out {
                true => "scripts of a separate, shorter self-play, which it was not trained on",
                false => "the test opponents, which it was not trained on",
            };
            test.measured.sentence("Test win rate", whom)
        });
        let whom = "training opponents, which says little about others";
        let engine = match self.refereed {
            true => "The Java engine confirmed the first round of those games.",
            false => "The result is unrefereed: the Java engine has not confirmed it.",
        };
        test.chain([self.on_training_opponents().sentence("Win rate", whom), engine.to_owned()])
            .collect()
    }
}
