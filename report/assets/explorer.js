
// The explorer's controls are its only state: every view is drawn from them.

class Explorer {
  constructor(data) {
    this.data = data;
    this.slider = byId("stop");
    this.selects = [byId("matrix-rows"), byId("matrix-columns")];
    this.controls = [this.slider, ...this.selects];
    this.curve = new Curve(data);
    this.heatmap = new Heatmap(data, (p, q) => this.choose(p, q));
    this.matrix = new Matrix(data);
    byId("heatmap-panel").hidden = data.mapped.length < 2;

    this.slider.max = data.stops.length - 1;
    for (const select of this.selects) {
      select.append(...data.parameters.map((parameter, p) => new Option(parameter.name, p)));
    }
    for (const control of this.controls) {
      control.oninput = () => this.show();
      control.onchange = () => this.remember();
    }
    // A browser would restore the controls and tell no one, so they opt out, and the history keeps their values.
    const weakest = data.sets[0]?.parameters ?? [0, 1];
    const initial = [this.slider.max, ...weakest];
    this.set(initial);
    if (history.state?.fingerprint === this.fingerprint()) this.set(history.state.values);
    addEventListener("hashchange", () => this.remember());
  }

  /** Tells this report from another that has since been written to the same file. */
  fingerprint() {
    return [this.data.stops.length, ...this.data.parameters.map((parameter) => parameter.name)].join("\n");
  }

  set(values) {
    this.controls.forEach((control, i) => (control.value = values[i]));
    this.show();
  }

  remember() {
    history.replaceState({ fingerprint: this.fingerprint(), values: this.controls.map((control) => control.value) }, "");
  }

  choose(p, q) {
    this.set([this.slider.value, p, q]);
    byId("matrix-panel").scrollIntoView({ block: "nearest" });
    this.remember();
  }

  show() {
    const [stop, p, q] = this.controls.map((control) => Number(control.value));
    const { tests, last } = this.data.stops[stop];
    const ending = last ? `, ending with ${last}` : "";
    const position = `${formatNumber(tests)} of ${formatCount(this.data.stops.at(-1).tests, "test")}${ending}`;
    byId("stop-count").textContent = position;
    this.slider.setAttribute("aria-valuetext", position);
    this.curve.show(stop);
    this.heatmap.show(stop, findSet(this.data, p, q));
    this.matrix.show(stop, p, q);
  }
}
