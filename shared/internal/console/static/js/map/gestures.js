// Moves a camera by dragging, the wheel and the keyboard.

/** @type {Record<string, (camera: import("./camera.js").Camera) => void>} */
const keys = {
  ArrowLeft: (camera) => camera.pan(-60, 0),
  ArrowRight: (camera) => camera.pan(60, 0),
  ArrowUp: (camera) => camera.pan(0, -60),
  ArrowDown: (camera) => camera.pan(0, 60),
  "+": (camera) => camera.zoom(1.5),
  "=": (camera) => camera.zoom(1.5),
  "-": (camera) => camera.zoom(1 / 1.5),
};

/**
 * @param {SVGSVGElement} surface
 * @param {import("./camera.js").Camera} camera
 * @param {() => void} moved
 */
export function enableGestures(surface, camera, moved) {
  /** @type {PointerEvent | null} */
  let last = null;

  surface.addEventListener("pointerdown", (event) => {
    last = event;
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("lostpointercapture", () => (last = null));
  surface.addEventListener("pointermove", (event) => {
    if (last?.pointerId !== event.pointerId) return;
    camera.pan(last.clientX - event.clientX, last.clientY - event.clientY);
    last = event;
    moved();
  });

  surface.addEventListener("wheel", (event) => {
    // Until the map has been clicked, the wheel belongs to the page that is scrolling past it.
    if (document.activeElement !== surface && !event.ctrlKey) return;
    event.preventDefault();
    const { left, top } = surface.getBoundingClientRect();
    camera.zoom(2 ** (-event.deltaY / 300), event.clientX - left, event.clientY - top);
    moved();
  });

  surface.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key](camera);
    moved();
  });
}
