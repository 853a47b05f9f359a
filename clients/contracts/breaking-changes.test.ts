import { describe, expect, test } from "vitest";

import { projectFile } from "../testing/files.js";
import { graphQlBreaks, openApiBreaks } from "./breaking-changes.js";

interface Schema {
  properties: Record<string, object | undefined>;
  required: string[];
  enum: string[];
}
type Name =
  | "AetherLeg"
  | "AetherLegInput"
  | "AetherRow"
  | "AetherShip"
  | "CallOrder"
  | "Objective"
  | "Roll"
  | "Status"
  | "Step"
  | "VoidGateLeg"
  | "VoidGateQuote"
  | "VoidGateShipInput"
  | "VoidGateTripInput";
type Change = (schemas: Record<Name, Schema>, paths: Record<string, unknown>) => unknown;
interface Choice {
  $ref?: string;
  oneOf?: { $ref?: string }[];
  discriminator?: { propertyName: string; mapping: Record<string, string | undefined> };
}
interface Body {
  content: { "application/json": { schema: Choice } };
}

function values(schema: Schema, field: string): string[] {
  return (schema.properties[field] as Schema).enum;
}

function bodies(paths: Record<string, unknown>, operation: string): [Choice, Choice] {
  const { post } = paths[`/v1/${operation}`] as { post: { requestBody: Body; responses: { 200: Body } } };
  return [post.requestBody.content["application/json"].schema, post.responses[200].content["application/json"].schema];
}

/** As the service would: an operation of Void Gate alone gains a `oneOf`. */
function addRuleset(schemas: Record<string, unknown>, paths: Record<string, unknown>): void {
  const $ref = "#/components/schemas/SkipDrive";
  const ruleset = { type: "string", enum: ["skipDrive"] };
  schemas.SkipDrive = { type: "object", properties: { ruleset }, required: ["ruleset"] };
  for (const choice of [...bodies(paths, "planRoute"), ...bodies(paths, "quoteGateJump")]) {
    choice.oneOf = [{ $ref }, ...(choice.oneOf ?? [{ $ref: choice.$ref }])];
    const mapping = choice.discriminator?.mapping ?? { voidGate: choice.$ref };
    choice.discriminator = { propertyName: "ruleset", mapping: { skipDrive: $ref, ...mapping } };
    delete choice.$ref;
  }
}

describe("the OpenAPI gate", () => {
  const base = projectFile("openapi/baseline/openapi.json");

  function breaks(change: Change): string {
    const document = JSON.parse(base) as {
      components: { schemas: Record<Name, Schema> };
      paths: Record<string, unknown>;
    };
    change(document.components.schemas, document.paths);
    return openApiBreaks(base, JSON.stringify(document));
  }

  // All but the first lie under a `oneOf`, where a diff tool may fail to look.
  test.for<[string, Change]>([
    ["path-removed", (_, paths) => delete paths["/v1/drawMap"]],
    ["property-removed", ({ AetherShip }) => delete AetherShip.properties.fuel],
    ["property-removed", ({ VoidGateShipInput }) => delete VoidGateShipInput.properties.cryoTubes],
    ["required-properties-added", ({ VoidGateTripInput }) => VoidGateTripInput.required.push("ship")],
    ["enum-values-removed", ({ Objective }) => Objective.enum.pop()],
    ["schema-type-changed", ({ Step }) => (Step.properties.minutes = { type: "string" })],
    ["enum-values-added", ({ Status }) => Status.enum.push("lost")],
    ["enum-values-added", ({ AetherRow }) => AetherRow.enum.push("becalmed")],
    ["enum-values-added", ({ Roll }) => values(Roll, "source").push("oracle")],
    ["enum-values-removed", ({ AetherLegInput }) => values(AetherLegInput, "kind").pop()],
    ["schema-type-changed", ({ AetherLeg }) => (AetherLeg.properties.kind = { type: "integer" })],
    ["property-removed", ({ AetherLeg }) => delete AetherLeg.properties.kind],
    ["schema-combinator-changed", (_, paths) => bodies(paths, "planRoute")[0].oneOf?.pop()],
    [
      "schema-combinator-changed",
      (_, paths) => bodies(paths, "planRoute")[1].oneOf?.push({ $ref: "#/components/schemas/Step" }),
    ],
  ])("fails on %s (%#)", ([rule, change]) => {
    expect(breaks(change)).toContain(`(${rule})`);
  });

  test("passes additions", () => {
    const report = breaks(({ AetherShip, CallOrder, VoidGateShipInput }, paths) => {
      AetherShip.properties.cargo = VoidGateShipInput.properties.cargo = { type: "integer" };
      AetherShip.required.push("cargo");
      CallOrder.enum.push("scenic");
      paths["/livez"] = { get: { responses: { 200: { description: "OK." } } } };
    });
    expect(report).toBe("");
  });

  test("passes a new kind of leg", () => {
    const report = breaks(({ AetherLeg, AetherLegInput, VoidGateLeg }) => {
      for (const leg of [AetherLeg, AetherLegInput, VoidGateLeg]) values(leg, "kind").push("tow");
    });
    expect(report).toBe("");
  });

  test("passes a new ruleset", () => {
    expect(breaks(addRuleset)).toBe("");
  });

  test("sees a break that comes with a new ruleset", () => {
    const report = breaks((schemas, paths) => {
      addRuleset(schemas, paths);
      delete schemas.VoidGateShipInput.properties.cryoTubes;
      delete schemas.VoidGateQuote.properties.costCredits;
    });
    expect(report).toContain("POST /v1/planRoute");
    expect(report).toContain("POST /v1/quoteGateJump");
  });
});

describe("the GraphQL gate", () => {
  const base = projectFile("schema/baseline/schema.graphql");

  test.for([
    ["a result's field that goes", base.replace("kickBombs: Int!", "bombs: Int!"), "kickBombs"],
    ["a result's field that may now be null", base.replace("navCrew: Int!", "navCrew: Int"), "navCrew"],
    ["a new required field", `${base} extend input AetherShipInput { cargo: Int! }`, "cargo"],
    ["an enum value that goes", base.replace(/^ {2}safest$/m, ""), "safest"],
    ["a new status", `${base} extend enum Status { lost }`, "lost"],
    ["a new value that requests and results share", `${base} extend enum SystemState { stolen }`, "stolen"],
  ] as const)("fails on %s", async ([, revision, named]) => {
    expect(await graphQlBreaks(base, revision)).toContain(named);
  });

  test.for([
    ["new fields", "extend type AetherShip { cargo: Int! } extend input AetherShipInput { cargo: Int }"],
    ["a new value in requests", "extend enum CallOrder { scenic }"],
    ["a new kind of leg", "extend enum AetherLegKind { tow }"],
    ["a new operation", "enum Weather { calm } extend type Query { forecast: Weather }"],
    [
      "a new ruleset",
      `input SkipDriveTripInput { seed: String }
      extend input PlanRouteInput { skipDrive: SkipDriveTripInput }
      type SkipDriveResult implements Result { ruleset: String! rulesVersion: Int! }`,
    ],
  ] as const)("passes %s", async ([, additions]) => {
    expect(await graphQlBreaks(base, `${base} ${additions}`)).toBe("");
  });
});
