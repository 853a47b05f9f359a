// A browser may erase its storage, as Safari does after seven days away. So the GM is reminded to keep a file.

/** How the campaign stands to its last download. Times are those of `Date.now()`. */
export interface Keeping {
  downloadedAt: number | null;
  /** Since then, and when the first of them was made. */
  changes: number;
  changedAt: number | null;
}

export const NEVER_DOWNLOADED: Keeping = { downloadedAt: null, changes: 0, changedAt: null };

/** An evening's play, by either measure. */
const EVENING = { changes: 40, milliseconds: 2 * 60 * 60 * 1000 };

export function isDownloadDue({ changes, changedAt }: Keeping, now = Date.now()): boolean {
  return changes >= EVENING.changes || (changedAt !== null && now - changedAt >= EVENING.milliseconds);
}

/** Whether the browser promises not to erase its storage unasked. It may put the question to the GM. */
export async function askForLastingStorage(): Promise<boolean> {
  // Pages on plain HTTP have no `navigator.storage`.
  const { storage } = globalThis.navigator as Partial<Navigator>;
  return (await storage?.persist().catch(() => false)) ?? false;
}
