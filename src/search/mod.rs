//! The search loop. It knows no game.
