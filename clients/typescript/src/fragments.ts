const AETHER_PLACE = "system region site surface lowGravity between { line origin toward hexes }";
const VOID_GATE_PLACE = "system region site atDistrictGate";
const SPIKE_DRILL_PLACE = "system region site";
const JUMP_SPACE_PLACE = "system region site inPort hex { col row }";

/** GraphQL fragments that select all of a leg or a ship, so that it can go back into a request with nothing lost. */
export const fragments = {
  AetherLegFields: `fragment AetherLegFields on AetherLeg {
  kind
  origin { ${AETHER_PLACE} }
  destination { ${AETHER_PLACE} }
  minutes system credits call line rank hexes toward
  rutter { source ageYears feeCredits }
  entry trim rushed avoidDropZones rollSeparately difficultyModifier lowGravity units
}`,
  AetherShipFields: `fragment AetherShipFields on AetherShip {
  credits
  systems { name id state essential }
  wrecked
  fuel fuelCapacity speedReduction chargeMinutes kickBombs navCrew
  rutters { line source ageYears }
  inAether rushedJump
}`,
  VoidGateLegFields: `fragment VoidGateLegFields on VoidGateLeg {
  kind
  origin { ${VOID_GATE_PLACE} }
  destination { ${VOID_GATE_PLACE} }
  minutes system credits call time unit interDistrict grade mapped
}`,
  VoidGateShipFields: `fragment VoidGateShipFields on VoidGateShip {
  credits
  systems { name id state essential }
  wrecked
  driveRating thrusterRating cryoTubes rechargeMinutes
}`,
  SpikeDrillLegFields: `fragment SpikeDrillLegFields on SpikeDrillLeg {
  kind
  origin { ${SPIKE_DRILL_PLACE} }
  destination { ${SPIKE_DRILL_PLACE} }
  minutes system credits call hexes
  rutter { ageYears feeCredits }
  uncharted trim rushed difficultyModifier units
}`,
  SpikeDrillShipFields: `fragment SpikeDrillShipFields on SpikeDrillShip {
  credits
  systems { name id state essential }
  wrecked
  driveRating fuel fuelCapacity fuelScoops advancedNavComputer courseRegulator
  rutters { between ageYears }
}`,
  JumpSpaceLegFields: `fragment JumpSpaceLegFields on JumpSpaceLeg {
  kind
  origin { ${JUMP_SPACE_PLACE} }
  destination { ${JUMP_SPACE_PLACE} }
  minutes system credits call parsecs units unrefined source size
}`,
  JumpSpaceShipFields: `fragment JumpSpaceShipFields on JumpSpaceShip {
  credits
  systems { name id state essential }
  wrecked
  tons jumpRating thrust fuel fuelCapacity unrefined fuelScoops processorTons driveHits
}`,
} as const;
