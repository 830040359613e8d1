"use strict";

// Helpers for the other parts of the script. Users' text is only ever set as text, never as markup.

const byId = (id) => document.getElementById(id);

const formatNumber = (n) => n.toLocaleString("en-US");

const formatCount = (n, noun) => `${formatNumber(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Rounds down, as tway does, so that 100.0% means that nothing is missing. */
function formatPercent(part, whole) {
  if (whole === 0) return "n/a";
  const tenths = Number((BigInt(part) * 1000n) / BigInt(whole));
  return `${(tenths / 10).toFixed(1)}%`;
}

/** Makes an element with some properties. Its children are elements or texts. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Makes the label of a row or a column. */
function heading(scope, text) {
  return element("th", { scope }, element("span", {}, text));
}

/** Makes an entry of a key: a swatch of a class, perhaps with a symbol in it, and its meaning. */
function keyEntry(className, meaning, symbol = "") {
  return element("li", {}, element("span", { className: `swatch ${className}` }, symbol), meaning);
}

/** Is "after 20 of 112 tests", or "after all 112 tests". */
function describeStop(data, stop) {
  const tests = data.stops[stop].tests;
  const all = data.stops.at(-1).tests;
  const share = tests < all ? `${formatNumber(tests)} of` : "all";
  return `after ${share} ${formatCount(all, "test")}`;
}

/** Returns the matrix of two parameters, if the report has room for it. */
function findSet(data, p, q) {
  return data.sets.find((set) => set.parameters.includes(p) && set.parameters.includes(q) && p !== q);
}

/** Counts the pairs of a set that are covered at a stop, and those that are neither covered nor waived. */
function countPairs(data, set, stop) {
  const tests = data.stops[stop].tests;
  const covered = set.part ? set.part.covered[stop] : set.first.filter((first) => first > 0 && first <= tests).length;
  const waived = set.waived ?? 0;
  return { covered, waived, open: set.feasible - covered - waived };
}

/** Returns the names of the values that a set shows, for each of its two parameters. */
function shownValues(data, set) {
  return set.parameters.map((p, side) => {
    const all = data.parameters[p].values;
    return set.part ? set.part.values[side].map((value) => all[value]) : all;
  });
}

/** Is "OS = Linux, Browser = Edge". */
function describeCell(data, set, cell) {
  const [rowName, columnName] = set.parameters.map((p) => data.parameters[p].name);
  const [rows, columns] = shownValues(data, set);
  return `${rowName} = ${rows[Math.floor(cell / columns.length)]}, ${columnName} = ${columns[cell % columns.length]}`;
}
