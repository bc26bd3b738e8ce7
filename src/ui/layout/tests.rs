use serde_json::{Value, json};

use super::Layout;
use crate::ui::geometry::{Rect, point, rect};
use crate::ui::testing::{Driver, board, button, column, widget, with};

fn area(tree: &Value, id: &str) -> Rect {
    let window = rect(0.0, 0.0, 1280.0, 720.0);
    let mut layout = Layout::default();
    layout.show(&widget(tree.clone()), None, window, window, 1.0);
    layout.nodes.iter().find(|node| node.widget.id.as_deref() == Some(id)).unwrap().area
}

#[test]
fn a_board_takes_the_room_beside_a_panel() {
    let side = json!({ "type": "column", "id": "side", "width": 272, "height": 100 });
    let tree = json!({ "type": "row", "children": [with(column(json!([board(1)])), json!({ "grow": 1 })), side] });
    assert_eq!(area(&tree, "map"), rect(0.0, 0.0, 1000.0, 720.0));
    assert_eq!(area(&tree, "side"), rect(1008.0, 310.0, 272.0, 100.0));
}

#[test]
fn a_long_list_scrolls_and_leaves_room_for_what_follows() {
    let list =
        with(column((0..50).map(|row| button(&row.to_string())).collect()), json!({ "scroll": true, "id": "list" }));
    let tree = column(json!([column(json!([list])), button("Done")]));
    assert_eq!(area(&tree, "list").height, 676.0);
    assert_eq!(area(&tree, "Done").bottom(), 720.0);
    assert_eq!(area(&tree, "49").height, 36.0);
}

#[test]
fn text_wraps_inside_its_row() {
    let words = json!({ "type": "text", "id": "words", "text": "word ".repeat(30) });
    let tree =
        column(json!([{ "type": "row", "width": 300, "children": [{ "type": "image", "sprite": "a:b" }, words] }]));
    let words = area(&tree, "words");
    assert_eq!((words.x, words.right(), words.height), (40.0, 300.0, 110.0));
}

#[test]
fn stacks_fill_and_canvases_place_by_the_centre() {
    let node = with(button("Node"), json!({ "at": [0.25, 0.5], "width": 60, "height": 40 }));
    let dialogue = json!({ "type": "column", "id": "dialogue", "width": 200, "height": 100 });
    let tree = json!({ "type": "stack", "children": [{ "type": "canvas", "children": [node] }, { "type": "row", "id": "over" }, dialogue] });
    assert_eq!(area(&tree, "Node").center(), point(320.0, 360.0));
    assert_eq!(area(&tree, "over"), rect(0.0, 0.0, 1280.0, 720.0));
    assert_eq!(area(&tree, "dialogue").center(), point(640.0, 360.0));
}

#[test]
fn the_layers_of_a_nested_stack_fill_that_stack() {
    let layers = json!([{ "type": "column", "id": "under" }, { "type": "column", "id": "over" }]);
    let children = json!([{ "type": "stack", "grow": 1, "children": layers }, { "type": "column", "width": 400 }]);
    let tree = json!({ "type": "row", "gap": 0, "align": "stretch", "children": children });
    assert_eq!([area(&tree, "under"), area(&tree, "over")], [rect(0.0, 0.0, 880.0, 720.0); 2]);
}

#[test]
fn a_camera_centres_its_cell_even_in_a_corner() {
    let looking_at = |cell: usize| {
        let camera =
            json!({ "columns": 60, "rows": 22, "tiles": vec!["."; 1320], "camera": { "cell": cell, "tile_size": 40 } });
        Driver::new(with(board(1), camera)).cell(cell as i32)
    };
    assert_eq!(looking_at(11 * 60 + 30), point(621.0, 341.0));
    assert_eq!(looking_at(1), point(621.0, 341.0));
}
