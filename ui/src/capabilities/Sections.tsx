import { Segments } from "../components/Segments";
import { inFigures } from "../components/words";
import { folder, type Section } from "../state/folder";
import { chooseSection } from "../state/scan";
import { allGroups, type Group, isEmpty, isFiltered, matchingGroups } from "./groups";

const ALL = "all";
const TITLES: [Section, string][] = [
  ["agents", "Agents"],
  ["skills", "Skills"],
  ["files", "Files"],
  ["quality", "Quality commands"],
  ["stack", "Tech stack"],
  ["verification", "Verification and tools"],
  ["lsp", "Language servers"],
  ["plugins", "Plugins"],
  ["warnings", "Warnings"],
];

/** Choosing a section shows it alone. One in which nothing was found is not offered. */
export function Sections() {
  const chosen = folder().scanSection.value;
  const of = (groups: Group[], id: Section) => groups.filter((group) => group.section === id);
  const offered = TITLES.filter(([id]) => id === chosen || !of(allGroups.value, id).every(isEmpty));
  if (offered.length === 0) return null;
  const options = offered.map(([id, title]) => {
    const rows = of(matchingGroups.value, id).flatMap((group) => group.rows);
    const amount = rows.filter((row) => isFiltered.value || !row.isFolded).length;
    const text = (
      <>
        <span>{title}</span>
        <small>{inFigures(amount)}</small>
      </>
    );
    return [id, text] as const;
  });
  return (
    <div>
      <Segments<Section | typeof ALL>
        label="Sections"
        value={chosen ?? ALL}
        options={[[ALL, "All sections"], ...options]}
        onPick={(id) => chooseSection(id === ALL ? null : id)}
      />
    </div>
  );
}
