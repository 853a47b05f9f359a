import type { MapFileInput } from "./openapi.js";

/** A picked or dropped file, as `importMap` takes it. Base64 is a third larger, so it is only for what is not text. */
export async function mapFileOf(file: File): Promise<MapFileInput> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, pick the files inside it.`);
  });
  try {
    return { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    // A workbook, or text in another encoding. The service reads it, or says why it cannot.
    const characters = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte));
    return { name: file.name, text: btoa(characters.join("")), encoding: "base64" };
  }
}
