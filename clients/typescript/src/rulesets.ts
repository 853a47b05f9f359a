// What a form needs to know of each installed ruleset. All of it comes from the service.
import type { AnyMap } from "./campaign/model.js";
import type { CallOptions, Leygate } from "./client.js";
import type { RulesetInfo } from "./openapi.js";
import { type Field, fieldAt, type JsonSchema, readField } from "./schemas.js";

interface Body {
  schema: JsonSchema & { discriminator?: { mapping: Record<string, string> } };
  examples: Record<string, { value: { map?: AnyMap } } | undefined>;
}

interface OpenApi {
  paths: Record<string, { post: { requestBody: { content: Record<string, Body> } } } | undefined>;
  components: { schemas: Record<string, JsonSchema> };
}

export interface Rules extends RulesetInfo {
  /** By operation. */
  requests: Record<string, Field | undefined>;
  /** The request of `planRoute`. */
  trip: Field | undefined;
  /** The map's list of ley-lines, gates or the like, if it has one. */
  connections: Field | undefined;
  /** One of those, such as "ley-line". */
  noun: string;
  exampleMap: AnyMap | undefined;
}

/** The fields of a request that the campaign, the cards and the dice see to. The rest are the trip's options. */
export const MANAGED = [
  ...["ruleset", "houseRules", "map", "includeHidden", "discovered", "ship", "navigator"],
  ...["seed", "rolls", "askFor", "rerolls"],
  ...["legs", "origin", "destination", "calls", "objective", "compare", "maxRoutes", "routeIndex", "carryOn"],
];

function readRules(info: RulesetInfo, { paths, components }: OpenApi): Rules {
  const bodyOf = (operation: string) => paths[`/v1/${operation}`]?.post.requestBody.content["application/json"];
  const requests: Rules["requests"] = {};
  for (const operation of info.operations) {
    const schema = bodyOf(operation)?.schema;
    const $ref = schema?.discriminator?.mapping[info.name] ?? schema?.$ref;
    requests[operation] = readField(operation, { $ref }, components.schemas);
  }
  const trip = requests.planRoute;
  const connections = fieldAt(trip, "map")?.fields.find((list) => fieldAt(list, "stops") ?? fieldAt(list, "between"));
  const noun = connections?.label.toLowerCase().replace(/s$/, "") ?? "connection";
  const exampleMap = bodyOf("planRoute")?.examples[info.name]?.value.map;
  return { ...info, requests, trip, connections, noun, exampleMap };
}

export async function readRulesets(client: Leygate, options?: CallOptions): Promise<Rules[]> {
  const [{ rulesets }, openApi] = await Promise.all([client.listRulesets(options), client.openApi(options)]);
  return rulesets.map((info) => readRules(info, openApi as OpenApi));
}
