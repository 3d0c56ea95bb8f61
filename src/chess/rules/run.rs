//! Runs a plan on a position.

use std::cell::RefCell;

use shakmaty::{Bitboard, Board, Color, Move, Piece, Role, Square};

use super::lower::{Operands, ROOT, Register};
use super::native::Way;
use super::value::{ZERO, decode_piece, decode_role, decode_side};
use super::{Position, endpoints};

/// A plan: each step succeeds if the steps below it do for some value.
#[derive(Debug, Clone)]
pub(super) enum Step {
    Done,
    All(Vec<Step>),
    Any(Vec<Step>),
    Not(Box<Step>),
    Test(fn(&Call) -> bool, Operands),
    /// The register's value is among those that the probe offers.
    Check(Register, Probe),
    Values {
        variable: Register,
        domain: u64,
        probes: Vec<Probe>,
        next: Box<Step>,
    },
    Moves {
        position: Register,
        variable: Register,
        next: Box<Step>,
    },
    /// `make_move`, the commonest successor, which is made in place.
    Play {
        operands: Operands,
        next: Box<Step>,
    },
    Successor {
        make: fn(&Call) -> Option<Position>,
        operands: Operands,
        output: Register,
        fresh: bool,
        next: Box<Step>,
    },
    Set {
        make: fn(&Call) -> Bitboard,
        operands: Operands,
        output: Register,
        fresh: bool,
        next: Box<Step>,
    },
    Report(Vec<Register>),
}

/// One goal's offer of values for a variable.
#[derive(Debug, Clone, Copy)]
pub(super) struct Probe {
    find: fn(&Call) -> u64,
    operands: Operands,
    /// All ones for a negated goal, which offers what it does not find.
    invert: u64,
}

impl Probe {
    pub fn new(way: &Way, operands: Operands, negated: bool) -> Self {
        Self { find: way.find, operands, invert: if negated { u64::MAX } else { 0 } }
    }

    pub fn is_negated(&self) -> bool {
        self.invert != 0
    }

    #[inline]
    fn narrow(&self, within: u64, machine: &Machine, positions: &Positions) -> u64 {
        let call = Call { values: &machine.values, positions, operands: self.operands, within };
        within & ((self.find)(&call) ^ self.invert)
    }
}

/// The positions in reach, innermost first. Each lives on the stack of the step that made it.
pub(super) struct Positions<'a> {
    register: Register,
    position: &'a Position,
    outer: Option<&'a Positions<'a>>,
}

impl<'a> Positions<'a> {
    pub fn root(position: &'a Position) -> Self {
        Self { register: ROOT, position, outer: None }
    }

    #[inline]
    fn get(&self, register: Register) -> &'a Position {
        let mut link = self;
        while link.register != register {
            link = link.outer.expect("the plan binds a position before using it");
        }
        link.position
    }
}

/// A move in a register: its squares and promotion, which identify it in any position, then its
/// index among the moves of the position that it was drawn from, then that position's register.
#[derive(Debug, Clone, Copy)]
pub(super) struct MoveCode(pub u64);

impl MoveCode {
    #[inline]
    pub fn new(legal: Move, index: usize, position: Register) -> Self {
        let (from, to) = endpoints(legal);
        let promotion = legal.promotion().map_or(0, |role| role as u64);
        Self(
            from as u64
                | (to as u64) << 6
                | promotion << 12
                | (index as u64) << 16
                | u64::from(position) << 24,
        )
    }

    #[inline]
    pub fn from(self) -> Square {
        Square::new(self.0 as u32 & 63)
    }

    #[inline]
    pub fn to(self) -> Square {
        Square::new(self.0 as u32 >> 6 & 63)
    }

    #[inline]
    pub fn promotion(self) -> Option<Role> {
        Some(self.0 >> 12 & 7).filter(|code| *code != 0).map(decode_role)
    }

    #[inline]
    pub fn identity(self) -> u16 {
        self.0 as u16
    }
}

/// The arguments of a native predicate. Its position, if it has one, is the first.
pub(super) struct Call<'a> {
    values: &'a [u64; 256],
    positions: &'a Positions<'a>,
    operands: Operands,
    /// The only values of the output that are still of interest.
    pub within: u64,
}

impl Call<'_> {
    #[inline]
    pub fn code(&self, argument: usize) -> u64 {
        self.values[usize::from(self.operands[argument])]
    }

    #[inline]
    pub fn position_at(&self, argument: usize) -> &Position {
        self.positions.get(self.operands[argument])
    }

    #[inline]
    pub fn position(&self) -> &Position {
        self.position_at(0)
    }

    #[inline]
    pub fn board(&self) -> &Board {
        self.position().board()
    }

    #[inline]
    pub fn square(&self, argument: usize) -> Square {
        Square::new(self.code(argument) as u32 & 63)
    }

    #[inline]
    pub fn side(&self, argument: usize) -> Color {
        decode_side(self.code(argument))
    }

    #[inline]
    pub fn role(&self, argument: usize) -> Role {
        decode_role(self.code(argument))
    }

    #[inline]
    pub fn piece(&self, argument: usize) -> Piece {
        decode_piece(self.code(argument))
    }

    #[inline]
    pub fn number(&self, argument: usize) -> i32 {
        self.code(argument) as i32 - ZERO
    }

    /// The index of the second argument among the moves of the first, if it is legal there.
    #[inline(always)]
    pub fn move_index(&self) -> Option<usize> {
        let code = self.code(1);
        if (code >> 24) as Register == self.operands[0] {
            return Some(usize::from((code >> 16) as u8));
        }
        self.search_moves(code)
    }

    #[cold]
    fn search_moves(&self, code: u64) -> Option<usize> {
        let same =
            |legal: &Move| MoveCode::new(*legal, 0, 0).identity() == MoveCode(code).identity();
        self.position().moves().iter().position(same)
    }

    #[inline]
    pub fn legal_move(&self) -> Option<Move> {
        self.move_index().map(|index| self.position().moves()[index])
    }

    /// Those of `squares` that are of interest and pass `test`.
    #[inline]
    pub fn filter(&self, squares: Bitboard, test: impl Fn(Square) -> bool) -> u64 {
        (squares & Bitboard(self.within)).into_iter().filter(|it| test(*it)).collect::<Bitboard>().0
    }
}

/// The registers, and what [`Step::Report`] has recorded.
pub(super) struct Machine {
    pub values: [u64; 256],
    pub reported: Vec<Vec<u64>>,
}

thread_local! {
    static MACHINE: RefCell<Machine> = const {
        let mut values = [0; 256];
        let mut register = 0;
        while register < values.len() {
            values[register] = register as u64;
            register += 1;
        }
        RefCell::new(Machine { values, reported: Vec::new() })
    };
}

impl Machine {
    /// Lends the thread's machine, so that a test costs no setting up.
    #[inline]
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        MACHINE.with_borrow_mut(work)
    }

    /// Whether the plan succeeds. If so, the registers hold the values that it found.
    #[inline(always)]
    pub fn run(&mut self, step: &Step, positions: &Positions) -> bool {
        match step {
            Step::Done => true,
            Step::Test(test, operands) => test(&self.call(*operands, positions)),
            Step::Values { variable, domain, probes, next } => {
                self.values(*variable, *domain, probes, next, positions)
            }
            Step::Play { operands, next } => self.play(*operands, next, positions),
            _ => self.run_nested(step, positions),
        }
    }

    fn run_nested(&mut self, step: &Step, positions: &Positions) -> bool {
        match step {
            Step::All(steps) => steps.iter().all(|step| self.run(step, positions)),
            Step::Any(steps) => steps.iter().any(|step| self.run(step, positions)),
            Step::Not(step) => !self.run(step, positions),
            Step::Check(register, probe) => {
                probe.narrow(1 << self.values[usize::from(*register)], self, positions) != 0
            }
            Step::Moves { position, variable, next } => {
                positions.get(*position).moves().iter().enumerate().any(|(index, legal)| {
                    self.values[usize::from(*variable)] = MoveCode::new(*legal, index, *position).0;
                    self.run(next, positions)
                })
            }
            Step::Successor { make, operands, output, fresh, next } => {
                match &make(&self.call(*operands, positions)) {
                    Some(position) if *fresh => self.run(
                        next,
                        &Positions { register: *output, position, outer: Some(positions) },
                    ),
                    Some(position) => position.is_same(positions.get(*output)),
                    None => false,
                }
            }
            Step::Set { make, operands, output, fresh, next } => {
                let Bitboard(squares) = make(&self.call(*operands, positions));
                if *fresh {
                    self.values[usize::from(*output)] = squares;
                }
                self.values[usize::from(*output)] == squares && self.run(next, positions)
            }
            Step::Report(registers) => {
                self.reported
                    .push(registers.iter().map(|it| self.values[usize::from(*it)]).collect());
                false
            }
            Step::Done | Step::Test(..) | Step::Values { .. } | Step::Play { .. } => {
                unreachable!("`run` handles these")
            }
        }
    }

    fn play(&mut self, operands: Operands, next: &Step, positions: &Positions) -> bool {
        let Some(legal) = self.call(operands, positions).legal_move() else { return false };
        let mut after = positions.get(operands[0]).bare_copy();
        after.play(legal);
        self.run(
            next,
            &Positions { register: operands[2], position: &after, outer: Some(positions) },
        )
    }

    fn values(
        &mut self,
        variable: Register,
        domain: u64,
        probes: &[Probe],
        next: &Step,
        positions: &Positions,
    ) -> bool {
        let mut values = domain;
        for probe in probes {
            values = probe.narrow(values, self, positions);
            if values == 0 {
                return false;
            }
        }
        while values != 0 {
            self.values[usize::from(variable)] = values.trailing_zeros().into();
            if self.run(next, positions) {
                return true;
            }
            values &= values - 1;
        }
        false
    }

    #[inline]
    fn call<'a>(&'a self, operands: Operands, positions: &'a Positions<'a>) -> Call<'a> {
        Call { values: &self.values, positions, operands, within: u64::MAX }
    }
}
