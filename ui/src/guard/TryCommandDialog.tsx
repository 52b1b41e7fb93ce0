import { Check, Hand } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { backend } from "../backend";
import type { Verdict } from "../backend/types/Verdict";
import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { attempt } from "../state/app";
import { closeDialog, folder } from "../state/folder";
import { BlindSpots } from "./BlindSpots";

const EXAMPLES = [
  "az group delete --name web",
  "aws s3 ls",
  "gh pr merge 12",
  "pac solution import --path app.zip",
];

export function TryCommandDialog() {
  const [text, setText] = useState("");
  const [verdict, setVerdict] = useState<Verdict | null>(null);
  const fileVersion = folder().fileChanges.value;
  useEffect(() => {
    let isLatest = true;
    if (text.trim() === "") setVerdict(null);
    else
      void attempt(backend.tryCommand(text)).then(
        (judged) => isLatest && setVerdict(judged ?? null),
      );
    return () => {
      isLatest = false;
    };
  }, [text, fileVersion]);
  return (
    <Modal title="Try a command" actions={<Button onClick={closeDialog}>Close</Button>}>
      <p class="muted">
        See what the guard would say to a command, going by the saved file. Nothing is run.
      </p>
      <textarea
        class="text-view command"
        aria-label="Command"
        placeholder="Type or paste a command"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div role="status" class="stack verdict">
        {verdict ? (
          <VerdictCard of={verdict} />
        ) : (
          <p class="row muted">
            For example:
            {EXAMPLES.map((example) => (
              <button type="button" class="link" key={example} onClick={() => setText(example)}>
                <code>{example}</code>
              </button>
            ))}
          </p>
        )}
      </div>
      <BlindSpots />
    </Modal>
  );
}

function VerdictCard({ of }: { of: Verdict }) {
  const asks = of.answer === "ask";
  return (
    <>
      <div class={`notice ${asks ? "tone-warn" : "tone-good"}`}>
        {asks ? <Hand /> : <Check />}
        <div class="notice-body">
          <strong>{asks ? "The agent must ask first" : "The guard stays silent"}</strong>
          <p>
            {of.reason} {!asks && "Your own Claude Code permissions still apply."}
          </p>
        </div>
      </div>
      {of.calls.length > 1 && (
        <ul class="notes" aria-label="Each call">
          {of.calls.map((call, index) => (
            <li key={`${index} ${call.rule}`}>
              {call.answer === "ask" ? <Hand aria-label="Asks" /> : <Check aria-label="Silent" />}
              {call.rule}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
