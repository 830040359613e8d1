
// The heat map: a triangle with a button for every two parameters, the weakest at its top.

/** The shades of a cell with open gaps, each for a coverage of so many percent or more. */
const HEAT_LEVELS = [
  { from: 90, className: "gaps-1", meaning: "90% or more" },
  { from: 75, className: "gaps-2", meaning: "75% to under 90%" },
  { from: 50, className: "gaps-3", meaning: "50% to under 75%" },
  { from: 0, className: "gaps-4", meaning: "under 50%" },
];

/** With more parameters, a cell has room only for a whole number. */
const MAX_ROOMY_PARAMETERS = 10;

const ARROW_MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

class Heatmap {
  /** onChoose hears the two parameters of the cell that is chosen. */
  constructor(data, onChoose) {
    this.data = data;
    this.onChoose = onChoose;
    this.isDense = data.mapped.length > MAX_ROOMY_PARAMETERS;
    this.table = byId("heatmap");
    this.table.classList.toggle("dense", this.isDense);
    this.table.style.setProperty("--columns", data.mapped.length - 1);
    this.cells = [];
    data.mapped.forEach((_, row) => this.addRow(row));

    const entries = HEAT_LEVELS.map((level) => keyEntry(level.className, level.meaning)).reverse();
    if (data.hasWaivers) entries.push(keyEntry("waived", "only waived gaps"));
    byId("heatmap-key").append(...entries, keyEntry("complete", "complete", "✓"));
  }

  /** A parameter has a row against those before it, which ends in the label of its own column. */
  addRow(row) {
    const { mapped, parameters } = this.data;
    const name = parameters[mapped[row]].name;
    const line = this.table.insertRow();
    line.append(row === 0 ? element("td", {}) : heading("row", name));
    for (let column = 0; column < row; column++) {
      line.append(element("td", {}, this.addCell(row, column)));
    }
    const columnsLeft = mapped.length - 1 - row;
    if (columnsLeft > 0) {
      const label = Object.assign(heading("col", `↓ ${name}`), { className: "column-label", colSpan: columnsLeft + 1, title: name });
      label.style.setProperty("--columns-left", columnsLeft);
      line.append(label);
    }
  }

  addCell(row, column) {
    const set = findSet(this.data, this.data.mapped[row], this.data.mapped[column]);
    const button = element("button", { type: "button" });
    button.onclick = () => this.onChoose(...set.parameters);
    button.onkeydown = (event) => this.moveFocus(event, row, column);
    this.cells.push({ row, column, set, button });
    return button;
  }

  moveFocus(event, row, column) {
    if (!(event.key in ARROW_MOVES)) return;
    event.preventDefault();
    const [down, across] = ARROW_MOVES[event.key];
    this.cells.find((cell) => cell.row === row + down && cell.column === column + across)?.button.focus();
  }

  show(stop, chosenSet) {
    // The map is one stop for the tab key, and the arrow keys move within it.
    const tabStop = this.cells.find((cell) => cell.set === chosenSet) ?? this.cells[0];
    for (const cell of this.cells) {
      this.showCell(cell, stop);
      cell.button.setAttribute("aria-pressed", cell.set === chosenSet);
      cell.button.tabIndex = cell === tabStop ? 0 : -1;
    }
    const { mapped, parameters, denominator } = this.data;
    let text = `The percentage of ${denominator} pairs covered ${describeStop(this.data, stop)}. The weakest in the whole suite is at the top. `;
    if (this.data.hasWaivers) text += "Waived gaps are not covered, but do not count as missing or as a weakness. ";
    if (mapped.length < parameters.length) {
      text += `Only ${formatNumber(mapped.length)} of ${formatCount(parameters.length, "parameter")} are shown: those of the weakest pairs. `;
    }
    byId("heatmap-summary").replaceChildren(text, element("span", { className: "on-screen" }, "Choose a cell for its values."));
  }

  showCell({ set, button }, stop) {
    const { covered, waived, open } = countPairs(this.data, set, stop);
    const percent = formatPercent(covered, set.feasible);
    const wholePercent = parseInt(percent);
    const name = set.parameters.map((p) => this.data.parameters[p].name).join(" × ");
    const waivers = waived > 0 ? `, ${formatNumber(waived)} waived` : "";
    button.title = `${name}: ${percent}, ${formatNumber(open)} missing${waivers}`;
    button.setAttribute("aria-label", button.title);

    if (open + waived === 0) {
      button.className = "complete";
      button.replaceChildren("✓");
      return;
    }
    button.className = open === 0 ? "waived" : HEAT_LEVELS.find((level) => wholePercent >= level.from).className;
    if (this.isDense) {
      button.replaceChildren(wholePercent);
      return;
    }
    const maxCountShown = 99;
    const gaps = open === 0 ? `${waived} waived` : `${open} missing`;
    button.replaceChildren(percent, (open || waived) > maxCountShown ? "" : element("small", {}, gaps));
  }
}
