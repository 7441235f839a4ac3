// A map with no tiles: a distance grid, the service areas, and whatever moves on them.

import { h, svg } from "../core/dom.js";
import { distance } from "../core/format.js";
import { t } from "../core/i18n.js";
import { iconButton } from "../ui/buttons.js";
import { Camera } from "./camera.js";
import { enableGestures } from "./gestures.js";

/** @import { Area, Point } from "../api/dispatch.js" */
/** @import { Tone } from "../ui/blocks.js" */

/** @typedef {{ id: string, at: Point, shape: keyof typeof shapes, tone: Tone, label: string }} Marker */
/** @typedef {{ id: string, from: Point, to: Point, tone: Tone, dashed?: boolean }} Line */
/** @typedef {{ areas?: Area[], lines?: Line[], markers?: Marker[] }} Scene */

/** Shapes differ as well as colours, for those who can't tell the colours apart. */
const shapes = {
  driver: "M-6 0a6 6 0 1 0 12 0 6 6 0 1 0-12 0",
  rider: "M0-8 8 0 0 8-8 0Z",
  stop: "M-4-4h8v8h-8Z",
};

export class CityMap {
  #camera = new Camera();
  #movedByUser = false;
  #framed = false;

  /** @type {Required<Scene>} */
  #scene = { areas: [], lines: [], markers: [] };

  #ground = svg("g");
  #lines = svg("g");
  #markers = svg("g");
  #scale = h("span", { class: "map-scale" });
  #hint = h("p", { class: "map-hint" });

  /** @param {string} hint what to say while there are no markers */
  constructor(hint = "") {
    const label = t("Map. Move with the arrow keys; zoom with plus and minus.");
    const surface = svg(
      "svg",
      { tabindex: 0, role: "img", "aria-label": label },
      this.#ground,
      this.#lines,
      this.#markers,
    );
    const moved = () => {
      this.#movedByUser = true;
      this.#draw(false);
    };
    const zoom = (/** @type {number} */ factor) => () => {
      this.#camera.zoom(factor);
      moved();
    };
    enableGestures(surface, this.#camera, moved);

    const controls = h(
      "div",
      { class: "map-controls" },
      iconButton("plus", t("Zoom in"), zoom(1.5)),
      iconButton("minus", t("Zoom out"), zoom(1 / 1.5)),
      iconButton("fit", t("Show everything"), () => this.#frame()),
    );
    this.#hint.textContent = hint;
    this.element = h("div", { class: "map" }, surface, controls, this.#scale, this.#hint);

    new ResizeObserver(([{ contentRect }]) => {
      this.#camera.width = contentRect.width;
      this.#camera.height = contentRect.height;
      if (this.#movedByUser) this.#draw(false);
      else this.#frame();
    }).observe(this.element);
  }

  /** @param {Scene} scene */
  show({ areas = [], lines = [], markers = [] }) {
    this.#scene = { areas, lines, markers };
    this.#hint.hidden = markers.length > 0 || this.#hint.textContent === "";
    if (this.#framed || this.#movedByUser) this.#draw(true);
    else this.#frame();
  }

  /** Frames the markers or, until there are any, the areas. */
  #frame() {
    const { areas, markers } = this.#scene;
    if (this.#camera.width === 0) return;
    const circles = markers.length > 0 ? markers.map(({ at }) => ({ center: at, radius_m: 200 })) : areas;
    if (circles.length > 0) this.#camera.fit(circles);
    this.#framed = markers.length > 0;
    this.#movedByUser = false;
    this.#draw(false);
  }

  /** @param {boolean} glide */
  #draw(glide) {
    const { metres, pixels } = this.#camera.roundDistance();
    this.#scale.textContent = distance(metres);
    this.#scale.style.width = `${pixels}px`;
    this.element.classList.toggle("glide", glide);
    this.#ground.replaceChildren(...this.#scene.areas.map((area) => this.#area(area)), this.#grid(pixels));
    reconcile(this.#lines, this.#scene.lines, (element, line) => this.#placeLine(element, line));
    reconcile(this.#markers, this.#scene.markers, (element, marker) => this.#placeMarker(element, marker));
  }

  /**
   * The grid is pinned to a whole degree, so that it moves with the ground.
   * @param {number} spacing
   */
  #grid(spacing) {
    const { centre, width, height } = this.#camera;
    const pin = this.#camera.project({ lat: Math.round(centre.lat), lon: Math.round(centre.lon) });
    let d = "";
    for (let x = pin.x % spacing; x < width; x += spacing) d += `M${Math.round(x) + 0.5} 0V${height}`;
    for (let y = pin.y % spacing; y < height; y += spacing) d += `M0 ${Math.round(y) + 0.5}H${width}`;
    return svg("path", { class: "map-grid", d });
  }

  /** @param {Area} area */
  #area({ name, center, radius_m }) {
    const { x, y } = this.#camera.project(center);
    const r = radius_m / this.#camera.metresPerPixel;
    return svg("g", { class: "map-area" }, svg("circle", { cx: x, cy: y, r }), svg("text", { x, y: y - r - 7 }, name));
  }

  /**
   * @param {SVGPathElement} element
   * @param {Line} line
   */
  #placeLine(element, { from, to, tone, dashed }) {
    const [a, b] = [from, to].map((point) => this.#camera.project(point));
    element.setAttribute("class", `map-line ${tone} ${dashed ? "dashed" : ""}`);
    element.setAttribute("d", `M${b.x} ${b.y}L${a.x} ${a.y}`);
  }

  /**
   * @param {SVGPathElement} element
   * @param {Marker} marker
   */
  #placeMarker(element, { at, shape, tone, label }) {
    const { x, y } = this.#camera.project(at);
    element.setAttribute("class", `map-marker ${shape} ${tone}`);
    element.setAttribute("d", shapes[shape]);
    element.style.translate = `${x}px ${y}px`;
    if (element.textContent !== label) element.replaceChildren(svg("title", {}, label));
  }
}

/**
 * Gives a layer one path for each item. An item keeps its path from scene to scene, so that it
 * glides to its next place and doesn't jump.
 * @template {{ id: string }} Item
 * @param {SVGGElement} layer
 * @param {Item[]} items
 * @param {(element: SVGPathElement, item: Item) => void} place
 */
function reconcile(layer, items, place) {
  const unused = new Map([...layer.querySelectorAll("path")].map((element) => [element.dataset.id, element]));
  for (const item of items) {
    const element = unused.get(item.id) ?? svg("path", { "data-id": item.id });
    place(element, item);
    if (!unused.delete(item.id)) layer.append(element);
  }
  unused.forEach((element) => element.remove());
}

/** @param {...(readonly [shape: keyof typeof shapes, tone: Tone, label: string])} entries */
export function legend(...entries) {
  const sample = (/** @type {keyof typeof shapes} */ shape, /** @type {Tone} */ tone) =>
    svg("svg", { viewBox: "-9 -9 18 18" }, svg("path", { class: `map-marker ${shape} ${tone}`, d: shapes[shape] }));
  return h(
    "ul",
    { class: "legend" },
    entries.map(([shape, tone, label]) => h("li", {}, sample(shape, tone), label)),
  );
}
