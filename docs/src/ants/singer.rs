use crate::{BeeAction, BeeKind, Log, PlaceId};

/// An ordinary bee that sings to the queen as it flies.
pub struct Singer;

impl BeeKind for Singer {
    fn name(&self) -> &'static str {
        "singer"
    }

    fn symbol(&self) -> char {
        'S'
    }

    fn announce(&mut self, action: BeeAction, here: PlaceId, log: &mut Log) {
        if action == BeeAction::Fly {
            log.write("la la la");
            log.draw_shot(here, PlaceId { place: 0, ..here }, '♪');
        }
    }
}
