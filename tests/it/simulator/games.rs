//! What the simulator promises about any game.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;
use stratagem::budget::Budget;
use stratagem::microrts::microlanguage;
use stratagem::microrts::script::Script;
use stratagem::microrts::sim::{
    Bot, Game, Interpreter, Issued, Map, Player, Simulator, UnitAction,
};
use stratagem::microrts::synpros::{Statement, Step};
use stratagem::seed::stream;
use strum::VariantArray;

use super::random::{random_program, random_script};

/// Plays random scripts of each language, as player 0, against scripts and bots on generated maps.
fn for_random_games(count: u64, mut check: impl FnMut(&mut Simulator, &Game, &Script)) {
    let maps = [6, 8, 13].map(|size| Map::bases_and_workers(size).unwrap());
    let mut simulator = Simulator::new();
    for number in 0..count {
        let random = &mut stream(5, &[number]);
        let [script, other] = [(); 2].map(|()| match random.random_range(0..5) {
            0 | 1 => random_script(random),
            form => random_program(random, form == 2),
        });
        let opponent = match number % 2 {
            0 => Player::Script(&other),
            _ => Player::Bot(*Bot::VARIANTS.choose(random).unwrap()),
        };
        check(&mut simulator, &Game::new(maps.choose(random).unwrap(), &script, opponent), &script);
    }
}

#[test]
fn stopping_at_a_repetition_changes_no_outcome() {
    let mut cut_short = 0;
    for_random_games(600, |simulator, game, script| {
        let (quick, counted) = (simulator.play(game), simulator.actions(0).to_vec());
        let mut fresh = Simulator::new();
        assert_eq!(quick, fresh.watch(game, |_| ()), "{script}");
        let alike = counted.iter().zip(fresh.actions(0)).all(|(a, b)| (*a == 0) == (*b == 0));
        assert!(alike, "{script}");
        cut_short += usize::from(counted != fresh.actions(0));
    });
    assert!(cut_short > 0);
}

fn prune(statements: &mut Vec<microlanguage::Statement>, acted: &mut impl FnMut() -> bool) {
    statements.retain_mut(|statement| {
        match statement {
            microlanguage::Statement::Command(_) => return acted(),
            microlanguage::Statement::For(body) => prune(body, acted),
            microlanguage::Statement::If(branch) => {
                prune(&mut branch.then, acted);
                prune(&mut branch.otherwise, acted);
            }
        }
        true
    });
}

fn without_idle_commands(script: &Script, actions: &[u32]) -> Script {
    let mut actions = actions.iter();
    let mut acted = || *actions.next().unwrap() > 0;
    if let Some(mut program) = script.as_microlanguage().cloned() {
        prune(&mut program.statements, &mut acted);
        return program.into();
    }
    let mut keep = |step: &mut Step| match step {
        Step::Command(_) => acted(),
        Step::If(branch) => {
            branch.then.retain(|_| acted());
            branch.otherwise.retain(|_| acted());
            true
        }
    };
    let mut pruned = script.as_synpros().unwrap().clone();
    pruned.statements.retain_mut(|statement| match statement {
        Statement::Step(step) => keep(step),
        Statement::For(steps) => {
            steps.retain_mut(&mut keep);
            true
        }
    });
    pruned.into()
}

#[test]
fn commands_that_gave_no_action_can_be_removed() {
    let mut removed = 0;
    for_random_games(600, |simulator, game, script| {
        simulator.play(game);
        let pruned = without_idle_commands(script, simulator.actions(0));
        removed += script.command_count() - pruned.command_count();
        let shorter = Game { players: [Player::Script(&pruned), game.players[1]], ..*game };
        assert_eq!(simulator.digest(game), simulator.digest(&shorter), "{script}");
    });
    assert!(removed > 600);
}

#[test]
fn the_interpreter_asks_for_the_same_actions_from_outside() {
    for_random_games(200, |simulator, game, script| {
        let mut interpreter = Interpreter::new(script, game.map, game.table, 0);
        let (mut counts, mut is_watchful) = (vec![0; script.command_count()], true);
        let outcome = simulator.watch(game, |frame| {
            let own = frame.issued.iter().filter(|issued| issued.side == 0);
            let asked: Vec<_> = own.map(|it| Issued { action: it.requested, ..*it }).collect();
            if !asked.is_empty() || is_watchful {
                let decided = interpreter.decide(frame.state).unwrap();
                is_watchful = decided.is_watchful;
                assert!(decided.orders == Ok(&asked) || frame.issued.is_empty(), "{script}");
            }
            asked.iter().filter_map(|it| it.command).for_each(|command| counts[command] += 1);
        });
        if script.as_synpros().is_some() && simulator.crash().is_none() {
            assert_eq!(counts, simulator.actions(0), "{script} in {outcome:?}");
        }
    });
}

#[test]
fn the_interpreter_refuses_a_state_of_another_map() {
    let [small, large] = [8, 16].map(|size| Map::bases_and_workers(size).unwrap());
    let mut interpreter = Interpreter::new(&Script::default(), &small, Default::default(), 0);
    let error = interpreter.decide(large.start()).unwrap_err();
    assert!(error.to_string().contains("(15, 15) does not fit the map"), "{error}");
}

#[test]
fn tallies_count_what_was_harvested_and_destroyed() {
    let map = Map::bases_and_workers(8).unwrap();
    let mut simulator = Simulator::new();
    let mut sides = |text: &str| {
        let script: Script = text.parse().unwrap();
        simulator
            .play(&Game { max_cycles: 10_000, ..Game::new(&map, &script, Bot::PassiveAI) })
            .sides
    };
    // A base, a worker and a stock of 5; each of the two piles holds 20. With no pile left,
    // the last load stays on the worker.
    let [farmer, idler] = sides("harvest(1)");
    assert_eq!((farmer.harvested, farmer.material, idler.material), (39, 16.0 + 40.0, 16.0));
    let [raider, victim] = sides("attack(Worker,closest)");
    assert_eq!((raider.destroyed, raider.material, victim.material), (11, 16.0, 5.0));
}

#[test]
fn a_game_is_abandoned_when_its_budget_has_expired() {
    let map = Map::bases_and_workers(64).unwrap();
    let game = Game::new(&map, Bot::WorkerRush, Bot::LightRush);
    let (mut simulator, expired) = (Simulator::new(), Budget::new(Some(Duration::ZERO), None));
    let mut frames = 0;
    assert_eq!(simulator.run(&game, Some(&expired), Some(&mut |_| frames += 1)), None);
    assert!((1..=256).contains(&frames), "{frames}");
    assert_eq!(simulator.run(&game, Some(&expired), None), None);
    assert_eq!(simulator.play(&game), Simulator::new().play(&game));
}

#[test]
fn only_players_that_heed_ids_feel_the_offset() {
    let mut changed = 0;
    for_random_games(300, |simulator, game, script| {
        let mut play =
            |id_offset| (simulator.play(&Game { id_offset, ..*game }), simulator.trail());
        let first = play(0);
        if [3, 8].into_iter().any(|offset| play(offset) != first) {
            assert!(game.players.iter().any(|player| player.heeds_ids()), "{script}");
            changed += 1;
        }
    });
    assert!(changed > 0);
}

#[test]
fn a_frame_shows_how_the_engine_replaced_a_request() {
    let map = Map::bases_and_workers(8).unwrap();
    let script: Script = "train(All,9,Down)".parse().unwrap();
    let mut first = None;
    let game = Game { max_cycles: 1, ..Game::new(&map, &script, Bot::PassiveAI) };
    Simulator::new().watch(&game, |frame| first = first.or(frame.issued.first().copied()));
    let Issued { requested, action, command, .. } = first.unwrap();
    assert_eq!(requested.to_string(), "produce down Heavy");
    assert_eq!((action, command), (UnitAction::Wait(120), Some(0)));
}

#[test]
fn the_largest_map_plays() {
    let map = Map::bases_and_workers(Map::MAX_SIDE).unwrap();
    let outcome = Simulator::new().play(&Game::new(&map, Bot::PassiveAI, Bot::LightRush));
    assert_eq!(outcome.winner, Some(1));
}
