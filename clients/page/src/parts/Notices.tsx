import type { Notice } from "leygate-client";

import { prose } from "./prose.js";

export function Notices({ notices }: { notices: Notice[] }) {
  return (
    <>
      {notices.map(({ text }, at) => (
        <p key={at} class="notice">
          {prose(text)}
        </p>
      ))}
    </>
  );
}
