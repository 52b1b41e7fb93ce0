import "./shell.css";
import { ConsentDialog } from "../consent/ConsentDialog";
import { DiagnosticsDialog } from "../discover/DiagnosticsDialog";
import { Discover } from "../discover/Discover";
import { Overview } from "../overview/Overview";
import { AddEnvironmentDialog } from "../review/AddEnvironmentDialog";
import { PreviewDialog } from "../review/PreviewDialog";
import { Review } from "../review/Review";
import { Start } from "../start/Start";
import { dialog, review, screen } from "../state/app";
import { Rail } from "./Rail";
import { UnsavedDialog } from "./UnsavedDialog";

export function App() {
  const view = review.value;
  if (!view) return <Start />;
  const open = dialog.value;
  return (
    <div class="shell" key={view.folder}>
      <Rail view={view} />
      {screen.value === "overview" && <Overview view={view} />}
      {screen.value === "discover" && <Discover view={view} />}
      {screen.value === "review" && <Review view={view} />}
      {open?.kind === "consent" && <ConsentDialog />}
      {open?.kind === "diagnostics" && <DiagnosticsDialog />}
      {open?.kind === "preview" && <PreviewDialog file={view.file} />}
      {open?.kind === "add-environment" && <AddEnvironmentDialog />}
      {open?.kind === "unsaved" && <UnsavedDialog loses={open.loses} proceed={open.proceed} />}
    </div>
  );
}
