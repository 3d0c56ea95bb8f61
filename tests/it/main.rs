//! Integration tests, in one binary so that they link once.

mod bridge;
mod browser;
mod chess_explain;
mod chess_input;
mod chess_learn;
mod chess_measure;
mod chess_profile;
mod chess_rules;
mod chess_scorecard;
mod chess_teach;
mod cli;
mod export;
mod output;
mod report;
mod runs;
mod script;
mod search;
mod simulator;
mod solver;
mod space;
mod stored;
mod study;
mod support;
mod sweep;
mod synth;
mod tournament;
