const AETHER_PLACE = "system region site surface lowGravity between { line origin toward hexes }";

/** GraphQL fragments that select all of a leg or a ship, so that it can go back into a request with nothing lost. */
export const fragments = {
  AetherLegFields: `fragment AetherLegFields on AetherLeg {
  kind
  origin { ${AETHER_PLACE} }
  destination { ${AETHER_PLACE} }
  minutes system credits line rank hexes toward
  rutter { source ageYears feeCredits }
  entry trim rushed avoidDropZones rollSeparately difficultyModifier lowGravity units
}`,
  AetherShipFields: `fragment AetherShipFields on AetherShip {
  credits
  systems { name id state essential }
  fuel fuelCapacity speedReduction chargeMinutes kickBombs navCrew
  rutters { line source ageYears }
  inAether rushedJump
}`,
  VoidGateLegFields: `fragment VoidGateLegFields on VoidGateLeg {
  kind
  origin { system region site atDistrictGate }
  destination { system region site atDistrictGate }
  minutes system credits time unit interDistrict grade mapped
}`,
  VoidGateShipFields: `fragment VoidGateShipFields on VoidGateShip {
  credits
  systems { name id state essential }
  driveRating thrusterRating cryoTubes rechargeMinutes
}`,
  SpikeDrillLegFields: `fragment SpikeDrillLegFields on SpikeDrillLeg {
  kind
  origin { system region site }
  destination { system region site }
  minutes system credits hexes
  rutter { ageYears feeCredits }
  uncharted trim rushed difficultyModifier units
}`,
  SpikeDrillShipFields: `fragment SpikeDrillShipFields on SpikeDrillShip {
  credits
  systems { name id state essential }
  driveRating fuel fuelCapacity fuelScoops
  rutters { between ageYears }
}`,
} as const;
