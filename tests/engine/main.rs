//! The engine through its binary, with the real loader and real Lua. One test binary keeps linking short.

mod bundled;
mod commands;
mod loading;
mod play;
mod reload;
mod sandbox;
mod saves;
mod state;
mod support;
mod transactions;
mod window;
