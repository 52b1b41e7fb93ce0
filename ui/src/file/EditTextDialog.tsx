import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { backend } from "../backend";
import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { Warnings } from "../components/Notice";
import { useLoaded } from "../components/useLoaded";
import { attempt, question } from "../state/app";
import { changeDraft } from "../state/draft";
import { closeDialog, folder } from "../state/folder";

const PAUSE_MS = 150;
const MOST_WARNINGS = 5;

/** `line` is where the cursor starts, counted from 1. */
export function EditTextDialog({ line }: { line: number }) {
  const start = useLoaded(backend.draftText);
  const box = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useState<string | null>(null);
  const [warnings, setWarnings] = useState<string[]>([]);
  const text = typed ?? start?.editable;

  useLayoutEffect(() => {
    if (start && box.current) showLine(box.current, line);
  }, [start, line]);
  useEffect(() => {
    if (text === undefined) return;
    const check = () => attempt(backend.checkText(text)).then((found) => setWarnings(found ?? []));
    const timer = setTimeout(check, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  useEffect(() => {
    folder().hasUnappliedText.value = typed !== null;
    return () => {
      folder().hasUnappliedText.value = false;
    };
  }, [typed]);

  const apply = async () => {
    if (text !== undefined && (await changeDraft(() => backend.retype(text)))) closeDialog();
  };
  const cancel = () => {
    if (typed === null) closeDialog();
    else question.value = { loses: "Close", proceed: closeDialog };
  };
  const actions = (
    <>
      <Button onClick={cancel}>Cancel</Button>
      <Button look="primary" disabled={!start} onClick={apply}>
        Use this text
      </Button>
    </>
  );
  return (
    <Modal title="Edit as text" size="large" actions={actions} onCancel={cancel}>
      <p class="muted">
        Notes and sections of your own are kept. Nothing is written until you save.
        {start?.hides_secrets && " Using this text takes out the secrets that are hidden in it."}
      </p>
      <textarea
        ref={box}
        class="text-view editable"
        aria-label="The file’s text"
        spellcheck={false}
        value={text ?? ""}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <div role="status">
        <Warnings warnings={warnings.slice(0, MOST_WARNINGS)} />
      </div>
    </Modal>
  );
}

function showLine(box: HTMLTextAreaElement, line: number): void {
  const whole = box.value;
  const lines = whole.split("\n");
  const above = lines
    .slice(0, line - 1)
    .map((text) => `${text}\n`)
    .join("");
  // Lines wrap, so the only way to know how far down one is, is to measure what is above it.
  box.value = above;
  const depth = box.scrollHeight > box.clientHeight ? box.scrollHeight - box.clientHeight / 2 : 0;
  box.value = whole;
  box.focus();
  box.setSelectionRange(
    above.length,
    above.length + (line > 1 ? (lines[line - 1]?.length ?? 0) : 0),
  );
  box.scrollTop = depth;
}
