import {
  addShip,
  type AnyMap,
  correct,
  newCampaign,
  placeCalled,
  placeIn,
  placeName,
  starTitles,
} from "leygate-client";
import { expect, test } from "vitest";

const star = (name: string, col: number, row: number) => ({ id: `${name}${col}`, name, hex: { col, row } });

// Far Fen has the columns -31 to 0, and Moor 1 to 32. Both have the rows -39 to 0.
const FEN = { name: "Far Fen", abbreviation: "Fenn", x: -1, y: -1 };
const ONE: AnyMap = { labelsBySector: true, sectors: [FEN], systems: [star("Sedge", 0, -30), star("Tarn", -13, -30)] };
const TWO: AnyMap = {
  labelsBySector: true,
  sectors: [FEN, { name: "Moor", x: 0, y: -1 }],
  systems: [...ONE.systems, star("Tarn", 19, -30), star("0112", 1, -28)],
};
const HIDING: AnyMap = { ...ONE, systems: [...ONE.systems, { ...star("Den", 1, -29), hidden: true }] };

test.each([
  [TWO, 0, -29, "Far Fen 3211"],
  [TWO, 34, -30, "Moor 34,10"],
  [TWO, -31, -41, "Far Fen 1,-1"],
  [ONE, 0, -29, "3211"],
  [HIDING, 1, -30, "33,10"],
  [{ ...TWO, sectors: undefined }, 0, -29, "Sector (-1,-1) 3211"],
  [{ ...TWO, sectors: [FEN, { ...FEN, x: 0 }] }, 0, -29, "Sector (-1,-1) 3211"],
  [{ systems: [] }, 33, 10, "3310"],
  [{ systems: [] }, 100, 5, "100,5"],
])("an empty hex is found by its label (%#)", (map, col, row, label) => {
  expect(placeName(map, { hex: { col, row } })).toBe(`empty hex ${label}`);
  expect(placeCalled(map, label)).toEqual({ hex: { col, row } });
});

test.each(["Far Fen 3210", " fenn  3210", "3210"])("%s is a star", (label) => {
  expect([placeCalled(ONE, label), placeCalled(TWO, label)]).toEqual([{ system: "Sedge0" }, { system: "Sedge0" }]);
});

test("a text that means no one place gets advice", () => {
  expect(placeCalled(TWO, "1910")).toBe("Say which sector is meant: Far Fen 1910 or Moor 1910.");
  for (const text of ["Fenn 3310", "Heath 0101", "Sedge"]) {
    expect(placeCalled(TWO, text)).toBe(`"${text}" is no hex of this map. Write one such as Far Fen 3210.`);
  }
});

test("a list tells namesakes apart, and gives an unnamed star its sector", () => {
  expect([...starTitles(TWO).values()]).toEqual(["Sedge", "Tarn (Far Fen 1910)", "Tarn (Moor 1910)", "Moor 0112"]);
});

test("the log keeps the label of an empty hex", () => {
  const campaign = addShip(newCampaign("jumpSpace", TWO), { id: "wren", name: "Wren" });
  const location = { hex: { col: 0, row: -29 } };
  const entries = correct(campaign, "wren", { location }).log;
  expect(entries.map((entry) => placeIn(entry, location))).toEqual(["empty hex Far Fen 3211"]);
});
