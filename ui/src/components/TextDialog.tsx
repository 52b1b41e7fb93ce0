import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { attempt, closeDialog } from "../state/app";
import { Working } from "./Badges";
import { Button } from "./Button";
import { CopyButton } from "./CopyButton";
import { Modal } from "./Modal";

type Props = {
  title: string;
  load: () => Promise<string>;
  canCopy?: boolean;
  children: ComponentChildren;
};

/** Shows a text from the backend exactly as it is. */
export function TextDialog({ title, load, canCopy, children }: Props) {
  const [text, setText] = useState<string | null>(null);
  useEffect(() => void attempt(load()).then((loaded) => setText(loaded ?? "")), [load]);
  const actions = (
    <>
      <Button onClick={closeDialog}>Close</Button>
      {canCopy && text && <CopyButton look="primary" text={text} />}
    </>
  );
  return (
    <Modal title={title} size="large" actions={actions}>
      <p class="muted">{children}</p>
      {text === null ? (
        <Working text="Writing" />
      ) : (
        <textarea class="text-view" aria-label={title} readOnly value={text} />
      )}
    </Modal>
  );
}
