/** Kinds of leg and rulesets are open sets, so what they gain is taken out before two OpenAPI files are compared. */

interface Schema {
  $ref?: string;
  type?: string;
  enum?: string[];
  properties?: Record<string, Schema | undefined>;
  discriminator?: { propertyName: string; mapping: Record<string, string> };
  oneOf?: Schema[];
}
interface Body {
  content: Record<string, { schema: Schema } | undefined>;
}
interface Operation {
  requestBody?: Body;
  responses: Record<string, Body | undefined>;
}
export interface OpenApi {
  paths: Record<string, { post?: Operation } | undefined>;
  components: { schemas: Record<string, Schema | undefined> };
}

/** Lets `kind` be any string in a result's leg. A request's leg is a `...LegInput`, and keeps its list. */
export function openLegKinds(document: OpenApi): void {
  for (const [name, schema] of Object.entries(document.components.schemas)) {
    const fields = schema?.properties;
    if (name.endsWith("Leg") && fields?.kind && resolved(document, fields.kind).type === "string") {
      fields.kind = { type: "string" };
    }
  }
}

/** Leaves each operation of the revision with only those rulesets that offer it in the base. */
export function dropNewRulesets(base: OpenApi, revision: OpenApi): void {
  for (const [path, item] of Object.entries(revision.paths)) {
    const before = base.paths[path]?.post;
    if (before && item?.post) {
      keepKnownRulesets(base, before.requestBody, item.post.requestBody);
      keepKnownRulesets(base, before.responses["200"], item.post.responses["200"]);
    }
  }
}

function keepKnownRulesets(base: OpenApi, baseBody?: Body, revisedBody?: Body): void {
  const before = baseBody?.content["application/json"];
  const after = revisedBody?.content["application/json"];
  const choice = after?.schema.discriminator;
  if (!before || !after || choice?.propertyName !== "ruleset") return;

  const members = before.schema.oneOf ?? [before.schema];
  const known = members.flatMap((member) => resolved(base, member).properties?.ruleset?.enum ?? []);
  const offers = Object.entries(choice.mapping);
  const added = offers.filter(([ruleset]) => !known.includes(ruleset)).map(([, ref]) => ref);
  const oneOf = after.schema.oneOf?.filter((member) => !added.includes(member.$ref ?? "")) ?? [];
  const [only] = oneOf;
  if (!before.schema.oneOf && only && oneOf.length === 1) {
    // An operation that one ruleset offers has no `oneOf`.
    after.schema = only;
  } else {
    after.schema.oneOf = oneOf;
    choice.mapping = Object.fromEntries(offers.filter(([ruleset]) => known.includes(ruleset)));
  }
}

function resolved(document: OpenApi, schema: Schema): Schema {
  const name = schema.$ref?.replace("#/components/schemas/", "") ?? "";
  return document.components.schemas[name] ?? schema;
}
