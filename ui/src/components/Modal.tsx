import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { closeDialog } from "../state/folder";
import { LastProblem } from "./Notice";

type Props = {
  title: string;
  size?: "small" | "large";
  actions: ComponentChildren;
  /** What Escape does, if not simply closing. */
  onCancel?: () => void;
  children: ComponentChildren;
};

export function Modal({ title, size, actions, onCancel = closeDialog, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const dialog = element.current;
    dialog?.showModal();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={element}
      class={`modal ${size ?? ""}`}
      aria-labelledby={titleId}
      onCancel={(event) => {
        event.preventDefault();
        onCancel();
      }}
    >
      <h2 id={titleId}>{title}</h2>
      <div class="modal-body stack">
        {children}
        <LastProblem />
      </div>
      <div class="modal-actions row">{actions}</div>
    </dialog>
  );
}

type QuestionProps = { takesFocus?: boolean; children: ComponentChildren };

/** Takes the focus. Otherwise a button would, and Enter would answer before the question is read. */
export function Question({ takesFocus = true, children }: QuestionProps) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (takesFocus) element.current?.focus();
  }, [takesFocus]);
  return (
    <div ref={element} tabIndex={-1}>
      {children}
    </div>
  );
}
