//! One run of `chess profile`: from options, through the run folder, to the saved report.

use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::moment::exercises;
use super::subject::{GameSample, Played, Subject};
use super::{COMMAND, Norms, Profile, median_rating};
use crate::budget::{Budget, Interrupt};
use crate::chess::engine::{EngineError, EngineOptions};
use crate::chess::input::{InputOptions, ReadError, Reader, Selection};
use crate::chess::measure::{LearnedFrom, SCORECARD_FILE};
use crate::chess::rules::{RuleSet, RulesError};
use crate::note;
use crate::report::{ReportError, write_report};
use crate::runs::{RunError, RunFolder, fingerprint};
use crate::source::{Diagnostic, FileError, Source};

/// The most moves of either side, unless `--positions` is given.
const MAX_POSITIONS: usize = 50_000;
/// For a player whose games give no rating.
const USUAL_RATING: u32 = 1500;

/// Each stage may take this share of the time that is left.
const READING: f64 = 0.3;
const MATCHING: f64 = 0.4;
const SCORING_BEFORE_PEERS: f64 = 0.5;
const SCORING: f64 = 0.9;

/// The fields are the command line's options, which `docs/chess-profiles.md` describes.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct ProfileOptions {
    pub peers: Vec<PathBuf>,
    pub peer_min_elo: Option<u32>,
    pub peer_max_elo: Option<u32>,
    pub norms: Option<PathBuf>,
    pub rating: Option<u32>,
    pub scorecard: Option<PathBuf>,
    pub no_engine: bool,
    pub engine_games: usize,
    #[serde(with = "crate::budget::time")]
    pub time: Duration,
    pub out: Option<PathBuf>,
    #[serde(flatten)]
    pub input: InputOptions,
    #[serde(flatten)]
    pub engine: EngineOptions,
}

impl Default for ProfileOptions {
    fn default() -> Self {
        Self {
            peers: Vec::new(),
            peer_min_elo: None,
            peer_max_elo: None,
            norms: None,
            rating: None,
            scorecard: None,
            no_engine: false,
            engine_games: 200,
            time: Duration::from_secs(55),
            out: None,
            input: InputOptions::default(),
            engine: EngineOptions::default(),
        }
    }
}

/// A profile, and where its page is.
#[derive(Debug, Clone, Serialize)]
pub struct Outcome {
    #[serde(flatten)]
    pub profile: Profile,
    pub report: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("{0}")]
    Usage(&'static str),
    #[error("no move in {files} passes the filters{hint}")]
    NoMoves { files: String, hint: String },
    #[error("the rules of --scorecard have no points; learn them with --form scorecard")]
    NoPoints,
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Norms(#[from] Diagnostic),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Report(#[from] ReportError),
}

impl ProfileError {
    pub fn is_bad_usage(&self) -> bool {
        matches!(self, Self::Usage(_)) || matches!(self, Self::Read(it) if it.is_bad_usage())
    }
}

type Result<T> = std::result::Result<T, ProfileError>;

/// Compares a player or a group with their peers, and saves the findings in a run folder. Once
/// `interrupt` is raised, it goes on with the games studied so far.
pub fn profile(options: &ProfileOptions, interrupt: Interrupt) -> Result<Outcome> {
    let budget = Budget::new(Some(options.time), None).interrupted_by(interrupt);
    let (input, scorer) = (&options.input, &options.engine);
    let player = options.check()?;
    let engine =
        (!options.no_engine).then(|| scorer.start(scorer.settings(), &budget)).transpose()?;
    let games = read(input, None, &budget)?;
    let peer_input = options.peer_input();
    let read_peers = || read(&peer_input, input.player.as_deref(), &budget);
    let peer_games = peer_input.is_given().then(read_peers).transpose()?;
    let known = match &options.norms {
        Some(path) => Norms::parse(&Source::read(path)?)?,
        None => Norms::built_in(options.rating_in(peer_games.as_ref().unwrap_or(&games))),
    };
    let scorecard =
        options.scorecard.as_deref().map_or_else(|| Ok(known.scorecard()), RuleSet::read)?;
    scorecard.points().ok_or(ProfileError::NoPoints)?;

    let settings = json!({
        "player": player,
        "examples": identity(&games),
        "peers": peer_games.as_deref().map_or_else(|| fingerprint(known.to_json()), identity),
        "scorecard": fingerprint(scorecard.to_string()),
        "engine": engine.as_ref().map(|_| scorer.settings()),
        "clamp": scorer.clamp,
    });
    let folder = RunFolder::start(options.out.as_deref(), COMMAND, &settings, |_, saved| saved)?;
    let learned_from: LearnedFrom = games.iter().map(|it| it.moves[0].fingerprint).collect();
    let observe = |games| Subject::new(games, &scorecard, &budget.for_share_of_rest(MATCHING));
    let (mut subject, mut peers) = (observe(games), peer_games.map(observe));
    engine.as_ref().inspect(|engine| note!("Looking for mistakes with {}.", engine.describe()));
    let score = |subject: &mut Subject, share| {
        let budget = budget.for_share_of_rest(share);
        subject.score((engine.as_ref(), scorer.clamp), options.engine_games, &budget)
    };
    score(&mut subject, if peers.is_some() { SCORING_BEFORE_PEERS } else { SCORING })?;
    peers.iter_mut().try_for_each(|peers| score(peers, SCORING))?;

    let is_built_in = peers.is_none() && options.norms.is_none();
    let others = if is_built_in { "others at your level" } else { "your peers" };
    let peer_group = group(&peer_input).unwrap_or("the peers given".to_owned());
    let (own, peers) = (subject.norms(&player), peers.map_or(known, |it| it.norms(&peer_group)));
    let profile = Profile::new(&player, &mut subject, &peers, others);
    let extent = |it: &Profile| (it.games + it.peer_games, it.scored_games + it.peer_scored_games);
    let profile = match folder.result::<Profile>()? {
        Some(earlier) if extent(&earlier) > extent(&profile) => {
            note!("{} keeps its earlier result, which got further.", folder.path().display());
            earlier
        }
        _ => {
            learned_from.save(&folder)?;
            save(&folder, (&profile, &subject), &own, &scorecard)?;
            profile
        }
    };
    if let Some(reason) = profile.stop_reason {
        note!("Not every game was studied in full, because {reason}.");
    }
    Ok(Outcome { profile, report: write_report(folder.path())?.report })
}

impl ProfileOptions {
    /// Says whose moves are studied, unless the options clash.
    fn check(&self) -> Result<String> {
        let is_about_peers =
            self.peer_min_elo.or(self.peer_max_elo).is_some() || self.scorecard.is_some();
        Err(ProfileError::Usage(match group(&self.input) {
            _ if !self.input.is_given() => "give the games to study with --games",
            _ if is_about_peers && self.peers.is_empty() => {
                "--peer-min-elo, --peer-max-elo and --scorecard need --peers"
            }
            _ if self.norms.is_some() && (self.rating.is_some() || !self.peers.is_empty()) => {
                "--norms gives the peers; leave out --peers and --rating"
            }
            None => "say whose moves to study: give --player, --min-elo or --max-elo",
            Some(group) => return Ok(group),
        }))
    }

    /// The same sampling, of other games and other players.
    fn peer_input(&self) -> InputOptions {
        InputOptions {
            games: self.peers.clone(),
            puzzles: Vec::new(),
            min_elo: self.peer_min_elo,
            max_elo: self.peer_max_elo,
            player: None,
            ..self.input.clone()
        }
    }

    fn rating_in(&self, games: &[Played]) -> u32 {
        let median = || median_rating(games.iter().map(|it| &it.moves[0]));
        self.rating.or_else(median).unwrap_or_else(|| {
            note!(
                "The games give no rating, so {USUAL_RATING} is assumed; --rating gives another."
            );
            USUAL_RATING
        })
    }
}

/// Whose moves the filters take, in words. `None` if they take everybody's.
fn group(input: &InputOptions) -> Option<String> {
    input.player.clone().or(match (input.min_elo, input.max_elo) {
        (Some(min), Some(max)) => Some(format!("players rated {min} to {max}")),
        (Some(min), None) => Some(format!("players rated {min} or more")),
        (None, Some(max)) => Some(format!("players rated {max} or less")),
        (None, None) => None,
    })
}

/// The moves that pass the filters, but for those of the player `without`.
fn read(input: &InputOptions, without: Option<&str>, budget: &Budget) -> Result<Vec<Played>> {
    let selection = input.selection(Selection {
        min_ply: 0,
        per_game: None,
        positions: Some(MAX_POSITIONS),
        ..Selection::default()
    })?;
    let mut reader = Reader::new(input.clone(), budget.for_share_of_rest(READING));
    let mut sample = GameSample::new(&selection);
    reader.for_each_annotated_game(|game| {
        sample.add(game, without);
        Ok::<_, ReadError>(())
    })?;
    reader.ensure_uninterrupted()?;
    Some(sample.finish()).filter(|games| !games.is_empty()).ok_or_else(|| ProfileError::NoMoves {
        files: input.files().map(|it| it.display()).join(", "),
        hint: reader.name_hint(),
    })
}

fn identity(games: &[Played]) -> String {
    fingerprint(
        games.iter().map(|it| format!("{} {}", it.moves[0].fingerprint, it.moves.len())).join("\n"),
    )
}

fn save(
    folder: &RunFolder,
    (profile, subject): (&Profile, &Subject),
    norms: &Norms,
    scorecard: &RuleSet,
) -> Result<()> {
    folder.write("norms.json", norms.to_json() + "\n")?;
    folder.write(SCORECARD_FILE, profile.scorecard(scorecard).to_string())?;
    if !profile.mistakes.is_empty() {
        folder.write("exercises.pgn", exercises(&profile.mistakes))?;
    }
    if profile.scored_games > 0 {
        folder.write("annotated.pgn", subject.annotated(&profile.mistakes))?;
    }
    Ok(folder.save_result(profile)?)
}
