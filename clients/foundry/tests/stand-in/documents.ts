// Actors, and a scene with their tokens.
import { readWorld, request, type ActorData, type World } from "./world.js";

function merge(target: object, changes: object): void {
  for (const [key, value] of Object.entries(changes) as [string, unknown][]) {
    if (value && typeof value === "object") merge(Reflect.get(target, key) as object, value);
    else Reflect.set(target, key, value);
  }
}

/** `stored` finds the sheet's data in the world, for a change. */
function sheet(data: ActorData, stored: (world: World) => ActorData | undefined) {
  return {
    ...data,
    items: { contents: data.items, has: (id: string) => data.items.some((item) => item.id === id) },
    itemTypes: { professionalSkill: data.items.filter(({ type }) => type === "professionalSkill") },
    testUserPermission: ({ id }: { id: string }, level: string) => level === "OWNER" && !!data.owners?.includes(id),
    update: (changes: object) => request((world) => merge(stored(world) ?? {}, changes)),
    updateEmbeddedDocuments: (_: "Item", updates: { _id: string }[]) =>
      request((world) => {
        for (const { _id, ...changes } of updates) {
          merge(stored(world)?.items.find(({ id }) => id === _id) ?? {}, changes);
        }
      }),
  };
}

export const actors = {
  get contents() {
    return readWorld().actors.map((data) => sheet(data, (world) => world.actors.find(({ id }) => id === data.id)));
  },
  get(id: string) {
    return this.contents.find((each) => each.id === id);
  },
};

export const scenes = {
  get contents() {
    const tokens = readWorld().tokens.map(({ actorId, name, own }, index) => ({
      uuid: `Scene.sector.Token.${index}`,
      name,
      actorId,
      actorLink: !own,
      actor: own ? sheet(own, (world) => world.tokens[index]?.own) : actors.get(actorId),
    }));
    return [{ name: "Sector", tokens: { contents: tokens } }];
  },
};
