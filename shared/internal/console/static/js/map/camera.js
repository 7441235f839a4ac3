// Which part of the earth a map shows, and where each point of it falls on the screen.

/** @import { Point } from "../api/dispatch.js" */

const metresPerDegree = 111_195;
const closest = 0.5;
const farthest = 40_000;

/**
 * A flat projection around its centre: at the size of a city the earth's curve doesn't show.
 * Screen positions are pixels from the top left corner.
 */
export class Camera {
  /** @type {Point} */
  centre = { lat: 0, lon: 0 };
  metresPerPixel = 10;
  width = 0;
  height = 0;

  /** @param {Point} point */
  project({ lat, lon }) {
    return {
      x: this.width / 2 + wrap(lon - this.centre.lon) * this.pixelsPerDegree().x,
      y: this.height / 2 - (lat - this.centre.lat) * this.pixelsPerDegree().y,
    };
  }

  /**
   * Moves the view by some pixels, to the east and to the south.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    const scale = this.pixelsPerDegree();
    this.centre = { lat: clamp(this.centre.lat - y / scale.y, -85, 85), lon: wrap(this.centre.lon + x / scale.x) };
  }

  /**
   * Magnifies by a factor, keeping one screen position still.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    this.pan(x - this.width / 2, y - this.height / 2);
    this.metresPerPixel = clamp(this.metresPerPixel / factor, closest, farthest);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  /**
   * Shows all the circles, with a margin.
   * @param {{ center: Point, radius_m: number }[]} circles at least one
   */
  fit(circles) {
    this.centre = circles[0].center;
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const { center, radius_m } of circles) {
      const { x, y } = this.project(center);
      const radius = radius_m / this.metresPerPixel;
      box.left = Math.min(box.left, x - radius);
      box.right = Math.max(box.right, x + radius);
      box.top = Math.min(box.top, y - radius);
      box.bottom = Math.max(box.bottom, y + radius);
    }
    this.pan((box.left + box.right - this.width) / 2, (box.top + box.bottom - this.height) / 2);
    this.zoom(0.85 * Math.min(this.width / (box.right - box.left), this.height / (box.bottom - box.top)));
  }

  /** A round distance that is 50 to 125 pixels long: the grid's spacing and the scale bar's length. */
  roundDistance() {
    const least = 50 * this.metresPerPixel;
    const power = 10 ** Math.floor(Math.log10(least));
    const metres = power * ([1, 2, 5].find((step) => power * step >= least) ?? 10);
    return { metres, pixels: metres / this.metresPerPixel };
  }

  pixelsPerDegree() {
    const y = metresPerDegree / this.metresPerPixel;
    return { x: y * Math.cos((this.centre.lat * Math.PI) / 180), y };
  }
}

/**
 * Brings a longitude, or a difference of two, within ±180°.
 * @param {number} degrees
 */
function wrap(degrees) {
  return degrees - 360 * Math.round(degrees / 360);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
