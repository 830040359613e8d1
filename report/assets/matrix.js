
// The matrix of the values of two parameters.

/** What stands in a set's list of tests for a pair that needs none. */
const INFEASIBLE_CELL = -1;
const WAIVED_CELL = -2;

/** The states of a cell that is not covered. A dense matrix shows the symbol in place of the name. */
const CELL_STATES = {
  missing: { symbol: "×", meaning: "missing: no test covers it" },
  later: { symbol: "›", meaning: "later: only tests after the stop cover it" },
  waived: { symbol: "w", meaning: "waived: not covered, and accepted" },
  infeasible: { symbol: "–", meaning: "infeasible: no valid test can hold it" },
};

const MAX_ROOMY_COLUMNS = 12;
const MAX_PRINTED_COLUMNS = 22;
const MAX_LISTED_GAPS = 12;

function cellState(set, cell, tests) {
  switch (set.tests[cell]) {
    case INFEASIBLE_CELL:
      return "infeasible";
    case WAIVED_CELL:
      return "waived";
    case 0:
      return "missing";
    default:
      return set.first[cell] > tests ? "later" : "covered";
  }
}

class Matrix {
  constructor(data) {
    this.data = data;
    this.table = byId("matrix");
    this.summary = byId("matrix-summary");
  }

  show(stop, p, q) {
    if (p !== this.p || q !== this.q) this.layOut(p, q);
    if (!this.set) {
      this.summary.textContent = p === q
        ? "Choose two different parameters."
        : "This report has room only for weaker or smaller matrices. tway gaps, with -p before each of the two parameters, lists the gaps of this one.";
      return;
    }
    const tests = this.data.stops[stop].tests;
    for (const { box, cell } of this.cells) {
      const state = cellState(this.set, cell, tests);
      // Of thousands of cells, a move of the slider changes few.
      if (box.className === state) continue;
      box.className = state;
      box.textContent = this.textOf(cell, state);
      box.title = this.isDense ? state : "";
    }
    this.showSummary(stop);
  }

  /** Makes the empty table, with the values of p down its side. */
  layOut(p, q) {
    Object.assign(this, { p, q, set: findSet(this.data, p, q), cells: [] });
    this.table.replaceChildren();
    byId("matrix-key").replaceChildren();
    byId("matrix-gaps").hidden = true;
    if (!this.set) return;

    const isTransposed = p > q;
    const sides = shownValues(this.data, this.set);
    const [rows, columns] = isTransposed ? sides.reverse() : sides;
    this.shape = [rows.length, columns.length];
    this.isDense = columns.length > MAX_ROOMY_COLUMNS;
    this.table.classList.toggle("dense", this.isDense);
    byId("matrix-panel").classList.toggle("too-wide", columns.length > MAX_PRINTED_COLUMNS);

    this.table.createTHead().insertRow().append(element("th", {}), ...columns.map((value) => heading("col", value)));
    const body = this.table.createTBody();
    rows.forEach((value, i) => {
      const line = element("tr", {}, heading("row", value));
      columns.forEach((_, j) => {
        const cell = isTransposed ? j * rows.length + i : i * columns.length + j;
        this.cells.push({ box: line.appendChild(document.createElement("td")), cell });
      });
      body.append(line);
    });
    this.showKey();
    if (this.isDense || this.set.part) this.listGaps();
  }

  textOf(cell, state) {
    if (state === "covered") return formatNumber(this.set.tests[cell]);
    return this.isDense ? CELL_STATES[state].symbol : state;
  }

  showKey() {
    const states = ["missing", "later"];
    if (this.set.waived) states.push("waived");
    if (this.set.tests.includes(INFEASIBLE_CELL)) states.push("infeasible");
    const entries = states.map((state) => keyEntry(state, CELL_STATES[state].meaning, this.isDense ? CELL_STATES[state].symbol : ""));
    byId("matrix-key").append(keyEntry("covered", "covered, by so many tests of the whole suite", "3"), ...entries);
  }

  showSummary(stop) {
    const { set, data } = this;
    const { covered, waived } = countPairs(data, set, stop);
    let text = `${formatNumber(covered)} of ${formatCount(set.feasible, `${data.denominator} pair`)} covered `;
    text += `(${formatPercent(covered, set.feasible)}) ${describeStop(data, stop)}`;
    text += waived > 0 ? `, and ${formatNumber(waived)} waived.` : ".";
    if (set.part) {
      const whole = [this.p, this.q].map((p) => formatNumber(data.parameters[p].values.length));
      text += ` Only the part with most gaps is shown: ${this.shape.map(formatNumber).join(" × ")} of ${whole.join(" × ")} values.`;
    }
    this.summary.textContent = text;
  }

  /** Spells out the first gaps, which in a large matrix may be out of sight. */
  listGaps() {
    const { set, data } = this;
    const { open } = countPairs(data, set, data.stops.length - 1);
    const gaps = this.cells.filter(({ cell }) => set.tests[cell] === 0).slice(0, MAX_LISTED_GAPS);
    const box = byId("matrix-gaps");
    box.hidden = gaps.length === 0;
    box.querySelector("p").textContent = `The whole suite misses ${formatCount(open, "pair")} here${gaps.length < open ? ", such as" : ""}:`;
    box.querySelector("ul").replaceChildren(...gaps.map(({ cell }) => element("li", {}, describeCell(data, set, cell))));
  }
}
