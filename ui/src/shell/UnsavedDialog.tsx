import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { question } from "../state/app";

export function UnsavedDialog({ loses, proceed }: { loses: string; proceed: () => void }) {
  const keep = () => {
    question.value = null;
  };
  const lose = () => {
    keep();
    proceed();
  };
  return (
    <Modal
      title="Lose your unsaved edits?"
      size="small"
      onCancel={keep}
      actions={
        <>
          <Button onClick={keep}>Keep editing</Button>
          <Button look="danger" onClick={lose}>
            {loses} without saving
          </Button>
        </>
      }
    >
      <p class="muted">
        The draft has not been saved. Nothing in the project’s folder will change.
      </p>
    </Modal>
  );
}
