-- What the bot cares about in a battle, on a scale where killing an ordinary enemy is 100.
return {
  foe = 100,
  boss = 160,
  decisive_boss = 500, -- Its death wins the battle.
  wound_share = 0.6, -- Of a foe's worth, earned as its HP falls. The rest comes with the kill.
  counter_share = 0.8, -- Damage dealt on the enemy's phase, against damage dealt now.
  xp = 0.6, -- Each point.

  health = 110, -- All of a unit's HP.
  death = 700,
  lord_death = 1000,
  leader_death = 4000,
  distracted = 0.55, -- The chance that a foe attacks a unit although it has a more tempting target.
  hope = 0.35, -- In the first draft of a plan, the chance that a foe within the party's reach lives.

  care = 25, -- Staying where a healer can come, for a unit with almost no HP.
  mending = 150, -- A whole unit's HP that could still be healed before the battle ends.
  aura = 10, -- Standing wounded beside an ally whose aura heals.
  staff_use = 6,
  item_use = 16,
  dance = 45,
  recruit = 400,
  goal = 5000,
  banner = 500,

  step = 1.2, -- Each step nearer to where the unit is wanted.
  urgent_step = 7,
  straggling = 0.8, -- Each step from the middle of the party, past the first few.
  fog = 5, -- Each step nearer to the unknown, for a unit that two blows would kill.
  cover = 0.04, -- Each point of avoid, with no foe in reach.

  patience = 3, -- Turns without progress before caution begins to fade.
  long_battle = 25,
}
