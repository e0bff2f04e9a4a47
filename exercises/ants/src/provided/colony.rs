use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{
    Ant, Bee, BeeAction, BeeId, Dice, Event, Food, Layer, Log, LogEntry, Place, PlaceId, Refusal,
    Rules,
};
use crate::s12_queen_rules::QueenPlace;

/// The shape of a colony, and what it starts with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    /// How many tunnels: at least 1.
    pub tunnels: usize,
    /// How many places in each: at least 1.
    pub length: usize,
    /// One place in this many is water. With 0, none is.
    pub moat: usize,
    /// The food at the start.
    pub food: Food,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            tunnels: 1,
            length: 8,
            moat: 0,
            food: Food(2),
        }
    }
}

/// The tunnels, the insects in them, and the food.
#[derive(Debug)]
pub struct Colony {
    /// What the screen shows of the game. An ant may add to it.
    pub log: Log,
    layout: Layout,
    /// Tunnel by tunnel, from the queen to the entrance.
    places: Vec<Place>,
    food: Food,
    queen_place: QueenPlace,
    bees_so_far: usize,
    dice: Dice,
    pub(super) invaders: Vec<Bee>,
    pub(super) rules: Rules,
}

impl Colony {
    /// A colony with no insect.
    pub fn new(layout: Layout, rules: Rules, dice: Dice) -> Self {
        assert!(
            layout.tunnels > 0 && layout.length > 0,
            "no colony has {layout:?}"
        );
        let tunnel =
            |tunnel| (0..layout.length).map(move |place| Place::new(PlaceId { tunnel, place }));
        let mut colony = Self {
            log: Log::default(),
            layout,
            places: (0..layout.tunnels).flat_map(tunnel).collect(),
            food: layout.food,
            queen_place: QueenPlace::default(),
            bees_so_far: 0,
            dice,
            invaders: Vec::new(),
            rules,
        };
        (rules.flood)(&mut colony, layout.moat);
        colony
    }

    /// Its shape.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The food in store.
    pub fn food(&self) -> Food {
        self.food
    }

    /// Adds to the food in store.
    pub fn store(&mut self, food: Food) {
        self.food.0 = self.food.0.saturating_add(food.0);
    }

    /// What step 12 remembers about the true queen.
    pub fn queen_place(&self) -> QueenPlace {
        self.queen_place
    }

    /// Every place: tunnel by tunnel, from the queen to the entrance.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The same, as a mutable slice.
    pub fn places_mut(&mut self) -> &mut [Place] {
        &mut self.places
    }

    /// Whether the colony has a place with this id.
    pub fn contains(&self, id: PlaceId) -> bool {
        id.tunnel < self.layout.tunnels && id.place < self.layout.length
    }

    /// One place. Panics if there is no such place.
    #[track_caller]
    pub fn place(&self, id: PlaceId) -> &Place {
        &self.places[self.index(id)]
    }

    /// The same, as a mutable reference.
    #[track_caller]
    pub fn place_mut(&mut self, id: PlaceId) -> &mut Place {
        let index = self.index(id);
        &mut self.places[index]
    }

    // `track_caller` makes a panic point at the step's line, not at this one.
    #[track_caller]
    fn index(&self, id: PlaceId) -> usize {
        assert!(self.contains(id), "the colony has no {id}");
        id.tunnel * self.layout.length + id.place
    }

    /// The ids of the bees in a place. The list is your own, so you may hurt them as you go.
    #[track_caller]
    pub fn bees_at(&self, id: PlaceId) -> Vec<BeeId> {
        self.place(id).bees.iter().map(|(bee, _)| *bee).collect()
    }

    /// One of the bees in a place, chosen at random.
    #[track_caller]
    pub fn random_bee(&mut self, id: PlaceId) -> Option<BeeId> {
        self.bees_at(id).choose(&mut self.dice).copied()
    }

    /// A bee, unless it has died or left the tunnels.
    pub fn bee_mut(&mut self, id: BeeId) -> Option<&mut Bee> {
        let (place, index) = self.find_bee(id)?;
        let (_, bee) = &mut self.place_mut(place).bees[index];
        Some(bee)
    }

    /// Takes `damage` off a bee's armor, and takes the bee away if none is left.
    pub fn hurt_bee(&mut self, id: BeeId, damage: u32) {
        if let Some(bee) = self.bee_mut(id) {
            bee.armor = bee.armor.saturating_sub(damage);
            if bee.armor == 0 {
                self.kill_bee(id);
            }
        }
    }

    /// Takes a bee away, whatever its armor.
    pub fn kill_bee(&mut self, id: BeeId) {
        if let Some((place, index)) = self.find_bee(id) {
            let (_, bee) = self.place_mut(place).bees.remove(index);
            self.record(Event::BeeDied(bee.kind.name(), place));
        }
    }

    /// The bees that have left place 0, and so reached the queen.
    pub fn invaders(&self) -> &[Bee] {
        &self.invaders
    }

    /// Puts a new bee in a place.
    pub fn add_bee(&mut self, place: PlaceId, bee: Bee) {
        let id = BeeId(self.bees_so_far);
        self.bees_so_far += 1;
        self.record(Event::BeeEntered(bee.kind.name(), place));
        self.place_mut(place).bees.push((id, bee));
    }

    /// The player's move: pays for `ant` and puts it in a place, or changes nothing.
    pub fn deploy(&mut self, ant: Ant, id: PlaceId) -> Result<(), Refusal> {
        if !self.contains(id) {
            return Err(Refusal::NoSuchPlace);
        }
        let profile = ant.kind.profile();
        let food = (self.rules.pay)(self.food, profile.cost)?;
        if !(self.rules.admits)(self.place(id), &ant) {
            return Err(Refusal::Water);
        }
        let queen_place = ant.kind.on_deploy(self.place(id), self.queen_place)?;
        (self.rules.add_ant)(self.place_mut(id), ant)?;
        // Only now that nothing can refuse is anything else changed.
        (self.food, self.queen_place) = (food, queen_place);
        self.record(Event::Deployed(profile.name, id));
        Ok(())
    }

    /// The player's move: takes the outer ant off a place, and gives no food back.
    pub fn remove(&mut self, id: PlaceId) -> Result<(), Refusal> {
        if !self.contains(id) {
            return Err(Refusal::NoSuchPlace);
        }
        let ant = self.place(id).ant.as_ref().ok_or(Refusal::NoAnt)?;
        if !ant.kind.is_removable(id, self) {
            return Err(Refusal::NotRemovable);
        }
        let ant =
            (self.rules.remove_ant)(self.place_mut(id), Layer::Outer).ok_or(Refusal::NoAnt)?;
        self.record(Event::Removed(ant.name(), id));
        Ok(())
    }

    /// Empties the log, and returns what the core did, without the insects' own lines and shots.
    pub fn take_events(&mut self) -> Vec<Event> {
        let entries = self.log.take_entries().into_iter();
        entries
            .filter_map(|entry| match entry {
                LogEntry::Event(event) => Some(event),
                LogEntry::Line(_) | LogEntry::Shot(_) => None,
            })
            .collect()
    }

    pub(super) fn record(&mut self, event: Event) {
        self.log.record(event);
    }

    /// Lets the bee that has this rank in a place choose its action, and announce it.
    pub(super) fn ask_bee(&mut self, id: PlaceId, rank: usize, is_blocked: bool) -> BeeAction {
        let index = self.index(id);
        let (_, bee) = &mut self.places[index].bees[rank];
        let action = bee.kind.decide(is_blocked);
        bee.kind.announce(action, id, &mut self.log);
        action
    }

    pub(super) fn random_entrance(&mut self) -> PlaceId {
        PlaceId {
            tunnel: self.dice.random_range(0..self.layout.tunnels),
            place: self.layout.length - 1,
        }
    }

    /// A bee's place, and its rank among the bees there.
    pub(super) fn find_bee(&self, id: BeeId) -> Option<(PlaceId, usize)> {
        self.places.iter().find_map(|place| {
            let index = place.bees.iter().position(|(bee, _)| *bee == id)?;
            Some((place.id, index))
        })
    }
}
