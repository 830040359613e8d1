"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en-US");
// Rounded down, so that 100.0% means that nothing is missing.
const percent = (part, whole) => (whole ? Number((BigInt(part) * 1000n) / BigInt(whole)) / 10 : 100).toFixed(1) + "%";
const stop = byId("stop"), rows = byId("matrix-rows"), columns = byId("matrix-columns");

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function describe(set, cell) {
  const [a, b] = set.parameters.map((p) => data.parameters[p]);
  return `${a.name} = ${a.values[Math.floor(cell / b.values.length)]}, ${b.name} = ${b.values[cell % b.values.length]}`;
}

function showStop() {
  const tests = data.stops[stop.value];
  byId("stop-count").textContent = `${number(tests)} of ${number(data.tests)} tests`;
  const figures = data.strengths.map((s) => `${percent(s.covered[stop.value], s.feasible)} of ${s.name}`);
  const pairs = data.strengths[0].covered, lost = pairs.at(-1) - pairs[stop.value];
  const examples = [];
  for (const set of data.sets) {
    const cell = set.first.findIndex((first) => first > tests);
    if (cell >= 0 && examples.push(element("li", `${describe(set, cell)} (test ${number(set.first[cell])})`)) === 8) break;
  }
  let loss = tests < data.tests ? "The later tests add no pair." : "Move the slider to see what stopping earlier loses.";
  if (lost) loss = `Stopping there loses ${number(lost)} ${lost > 1 ? "pairs" : "pair"}${examples.length === lost ? ":" : examples.length ? ", such as:" : "."}`;
  byId("stop-coverage").textContent = `${figures.join(" and ")} are covered. ${loss}`;
  byId("stop-lost").replaceChildren(...examples);
  showMatrix();
}

function showMatrix() {
  const p = Number(rows.value), q = Number(columns.value), tests = data.stops[stop.value];
  const set = data.sets.find((s) => s.parameters[0] === Math.min(p, q) && s.parameters[1] === Math.max(p, q));
  const table = byId("matrix"), summary = byId("matrix-summary");
  table.replaceChildren();
  if (!set) {
    summary.textContent = p === q ? "Choose two different parameters." : "This matrix is not in the report, which has room for only the weakest; tway plot matrix draws it.";
    return;
  }
  const down = data.parameters[p].values, across = data.parameters[q].values;
  const counts = { covered: 0, later: 0, missing: 0, infeasible: 0 };
  table.insertRow().append(element("th", ""), ...across.map((value) => element("th", value)));
  down.forEach((value, i) => {
    table.insertRow().append(element("th", value), ...across.map((_, j) => {
      const cell = p < q ? i * across.length + j : j * down.length + i, n = set.tests[cell];
      const state = n < 0 ? "infeasible" : n === 0 ? "missing" : set.first[cell] > tests ? "later" : "covered";
      counts[state]++;
      return element("td", state === "covered" ? number(n) : state, state);
    }));
  });
  const feasible = counts.covered + counts.later + counts.missing;
  summary.textContent = `${number(counts.covered)} of ${number(feasible)} pairs covered (${percent(counts.covered, feasible)})` +
    (tests < data.tests ? ` after ${number(tests)} tests` : "") + ". A number is how many tests of the whole suite cover the pair.";
}

async function save(figure, format) {
  const svg = figure.querySelector("svg");
  let blob = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  if (format === "png") {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    blob = await new Promise((resolve) => canvas.toBlob(resolve));
  }
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: `${figure.id}.${format}` }).click();
}

for (const select of [rows, columns]) {
  select.append(...data.parameters.map((parameter, p) => new Option(parameter.name, p)));
  select.onchange = showMatrix;
}
[rows.value, columns.value] = data.sets[0]?.parameters ?? [0, 1];
stop.max = data.stops.length - 1;
stop.value = stop.max;
stop.oninput = showStop;
for (const button of document.querySelectorAll("[data-save]")) button.onclick = () => save(button.closest("figure"), button.dataset.save);
for (const part of document.querySelectorAll(".scripted")) part.hidden = false;
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((details) => (details.open = true)));
showStop();
