//! Reading, checking and printing rules.

use rand::RngExt;
use rand::seq::IndexedRandom;
use stratagem::chess::rules::{Position, Query, RuleSet};
use stratagem::seed::stream;
use stratagem::source::Source;

use super::{position, rules};

#[test]
fn errors_point_at_the_fault() {
    let cases = [
        ("f(P,M) :- is_captur(P,M).", "is_captur(P,M)", "did you mean `is_capture`"),
        ("f(P,M) :- is_capture(P).", "is_capture(P)", "is_capture(+Position, ?Move)"),
        (
            "f(P,M) :- legal_move(P,M), attacked(P,M).",
            "attacked(P,M)",
            "`M` is a move, but a square",
        ),
        ("f(P,M) :- captures(P,M,white).", "captures(P,M,white)", "`white` is a side"),
        ("f(P,M) :- captures(P,M,quen).", "quen", "did you mean `queen`"),
        ("f(P,M) :- gains_at_least(P,M,100).", "100", "-31 to 32"),
        ("f(P,M) :- legal_move(P,M), checked(Next).", "checked(Next)", "`Next` has no value"),
        ("f(P,M) :- moves_to(P,M,A), different(A,B).", "different(A,B)", "`B` has no value"),
        ("f(P,M) :- \\+ attacked(P,A), moves_to(P,M,A).", "attacked(P,A)", "move the negation"),
        ("f(P,M) :- g(P,M).\ng(P,M) :- \\+ f(P,M).", "f(P,M)", "f calls g calls f"),
        ("f(P,M) :- is_capture(P,M) ; gives_check(P,M).", ";", "a clause of its own"),
        ("f(P,M) :- is_capture(P,M)\ng(P,M).", ")", "expected `,` or `.`"),
        ("f(M,P) :- is_capture(P,M).", "P", "must be the first"),
        ("f(P,M).\nf(P).", "f(P)", "has 2 arguments"),
        ("f(P,M) :- moves_to(P,M,square(9,1)).", "9", "from 1 to 8"),
        ("F(P,M).", "F(P,M)", "lower-case"),
        ("% nothing", "", "no rules"),
    ];
    for (text, token, message) in cases {
        let error = RuleSet::parse(&Source::new("bad.pl", text)).unwrap_err();
        assert_eq!(error.token(), token, "{error}");
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn helpers_leave_the_playbook_and_count_once() {
    let file = rules(
        "a(P,M) :- safe(P,M), gives_check(P,M).  safe(P,M) :- safe_move(P,M), \\+ allows_mate(P,M).
         b(P,M) :- safe(P,M).  a(P,M) :- gives_mate(P,M).",
    );
    let playbook: Vec<_> = file.playbook().iter().map(|rule| (rule.name(), rule.size())).collect();
    assert_eq!((playbook, file.size()), (vec![("a", 5), ("b", 3)], 6));
}

#[test]
fn a_file_may_redefine_a_built_in_name() {
    let file = rules("f(P,M) :- moves_to(P,M,To), central(To).  central(a3).  central(h3).");
    let start = Position::default();
    assert_eq!(start.uci(file.suggest(&start).unwrap().1), ["a2a3", "b1a3", "g1h3", "h2h3"]);
}

#[test]
fn the_papers_notation_loads_and_prints_back() {
    let text = "threat(S, P, square(X, Y), T, Q, To) :-
    contents(S, P, square(X, Y)),
    contents(T, Q, To),
    other_side(S, T),
    all_but_K(P),
    all_but_K(Q),
    legal_move(S, P, square(X, Y), To).

f(P, M) :- make_move(P, M, Next), threat(Next, white, rook, square(4, _), _, _, _).\n";
    let file = rules(text);
    assert_eq!(file.to_string(), text);
    let threat = Query::compile(&file.predicates()[0]).unwrap();
    let answers = threat.answers(&position("k7/3P4/8/8/3r4/8/8/K7 w"));
    let words: Vec<_> = answers.concat().iter().map(ToString::to_string).collect();
    assert_eq!(words, ["black", "rook", "d4", "white", "pawn", "d7"]);
    let position = position("k7/3n4/8/8/8/8/8/K6R w");
    assert_eq!(position.uci(file.suggest(&position).unwrap().1), ["h1d1"]);
}

#[test]
fn input_past_the_limits_is_refused() {
    let chain: String = (0..5000).map(|n| format!("r{n}(P,M) :- r{}(P,M).\n", n + 1)).collect();
    let doubling: String =
        (0..30).map(|n| format!("r{n}(P,M) :- r{0}(P,M), r{0}(P,M).\n", n + 1)).collect();
    let cases = [
        (format!("f(P,M) :- {}checked(P).", "\\+ ".repeat(100_000)), "nested"),
        (format!("f(P,M) :- checked({}", "a(".repeat(100_000)), "nested"),
        (format!("f(P,M) :- {}checked(P).", "checked(P), ".repeat(5000)), "at most 200"),
        (chain + "r5000(P,M).", "deep"),
        (doubling + "r30(P,M).", "too large"),
    ];
    for (text, message) in cases {
        let error = RuleSet::parse(&Source::new("big.pl", &text)).unwrap_err();
        assert!(error.problem().contains(message), "{}", error.problem());
    }
}

#[test]
fn mangled_text_never_panics_and_what_loads_prints_back() {
    let original =
        RuleSet::tactics().to_string() + include_str!("../../../grammars/chess/background.pl");
    let clauses: Vec<_> = original.split_inclusive(".\n").collect();
    let pieces = [
        "(",
        ")",
        ",",
        ".",
        "\\+",
        "_",
        "é",
        "[",
        "-",
        "=",
        "<",
        "/*",
        "square(A,1)",
        "Next",
        "To",
        "P",
        "3",
        "e4",
        "",
    ];
    let mut random = stream(3, &[]);
    let (start, mut loaded) = (position("startpos moves e2e4 d7d5 f1b5"), 0);
    for _ in 0..5000 {
        let clause = clauses.choose(&mut random).unwrap();
        let mut words: Vec<_> =
            clause.split_inclusive([',', '(', ' ']).map(str::to_owned).collect();
        for _ in 0..random.random_range(1..3) {
            let word = random.random_range(0..words.len());
            let ending = words[word].trim_start_matches(char::is_alphanumeric);
            words[word] = format!("{}{ending}", pieces.choose(&mut random).unwrap());
        }
        let Ok(file) = RuleSet::parse(&Source::new("fuzz.pl", &words.concat())) else { continue };
        assert_eq!(rules(&file.to_string()).suggest(&start), file.suggest(&start));
        file.concepts().iter().for_each(|(_, query)| {
            assert_eq!(query.holds(&start), !query.answers(&start).is_empty())
        });
        loaded += 1;
    }
    assert!(loaded > 100);
}
