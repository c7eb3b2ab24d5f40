// The actors of one moment as shapes, with one draw for each shape and colour.

import {emptyGroup} from './parts.js';

// Each is a metre long and wide, stands on its origin, and faces +Z.
const SHAPES = {
  disc: () => new THREE.CylinderBufferGeometry(0.35, 0.5, 1, 10).translate(0, 0.5, 0),
  box: () => new THREE.BoxBufferGeometry(1, 1, 1).translate(0, 0.5, 0),
  chain: () => new THREE.CylinderBufferGeometry(0.5, 0.55, 1, 8).translate(0, 0.5, 0),
  ring: () => new THREE.TorusBufferGeometry(0.5, 0.015, 4, 40).rotateX(Math.PI / 2),
};

// A trace gives no heights. These suit people, animals and cars.
function heightOf({shape, width}) {
  return shape === 'ring' ? width : Math.min(3 * width, shape === 'box' ? 1.5 : 1.8);
}

const UP = new THREE.Vector3(0, 1, 0);

// A joint of a chain is drawn as the bone that leads to it, so the first is not seen.
function setPose(pose, figure) {
  if (figure.shape === 'chain') {
    pose.position.fromArray(figure.from || figure.at);
    const bone = new THREE.Vector3().fromArray(figure.at).sub(pose.position);
    const width = figure.from ? figure.width : 0;
    pose.scale.set(width, bone.length(), width);
    pose.quaternion.setFromUnitVectors(UP, bone.normalize());
  } else {
    pose.position.fromArray(figure.at);
    pose.rotation.set(0, figure.yaw * Math.PI / 180, 0);
    pose.scale.set(figure.width, heightOf(figure), figure.length);
  }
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

  // A figure has shape, color, at, yaw, length and width, and a joint has `from`.
  // All are near `origin`.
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
        setPose(pose, figure);
        pose.position.sub(this.root.position);
        pose.updateMatrix();
        mesh.setMatrixAt(i, pose.matrix);
      });
      mesh.instanceMatrix.needsUpdate = true;
    }
  }
}
