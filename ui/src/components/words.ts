export const inFigures = (amount: number) => amount.toLocaleString("en");

/** "1 subscription", "3 subscriptions". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${inFigures(amount)} ${amount === 1 ? one : many}`;
}
