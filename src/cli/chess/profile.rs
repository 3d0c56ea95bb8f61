//! `stratagem chess profile`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::json;
use stratagem::budget::Budget;
use stratagem::chess::input::{Reader, Selection};
use stratagem::chess::measure::{LearnedFrom, SCORECARD_FILE};
use stratagem::chess::profile::{COMMAND, GameSample, Norms, Played, Profile, Subject, exercises};
use stratagem::chess::rules::RuleSet;
use stratagem::note;
use stratagem::report::write_report;
use stratagem::runs::{RunFolder, fingerprint};
use stratagem::source::Source;

use super::options::{EngineOptions, GameOptions};
use crate::cli::context::{Context, bad_usage, parse_time};
use crate::cli::run_folder::OutOption;

/// The most moves of either side, unless `--positions` is given.
const MAX_POSITIONS: usize = 50_000;
/// For a player whose games give no rating.
const USUAL_RATING: u32 = 1500;

/// Each stage may take this share of the time that is left.
const READING: f64 = 0.3;
const MATCHING: f64 = 0.4;
const SCORING_BEFORE_PEERS: f64 = 0.55;
const SCORING: f64 = 0.95;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Compare with the players of these games [default: built-in Lichess players of the same rating]
    #[arg(long, num_args = 1.., value_name = "FILE")]
    peers: Vec<PathBuf>,
    /// Take only peers rated at least this
    #[arg(long, value_name = "ELO", requires = "peers")]
    peer_min_elo: Option<u32>,
    /// Take only peers rated at most this
    #[arg(long, value_name = "ELO", requires = "peers")]
    peer_max_elo: Option<u32>,
    /// Compare with the subject of an earlier profile, by its norms.json
    #[arg(long, value_name = "FILE", conflicts_with_all = ["peers", "rating"])]
    norms: Option<PathBuf>,
    /// The Lichess rating that chooses the built-in peers [default: the median in the games]
    #[arg(long, value_name = "ELO")]
    rating: Option<u32>,
    /// Measure both sides against this scorecard, not the built-in one
    #[arg(long, value_name = "FILE", requires = "peers")]
    scorecard: Option<PathBuf>,
    /// Find mistakes from [%eval] comments alone
    #[arg(long)]
    no_engine: bool,
    /// The most games of either side that the engine scores
    #[arg(long, value_name = "N", default_value_t = 200)]
    engine_games: usize,
    /// The time for everything; costs then stand on the games scored in it
    #[arg(long, default_value = "55s", value_parser = parse_time)]
    time: Duration,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    input: GameOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let budget = context.budget(Some(args.time), None)?;
    let Some(player) = args.input.group() else {
        return Err(bad_usage("say whose moves to study: give --player, --min-elo or --max-elo"));
    };
    let start = || args.engine.start(args.engine.settings(), &budget);
    let engine = (!args.no_engine).then(start).transpose()?;
    let games = read(&args.input, None, &budget)?;
    let peer_input = args.input.for_peers(&args.peers, args.peer_min_elo, args.peer_max_elo);
    let read_peers = || read(&peer_input, args.input.player.as_deref(), &budget);
    let peer_games = peer_input.is_given().then(read_peers).transpose()?;
    let known = match &args.norms {
        Some(path) => Norms::parse(&Source::read(path)?)?,
        None => Norms::built_in(rating(&args, peer_games.as_ref().unwrap_or(&games))),
    };
    let scorecard =
        args.scorecard.as_deref().map_or_else(|| Ok(known.scorecard()), RuleSet::read)?;
    ensure!(
        scorecard.points().is_some(),
        "the rules of --scorecard have no points; learn them with --form scorecard"
    );

    let settings = json!({
        "player": player,
        "examples": identity(&games),
        "peers": peer_games.as_deref().map_or(fingerprint(serde_json::to_string(&known)?), identity),
        "scorecard": fingerprint(scorecard.to_string()),
        "engine": engine.as_ref().map(|_| args.engine.settings()),
        "clamp": args.engine.clamp,
    });
    let folder = args.out.open(COMMAND, &settings)?;
    let learned_from: LearnedFrom = games.iter().map(|it| it.moves[0].fingerprint).collect();
    let observe = |games| Subject::new(games, &scorecard, &budget.for_share_of_rest(MATCHING));
    let (mut subject, mut peers) = (observe(games), peer_games.map(observe));
    engine.as_ref().inspect(|engine| note!("Looking for mistakes with {}.", engine.describe()));
    let score = |subject: &mut Subject, share| {
        let scorer = (engine.as_ref(), args.engine.clamp);
        subject.score(scorer, args.engine_games, &budget.for_share_of_rest(share))
    };
    score(&mut subject, if peers.is_some() { SCORING_BEFORE_PEERS } else { SCORING })?;
    peers.iter_mut().try_for_each(|peers| score(peers, SCORING))?;

    let is_built_in = peers.is_none() && args.norms.is_none();
    let others = if is_built_in { "others at your level" } else { "your peers" };
    let group = peer_input.group().unwrap_or("the peers given".to_owned());
    let (own, peers) = (subject.norms(&player), peers.map_or(known, |it| it.norms(&group)));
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
    profile
        .stop_reason
        .inspect(|reason| note!("Not every game was studied in full, because {reason}."));
    let report = write_report(folder.path())?.report;
    context.print(&profile, || {
        format!("{}\n\nWrote {} and the files beside it.", text(&profile), report.display())
    })
}

/// The moves that pass the filters, but for those of the player `without`.
fn read(input: &GameOptions, without: Option<&str>, budget: &Budget) -> Result<Vec<Played>> {
    let all = Selection {
        min_ply: 0,
        per_game: None,
        positions: Some(MAX_POSITIONS),
        ..Selection::default()
    };
    let selection = input.selection(all)?;
    let mut reader = Reader::new(input, budget.for_share_of_rest(READING));
    let mut sample = GameSample::new(&selection);
    reader.for_each_annotated_game(|game| {
        sample.add(game, without);
        anyhow::Ok(())
    })?;
    reader.ensure_uninterrupted()?;
    let (games, files) = (sample.finish(), input.files().map(|it| it.display()).join(", "));
    ensure!(!games.is_empty(), "no move in {files} passes the filters{}", reader.name_hint());
    Ok(games)
}

fn identity(games: &[Played]) -> String {
    fingerprint(
        games.iter().map(|it| format!("{} {}", it.moves[0].fingerprint, it.moves.len())).join("\n"),
    )
}

fn rating(args: &Args, games: &[Played]) -> u32 {
    let ratings = games.iter().filter_map(|it| it.moves[0].elo).sorted().collect_vec();
    args.rating.or(ratings.get(ratings.len() / 2).copied()).unwrap_or_else(|| {
        note!("The games give no rating, so {USUAL_RATING} is assumed; --rating gives another.");
        USUAL_RATING
    })
}

fn save(
    folder: &RunFolder,
    (profile, subject): (&Profile, &Subject),
    norms: &Norms,
    scorecard: &RuleSet,
) -> Result<()> {
    folder.write("norms.json", serde_json::to_string(norms)? + "\n")?;
    folder.write(SCORECARD_FILE, profile.scorecard(scorecard).to_string())?;
    if !profile.mistakes.is_empty() {
        folder.write("exercises.pgn", exercises(&profile.mistakes))?;
    }
    if profile.scored_games > 0 {
        folder.write("annotated.pgn", subject.annotated(&profile.mistakes))?;
    }
    Ok(folder.save_result(profile)?)
}

fn text(profile: &Profile) -> String {
    let list = |sentences: Vec<&String>| {
        sentences.iter().zip(1..).map(|(it, number)| format!("\n{number}. {it}")).join("")
    };
    format!(
        "{}\n\nHabits\n{}{}\n\nMistakes\n{}{}",
        profile.basis(),
        profile.about_habits(),
        list(profile.habits.iter().map(|it| &it.english).collect()),
        profile.about_mistakes(),
        list(profile.mistakes.iter().map(|it| &it.english).collect()),
    )
}
