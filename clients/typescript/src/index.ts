export { apolloOptions } from "./apollo.js";
export { Leygate } from "./client.js";
export type { CallOptions, ClientOptions } from "./client.js";
export { Engine } from "./engine.js";
export {
  EngineError,
  LeygateError,
  RefusalError,
  TimeoutError,
  UnexpectedReplyError,
  UnreachableError,
} from "./errors.js";
export type { RefusalCode } from "./errors.js";
export { fragments } from "./fragments.js";
export type * from "./openapi.js";
export type { Operation, RequestOf, ResultOf, Ruleset } from "./operations.js";
export { playOut } from "./play-out.js";
export type { RolledOperation, Settled, Thrower } from "./play-out.js";
export { MANAGED, readRulesets } from "./rulesets.js";
export type { Rules } from "./rulesets.js";
export * from "./schemas.js";
export { newSeed } from "./seeds.js";
export { count, DAY, dateText, duration, figure, words } from "./phrases.js";

export { correct, differences } from "./campaign/corrections.js";
export type { Amendment, Difference } from "./campaign/corrections.js";
export { CAMPAIGN_FORMAT, readCampaign, writeCampaign } from "./campaign/file.js";
export { beyondSummary, canReroll, canStrike, journeyOf, record, strike } from "./campaign/log.js";
export type { JourneySoFar } from "./campaign/log.js";
export { logAsMarkdown } from "./campaign/markdown.js";
export { CampaignError, Doubt } from "./campaign/model.js";
export type * from "./campaign/model.js";
export { carryOut, crewRequest, legsOrder, newOrder, tripRequest, voyageOrder } from "./campaign/orders.js";
export { withoutLastThrow, withReroll, withThrow } from "./campaign/table-dice.js";
export {
  connectionLists,
  hexesAlong,
  hexesBetween,
  hopsOf,
  isOnMap,
  placeCalled,
  placeName,
  starTitles,
  stopsOf,
  systemOf,
  titleOf,
} from "./campaign/maps.js";
export { hexLabel, hexName } from "./campaign/labels.js";
export { isBroken } from "./campaign/books.js";
export { encounterOrder, holdsOn } from "./campaign/encounters.js";
export type { Hold, Party } from "./campaign/encounters.js";
export { isSecret, placeIn, trackOf, withMap } from "./campaign/history.js";
export { askForLastingStorage, isDownloadDue } from "./campaign/keeping.js";
export type { Keeping } from "./campaign/keeping.js";
export { patchFields } from "./campaign/patches.js";
export { OUTFITS } from "./campaign/outfits.js";
export { cardsOf, compareRequest, cureFor, dearerMean, isBound, routeOrder } from "./campaign/routes.js";
export type { Card, Errand, Route } from "./campaign/routes.js";
export { mapFileOf } from "./map-files.js";
export { addShip, newCampaign, removeShip, renameShip, setPlan, setStart } from "./campaign/ships.js";
export { isHiddenPlace, publicConnection, publicMap, Secrets, secretsOf } from "./campaign/secrets.js";
export { dateOf, logOf, stateOf } from "./campaign/state.js";
export type { DatedEntry, ShipStatus } from "./campaign/state.js";
export { CampaignStore } from "./campaign/store.js";
export type { Edit, TextStorage } from "./campaign/store.js";
export { isFields, same, withoutNulls } from "./campaign/values.js";
