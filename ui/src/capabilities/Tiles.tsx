import type { InventoryItem } from "../backend/types/InventoryItem";
import type { Scan } from "../backend/types/Scan";
import { count, inFigures } from "../components/words";
import { folder, type Section } from "../state/folder";
import { chooseSection } from "../state/scan";
import { isFiltered, matchingGroups, rowsIn } from "./groups";
import { stackName } from "./words";

type Tile = [id: Section, title: string, amount: number, detail: string];

const NONE = "None found";

const enabled = (items: InventoryItem[]) =>
  items.length === 0
    ? NONE
    : `${inFigures(items.filter((item) => item.state === "available").length)} enabled`;

function tilesOf(scan: Scan): Tile[] {
  const { counts } = scan;
  const recommended = scan.quality_commands.filter((command) => command.recommended).length;
  const [main, ...others] = scan.tech_stack.map((stack) => stackName(stack.name));
  const stacks = others.length > 0 ? `${main} +${others.length}` : main;
  const tools = scan.tools.filter((tool) => tool.status === "available").length;
  const isUnprobed =
    scan.lsp_stacks.length > 0 && scan.lsp.every((it) => it.reason === "not probed");
  const lsp = isUnprobed ? "Not probed" : `of ${scan.lsp.length} features`;
  const verifiers = scan.markdown_only ? "Not probed" : `${count(tools, "tool")} installed`;
  const slash =
    counts.commands > 0 ? `+${count(counts.commands, "command")}` : enabled(scan.skills);
  const advice = counts.quality_commands > 0 ? `${recommended} recommended` : NONE;
  return [
    ["agents", "Agents", counts.agents, enabled(scan.agents)],
    ["skills", "Skills", counts.skills, slash],
    ["quality", "Quality commands", counts.quality_commands, advice],
    ["stack", "Tech stack", counts.tech_stack, stacks || NONE],
    ["verification", "Verification", counts.verification, verifiers],
    ["lsp", "Language servers", counts.lsp, scan.lsp_settings.enabled ? lsp : "Disabled"],
  ];
}

/** The six sections. Choosing one shows it alone, and choosing it again shows all. */
export function Tiles({ scan }: { scan: Scan }) {
  return (
    <fieldset class="tiles" aria-label="Sections">
      {tilesOf(scan).map(([id, title, total, detail]) => {
        const matches = rowsIn(matchingGroups.value.filter((group) => group.section === id));
        return (
          <button
            type="button"
            key={id}
            aria-pressed={folder().scanSection.value === id}
            onClick={() => chooseSection(folder().scanSection.value === id ? null : id)}
          >
            <span>{title}</span>
            <b>{inFigures(isFiltered.value ? matches : total)}</b>
            <small>{isFiltered.value ? (matches === 1 ? "match" : "matches") : detail}</small>
          </button>
        );
      })}
    </fieldset>
  );
}
