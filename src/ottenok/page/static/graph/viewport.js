// Panning and zooming an SVG, and dragging the things in it.

import { set } from "ottenok/ui/dom.js";

const DRAG_PIXELS = 4;
const MOST_ZOOM = 12;

export class Viewport {
  /** `bounds()` is the box that shows everything. `grab(element)` may return its own `move(dx, dy)`. */
  constructor(element, { bounds, grab, tap }) {
    Object.assign(this, { element, bounds });
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-Math.sign(event.deltaY) * 0.15), this.#point(event));
    });
    let dragged = false;
    element.onpointerdown = (down) => {
      const move = grab(down.target) ?? ((dx, dy) => this.#pan(dx, dy));
      let last = down;
      dragged = false;
      element.onpointermove = (event) => {
        if (!event.buttons) return void (element.onpointermove = null);
        dragged ||= Math.hypot(event.x - down.x, event.y - down.y) > DRAG_PIXELS;
        if (!dragged) return;
        const [from, to] = [this.#point(last), this.#point(event)];
        move(to.x - from.x, to.y - from.y);
        last = event;
      };
    };
    element.onclick = (event) => void (dragged || tap(event.target));
    this.fit();
  }

  fit() {
    this.#show(this.bounds());
  }

  zoom(factor, centre) {
    const { x, y, width, height } = this.box;
    const scale = (this.bounds().width * factor) / width;
    if (scale > MOST_ZOOM || scale < 1 / 2) return;
    const about = centre ?? { x: x + width / 2, y: y + height / 2 };
    const [left, top] = [about.x - (about.x - x) / factor, about.y - (about.y - y) / factor];
    this.#show({ x: left, y: top, width: width / factor, height: height / factor });
  }

  #pan(dx, dy) {
    this.#show({ ...this.box, x: this.box.x - dx, y: this.box.y - dy });
  }

  #point({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.element.getScreenCTM().inverse());
  }

  #show(box) {
    this.box = box;
    set(this.element, { viewBox: viewBox(box) });
  }
}

export const viewBox = ({ x, y, width, height }) => `${x} ${y} ${width} ${height}`;
