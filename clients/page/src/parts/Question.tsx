import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Asked {
  question: string;
  detail: string;
  answers: Record<string, string>;
  resolve: (answer: string) => void;
}

const asked = signal<Asked | null>(null);

/** Resolves to the key of the chosen answer, or to "" if the GM backs out. */
export function ask(question: string, detail: string, answers: Record<string, string>): Promise<string> {
  asked.value?.resolve("");
  return new Promise((resolve) => (asked.value = { question, detail, answers, resolve }));
}

function Dialog({ question, detail, answers, resolve }: Asked) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const answer = (key: string) => {
    // Closing it gives the keyboard back to where it was.
    dialog.current?.close();
    asked.value = null;
    resolve(key);
  };
  return (
    <dialog ref={dialog} aria-labelledby="question" onCancel={() => answer("")}>
      <h2 id="question">{question}</h2>
      <p>{detail}</p>
      <div class="row">
        {Object.entries({ ...answers, "": "Cancel" }).map(([key, label]) => (
          <button key={key} onClick={() => answer(key)}>
            {label}
          </button>
        ))}
      </div>
    </dialog>
  );
}

export function Question() {
  return asked.value && <Dialog key={asked.value.question} {...asked.value} />;
}
