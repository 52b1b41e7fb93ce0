import "./shell.css";
import { ConsentDialog } from "../consent/ConsentDialog";
import { DiagnosticsDialog } from "../discover/DiagnosticsDialog";
import { Discover } from "../discover/Discover";
import { EditorDialog } from "../file/EditorDialog";
import { EditTextDialog } from "../file/EditTextDialog";
import { OutsideChangeDialog } from "../file/OutsideChangeDialog";
import { PreviewDialog } from "../file/PreviewDialog";
import { Present } from "../map/Present";
import { Overview } from "../overview/Overview";
import { AddEnvironmentDialog } from "../review/AddEnvironmentDialog";
import { ClientsDialog } from "../review/ClientsDialog";
import { Review } from "../review/Review";
import { Start } from "../start/Start";
import { dialog, question, review, screen } from "../state/app";
import { presenting } from "../state/map";
import { Rail } from "./Rail";
import { UnsavedDialog } from "./UnsavedDialog";

export function App() {
  const view = review.value;
  if (!view) return <Start />;
  if (presenting.value && !question.value) return <Present view={view} />;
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
      {open?.kind === "text" && <EditTextDialog line={open.line} />}
      {open?.kind === "editor" && <EditorDialog />}
      {open?.kind === "clients" && <ClientsDialog clients={view.clients} />}
      {open?.kind === "outside-change" && <OutsideChangeDialog change={open.change} />}
      {question.value && <UnsavedDialog {...question.value} />}
    </div>
  );
}
