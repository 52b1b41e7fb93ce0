import { backend } from "../backend";
import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { question } from "../state/app";
import { changeDraft } from "../state/draft";
import { closeDialog } from "../state/folder";

async function finish(request: typeof backend.takeBack): Promise<void> {
  if (await changeDraft(request)) closeDialog();
}

/** Holds the draft still while the user's editor has a copy of it. */
export function EditorDialog() {
  const cancel = () => finish(backend.endHandover);
  const askFirst = () => {
    question.value = { loses: "Cancel", proceed: cancel };
  };
  const actions = (
    <>
      <Button onClick={cancel}>Discard the copy</Button>
      <Button look="primary" onClick={() => finish(backend.takeBack)}>
        Take my changes
      </Button>
    </>
  );
  return (
    <Modal
      title="The draft is open in your editor"
      size="small"
      actions={actions}
      onCancel={askFirst}
    >
      <ol class="steps">
        <li>Make your changes there, and save.</li>
        <li>Come back and choose “Take my changes”.</li>
      </ol>
      <p class="muted">
        Your editor has a private copy, which Remit then removes. What you bring back is checked for
        secrets before it can be saved.
      </p>
    </Modal>
  );
}
