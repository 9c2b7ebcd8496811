//! Who notices whom.

use underfoot::nearby::{BoxId, Interest};
use underfoot::{Layers, Result, Space, World};

use crate::people::{CAMP, FIGHTERS, MOBS, PLAYER_LAYER, PLAYERS, People, turns};

const SIGHT_LINES: usize = 1500;

#[derive(Default)]
pub struct Senses {
    found: Vec<BoxId>,
    /// Each mob that has a player near, with one of them.
    noticed: Vec<[usize; 2]>,
    interests: Vec<Interest>,
    pub clear_lines: usize,
}

impl Senses {
    /// Each mob looks for players four times a second.
    pub fn look(&mut self, people: &People, tick: usize) -> Result<usize> {
        self.noticed.clear();
        for mob in turns(MOBS, tick, 5) {
            people.index.within(people.at[mob], 20.0, PLAYER_LAYER, &mut self.found)?;
            self.noticed.extend(self.found.first().map(|player| [mob, player.index()]));
        }
        Ok(turns(MOBS, tick, 5).len())
    }

    /// Each player is told who is near five times a second.
    pub fn inform(&mut self, people: &People, tick: usize) -> Result<usize> {
        self.interests.resize_with(PLAYERS.len(), Interest::new);
        for player in turns(PLAYERS, tick, 4) {
            let interest = &mut self.interests[player - PLAYERS.start];
            interest.update_within(&people.index, people.at[player], 100.0, 100.0, Layers::ALL)?;
        }
        Ok(turns(PLAYERS, tick, 4).len())
    }

    /// Sight lines to the players noticed, to each fighter's foe, and to campmates to call for help.
    pub fn see(
        &mut self,
        world: &World,
        people: &People,
        foes: &[usize],
        tick: usize,
    ) -> Result<usize> {
        let spells = FIGHTERS.map(|fighter| [fighter, foes[fighter]]);
        let campers = turns(FIGHTERS.end..MOBS.end, tick, 4);
        let calls = campers.map(|mob| [mob, mob - mob % CAMP + (mob + 1 + tick % 9) % CAMP]);
        let mut count = 0;
        for [a, b] in self.noticed.iter().copied().chain(spells).chain(calls).take(SIGHT_LINES) {
            self.clear_lines += usize::from(world.line_of_sight(people.eye(a), people.eye(b))?);
            count += 1;
        }
        Ok(count)
    }
}
