import { useEffect, useState } from "preact/hooks";
import { backend } from "../backend";
import { Working } from "../components/Badges";
import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { attempt, closeDialog } from "../state/app";

export function PreviewDialog({ file }: { file: string }) {
  const [markdown, setMarkdown] = useState<string | null>(null);
  useEffect(() => void attempt(backend.preview()).then((text) => setMarkdown(text ?? "")), []);
  return (
    <Modal
      title="What agents will read"
      size="large"
      actions={<Button onClick={closeDialog}>Close</Button>}
    >
      <code class="muted">{file}</code>
      {markdown === null ? (
        <Working text="Writing the preview" />
      ) : (
        <textarea class="preview" aria-label="The file’s text" readOnly value={markdown} />
      )}
    </Modal>
  );
}
