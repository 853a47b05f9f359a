import { ApolloClient, gql, HttpLink, InMemoryCache, type TypedDocumentNode } from "@apollo/client";
import { apolloOptions, Leygate } from "leygate-client";
import { expect, inject, test } from "vitest";

interface Voyage {
  seed: string;
  rolls: { id: string; faces: number[] | null }[];
}

const query: TypedDocumentNode<{ resolveCrossing: Voyage }, { seed?: string }> = gql`
  query ($seed: String) {
    resolveCrossing(input: { aether: { seed: $seed, legs: [{ kind: leyLine, rank: 3, hexes: 2 }] } }) {
      seed
      rolls {
        id
        faces
      }
    }
  }
`;

function roller(options: object) {
  const link = new HttpLink({ uri: `${inject("service")}/graphql` });
  const apollo = new ApolloClient({ link, cache: new InMemoryCache(), ...options });
  return async (seed?: string) => (await apollo.query({ query, variables: { seed } })).data?.resolveCrossing;
}

test.for([
  { name: "our options", options: apolloOptions, isRight: true },
  { name: "its defaults", options: {}, isRight: false },
])("with $name, that Apollo shows each voyage its own dice is $isRight", async ({ options, isRight }) => {
  const roll = roller(options);
  const legs = [{ kind: "leyLine" as const, rank: 3, hexes: 2 }];
  const { rolls } = await new Leygate(inject("service")).resolveCrossing({ ruleset: "aether", seed: "lamp", legs });
  await roll("lamp");
  await roll("dusk");
  expect(String((await roll("lamp"))?.rolls[0]?.faces) === String(rolls[0]?.faces)).toBe(isRight);

  const [first, second] = await Promise.all([roll(), roll()]);
  const seeds = new Set([first?.seed, second?.seed, (await roll())?.seed]);
  expect(seeds.size).toBe(isRight ? 3 : 1);
});
