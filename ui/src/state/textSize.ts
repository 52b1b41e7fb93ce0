import { signal } from "@preact/signals";
import { backend } from "../backend";
import { attempt } from "./app";

const STEPS = [80, 90, 100, 110, 125, 150, 175, 200];

/** In percent. Every size in the window follows it. */
export const textSize = signal(100);

export const largerText = () => STEPS.find((step) => step > textSize.value);
export const smallerText = () => STEPS.filter((step) => step < textSize.value).at(-1);

export function applyTextSize(percent: number): void {
  textSize.value = percent;
  document.documentElement.style.setProperty("--text-size", `${percent}%`);
}

export function setTextSize(percent = textSize.value): void {
  applyTextSize(percent);
  void attempt(backend.setTextSize(percent));
}
