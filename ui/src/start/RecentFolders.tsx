import { Folder, FolderX, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { ListedFolder } from "../backend/types/ListedFolder";
import { Button } from "../components/Button";
import { openRecent } from "../state/opening";
import { forgetRecent } from "../state/recent";

type Props = { folders: ListedFolder[]; onEmptied: () => void };

export function RecentFolders({ folders, onEmptied }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that has the focus is about to go.
  const forget = (id: string) => {
    if (folders.length > 1) heading.current?.focus();
    else onEmptied();
    void forgetRecent(id);
  };
  return (
    <section class="recent" aria-label="Recent folders">
      <h2 ref={heading} tabIndex={-1}>
        Recent
      </h2>
      <ul class="card">
        {folders.map(({ folder: { id, name, place }, is_gone }) => (
          <li key={id}>
            <button type="button" class="recent-folder" onClick={() => openRecent(id)}>
              {is_gone ? <FolderX /> : <Folder />}
              <strong class={is_gone ? "muted" : undefined}>{name}</strong>
              <small class="muted">{place}</small>
              {is_gone && <span class="badge tone-warn">Not found</span>}
            </button>
            <Button look="quiet" label={`Remove ${name} from this list`} onClick={() => forget(id)}>
              <X />
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
