import { CircleHelp } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { backend } from "../backend";
import type { GuardAnswer } from "../backend/types/GuardAnswer";
import type { Verdict } from "../backend/types/Verdict";
import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { attempt } from "../state/app";
import { isGuarding } from "../state/connections";
import { closeDialog, folder } from "../state/folder";
import { ANSWERS } from "./answers";
import { BlindSpots } from "./BlindSpots";

const EXAMPLES = [
  "az group delete --name web",
  "terraform apply",
  'psql -h db.example.com -c "DELETE FROM orders"',
  "git push origin main",
  "pac solution import --path app.zip",
];

export function TryCommandDialog() {
  const [text, setText] = useState("");
  const [verdict, setVerdict] = useState<Verdict | null>(null);
  // It is read again after each change to the file.
  const connections = folder().connections.value;
  const exceptions = folder().exceptions.value;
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
  }, [text, connections, exceptions]);
  return (
    <Modal title="Try a command" actions={<Button onClick={closeDialog}>Close</Button>}>
      <p class="muted">
        See what the guard would say to a command, going by the saved file as you accepted it.
        Nothing is run.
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
      {connections && !connections.agents.some(isGuarding) && (
        <p class="muted">No agent is connected yet, so none is held to this.</p>
      )}
      <BlindSpots />
    </Modal>
  );
}

const MEANINGS: Record<GuardAnswer, string> = {
  allow: "it runs without a prompt, if the agent lets Remit skip it",
  ask: "the agent must ask first",
  deny: "it is refused",
  silent: "its own settings decide whether to ask",
};

/** The guard is silent here too, but only because it knows nothing on the line. */
function NotChecked() {
  return (
    <div class="notice tone-plain not-checked">
      <CircleHelp />
      <div class="notice-body">
        <strong>Not checked: Remit cannot tell what this does</strong>
        <p>It may be harmless, or not. Only the agent’s own settings could stop it.</p>
      </div>
    </div>
  );
}

function VerdictCard({ of }: { of: Verdict }) {
  if (of.answer === "silent" && of.calls.length === 0) return <NotChecked />;
  const { Icon, tone, word } = ANSWERS[of.answer];
  return (
    <>
      <div class={`notice ${tone}`}>
        <Icon />
        <div class="notice-body">
          <strong>
            {word}: {MEANINGS[of.answer]}
          </strong>
          <p>{of.reason}</p>
          {of.answer === "silent" && (
            <p>
              Remit skips the prompt only for a plain command that is all Go ahead. If the line
              starts a program that Remit does not know, that part is not checked.
            </p>
          )}
        </div>
      </div>
      {of.calls.length > 1 && (
        <ul class="notes" aria-label="Each part of the command">
          {of.calls.map(({ answer, rule }, index) => {
            const { Icon, word } = ANSWERS[answer];
            return (
              <li key={`${index} ${rule}`}>
                <Icon aria-label={word} />
                {rule}
              </li>
            );
          })}
        </ul>
      )}
    </>
  );
}
