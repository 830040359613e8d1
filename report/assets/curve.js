
// The curve of coverage by test. It is drawn in percentages of its box, so that it fits any width.

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  return made;
}

/** Returns up to six round numbers of tests, from 0. */
function roundTicks(last) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(last / 5)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => last / size < 6);
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, i) => i * step);
}

class Curve {
  constructor(data) {
    this.data = data;
    this.allTests = Math.max(data.stops.at(-1).tests, 1);
    this.box = byId("curve");
    this.svg = svgElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
    this.box.append(this.svg);
    this.drawAxes();
    this.marker = svgElement("line", { class: "marker", y1: 0, y2: 100 });
    this.svg.append(this.marker);
    this.lines = data.lines.map((line, i) => this.addLine(line, `line-${i}`));
  }

  xOf(tests) {
    return (100 * tests) / this.allTests;
  }

  drawAxes() {
    for (const percent of [0, 25, 50, 75, 100]) {
      this.svg.append(svgElement("line", { x1: 0, x2: 100, y1: percent, y2: percent }));
      this.box.append(element("span", { className: "y-label", style: `bottom: ${percent}%` }, `${percent}%`));
    }
    for (const tests of roundTicks(this.allTests)) {
      this.box.append(element("span", { className: "x-label", style: `left: ${this.xOf(tests)}%` }, formatNumber(tests)));
    }
    this.box.append(element("span", { className: "x-title" }, "Tests"));
  }

  /** Draws the whole of a line faintly, and returns it with the parts that follow the slider. */
  addLine(line, className) {
    const heights = line.percents.map((percent) => parseFloat(percent) || 0);
    const points = ["0,100", ...this.data.stops.map((stop, i) => `${this.xOf(stop.tests)},${100 - heights[i]}`)];
    const reached = svgElement("polyline", { class: `${className} reached` });
    const dot = element("span", { className: `${className} dot` });
    this.svg.append(svgElement("polyline", { class: `${className} whole`, points: points.join(" ") }), reached);
    this.box.append(dot);
    return { ...line, className, heights, points, reached, dot };
  }

  show(stop) {
    const x = this.xOf(this.data.stops[stop].tests);
    this.marker.setAttribute("x1", x);
    this.marker.setAttribute("x2", x);
    for (const line of this.lines) {
      const pointsWithOrigin = stop + 2;
      line.reached.setAttribute("points", line.points.slice(0, pointsWithOrigin).join(" "));
      line.dot.style = `left: ${x}%; bottom: ${line.heights[stop]}%`;
    }
    const figures = this.lines.map((line) => `${line.percents[stop]} of ${line.name}`);
    byId("curve-key").replaceChildren(...this.lines.map((line, i) => keyEntry(line.className, figures[i])));
    this.box.setAttribute("aria-label", `Coverage ${describeStop(this.data, stop)}: ${figures.join(", ")}`);
    this.showLoss(stop);
  }

  showLoss(stop) {
    const { pairs, stops } = this.data;
    const lost = pairs.at(-1) - pairs[stop];
    const examples = this.lostExamples(stops[stop].tests);
    let text = `Stopping there loses ${formatCount(lost, "pair")}`;
    if (stop === stops.length - 1) {
      text = "Move the slider to see what stopping earlier loses.";
    } else if (lost === 0) {
      text = "The later tests add no pair.";
    } else if (examples.length === 0) {
      text += ".";
    } else {
      text += examples.length < lost ? ", such as:" : ":";
    }
    byId("stop-coverage").textContent = text;
    byId("stop-lost").replaceChildren(...examples.map((example) => element("li", {}, example)));
  }

  /** Describes a pair that only later tests cover, from each of the weakest sets that have one. */
  lostExamples(tests) {
    const most = 4;
    const examples = [];
    for (const set of this.data.sets) {
      const cell = set.first.findIndex((first) => first > tests);
      if (cell >= 0) examples.push(describeCell(this.data, set, cell));
      if (examples.length === most) break;
    }
    return examples;
  }
}
