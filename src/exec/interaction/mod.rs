//! Runs a solution and an interactor that talk to each other.
//!
//! `judge` holds both ends of every pipe. That removes the races: neither program sees an end of
//! file or a broken pipe until `judge` decides that it should. There are two kinds of *wiring*:
//!
//! - *Relayed*: `judge` stands between the two, and records and passes on what each one writes.
//! - *Direct*: each reads what the other writes, which is several times faster. `judge` sees none
//!   of the text.
//!
//! | Module | Job |
//! |---|---|
//! | `strategy` | Which wiring is used, and when a conversation is held again |
//! | `conversation` | One conversation, from its start to the end of both programs |
//! | `side`, `transcript` | One program and its pipes, and the recorded text |
//! | `core` | Keeps a direct conversation on one core |

mod conversation;
mod core;
mod side;
mod strategy;
mod transcript;

pub use strategy::run;
