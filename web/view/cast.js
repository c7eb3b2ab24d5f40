// The actors of one moment as shapes, with one draw for each shape and colour.

import {emptyGroup} from './parts.js';

// Each is a metre long and wide, stands on its origin, and faces +Z.
const SHAPES = {
  disc: () => new THREE.CylinderBufferGeometry(0.35, 0.5, 1, 10).translate(0, 0.5, 0),
  box: () => new THREE.BoxBufferGeometry(1, 1, 1).translate(0, 0.5, 0),
  ring: () => new THREE.TorusBufferGeometry(0.5, 0.015, 4, 40).rotateX(Math.PI / 2),
};

// A trace gives no heights. These suit people, animals and cars.
function heightOf({shape, width}) {
  return shape === 'ring' ? width : Math.min(3 * width, shape === 'box' ? 1.5 : 1.8);
}

export class Cast {
  constructor() {
    this.root = new THREE.Group();
    this.meshes = new Map();
  }

  clear() {
    emptyGroup(this.root);
    this.meshes.clear();
  }

  meshFor({shape, color}, count) {
    const key = `${shape} ${color}`;
    let mesh = this.meshes.get(key);
    if (!mesh || mesh.instanceMatrix.count < count) {
      const geometry = (new Map(Object.entries(SHAPES)).get(shape) || SHAPES.disc)();
      const material = new THREE.MeshLambertMaterial({color});
      mesh = new THREE.InstancedMesh(geometry, material, 2 * count);
      // Among the translucent, and after them, so that the navmesh does not tint its feet.
      Object.assign(mesh, {frustumCulled: false, renderOrder: 5}).material.transparent = true;
      this.root.add(mesh);
      this.meshes.set(key, mesh);
    }
    return mesh;
  }

  // A figure has shape, color, at, yaw, length and width. All are near `origin`.
  show(figures, origin) {
    const groups = new Map(), pose = new THREE.Object3D();
    for (const figure of figures) {
      const key = `${figure.shape} ${figure.color}`;
      (groups.get(key) || groups.set(key, []).get(key)).push(figure);
    }
    this.root.position.fromArray(origin);
    this.root.children.forEach((mesh) => (mesh.visible = false));
    for (const group of groups.values()) {
      const mesh = Object.assign(this.meshFor(group[0], group.length),
        {visible: true, count: group.length});
      group.forEach((figure, i) => {
        pose.position.fromArray(figure.at).sub(this.root.position);
        pose.rotation.y = figure.yaw * Math.PI / 180;
        pose.scale.set(figure.width, heightOf(figure), figure.length);
        pose.updateMatrix();
        mesh.setMatrixAt(i, pose.matrix);
      });
      mesh.instanceMatrix.needsUpdate = true;
    }
  }
}
