// The grid: points that are placed, dragged and erased, by pointer or by keyboard.

const USUAL = [-2, -2, 10]; // the left edge, the lower edge and the side
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const tidy = (number) => Number(number.toPrecision(12));
const lowered = (number) => [...String(number)].map((digit) => "₀₁₂₃₄₅₆₇₈₉"[digit]).join("");

export class Board {
  points = [];
  support = [];
  window = USUAL;
  #cursor = [0, 0];
  #held = null;

  // `tool` gives 1, -1 or 0 for the eraser; `changed` is called after every edit.
  constructor(svg, { tool, changed, announce }) {
    Object.assign(this, { svg, tool, changed, announce });
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#move(this.#under(event)));
    svg.addEventListener("click", (event) => this.#click(event));
    for (const end of ["pointerup", "pointercancel", "blur"]) {
      svg.addEventListener(end, () => (this.#held = null));
    }
    // A finger on a point drags it; anywhere else it scrolls the page.
    svg.addEventListener("touchmove", (event) => this.#held && event.preventDefault(), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    this.draw();
  }

  show({ points = [], support = [], window = USUAL, lines = "" }) {
    const held = this.points.indexOf(this.#held);
    Object.assign(this, { points, support, window });
    this.#held = points[held] ?? null;
    this.svg.querySelector("#lines").innerHTML = lines;
    this.draw();
  }

  get #unit() {
    return 10 ** Math.floor(Math.log10(this.window[2] / 3));
  }

  #place([x, y]) {
    const [left, bottom, side] = this.window;
    return [((x - left) * 100) / side, 100 - ((y - bottom) * 100) / side];
  }

  #snapped(at) {
    const [unit, side] = [this.#unit, this.window[2]];
    const inside = (value, low) => Math.min(Math.max(value, low), low + side);
    return at.map((value, k) => tidy(Math.round(inside(value, this.window[k]) / unit) * unit));
  }

  #pointed(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    const [left, bottom, side] = this.window;
    return [left + (x * side) / 100, bottom + ((100 - y) * side) / 100];
  }

  #under(event) {
    return this.#snapped(this.#pointed(event));
  }

  #near([x, y]) {
    const distance = (point) => Math.hypot(point.at[0] - x, point.at[1] - y);
    const close = this.points.filter((point) => distance(point) < Math.min(this.window[2] / 25, this.#unit * 0.9));
    return close.sort((a, b) => distance(a) - distance(b))[0] ?? null;
  }

  #press(event) {
    this.#held = this.tool() ? this.#near(this.#pointed(event)) : null;
    this.wasDrag = Boolean(this.#held);
    if (this.#held) this.svg.setPointerCapture(event.pointerId);
  }

  #click(event) {
    if (!this.wasDrag) this.#apply(this.#under(event), this.#near(this.#pointed(event)), this.tool());
  }

  #apply(at, found, tool) {
    found ??= this.#near(at);
    if (found && !tool) this.points.splice(this.points.indexOf(found), 1);
    else if (!found && tool) this.points.push({ at, exact: at.map(String), label: tool });
    else return;
    this.support = [];
    this.#edited();
  }

  #move(at) {
    if (!this.#held || String(at) === String(this.#held.at)) return;
    Object.assign(this.#held, { at, exact: at.map(String) });
    this.#edited();
  }

  #key(event) {
    const [arrow, found] = [ARROWS[event.key], this.#near(this.#cursor)];
    if (arrow) {
      this.#cursor = this.#snapped(this.#cursor.map((value, k) => value + arrow[k] * this.#unit));
      this.#move(this.#cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      if (found && this.tool()) this.#held = this.#held ? null : found;
      else this.#apply(this.#cursor, found, this.tool());
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#apply(this.#cursor, found, 0);
    } else return;
    event.preventDefault();
    this.announce(this.#cursor, this.#near(this.#cursor));
    this.draw();
  }

  #edited() {
    this.draw();
    this.changed();
  }

  #grid() {
    const [unit, [left, bottom, side]] = [this.#unit, this.window];
    const every = side / unit > 15 ? 5 : 1;
    let grid = "";
    for (let k = 0; k <= Math.round(side / unit); k++) {
      const [x, y] = [left, bottom].map((low) => tidy(Math.round(low / unit + k) * unit));
      const [across, up] = this.#place([x, y]);
      const name = (value) => (Math.round(value / unit) % every ? "" : String(value).replace("-", "−"));
      grid += `<line class="${x ? "" : "axis"}" x1="${across}" x2="${across}" y1="0" y2="100"/>
        <line class="${y ? "" : "axis"}" x1="0" x2="100" y1="${up}" y2="${up}"/>
        <text x="${across}" y="105.5" text-anchor="middle">${name(x)}</text>
        <text x="-1.5" y="${up + 1.1}" text-anchor="end">${name(y)}</text>`;
    }
    return grid;
  }

  // Marks are kept and moved, since a touch ends when its element leaves the page.
  #marks() {
    const layer = this.svg.querySelector("#points");
    while (layer.children.length > this.points.length) layer.lastChild.remove();
    this.points.forEach((point, i) => {
      if (!layer.children[i]) {
        layer.insertAdjacentHTML("beforeend", `<g><circle class="dot" r="1.5"/>
          <path class="cross" d="M-1.4-1.4l2.8 2.8m0-2.8l-2.8 2.8"/><circle class="ring" r="2.9"/>
          <text x="3.2" y="-2.4">x${lowered(i + 1)}</text></g>`);
      }
      const [mark, isPositive] = [layer.children[i], point.label > 0];
      mark.setAttribute("transform", `translate(${this.#place(point.at)})`);
      mark.setAttribute("class", `point ${isPositive ? "positive" : "negative"} ${this.support.includes(i) ? "support" : ""}`);
      mark.querySelector(".dot").toggleAttribute("hidden", !isPositive);
      mark.querySelector(".cross").toggleAttribute("hidden", isPositive);
      mark.querySelector("text").toggleAttribute("hidden", this.points.length > 20);
    });
  }

  draw() {
    this.svg.querySelector("#grid").innerHTML = this.#grid();
    this.#marks();
    this.#cursor = this.#snapped(this.#cursor);
    const [x, y] = this.#place(this.#cursor);
    this.svg.querySelector("#cursor").setAttribute("transform", `translate(${x - 3.5} ${y - 3.5})`);
  }
}
