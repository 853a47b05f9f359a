// All that the module knows of the `mythras` system's actors.

interface MythrasActor {
  id: string;
  name: string;
  hasPlayerOwner: boolean;
  itemTypes: { professionalSkill?: { name: string; totalVal: number | string }[] };
}

export interface Astronavigator {
  id: string;
  name: string;
  skill: number;
}

/** The players' own come first, and then the best. */
export function astronavigators(): Astronavigator[] {
  if (game.system.id !== "mythras") return [];
  const found = [];
  for (const { id, name, hasPlayerOwner, itemTypes } of game.actors.contents as unknown as MythrasActor[]) {
    const skill = itemTypes.professionalSkill?.find((item) => /astro[- ]?navigation|astrogation/i.test(item.name));
    if (skill) found.push({ id, name, hasPlayerOwner, skill: Math.round(Number(skill.totalVal)) });
  }
  return found.sort((a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner) || b.skill - a.skill);
}
