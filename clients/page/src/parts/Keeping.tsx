// Downloading the campaign, and reminding the GM to.
import { effect } from "@preact/signals";
import { askForLastingStorage, count, isDownloadDue, writeCampaign } from "leygate-client";

import { campaign, kept, withStore } from "../state/desk.js";
import { download } from "./download.js";

export function downloadCampaign(): void {
  const open = campaign.value;
  if (!open) return;
  download(open.map.name ?? "", "-campaign.json", writeCampaign(open));
  withStore((store) => store.markDownloaded());
}

export function lastDownload(): string {
  const { downloadedAt, changes } = kept.value.keeping;
  if (downloadedAt === null) return "This campaign has never been downloaded.";
  const when = new Date(downloadedAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return `Last downloaded ${when}${changes ? `, ${count(changes, "change")} ago` : ""}.`;
}

/** The browser may put the question to the GM, so it waits until there is something to keep. */
export function keepStorageLasting(): void {
  let hasAsked = false;
  effect(() => {
    if (hasAsked || !campaign.value?.log.length) return;
    hasAsked = true;
    void askForLastingStorage();
  });
}

export function DownloadReminder() {
  if (!campaign.value || !isDownloadDue(kept.value.keeping)) return null;
  return (
    <p class="notice" id="reminder">
      {lastDownload()} A browser may erase what it keeps, and Safari does after seven days away.{" "}
      <button onClick={downloadCampaign}>Download it now</button>
    </p>
  );
}
