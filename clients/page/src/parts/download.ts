/** Saves text as a file that is named after a title. */
export function download(title: string, ending: string, text: string): void {
  const parts = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["sector"];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = parts.join("-") + ending;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
