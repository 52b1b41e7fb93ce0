import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { problem } from "../state/app";
import { folder } from "../state/folder";
import { LastProblem } from "./Notice";

type Props = {
  title: string;
  lead: string;
  actions?: ComponentChildren;
  /** Stays in view below the scrolling content. */
  bar?: ComponentChildren;
  children: ComponentChildren;
};

export function Page({ title, lead, actions, bar, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  // The control that led here is gone, so the keyboard and screen readers start at the top.
  useEffect(() => heading.current?.focus(), []);
  const showsProblem = problem.value !== null && folder().dialog.value === null;
  return (
    <main class="page">
      <div class="page-scroll stack">
        <div class="page-head row">
          <div>
            <h1 ref={heading} tabIndex={-1}>
              {title}
            </h1>
            <p class="muted">{lead}</p>
          </div>
          <div class="row">{actions}</div>
        </div>
        {children}
      </div>
      {(bar || showsProblem) && (
        <div class="page-foot stack">
          {showsProblem && <LastProblem />}
          {bar && <div class="row">{bar}</div>}
        </div>
      )}
    </main>
  );
}

type EmptyProps = { icon: LucideIcon; title: string; text: string; children: ComponentChildren };

export function Empty({ icon: Icon, title, text, children }: EmptyProps) {
  return (
    <div class="empty">
      <Icon />
      <h2>{title}</h2>
      <p class="muted">{text}</p>
      <div class="row">{children}</div>
    </div>
  );
}
