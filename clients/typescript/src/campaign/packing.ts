// Many versions of a campaign as little more than one. Each distinct object or list is written once, into a table,
// and wherever it stands inside another it is written as `[its row]`. So an undo step costs only what it changed.

function mapChildren(node: object, change: (child: unknown) => unknown): object {
  if (Array.isArray(node)) return node.map(change);
  return Object.fromEntries(Object.entries(node).map(([key, child]) => [key, change(child)]));
}

/** A JSON list of rows, the root last. */
export function pack(root: object): string {
  const rowOfText = new Map<string, number>();
  const rowOfNode = new Map<object, number>();

  function refer(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    let row = rowOfNode.get(value);
    if (row === undefined) {
      const text = JSON.stringify(mapChildren(value, refer));
      row = rowOfText.get(text) ?? rowOfText.size;
      rowOfText.set(text, row);
      rowOfNode.set(value, row);
    }
    return [row];
  }

  refer(root);
  return `[${[...rowOfText.keys()].join(",")}]`;
}

export function unpack(text: string): unknown {
  const nodes: object[] = [];
  for (const row of JSON.parse(text) as object[]) {
    nodes.push(mapChildren(row, (child) => (Array.isArray(child) ? nodes[child[0] as number] : child)));
  }
  return nodes.at(-1);
}
