import { say, type Phrase } from "./words.js";

/** Closing the dialog means no. */
export async function confirm(question: Phrase, values?: Record<string, string>): Promise<boolean> {
  const content = `<p>${foundry.utils.escapeHTML(say(question, values))}</p>`;
  const answer: unknown = await foundry.applications.api.DialogV2.confirm({ window: { title: "Leygate" }, content });
  return answer === true;
}
