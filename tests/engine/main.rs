//! The engine through its binary, with the real loader and real Lua. One test binary keeps linking short.

mod bundled;
mod commands;
mod controls;
mod editor;
mod fixtures;
mod lab;
mod loading;
mod lsp;
mod manager;
mod packs;
mod play;
mod real_window;
mod reference;
mod reload;
mod sandbox;
mod saves;
mod settings;
mod simulations;
mod state;
mod support;
mod terminal;
mod transactions;
mod tutorial;
mod updates;
mod window;
