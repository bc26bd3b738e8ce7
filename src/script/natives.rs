//! The Rust functions behind `runtime/native.lua`.

use std::cell::RefCell;
use std::sync::Arc;

use mlua::{Error, Function, Lua, LuaString, Table, Value as LuaValue};
use serde_json::Value;

use super::direct::{self, Answer, Stack};
use super::plain::{self, Breach, Purpose};
use super::random::Streams;
use super::sources::{Module, Sources, chunk_name, hint};
use super::{access, budget, chunks, grid};
use crate::diagnostic::{nearest, printable};
use crate::mods::within_compat;
use crate::ui::Cue;

const STEPS_PER_CALL: u64 = 10;
const FRACTIONS_PER_CALL: usize = 48;
/// Enough that an endless loop of prints ends before it has filled a terminal's history many times over.
const STEPS_PER_PRINT: u64 = 10_000;
/// An error may have looked through every id for one to suggest, and `pcall` lets a script go on from it.
const STEPS_PER_ERROR: u64 = 100_000;

/// Each module is added to `to_compile` as it loads.
pub fn table(lua: &Lua, sources: &Arc<Sources>, to_compile: Option<Table>) -> mlua::Result<Table> {
    let native = lua.create_table()?;
    // Gives a function its own handle on the sources.
    macro_rules! add {
        ($name:literal, $function:expr) => {{
            let sources = sources.clone();
            let function = move |lua: &Lua, arguments| {
                budget::charge(STEPS_PER_CALL);
                let result: mlua::Result<_> = $function(lua, &sources, arguments);
                result.inspect_err(|_| budget::charge(STEPS_PER_ERROR))
            };
            native.set($name, lua.create_function(function)?)?
        }};
    }
    add!("permit", |_, sources, (name, from, is_test): (String, String, bool)| {
        access::permit(sources, &name, &from, is_test).map_err(Error::runtime)
    });
    add!("module", |lua, sources, arguments| module(lua, sources, to_compile.as_ref(), arguments));
    add!("records", |lua, sources, kind: String| budget::for_free(|| records(lua, sources, &kind)));
    add!("exists", exists);
    add!("text", text);
    add!("text_parts", |_, sources: &Sources, key: LuaString| Ok(sources.locale.split(&key.to_string_lossy())));
    add!("key", |_, sources: &Sources, id: String| sources.key_caption(&id).map_err(Error::runtime));
    add!("setting", |lua, sources: &Sources, id: String| plain::to_lua(
        lua,
        sources.settings.get(&id).unwrap_or(&Value::Null),
        true
    ));
    add!("render", render);
    add!("check_cues", check_cues);
    add!("position_in", |lua, _, mod_id: String| Ok(position_in(lua, &mod_id).unzip()));
    add!("nearest", |_, _, (word, candidates): (String, Vec<String>)| {
        budget::charge(candidates.len() as u64 * 50);
        Ok(nearest(&word, candidates.iter().map(String::as_str)).map(String::from))
    });
    add!("fingerprint", |_, _, value| hash(&value, Purpose::Message, "the value"));
    add!("hash_state", |_, _, state| hash(&state, Purpose::State, "the state"));
    add!("charge", |_, _, steps: f64| {
        budget::charge(steps as u64);
        // Raised here, so that the work which was not paid for never starts.
        if budget::left().0 < 0 { Err(Error::runtime(budget::OVERRUN.to_string_lossy())) } else { Ok(()) }
    });
    add!("print", |_, _, line: LuaString| {
        budget::charge(STEPS_PER_PRINT + line.as_bytes().len() as u64 * STEPS_PER_CALL);
        if budget::left().0 >= 0 {
            eprintln!("{}", printable(&line.to_string_lossy()));
        }
        Ok(())
    });
    native.set("random", direct::function(lua, random, &[])?)?;
    native.set("grid", grid::module(lua)?)?;
    Ok(native)
}

fn random(stack: Stack) -> Answer {
    thread_local!(static STREAMS: RefCell<Streams> = RefCell::default());
    let [seed, name, first, into] = stack.arguments();
    let (Some(seed), Some(name), Some(first)) = (seed.number(), name.bytes(), first.number()) else {
        return Err("a stream of dice needs a seed, a name and a position".into());
    };
    budget::charge(STEPS_PER_CALL + name.len() as u64 / 8);
    let fractions: Vec<f64> = STREAMS.with_borrow_mut(|streams| {
        streams.fractions(seed as u64, &name, first as u64).take(FRACTIONS_PER_CALL).collect()
    });
    stack.push_list(fractions.into_iter(), into.table());
    Ok(0)
}

fn module(
    lua: &Lua,
    sources: &Sources,
    to_compile: Option<&Table>,
    (name, environment_of): (String, Function),
) -> mlua::Result<(Option<Function>, String, String)> {
    let Module { file, bytecode } = sources.modules.get(&name).expect("`permit` has found the module");
    let chunk = chunk_name(file);
    let environment = environment_of.call((file.mod_id.as_str(), within_compat(&file.path).starts_with("tests/")))?;
    let function = bytecode.as_ref().map(|bytecode| chunks::load(lua, bytecode, &chunk, environment)).transpose()?;
    if let (Some(to_compile), Some(function)) = (to_compile, &function) {
        to_compile.raw_push(function)?;
    }
    Ok((function, file.mod_id.clone(), chunk))
}

fn position_in(lua: &Lua, mod_id: &str) -> Option<(String, usize)> {
    let frame = |level| {
        lua.inspect_stack(level, |frame| {
            let chunk = frame.source().source?.strip_prefix('=')?.to_owned();
            (chunk.split('/').next() == Some(mod_id)).then_some(chunk).zip(frame.current_line())
        })
    };
    (0..).map_while(frame).flatten().next()
}

fn records(lua: &Lua, sources: &Sources, kind: &str) -> mlua::Result<(Table, Table)> {
    let Some(found) = sources.content.kind(kind) else {
        let hint = hint(kind, sources.content.kinds().map(|kind| kind.id.as_str()));
        return Err(Error::runtime(format!("there is no kind `{kind}`{hint}")));
    };
    let (by_id, in_order) = (lua.create_table()?, lua.create_table()?);
    for (id, record) in &found.records {
        let mut value = record.for_scripts();
        if let Some(fields) = value.as_object_mut() {
            fields.insert("id".into(), id.as_str().into());
        }
        let record = plain::to_lua(lua, &value, true)?;
        by_id.raw_set(id.as_str(), &record)?;
        in_order.raw_push(record)?;
    }
    by_id.set_readonly(true);
    in_order.set_readonly(true);
    Ok((by_id, in_order))
}

fn exists(_: &Lua, sources: &Sources, (id, sort): (String, Option<String>)) -> mlua::Result<bool> {
    let (is_text, is_sprite) = (sources.locale.template(&id).is_some(), sources.sprites.get(&id).is_some());
    let is_sound = sources.sounds.get(&id).is_some();
    Ok(match sort.as_deref() {
        Some("text") => is_text,
        Some("sprite") => is_sprite,
        Some("sound") => is_sound,
        Some(other) => {
            return Err(Error::runtime(format!("a sort is \"text\", \"sprite\" or \"sound\", not `{other}`")));
        }
        None => is_text || is_sprite || is_sound || sources.content.kinds().any(|kind| kind.records.contains_key(&id)),
    })
}

fn text(_: &Lua, sources: &Sources, (key, values): (LuaValue, Option<Table>)) -> mlua::Result<String> {
    let Some(key) = key.as_string().map(LuaString::to_string_lossy) else {
        return Err(Error::runtime(format!("a locale key is a string, not {}", key.type_name())));
    };
    let value_of = |name: &str| {
        let value = values.as_ref()?.raw_get::<LuaString>(name).ok()?;
        budget::charge(value.as_bytes().len() as u64);
        (budget::left().0 >= 0).then(|| value.to_string_lossy())
    };
    sources.locale.format(&key, value_of).ok_or_else(|| {
        Error::runtime(format!("there is no text for the locale key `{key}`{}", hint(&key, sources.locale.keys())))
    })
}

fn read(value: &LuaValue, purpose: Purpose, what: &str) -> mlua::Result<Value> {
    plain::from_lua(value, purpose).map_err(|breach| not_plain(what, &breach))
}

fn not_plain(what: &str, breach: &Breach) -> Error {
    Error::runtime(format!("{what} is not plain: {breach}"))
}

fn hash(value: &LuaValue, purpose: Purpose, what: &str) -> mlua::Result<String> {
    let text = plain::to_text(value, purpose).map_err(|breach| not_plain(what, &breach))?;
    budget::charge(text.len() as u64);
    Ok(plain::hash_bytes(text.as_bytes()))
}

fn render(_: &Lua, sources: &Sources, tree: LuaValue) -> mlua::Result<String> {
    let screen = sources.widget(&read(&tree, Purpose::Widgets, "the view")?).map_err(Error::runtime)?;
    match sources.missing_sprite(&screen) {
        Some(problem) => Err(Error::runtime(problem)),
        None => Ok(sources.render(&screen)),
    }
}

fn check_cues(_: &Lua, sources: &Sources, (cues, is_strict): (LuaValue, bool)) -> mlua::Result<()> {
    let cues = read(&cues, Purpose::Widgets, "a cue")?;
    cues.as_array().into_iter().flatten().try_for_each(|cue| {
        let cue = Cue::from_json(cue).map_err(Error::runtime)?;
        let missing = is_strict.then(|| sources.missing_sound(&cue)).flatten();
        missing.map_or(Ok(()), |problem| Err(Error::runtime(problem)))
    })
}
