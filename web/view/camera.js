// Flying, orbiting and picking.

const KEYS = {
  KeyW: [0, 0, -1], KeyS: [0, 0, 1], KeyA: [-1, 0, 0], KeyD: [1, 0, 0],
  ArrowUp: [0, 0, -1], ArrowDown: [0, 0, 1], ArrowLeft: [-1, 0, 0], ArrowRight: [1, 0, 0],
  KeyQ: [0, -1, 0], KeyE: [0, 1, 0],
};
const RADIANS_PER_PIXEL = 0.005;
const CLICK_PIXELS = 4;
const DEGREE = Math.PI / 180;
const {clamp} = THREE.Math || THREE.MathUtils;

export class Camera {
  // `hooks` has surfaces(), onMove() and onClick(hit).
  constructor(canvas, bounds, hooks) {
    Object.assign(this, {canvas, hooks, held: new Set(), drag: null, zoom: null});
    this.box = new THREE.Box3().setFromArray(bounds);
    this.groundY = clamp(0, bounds[1], bounds[4]);
    this.lens = new THREE.PerspectiveCamera(50);
    this.lens.rotation.order = 'YXZ';
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    canvas.addEventListener('pointermove', (event) => this.drag && this.pull(event));
    canvas.addEventListener('pointerup', (event) => this.release(event));
    canvas.addEventListener('pointercancel', () => (this.drag = null));
    canvas.addEventListener('wheel', (event) => this.scroll(event), {passive: false});
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    addEventListener('keydown', (event) => this.key(event));
    addEventListener('keyup', (event) => this.key(event));
    addEventListener('blur', () => this.held.clear());
  }

  // As a trace has it: a yaw of 0 degrees faces +Z, and 90 faces +X. A pitch of -90 looks down.
  get look() {
    const {x, y} = this.lens.rotation;
    return [((y / DEGREE + 180) % 360 + 360) % 360, x / DEGREE];
  }

  place(eye, [yaw, pitch]) {
    this.lens.position.fromArray(eye);
    this.lens.rotation.set(clamp(pitch, -90, 90) * DEGREE, (yaw - 180) * DEGREE, 0);
    this.moved();
  }

  // By default from nearly above, where no building is in the way.
  lookAt(point, distance = 80, look = [180, -85]) {
    this.place(point, look);
    this.lens.translateZ(distance);
    this.moved();
  }

  showAll() {
    const middle = this.box.getCenter(new THREE.Vector3());
    middle.y = (middle.y + this.groundY) / 2;
    const span = this.box.getSize(new THREE.Vector3()).length();
    this.lookAt(middle.toArray(), Math.max(1.15 * span, 10), [205, -40]);
  }

  get height() {
    return Math.abs(this.lens.position.y - this.groundY);
  }

  // Where the middle of the view meets the ground, unless that is near the horizon.
  get focus() {
    const ahead = this.lens.getWorldDirection(new THREE.Vector3());
    return ahead.multiplyScalar(this.height / Math.max(-ahead.y, 0.4)).add(this.lens.position);
  }

  moved() {
    const outside = this.box.distanceToPoint(this.lens.position);
    this.lens.near = clamp(this.height / 100, 0.2, 3) + outside / 20;
    this.lens.far = outside + 2 * this.box.getSize(new THREE.Vector3()).length() + 1000;
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
    this.hooks.onMove();
  }

  // The point under the pointer. It has a normal only if it is on a surface.
  pick({offsetX, offsetY}) {
    const {clientWidth, clientHeight} = this.canvas, caster = new THREE.Raycaster();
    caster.setFromCamera(
      {x: 2 * offsetX / clientWidth - 1, y: 1 - 2 * offsetY / clientHeight}, this.lens);
    const [hit] = caster.intersectObjects(this.hooks.surfaces()), {ray} = caster;
    if (!hit) {
      const range = Math.max(this.height / Math.max(-ray.direction.y, 0.2), 10);
      return {point: ray.at(range, new THREE.Vector3())};
    }
    const normal = hit.face.normal.clone();
    return {point: hit.point, normal: normal.dot(ray.direction) > 0 ? normal.negate() : normal};
  }

  press(event) {
    const {button, shiftKey} = event;
    const mode = button === 2 ? 'look' : button === 1 || shiftKey ? 'pan' : 'orbit';
    this.drag = {mode, hit: this.pick(event), x: event.clientX, y: event.clientY, travel: 0};
    this.canvas.setPointerCapture(event.pointerId);
  }

  pull({clientX, clientY}) {
    const {drag, lens} = this, dx = clientX - drag.x, dy = clientY - drag.y;
    Object.assign(drag, {x: clientX, y: clientY, travel: drag.travel + Math.hypot(dx, dy)});
    if (drag.travel < CLICK_PIXELS) {
      return;
    }
    if (drag.mode === 'pan') {
      const depth = -lens.worldToLocal(drag.hit.point.clone()).z;
      const metres = 2 * depth * Math.tan(lens.fov * DEGREE / 2) / this.canvas.clientHeight;
      lens.translateX(-dx * metres).translateY(dy * metres);
    } else {
      const pivot = (drag.mode === 'look' ? lens.position : drag.hit.point).clone();
      const seen = lens.worldToLocal(pivot.clone());
      const pitch = clamp(lens.rotation.x - dy * RADIANS_PER_PIXEL, -90 * DEGREE, 90 * DEGREE);
      lens.rotation.set(pitch, lens.rotation.y - dx * RADIANS_PER_PIXEL, 0);
      lens.position.copy(pivot).sub(seen.applyEuler(lens.rotation));
    }
    this.moved();
  }

  release() {
    const {drag} = this;
    this.drag = null;
    if (drag && drag.mode === 'orbit' && drag.travel < CLICK_PIXELS && drag.hit.normal) {
      this.hooks.onClick(drag.hit);
    }
  }

  // One turn of the wheel is many events, and they share a pick.
  scroll(event) {
    event.preventDefault();
    if (!this.zoom || event.timeStamp - this.zoom.time > 250) {
      this.zoom = this.pick(event);
    }
    this.zoom.time = event.timeStamp;
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30);
    const away = this.lens.position.clone().sub(this.zoom.point);
    away.setLength(clamp(away.length() * Math.exp(clamp(pixels, -400, 400) / 500), 1, 1e6));
    this.lens.position.copy(this.zoom.point).add(away);
    this.moved();
  }

  key(event) {
    const isTyping = event.target.matches('select, input:not([type=checkbox])');
    this.isFast = event.shiftKey;
    if (event.type === 'keyup') {
      this.held.delete(event.code);
    } else if (event.code in KEYS && !isTyping && !event.ctrlKey && !event.metaKey) {
      this.held.add(event.code);
    }
  }

  // It flies faster when high up.
  advance(seconds) {
    const metres = seconds * Math.max(15, 0.8 * this.height) * (this.isFast ? 4 : 1);
    for (const [right, up, back] of [...this.held].map((code) => KEYS[code])) {
      this.lens.translateX(right * metres).translateZ(back * metres).position.y += up * metres;
      this.moved();
    }
  }
}
