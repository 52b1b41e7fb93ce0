import type { Scan } from "../backend/types/Scan";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { count } from "../components/words";
import { folder } from "../state/folder";
import { chooseSection } from "../state/scan";
import { EnterCommand } from "./OwnCommandDialog";

export function Notices({ scan }: { scan: Scan }) {
  const trouble = folder().settingsTrouble.value;
  return (
    <>
      {trouble && (
        <Notice tone="warn">
          <strong>Any commands that you entered for this folder are left out.</strong>
          <p>{trouble.message}</p>
        </Notice>
      )}
      {scan.markdown_only && (
        <Notice tone="accent">
          <strong>Markdown-only project</strong>
          <p>It holds no code, so there is nothing to build, test or verify.</p>
        </Notice>
      )}
      {scan.asks_for_commands && scan.own_commands.length === 0 && (
        <Notice tone="accent" action={<EnterCommand />}>
          <strong>No command was found that checks this project’s code.</strong>
          <p>If you know one, or can ask a developer, enter it here.</p>
        </Notice>
      )}
      {scan.warnings.length > 0 && (
        <Notice
          tone="warn"
          action={<Button onClick={() => chooseSection("warnings")}>Show warnings</Button>}
        >
          <strong>The scan has {count(scan.warnings.length, "warning")}.</strong>
          <p>Something may be missing from the lists below.</p>
        </Notice>
      )}
    </>
  );
}
