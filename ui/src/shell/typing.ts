import { signal } from "@preact/signals";

const TEXT_BOX = 'textarea, input:not([type="checkbox"], [type="radio"])';

export function isTextBox(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches(TEXT_BOX);
}

/** Changes whenever the focus moves, so that the menus can follow it. */
const focusMoves = signal(0);

export function isTyping(): boolean {
  void focusMoves.value;
  return isTextBox(document.activeElement);
}

export function watchFocus(): void {
  // While focus is leaving, nothing says yet where it will be.
  const moved = () => setTimeout(() => focusMoves.value++);
  addEventListener("focusin", moved);
  addEventListener("focusout", moved);
}
