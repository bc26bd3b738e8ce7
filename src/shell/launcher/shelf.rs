//! The order of the launcher's games, and their pictures.

use std::collections::HashMap;

use serde::Deserialize;

use crate::mods::{self, Inventory, Listing};
use crate::paths;
use crate::sprites::{SpriteCache, Sprites};

/// `data/launcher.ron`.
#[derive(Default, Deserialize)]
struct Arrangement {
    order: Vec<String>,
}

/// All that can be played, with the packs that the arrangement names in front.
pub fn listings() -> Vec<Listing> {
    let bytes = paths::bundled("data/launcher.ron").unwrap_or_default();
    let Arrangement { order } = ron::de::from_bytes(&bytes).unwrap_or_default();
    let mut listings = mods::launchable();
    listings.sort_by_key(|listing| order.iter().position(|id| *id == listing.target).unwrap_or(order.len()));
    listings
}

/// Finding the pictures means reading every mod, so they are kept until mods are installed or removed.
pub struct Shelf {
    pub sprites: Sprites,
    /// By a listing's `target`.
    pictures: HashMap<String, String>,
}

impl Shelf {
    pub fn scan() -> Shelf {
        let Inventory { packs, mods, gallery } = Inventory::scan();
        let pictures = mods.into_iter().chain(packs).filter_map(|item| Some((item.listing.target, item.picture?)));
        let sprites = Sprites::load(&gallery, &mut SpriteCache::default(), &mut Vec::new());
        Shelf { sprites, pictures: pictures.collect() }
    }

    pub fn picture(&self, listing: &Listing) -> &str {
        self.pictures.get(&listing.target).map_or("riftloom:parcel", String::as_str)
    }
}
