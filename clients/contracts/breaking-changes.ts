import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { ChangeType, CriticalityLevel, diff } from "@graphql-inspector/core";
import { buildSchema, getNamedType, isObjectType } from "graphql";
import type { GraphQLSchema } from "graphql";

import { projectPath, temporaryFolder } from "../testing/files.js";
import { dropNewRulesets, openLegKinds } from "./open-sets.js";
import type { OpenApi } from "./open-sets.js";

/** Redocly's report if the revision breaks a client of the base, else nothing. */
export function openApiBreaks(base: string, revision: string): string {
  const before = JSON.parse(base) as OpenApi;
  const after = JSON.parse(revision) as OpenApi;
  openLegKinds(before);
  openLegKinds(after);
  dropNewRulesets(before, after);
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "base.json"), JSON.stringify(before));
  writeFileSync(join(cwd, "revision.json"), JSON.stringify(after));
  const { status, stdout, stderr, error } = spawnSync(
    projectPath("clients/node_modules/.bin/redocly"),
    ["diff", "base.json", "revision.json", "--fail-on", "major"],
    {
      cwd,
      encoding: "utf8",
      env: { ...process.env, REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" },
    },
  );
  if (error) throw error;
  return status === 0 ? "" : stdout + stderr;
}

/** What GraphQL Inspector finds that breaks a client of the base, a line each. */
export async function graphQlBreaks(base: string, revision: string): Promise<string> {
  const before = buildSchema(base);
  const returned = typesInResults(before);
  const breaks = [];
  for (const change of await diff(before, buildSchema(revision))) {
    // Inspector lets any enum grow. In a result only a leg's `kind` may, and there it is a string.
    const [typeName = ""] = change.path?.split(".") ?? [];
    const widensResult = change.type === ChangeType.EnumValueAdded && returned.has(typeName);
    if (widensResult || change.criticality.level === CriticalityLevel.Breaking) breaks.push(change.message);
  }
  return breaks.join("\n");
}

function typesInResults(schema: GraphQLSchema): Set<string> {
  const objects = Object.values(schema.getTypeMap()).filter(isObjectType);
  const fields = objects.flatMap((type) => Object.values(type.getFields()));
  return new Set(fields.map((field) => getNamedType(field.type).name));
}
