const uncached = { fetchPolicy: "no-cache" } as const;

/**
 * Options for `new ApolloClient`. Its cache would merge the rolls of different voyages, as their ids are the same. And it
 * would give two requests with no seed one answer, from the cache or while the first is under way.
 */
export const apolloOptions = { defaultOptions: { query: uncached, watchQuery: uncached }, queryDeduplication: false };
