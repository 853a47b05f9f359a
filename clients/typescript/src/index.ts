export { Leygate } from "./client.js";
export type { CallOptions, ClientOptions } from "./client.js";
export { LeygateError, RefusalError, TimeoutError, UnexpectedReplyError, UnreachableError } from "./errors.js";
export type { RefusalCode } from "./errors.js";
export { fragments } from "./fragments.js";
export type * from "./openapi.js";
export type { Operation, RequestOf, ResultOf, Ruleset } from "./operations.js";
export { playOut } from "./play-out.js";
export type { RolledOperation, Settled, Thrower } from "./play-out.js";
export { readRulesets } from "./rulesets.js";
export type { Rules } from "./rulesets.js";
export * from "./schemas.js";
export { newSeed } from "./seeds.js";
export { count, DAY, dateText, duration, words } from "./phrases.js";

export { correct, differences } from "./campaign/corrections.js";
export type { Amendment, Difference } from "./campaign/corrections.js";
export { CAMPAIGN_FORMAT, readCampaign, writeCampaign } from "./campaign/file.js";
export { beyondSummary, canReroll, canStrike, journeyOf, record, strike } from "./campaign/log.js";
export type { JourneySoFar } from "./campaign/log.js";
export { logAsMarkdown } from "./campaign/markdown.js";
export { CampaignError } from "./campaign/model.js";
export type * from "./campaign/model.js";
export { carryOut, crewRequest, legsOrder, newOrder, tripRequest, voyageOrder } from "./campaign/orders.js";
export { withoutLastThrow, withReroll, withThrow } from "./campaign/table-dice.js";
export {
  connectionLists,
  hexesAlong,
  hexesBetween,
  hopsOf,
  isOnMap,
  placeName,
  stopsOf,
  systemOf,
  titleOf,
} from "./campaign/maps.js";
export { addShip, newCampaign, removeShip, renameShip, setPlan } from "./campaign/ships.js";
export { isHiddenPlace, isSecret, publicConnection, publicMap, Secrets, secretsOf } from "./campaign/secrets.js";
export { dateOf, logOf, stateOf } from "./campaign/state.js";
export type { DatedEntry, ShipStatus } from "./campaign/state.js";
export { CampaignStore } from "./campaign/store.js";
export type { TextStorage } from "./campaign/store.js";
export { isFields, same, withoutNulls } from "./campaign/values.js";
