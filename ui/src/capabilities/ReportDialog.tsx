import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { backend } from "../backend";
import { Button } from "../components/Button";
import { CopyButton } from "../components/CopyButton";
import { Modal } from "../components/Modal";
import { Notice } from "../components/Notice";
import { useLoaded } from "../components/useLoaded";
import { Working } from "../components/Working";
import { count } from "../components/words";
import { attempt, problem } from "../state/app";
import { closeDialog } from "../state/folder";
import { reveal } from "../state/scan";

const HIDDEN = "[secret hidden]";
const TITLE = "The capability report";
/** A text box lays out all that it holds. */
const LONGEST_PREVIEW = 40_000;

function preview(text: string): string {
  if (text.length <= LONGEST_PREVIEW) return text;
  const start = text.slice(0, text.lastIndexOf("\n", LONGEST_PREVIEW));
  return `${start}\n\n… The preview ends here. Copy and Export give the whole report.`;
}

function showHidden(): void {
  closeDialog();
  reveal(null, HIDDEN);
}

export function ReportDialog() {
  const report = useLoaded(backend.scanReport);
  const [file, setFile] = useState<string | null>();
  const [isExporting, setExporting] = useState(false);
  const exportIt = async () => {
    problem.value = null;
    setExporting(true);
    setFile(await attempt(backend.exportScanReport()));
    setExporting(false);
  };
  const actions = (
    <>
      <Button onClick={closeDialog}>Close</Button>
      <Button disabled={!report || isExporting} onClick={exportIt}>
        <Download />
        Export
      </Button>
      {report && <CopyButton look="primary" text={report.text} />}
    </>
  );
  return (
    <Modal title={TITLE} size="large" actions={actions}>
      <p class="muted">
        The whole scan as Markdown, for an agent or a colleague.
        {report?.is_anonymized && " The client names that you listed are replaced."}
      </p>
      {file && (
        <Notice tone="good">
          <strong role="status">Exported.</strong>
          <code>{file}</code>
        </Notice>
      )}
      {report && report.secrets > 0 && (
        <Notice
          tone="warn"
          action={report.text.includes(HIDDEN) && <Button onClick={showHidden}>Show where</Button>}
        >
          <strong>
            {count(report.secrets, "possible secret is", "possible secrets are")} hidden in this
            report.
          </strong>
          <p>
            You can copy or export it as shown. The original files still hold the text: if it is a
            real secret, have it removed and rotated.
          </p>
        </Notice>
      )}
      {report === undefined && <Working text="Writing the report and checking it for secrets" />}
      {report && (
        <textarea
          class="text-view report"
          aria-label={TITLE}
          readOnly
          value={preview(report.text)}
        />
      )}
    </Modal>
  );
}
