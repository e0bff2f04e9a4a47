//! The two phases in which insects act: by tunnel, then by rising place, then by arrival.

use super::{BeeAction, BeeId, Colony, Context, Event, Layer, PlaceId};

impl Colony {
    /// Every outer ant acts. One that contains another makes it act in turn.
    pub(super) fn ants_act(&mut self) {
        let ids: Vec<PlaceId> = self.places().iter().map(|place| place.id).collect();
        for id in ids {
            // Taken out, so that it and the colony can be borrowed together.
            if let Some(mut ant) = self.place_mut(id).ant.take() {
                ant.act(id, self);
                self.place_mut(id).ant = Some(ant);
                self.bury_ants(id);
            }
        }
    }

    /// Every bee acts once. The list is made first, because bees move and die meanwhile.
    pub(super) fn bees_act(&mut self) {
        let bees = self.places().iter().flat_map(|place| &place.bees);
        let ids: Vec<BeeId> = bees.map(|(id, _)| *id).collect();
        for id in ids {
            if let Some((place, index)) = self.find_bee(id) {
                self.bee_acts(place, index);
            }
        }
    }

    fn bee_acts(&mut self, id: PlaceId, index: usize) {
        let rules = self.rules;
        let is_blocked = (rules.is_blocked)(self.place(id));
        let (bee_id, bee) = &mut self.place_mut(id).bees[index];
        let stun = (bee.stuns > 0).then_some(Event::BeeStunned(*bee_id, id));
        if (rules.loses_action)(bee) {
            if let Some(event) = stun {
                self.record(event);
            }
            return;
        }
        match self.ask_bee(id, index, is_blocked) {
            BeeAction::Sting(damage) => self.sting(id, damage),
            BeeAction::Fly => self.fly(id, index),
        }
    }

    fn sting(&mut self, id: PlaceId, damage: u32) {
        if let Some(ant) = &mut self.place_mut(id).ant {
            ant.body.armor = ant.body.armor.saturating_sub(damage);
            let name = ant.name();
            self.record(Event::Stung(name, id));
            self.bury_ants(id);
        }
    }

    fn fly(&mut self, from: PlaceId, index: usize) {
        let Some(place) = from.place.checked_sub(1) else {
            let (_, bee) = self.place_mut(from).bees.remove(index);
            self.record(Event::BeeGotThrough(bee.kind.name(), from));
            self.invaders.push(bee);
            return;
        };
        let to = PlaceId { place, ..from };
        let (_, bee) = &self.place(from).bees[index];
        if (self.rules.admits)(self.place(to), bee) {
            let bee = self.place_mut(from).bees.remove(index);
            self.place_mut(to).bees.push(bee);
        }
    }

    /// Takes away the ants of a place that have no armor left, and calls their `on_death`.
    fn bury_ants(&mut self, here: PlaceId) {
        for layer in [Layer::Inner, Layer::Outer] {
            let outer = self.place(here).ant.as_ref();
            let ant = match layer {
                Layer::Inner => outer.and_then(|ant| ant.inner()),
                Layer::Outer => outer,
            };
            if ant.is_some_and(|ant| ant.body.armor == 0)
                && let Some(mut dead) = (self.rules.remove_ant)(self.place_mut(here), layer)
            {
                self.record(Event::AntDied(dead.name(), here));
                dead.kind.on_death(&mut Context {
                    me: &mut dead.body,
                    here,
                    colony: self,
                });
            }
        }
    }
}
