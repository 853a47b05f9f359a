// Hexes as people write them: "0304" or, on a map of several sectors, "Spinward Marches 1910".
// The service's labels.py has the same rules, and its texts must agree with these.
import type { AnyMap, MapHex } from "./model.js";

const COLUMNS = 32;
const ROWS = 40;
const LABEL = /^(?:(.+?)[ ,:]+)??(?:(\d\d)(\d\d)|(-?\d{1,6}), ?(-?\d{1,6}))$/;

interface Sector {
  x: number;
  y: number;
  /** In a label. */
  name: string;
  /** All that may be typed for it, folded. */
  names: string[];
}

function fold(text: string): string {
  return text.normalize("NFKC").replace(/[‘’]/g, "'").toLowerCase().replace(/\s+/g, " ").trim();
}

function sectorOf({ col, row }: MapHex): { x: number; y: number } {
  return { x: Math.floor((col - 1) / COLUMNS), y: Math.floor((row - 1) / ROWS) };
}

function byPosition({ x, y }: { x: number; y: number }): string {
  return `Sector (${x},${y})`;
}

const sectorsOfMaps = new WeakMap<AnyMap, Sector[]>();

/** Those that the map lists, and those that hold its visible stars. There is one at least. */
function sectorsOf(map: AnyMap): Sector[] {
  const known = sectorsOfMaps.get(map);
  if (known) return known;
  const listed = (map.sectors ?? []).filter(({ x, y }) => Boolean(map.labelsBySector) || (x === 0 && y === 0));
  const positions = new Map(listed.map(({ x, y }) => [byPosition({ x, y }), { x, y }]));
  for (const { hex, hidden } of map.labelsBySector ? map.systems : []) {
    if (hex && !hidden) positions.set(byPosition(sectorOf(hex)), sectorOf(hex));
  }
  if (!positions.size) positions.set(byPosition({ x: 0, y: 0 }), { x: 0, y: 0 });
  const sectors = [...positions].map(([position, { x, y }]) => {
    const entry = listed.findLast((each) => each.x === x && each.y === y);
    const name = entry?.name ?? (positions.size === 1 ? map.name : undefined) ?? position;
    return { x, y, name, names: [position, name, entry?.abbreviation ?? name].map(fold) };
  });
  for (const sector of sectors) {
    if (sectors.filter(({ names }) => names.includes(fold(sector.name))).length > 1) sector.name = byPosition(sector);
  }
  sectors.sort((first, second) => first.x - second.x || first.y - second.y);
  sectorsOfMaps.set(map, sectors);
  return sectors;
}

/** As the chart labels it, such as "0304". Where sectors lie side by side, each has its own 32 by 40. */
export function hexLabel(map: AnyMap, hex: MapHex): string {
  const { x, y } = map.labelsBySector ? sectorOf(hex) : { x: 0, y: 0 };
  const numbers = [hex.col - x * COLUMNS, hex.row - y * ROWS];
  if (numbers.some((number) => number < 0 || number > 99)) return numbers.join(",");
  return numbers.map((number) => String(number).padStart(2, "0")).join("");
}

/** With its sector, if the map has several. A hex off the map is counted on from the nearest: "Fen 34,10". */
export function hexName(map: AnyMap, hex: MapHex): string {
  if (!map.labelsBySector) return hexLabel(map, hex);
  const sectors = sectorsOf(map);
  const gap = ({ x, y }: Sector) =>
    Math.abs(hex.col - (x + 0.5) * COLUMNS - 0.5) + Math.abs(hex.row - (y + 0.5) * ROWS - 0.5);
  const nearest = sectors.reduce((best, each) => (gap(each) < gap(best) ? each : best));
  const isOnMap = byPosition(nearest) === byPosition(sectorOf(hex));
  const label = isOnMap ? hexLabel(map, hex) : `${hex.col - nearest.x * COLUMNS},${hex.row - nearest.y * ROWS}`;
  return sectors.length > 1 ? `${nearest.name} ${label}` : label;
}

/** The hexes that a text may mean: several, if it does not say which sector. */
export function hexesCalled(map: AnyMap, text: string): MapHex[] {
  const found = LABEL.exec(fold(text));
  if (!found) return [];
  const [, name, figures] = found;
  const [col, row] = [Number(found[2] ?? found[4]), Number(found[3] ?? found[5])];
  const { x, y } = sectorOf({ col, row });
  // Such a slip would otherwise mean a hex of the next sector.
  if (figures && (x || y) && (map.labelsBySector || (name && map.sectors?.length))) return [];
  const sectors = sectorsOf(map).filter(({ names }) => !name || names.includes(name));
  return sectors.map((sector) => ({ col: col + sector.x * COLUMNS, row: row + sector.y * ROWS }));
}
