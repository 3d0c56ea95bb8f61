//! A slow and obvious evaluator: left to right, as Prolog goes, over tables of true facts.

use std::collections::HashMap;
use std::rc::Rc;

use itertools::iproduct;
use shakmaty::{CastlingMode, Chess, Move, Position as _, Role, Square};
use stratagem::chess::rules::{Atom, Clause, Constant, Literal, Term};

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Position(Rc<Chess>),
    Move(String),
    Constant(Constant),
}

type Bindings = HashMap<u8, Value>;

/// The predicates written in Rust that this evaluator knows too.
pub const NATIVE: &str = "legal_move make_move is_capture captures moves_piece from_square to_square \
    promotion kind_at side_at own_piece can_attack can_capture defends attacked lined_up worth_more \
    checked turn other_color different less at_most piece_value file rank sliding";

pub fn suggests(clause: &Clause, chess: &Chess, legal: Move) -> bool {
    let given = [Some(Value::Position(Rc::new(chess.clone()))), Some(uci(legal))];
    !answers(clause, &given).is_empty()
}

fn answers(clause: &Clause, given: &[Option<Value>]) -> Vec<Vec<Value>> {
    let mut known =
        clause.head.iter().zip(given).filter_map(|(term, value)| Some((term, value.as_ref()?)));
    let start =
        known.try_fold(Bindings::new(), |bindings, (term, value)| unify(bindings, *term, value));
    let head = |found: Bindings| clause.head.iter().map(|it| value(*it, &found).unwrap()).collect();
    solve(&clause.body, start.into_iter().collect()).into_iter().map(head).collect()
}

fn solve(body: &[Literal], start: Vec<Bindings>) -> Vec<Bindings> {
    body.iter().fold(start, |so_far, literal| match literal {
        Literal::Is(atom) => so_far.iter().flat_map(|bindings| extend(atom, bindings)).collect(),
        Literal::Not(inner) => {
            so_far.into_iter().filter(|it| solve(inner, vec![it.clone()]).is_empty()).collect()
        }
    })
}

fn extend(atom: &Atom, bindings: &Bindings) -> Vec<Bindings> {
    let given: Vec<_> = atom.arguments.iter().map(|term| value(*term, bindings)).collect();
    let rows = match atom.predicate.clauses() {
        [] => facts(atom.predicate.name(), &given),
        clauses => clauses.iter().flat_map(|clause| answers(clause, &given)).collect(),
    };
    let fit = |row: &Vec<Value>| {
        atom.arguments
            .iter()
            .zip(row)
            .try_fold(bindings.clone(), |so_far, (term, value)| unify(so_far, *term, value))
    };
    let may_fit =
        |row: &&Vec<Value>| given.iter().zip(*row).all(|(a, b)| a.as_ref().is_none_or(|a| a == b));
    rows.iter().filter(may_fit).filter_map(fit).collect()
}

fn value(term: Term, bindings: &Bindings) -> Option<Value> {
    match term {
        Term::Variable(variable) => bindings.get(&variable).cloned(),
        Term::Constant(constant) => Some(Value::Constant(constant)),
        Term::Square(..) => unimplemented!("random rules have no coordinates"),
    }
}

fn unify(mut bindings: Bindings, term: Term, wanted: &Value) -> Option<Bindings> {
    if let Term::Variable(variable) = term {
        bindings.entry(variable).or_insert_with(|| wanted.clone());
    }
    (value(term, &bindings)? == *wanted).then_some(bindings)
}

fn uci(legal: Move) -> Value {
    Value::Move(legal.to_uci(CastlingMode::Standard).to_string())
}

fn of(value: impl Into<Constant>) -> Value {
    Value::Constant(value.into())
}

fn number(value: i32) -> Value {
    Value::Constant(Constant::number(value).unwrap())
}

fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 20][role as usize - 1]
}

fn facts(name: &str, given: &[Option<Value>]) -> Vec<Vec<Value>> {
    let constant = |index: usize| match given[index] {
        Some(Value::Constant(constant)) => constant,
        _ => panic!("{name} needs argument {index}"),
    };
    let only_if =
        |holds: bool| Vec::from_iter(holds.then(|| given.iter().flatten().cloned().collect()));
    match (name, &given[0]) {
        (_, Some(position @ Value::Position(chess))) => {
            let rows = position_facts(name, chess).into_iter();
            rows.map(|row| [vec![position.clone()], row].concat()).collect()
        }
        (_, Some(whole @ Value::Move(text))) => {
            let part = match (name, &text[4..]) {
                ("from_square", _) => &text[..2],
                ("to_square", _) => &text[2..4],
                (_, "") => "[]",
                (_, letter) => {
                    ["[knight]", "[bishop]", "[rook]", "[queen]"]["nbrq".find(letter).unwrap()]
                }
            };
            vec![vec![whole.clone(), of(Constant::parse(part).unwrap())]]
        }
        ("different", _) => only_if(constant(0) != constant(1)),
        ("less", _) => only_if(constant(0).as_number() < constant(1).as_number()),
        ("at_most", _) => only_if(constant(0).as_number() <= constant(1).as_number()),
        ("other_color", _) => shakmaty::Color::ALL.map(|side| vec![of(side), of(!side)]).into(),
        ("piece_value", _) => Role::ALL.map(|role| vec![of(role), number(worth(role))]).into(),
        ("sliding", _) => [Role::Bishop, Role::Rook, Role::Queen].map(|role| vec![of(role)]).into(),
        ("file", _) => Square::ALL.map(|at| vec![of(at), number(at as i32 % 8 + 1)]).into(),
        ("rank", _) => Square::ALL.map(|at| vec![of(at), number(at as i32 / 8 + 1)]).into(),
        _ => panic!("{name} is not known"),
    }
}

fn position_facts(name: &str, chess: &Chess) -> Vec<Vec<Value>> {
    let board = chess.board();
    let moves = || chess.legal_moves().into_iter();
    let pieces = || board.iter();
    let pairs = || iproduct!(pieces(), pieces().collect::<Vec<_>>());
    let attacks = || pairs().filter(|(a, b)| reaches(chess, a.0, b.0, None));
    let captures = || attacks().filter(|(a, b)| a.1.color != b.1.color);
    let squares = |(a, b): ((Square, _), (Square, _))| vec![of(a.0), of(b.0)];
    let after = |legal| Value::Position(Rc::new(chess.clone().play(legal).unwrap()));
    match name {
        "legal_move" => moves().map(|it| vec![uci(it)]).collect(),
        "make_move" => moves().map(|it| vec![uci(it), after(it)]).collect(),
        "is_capture" => moves().filter(|it| it.is_capture()).map(|it| vec![uci(it)]).collect(),
        "captures" => moves().filter_map(|it| Some(vec![uci(it), of(it.capture()?)])).collect(),
        "moves_piece" => moves().map(|it| vec![uci(it), of(it.role())]).collect(),
        "kind_at" => pieces().map(|(at, piece)| vec![of(at), of(piece.role)]).collect(),
        "side_at" => pieces().map(|(at, piece)| vec![of(at), of(piece.color)]).collect(),
        "own_piece" => {
            pieces().filter(|it| it.1.color == chess.turn()).map(|it| vec![of(it.0)]).collect()
        }
        "can_attack" => iproduct!(board.occupied(), Square::ALL)
            .filter(|(from, to)| reaches(chess, *from, *to, None))
            .map(|(from, to)| vec![of(from), of(to)])
            .collect(),
        "can_capture" => captures().map(squares).collect(),
        "attacked" => captures().map(|(_, target)| vec![of(target.0)]).collect(),
        "defends" => attacks().filter(|(a, b)| a.1.color == b.1.color).map(squares).collect(),
        "worth_more" => {
            pairs().filter(|(a, b)| worth(a.1.role) > worth(b.1.role)).map(squares).collect()
        }
        "lined_up" => iproduct!(attacks(), board.occupied())
            .filter(|((a, b), back)| {
                !reaches(chess, a.0, *back, None) && reaches(chess, a.0, *back, Some(b.0))
            })
            .map(|((a, b), back)| vec![of(a.0), of(b.0), of(back)])
            .collect(),
        "checked" => Vec::from_iter(chess.is_check().then(Vec::new)),
        "turn" => vec![vec![of(chess.turn())]],
        _ => panic!("{name} is not known"),
    }
}

/// Whether the piece on `from` attacks `to`, walking square by square past `ignored`.
fn reaches(chess: &Chess, from: Square, to: Square, ignored: Option<Square>) -> bool {
    let piece = chess.board().piece_at(from).unwrap();
    let (across, up) = (to as i32 % 8 - from as i32 % 8, to as i32 / 8 - from as i32 / 8);
    let steps = across.abs().max(up.abs());
    let (straight, diagonal) = (across * up == 0, across.abs() == up.abs());
    let clear = || {
        let mut between =
            (1..steps).map(|step| from.offset(step * (across.signum() + 8 * up.signum())));
        between.all(|square| square == ignored || chess.board().piece_at(square.unwrap()).is_none())
    };
    steps > 0
        && match piece.role {
            Role::Pawn => across.abs() == 1 && up == piece.color.fold_wb(1, -1),
            Role::Knight => (across * up).abs() == 2,
            Role::Bishop => diagonal && clear(),
            Role::Rook => straight && clear(),
            Role::Queen => (straight || diagonal) && clear(),
            Role::King => steps == 1,
        }
}
