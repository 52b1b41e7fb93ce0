import { FolderInput } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A dialog, because nothing else can be drawn over one that is open. */
export function DropTarget() {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class="drop-target" aria-label="Drop to open" tabIndex={-1}>
      <FolderInput />
      <h2>Drop to open this project</h2>
      <p class="muted">Nothing is run or changed by opening it.</p>
    </dialog>
  );
}
