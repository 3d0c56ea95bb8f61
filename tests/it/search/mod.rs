mod psro;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use stratagem::budget::{Budget, StopReason};
use stratagem::search::{
    Aim, Comparison, Evaluation, LinearModel, Method, Problem, Proposer, Search, SearchError,
    Settings, Sketch, Space, Trial, WEIGHT_SCALE,
};
use stratagem::seed::stream;
use stratagem::solver::{Program, Query, Solver, Term};
use stratagem::source::Source;

/// Guess a code of `length` digits; each right digit scores alike.
struct Code {
    space: Space,
    length: i32,
}

fn code_space(length: i32, digits: i32, user: &str) -> Result<Space, SearchError> {
    let text = format!(
        "1 {{ choice(at(P,1..{digits})) }} 1 :- P = 1..{length}.\nfeature(F) :- choice(F).\n\
         % @hard(starts_low) The code does not start with 1.\nviolation(starts_low) :- choice(at(1,1))."
    );
    Space::new(Program::default().with("code.lp", &text), &[Source::new("mine.lp", user)])
}

impl Code {
    fn new(length: i32, digits: i32) -> Self {
        Self { space: code_space(length, digits, "").unwrap(), length }
    }
}

impl Problem for Code {
    type Detail = ();
    type Error = SearchError;

    fn space(&self) -> &Space {
        &self.space
    }

    fn evaluate(&self, trial: &Trial<()>) -> Result<Evaluation<()>, SearchError> {
        let right = trial.candidate.choices.iter().filter(|choice| {
            let [place, digit] = [0, 1].map(|at| choice.arguments()[at].as_number().unwrap());
            digit == 2 + place % 2
        });
        Ok(Evaluation::new(right.count() as f64 / f64::from(self.length), ()))
    }
}

fn searched(problem: &Code, settings: Settings, count: u64) -> Search<()> {
    let mut search = Search::new(settings);
    assert_eq!(
        search.run(problem, &Budget::new(None, Some(count))).unwrap(),
        StopReason::CountLimit
    );
    assert_eq!(search.spent(), count);
    search
}

#[test]
fn the_model_beats_its_ablation_and_annealing_beats_chance() {
    let problem = Code::new(16, 12);
    let total = |method, use_model| -> f64 {
        let settings = |seed| Settings { method, use_model, seed, ..Settings::default() };
        (0..3).map(|seed| searched(&problem, settings(seed), 900).best().unwrap().score).sum()
    };
    assert!(total(Method::Asp, true) > total(Method::Asp, false));
    assert!(total(Method::Anneal, false) > total(Method::Random, false));
}

#[test]
fn every_method_tries_a_small_space_once_and_says_so() {
    for method in [Method::Asp, Method::Anneal, Method::Random] {
        let mut search = Search::new(Settings { method, ..Settings::default() });
        let reason = search.run(&Code::new(5, 3), &Budget::unlimited()).unwrap();
        assert_eq!((reason, search.spent()), (StopReason::SpaceExhausted, 2 * 81), "{method}");
        assert_eq!(search.best().unwrap().score, 1.0);
    }
}

#[test]
fn a_saved_search_goes_on_alike_on_any_number_of_threads() {
    let problem = Code::new(10, 10);
    let advance = |search: &mut Search<()>| {
        search.run_rounds(&problem, &Budget::unlimited(), 4, |_| Ok(())).unwrap();
        serde_json::to_string(search).unwrap()
    };
    let mut straight = Search::new(Settings::default());
    let mut restored: Search<()> = serde_json::from_str(&advance(&mut straight)).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    assert_eq!(advance(&mut straight), pool.install(|| advance(&mut restored)));
}

/// Minus the prediction, in the units of a weak constraint, and how far rounding may move it.
fn expected_cost(model: &LinearModel, features: &[Term]) -> (f64, f64) {
    (-model.worth(features) * WEIGHT_SCALE, features.len() as f64 / 2.0)
}

#[test]
fn clingos_cost_is_the_scaled_prediction() {
    let problem = Code::new(8, 6);
    let mut proposer = Proposer::new(&problem.space).unwrap();
    let mut compared = 0;
    for seed in 0..4 {
        let search = searched(&problem, Settings { seed, ..Settings::default() }, 200);
        proposer.steer(|feature| search.model().weight(feature)).unwrap();
        let compare = |candidate: stratagem::search::Candidate, cost| {
            let (expected, rounding) = expected_cost(search.model(), &candidate.features);
            assert!((cost as f64 - expected).abs() <= rounding, "{cost} is not {expected}");
            compared += usize::from(cost != 0);
            ControlFlow::Continue(())
        };
        proposer
            .complete(&Sketch::default(), (Aim::Cheapest, 200), &mut stream(seed, &[]), compare)
            .unwrap();
    }
    assert!(compared > 8);
}

#[test]
fn the_saved_model_is_a_program_with_the_same_costs_and_reads_back() {
    let problem = Code::new(4, 6);
    let model = searched(&problem, Settings::default(), 200).model().clone();
    let text = model.to_weak_constraints().unwrap();
    let whole = format!("{}{text}#show. #show F : feature(F).", problem.space.program());
    let mut solver = Solver::new(&Program::default().with("all.lp", &whole), &[]).unwrap();
    let mut optimum = Vec::new();
    let outcome = solver.solve(&Query::default(), |answer| {
        optimum = answer.shown();
        let (expected, rounding) = expected_cost(&model, &optimum);
        assert!((answer.costs()[0] as f64 - expected).abs() <= rounding);
        ControlFlow::Continue(())
    });
    outcome.unwrap();
    optimum.sort();
    assert_eq!(format!("{optimum:?}"), "[at(1,3), at(2,2), at(3,3), at(4,2)]");

    let read = LinearModel::from_weak_constraints(&Source::new("model.lp", &text)).unwrap();
    assert!((read.worth(&optimum) - model.worth(&optimum)).abs() < 3.0 / WEIGHT_SCALE);
    let newer = Source::new("model.lp", &text.replace("model_format(1)", "model_format(2)"));
    assert!(LinearModel::from_weak_constraints(&newer).unwrap_err().to_string().contains("newer"));
}

#[test]
fn collinear_features_share_their_weight() {
    let twins = vec![Term::constant("a"), Term::constant("b")];
    let samples = vec![Comparison::between(&twins, &[], 1.0); 100];
    let mut model = LinearModel::default();
    model.refit(&samples, 1.0).unwrap();
    assert!(twins.iter().all(|twin| (model.weight(*twin) - 0.5).abs() < 0.02), "{model:?}");
}

#[test]
fn weights_that_clingo_would_wrap_are_refused() {
    let problem = Code::new(2, 3);
    for weight in [f64::NAN, f64::INFINITY, 1e6] {
        let steered = Proposer::new(&problem.space).unwrap().steer(|_| weight);
        assert!(matches!(steered, Err(SearchError::Weight { .. })));
    }
}

#[test]
fn sampling_ends_with_the_whole_space() {
    let mut all = Vec::new();
    let collect = |candidate: stratagem::search::Candidate| {
        all.push(candidate.choices);
        ControlFlow::Continue(())
    };
    Code::new(5, 3).space.sample(&mut stream(1, &[]), |_| Sketch::default(), collect).unwrap();
    assert_eq!((all.len(), all.iter().collect::<BTreeSet<_>>().len()), (162, 162));
}

#[test]
fn a_clash_names_only_the_constraints_in_it() {
    let user = ":- choice(at(2,2)).\n:- choice(at(1,2)). % no twos\n\n  :- choice(at(1,3)).";
    let message = code_space(3, 3, user).unwrap_err().to_string();
    for part in ["starts_low  The code does not start with 1.", "mine.lp:2", "mine.lp:4"] {
        assert!(message.contains(part), "{message}");
    }
    assert!(!message.contains("mine.lp:1"), "{message}");
    assert!(code_space(3, 3, &format!("{user} lifted(starts_low).")).is_ok());
}

#[test]
fn a_mistyped_header_is_no_comment() {
    let message = code_space(3, 3, "% @hard mine Sentence.").unwrap_err().to_string();
    assert!(message.contains("malformed constraint header"), "{message}");
}
