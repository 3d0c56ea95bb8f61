//! The native simulator.

mod recorded;
