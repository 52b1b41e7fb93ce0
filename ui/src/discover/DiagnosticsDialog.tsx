import { backend } from "../backend";
import { TextDialog } from "../components/TextDialog";

export function DiagnosticsDialog() {
  return (
    <TextDialog title="Diagnostics" load={backend.diagnostics} canCopy>
      Send this with a question about Remit. It has passed the scrubber, and holds no names, ids or
      logins.
    </TextDialog>
  );
}
