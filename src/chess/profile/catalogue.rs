//! The patterns on which players are compared: each kind of move, in each kind of position.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};

use crate::chess::rules::{Rule, RuleSet};
use crate::source::Source;

/// A name, the words that follow "you", and the conditions, in which `@` stands for `Position, Move`.
type Entry = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const ACTIONS: &[Entry] = &[
    ("pawn", "move a pawn", "moves_piece(@, pawn)"),
    ("knight", "move a knight", "moves_piece(@, knight)"),
    ("bishop", "move a bishop", "moves_piece(@, bishop)"),
    ("rook", "move a rook", "moves_piece(@, rook)"),
    ("queen", "move your queen", "moves_piece(@, queen)"),
    ("king", "move your king", r"moves_piece(@, king), \+ castling_move(@)"),
    ("early_queen", "bring your queen out early", "early_queen(@)"),
    ("develop", "develop a knight or bishop", "develops(@)"),
    ("castle", "castle", "castling_move(@)"),
    ("forfeit_castling", "give up castling", "forfeits_castling(@)"),
    ("weaken_king", "push the pawns in front of your king", "weakens_king(@)"),
    ("edge_pawn", "push a pawn on the edge", "moves_piece(@, pawn), to_edge(@)"),
    ("centre_pawn", "push a centre pawn", "moves_piece(@, pawn), to_centre_file(@)"),
    ("passed_pawn", "push a passed pawn", "pushes_passed_pawn(@)"),
    ("rim_knight", "put a knight on the rim", "moves_piece(@, knight), to_edge(@)"),
    ("open_file", "bring a rook to an open file", "takes_open_file(@)"),
    ("centralise", "move towards the centre", "centralises(@)"),
    ("retreat", "retreat", "retreats(@)"),
    ("invade", "move into the enemy half", "invades(@)"),
    ("same_piece", "move the same piece twice running", "moves_again(@)"),
    ("go_back", "move a piece straight back", "goes_back(@)"),
    ("long_move", "make a long move", "travels_at_least(@, 4)"),
    ("check", "give check", "gives_check(@)"),
    ("mate", "give mate", "gives_mate(@)"),
    ("threaten_mate", "threaten mate", "threatens_mate(@)"),
    ("eye_king", "aim at the enemy king", "eyes_king(@)"),
    ("threat", "make a threat", "makes_new_threat(@)"),
    ("attack_queen", "attack the queen", "attacks_queen(@)"),
    ("fork", "fork two pieces", "makes_fork(@)"),
    ("pin", "pin a piece", "makes_pin(@)"),
    ("discovery", "uncover an attack", "uncovers_attack(@)"),
    ("capture", "capture", "is_capture(@)"),
    ("grab_pawn", "take a pawn", "captures(@, pawn)"),
    ("win_material", "take material that is on offer", "wins_exchange(@)"),
    ("recapture", "recapture", "recaptures(@)"),
    ("trade", "trade", "even_trade(@)"),
    ("trade_queens", "trade queens", "even_trade(@), captures(@, queen)"),
    ("offer_trade", "offer a trade", "offers_trade(@), safe_move(@)"),
    ("sacrifice", "capture at a loss", r"is_capture(@), \+ safe_move(@)"),
    ("unsafe_square", "put a piece where it can be won", r"\+ is_capture(@), \+ safe_move(@)"),
    ("leave_hanging", "leave another piece hanging", r"safe_move(@), leaves_at_least(@, 2), \+ best_net_gain(@)"),
    ("allow_mate", "allow mate in one", "allows_mate(@)"),
    ("rescue", "move a threatened piece to safety", "rescues(@), safe_move(@)"),
    ("protect", "protect a threatened piece", "protects(@)"),
];

/// The first holds everywhere.
const SETTINGS: &[Entry] = &[
    ("", "", ""),
    ("_in_opening", " in the opening", ", opening(Position)"),
    ("_in_endgame", " in the endgame", ", endgame(Position)"),
    ("_when_ahead", " when you are ahead", ", ahead_by(Position, 3)"),
    ("_when_behind", " when you are behind", ", behind_by(Position, 3)"),
];

/// One action in one setting.
pub(super) struct Pattern {
    pub action: usize,
    pub setting: usize,
    /// Such as "move your queen in the opening".
    pub words: String,
    pub rule: Rule,
}

pub(super) struct Catalogue {
    pub actions: Vec<Rule>,
    /// Each holds for all the moves of a position, or for none.
    pub settings: Vec<Rule>,
    pub patterns: Vec<Pattern>,
}

fn rule(name: &str, conditions: &str) -> Rule {
    let text = format!("{name}(Position, Move) :- {}.", conditions.replace('@', "Position, Move"));
    let rules = RuleSet::parse(&Source::new("the catalogue", &text));
    rules.unwrap_or_else(|error| panic!("{error}")).playbook()[0].clone()
}

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let pattern = |(setting, action): (usize, usize)| {
        let ((name, words, conditions), (suffix, when, more)) =
            (ACTIONS[action], SETTINGS[setting]);
        let rule = rule(&format!("habit_{name}{suffix}"), &format!("{conditions}{more}"));
        Pattern { action, setting, words: format!("{words}{when}"), rule }
    };
    let patterns = iproduct!(0..SETTINGS.len(), 0..ACTIONS.len()).map(pattern).collect_vec();
    Catalogue {
        actions: patterns[..ACTIONS.len()].iter().map(|it| it.rule.clone()).collect(),
        settings: SETTINGS
            .iter()
            .map(|it| rule("setting", &format!("legal_move(@){}", it.2)))
            .collect(),
        patterns,
    }
});
