//! The fields of the grid functions' arguments.

macro_rules! keys {
    ($($key:ident = $name:literal,)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Key {
            $($key,)*
        }

        impl Key {
            pub(super) const NAMES: &[&str] = &[$($name),*];
        }
    };
}

keys! {
    From = "from",
    Budget = "budget",
    Blocked = "blocked",
    Occupied = "occupied",
    Width = "width",
    Height = "height",
    Tiles = "tiles",
    Diagonal = "diagonal",
    Costs = "costs",
    Opaque = "opaque",
    MinRadius = "min_radius",
    Radius = "radius",
    Dx = "dx",
    Dy = "dy",
    Length = "length",
    Type = "type",
    WithCosts = "with_costs",
    To = "to",
    MinRange = "min_range",
    MaxRange = "max_range",
}

impl Key {
    pub(super) fn name(self) -> &'static str {
        Key::NAMES[self as usize]
    }
}

impl From<Key> for u8 {
    fn from(key: Key) -> u8 {
        key as u8
    }
}
