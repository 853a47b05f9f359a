/** 128 random bits, as text. */
export function newSeed(): string {
  // Not randomUUID, which plain-HTTP pages lack.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
