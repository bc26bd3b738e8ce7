//! Playing through the text front end.

use crate::support::Workshop;

/// A button for each command, on its first letter.
pub const BUTTONS: &str = "scene.view = function(_, data)
  local row = { type = 'row', { type = 'text', text = 'count ' .. data.count } }
  for name in pairs(scene.commands) do
    table.insert(row, { type = 'button', text = name, keys = { name:sub(1, 1) }, command = { type = name } })
  end
  return row
end";

/// What is on screen after the last line of input.
pub fn last_screen(workshop: &Workshop, arguments: &str, input: &str) -> String {
    let output = workshop.run_with_input(arguments, input).ok().stdout;
    output.trim_end().trim_end_matches('>').rsplit("\n> ").next().unwrap().into()
}

/// The number before a button's text.
#[track_caller]
pub fn number_of(screen: &str, button: &str) -> String {
    let (before, _) = screen.rsplit_once(&format!("] {button}")).unwrap_or_else(|| panic!("no {button} in:\n{screen}"));
    before.rsplit('[').next().unwrap().into()
}

/// Presses buttons by their text, or keys, one after another. Earlier runs of it must leave nothing behind.
pub fn press(workshop: &Workshop, arguments: &str, buttons: &[&str]) -> String {
    let mut input = String::new();
    for button in buttons {
        let is_key = button.starts_with(char::is_lowercase);
        input +=
            &if is_key { button.to_string() } else { number_of(&last_screen(workshop, arguments, &input), button) };
        input += "\n";
    }
    last_screen(workshop, arguments, &input)
}
