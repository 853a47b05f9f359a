import { type Field, Leygate, readRulesets } from "leygate-client";
import { expect, inject, test } from "vitest";

function labelsOf({ label, fields }: Field): string[] {
  return [label, ...fields.flatMap(labelsOf)];
}

test("a label has its unit once", async () => {
  const rulesets = await readRulesets(new Leygate(inject("service")));
  const labels = rulesets.flatMap(({ trip }) => (trip ? labelsOf(trip) : []));
  expect(labels).toEqual(expect.arrayContaining(["Fee (credits)", "Allow stops in empty hexes"]));
  expect(labels.filter((label) => /(credits|years|hexes).*\1/i.test(label))).toEqual([]);
});
