import type { Report } from "../backend/types/Report";

export const cardId = (report: Report) => `card-${report.cli}`;

export function focusCard(report: Report): void {
  document.getElementById(cardId(report))?.focus({ preventScroll: true });
}

export function goToCard(report: Report): void {
  document.getElementById(cardId(report))?.scrollIntoView();
  focusCard(report);
}
