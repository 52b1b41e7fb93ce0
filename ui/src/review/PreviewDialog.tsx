import { backend } from "../backend";
import { TextDialog } from "../components/TextDialog";

export function PreviewDialog({ file }: { file: string }) {
  return (
    <TextDialog title="What agents will read" load={backend.preview}>
      <code>{file}</code>
    </TextDialog>
  );
}
