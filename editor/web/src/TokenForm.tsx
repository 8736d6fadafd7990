import { useState } from "react";
import { giveToken } from "./token";

/** What a page shows that the server does not let in. */
export function TokenForm({ refusal }: { refusal?: Error }) {
  const [text, setText] = useState("");
  // A refusal that comes after this one is of what was typed.
  const [answered, setAnswered] = useState<Error>();
  return (
    <form
      className="empty token-form"
      onSubmit={(event) => {
        event.preventDefault();
        giveToken(text);
        setAnswered(refusal);
      }}
    >
      <h1>This editor needs its token</h1>
      <p>
        Open the whole address that the game or <code>thicket edit</code> printed, with its <code>#token=…</code>, or
        paste it here.
      </p>
      <div>
        <input type="password" aria-label="Address or token" value={text} onChange={(e) => setText(e.target.value)} />
        <button type="submit" className="primary">
          Open
        </button>
      </div>
      {answered && answered !== refusal && <p role="alert">That is not its token.</p>}
      <p>
        If the game prints none, have it print <code>Editor.Link</code>. Unless it sets a token of its own, the token is
        also in the file <code>thicket-editor/token</code>, in <code>~/.cache</code>, <code>~/Library/Caches</code> or{" "}
        <code>%LocalAppData%</code>.
      </p>
    </form>
  );
}
