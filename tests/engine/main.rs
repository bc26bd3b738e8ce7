//! The engine through its binary, with the real loader and real Lua. One test binary keeps linking short.

mod batches;
mod bundled;
mod commands;
mod controls;
mod editor;
mod first_fights;
mod fixtures;
mod headless;
mod idle;
mod lab;
mod loading;
mod lsp;
mod manager;
mod manual;
mod measures;
mod monkey;
mod packs;
mod play;
mod real_window;
mod reference;
mod reload;
mod sandbox;
mod saves;
mod settings;
mod simulations;
mod slips;
mod sounds;
mod state;
mod support;
mod surface;
mod terminal;
mod testing;
mod tour;
mod transactions;
mod tutorial;
mod updates;
mod window;

/// As in the binary.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
