// Which part of the world the canvas shows, and the pointer and keys that move it.

const FLIGHT_MS = 450;
const MOST_PIXELS_PER_M = 200;
const CLICK_PX = 4;
const KEY_STEP_PX = 80;

export class Camera {
  constructor(canvas, world, onMove) {
    Object.assign(this, {canvas, world, onMove, flight: 0, isWhole: true});
    Object.assign(this, this.framing(world));
  }

  toScreen(x, z) {
    return [(x - this.x) * this.scale + this.canvas.clientWidth / 2,
      (z - this.z) * this.scale + this.canvas.clientHeight / 2];
  }

  toWorld(left, top) {
    return [this.x + (left - this.canvas.clientWidth / 2) / this.scale,
      this.z + (top - this.canvas.clientHeight / 2) / this.scale];
  }

  framing([left, top, right, bottom], leastSideM = 1) {
    const fit = (pixels, metres) => Math.max(pixels, 1) / Math.max(metres, leastSideM);
    const scale = 0.9 * Math.min(fit(this.canvas.clientWidth, right - left),
      fit(this.canvas.clientHeight, bottom - top));
    return {x: (left + right) / 2, z: (top + bottom) / 2, scale};
  }

  jump(place) {
    cancelAnimationFrame(this.flight);
    Object.assign(this, place, {isWhole: false});
    this.onMove();
  }

  showWhole() {
    this.jump(this.framing(this.world));
    this.isWhole = true;
  }

  // It eases the view's width, so that the goal stays in sight while the view closes in.
  fly(goal) {
    const {x, z, scale} = this;
    const start = performance.now();
    const isInstant = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const step = () => {
      const time = isInstant ? 1 : Math.min((performance.now() - start) / FLIGHT_MS, 1);
      const mix = (from, to) => to + (from - to) * (1 - time) ** 3;
      this.jump({x: mix(x, goal.x), z: mix(z, goal.z), scale: 1 / mix(1 / scale, 1 / goal.scale)});
      this.flight = time < 1 ? requestAnimationFrame(step) : 0;
    };
    step();
  }

  pan(right, down) {
    this.jump({x: this.x + right / this.scale, z: this.z + down / this.scale});
  }

  zoom(factor, [x, z] = [this.x, this.z]) {
    const least = this.framing(this.world).scale / 4;
    const scale = Math.max(Math.min(this.scale * factor, MOST_PIXELS_PER_M), least);
    const kept = this.scale / scale;
    this.jump({x: x + (this.x - x) * kept, z: z + (this.z - z) * kept, scale});
  }

  listenToKeys() {
    const actions = new Map([
      ['ArrowLeft', () => this.pan(-KEY_STEP_PX, 0)],
      ['ArrowRight', () => this.pan(KEY_STEP_PX, 0)],
      ['ArrowUp', () => this.pan(0, -KEY_STEP_PX)],
      ['ArrowDown', () => this.pan(0, KEY_STEP_PX)],
      ['+', () => this.zoom(2)],
      ['=', () => this.zoom(2)],
      ['-', () => this.zoom(0.5)],
      ['0', () => this.showWhole()],
    ]);
    this.canvas.addEventListener('keydown', event => {
      if (actions.has(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        actions.get(event.key)();
      }
    });
  }

  // A press that hardly moves is a click.
  listenToPointer(onClick) {
    const {canvas} = this;
    let press = null;
    canvas.addEventListener('pointerdown', event => {
      if (event.isPrimary && event.button === 0) {
        canvas.setPointerCapture(event.pointerId);
        press = {left: event.clientX, top: event.clientY, travel: 0};
      }
    });
    canvas.addEventListener('pointermove', ({isPrimary, clientX: left, clientY: top}) => {
      if (press && isPrimary) {
        this.pan(press.left - left, press.top - top);
        press = {left, top, travel: press.travel + Math.hypot(press.left - left, press.top - top)};
      }
    });
    canvas.addEventListener('pointerup', event => {
      if (press && press.travel < CLICK_PX) {
        onClick(event.offsetX, event.offsetY);
      }
    });
    canvas.addEventListener('lostpointercapture', () => press = null);
    canvas.addEventListener('wheel', event => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
      this.zoom(2 ** (-pixels / 240), this.toWorld(event.offsetX, event.offsetY));
    }, {passive: false});
  }
}
