// A tile's answer as three.js objects. inspect/view/parts.h describes the bytes.

export const Style = {SHADED: 0, LIT: 1, OVERLAY: 2, LINES: 3, POINTS: 4};
export const SKY = new THREE.Color(0xa9c1da);

const HAZE_M = 9000;

// What lies on a surface moves along the ray to the eye, which shows in depth alone.
const vertexShader = `
  attribute vec4 tint;
  varying vec4 vTint;
  varying vec3 vSeen;
  varying vec2 vUv;
  void main() {
    vTint = tint;
    vUv = uv;
    vSeen = (modelViewMatrix * vec4(position, 1.0)).xyz;
    float range = length(vSeen);
    float nearer = min(0.003 + LIFT / range, 0.2) * sign(LIFT);
    gl_Position = projectionMatrix * vec4(vSeen * (1.0 - nearer), 1.0);
    gl_PointSize = clamp(600.0 / range, 3.0, 10.0);
  }`;

const fragmentShader = `
  uniform sampler2D texels;
  uniform vec3 sky;
  varying vec4 vTint;
  varying vec3 vSeen;
  varying vec2 vUv;
  void main() {
    vec4 color = vTint;
    #ifdef SHADED
      vec3 facing = normalize(cross(dFdx(vSeen), dFdy(vSeen)));
      vec3 normal = (vec4(facing, 0.0) * viewMatrix).xyz;
      color.rgb *= 0.78 + 0.3 * dot(normal, vec3(0.35, 0.7, 0.62));
    #endif
    #ifdef LIT
      color = vec4(color.rgb / max(color.a, 0.001), 1.0);
    #endif
    #ifdef TEXTURED
      color *= texture2D(texels, vUv);
      if (color.a < 0.3) discard;
      color.a = 1.0;
    #endif
    gl_FragColor = vec4(mix(sky, color.rgb, exp(-length(vSeen) / ${HAZE_M}.0)), color.a);
  }`;

function makeMaterial(style, texture) {
  const isOverlay = style >= Style.OVERLAY;
  const lift = style === Style.OVERLAY ? '0.4' : '0.6';
  return new THREE.ShaderMaterial({
    vertexShader,
    fragmentShader,
    uniforms: {texels: {value: texture}, sky: {value: SKY}},
    defines: {
      LIFT: isOverlay ? lift : '0.0',
      SHADED: style === Style.SHADED,
      LIT: style === Style.LIT,
      TEXTURED: Boolean(texture),
    },
    side: THREE.DoubleSide,
    transparent: isOverlay,
    depthWrite: !isOverlay,
  });
}

// Parts without a texture share these. They are never disposed of, so their shaders stay compiled.
const plainMaterials = Object.values(Style).map((style) => makeMaterial(style, null));

function makeTexture(texels, width, height) {
  return Object.assign(new THREE.DataTexture(texels, width, height, THREE.RGBAFormat), {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

export function makePart({style, positions, colors, uvs, indices, texture = null}) {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
  geometry.setAttribute('tint', new THREE.BufferAttribute(colors, 4, true));
  if (texture) {
    geometry.setAttribute('uv', new THREE.BufferAttribute(uvs, 2));
  }
  geometry.setIndex(new THREE.BufferAttribute(indices, 1));
  geometry.computeBoundingBox();
  const types = {[Style.LINES]: THREE.LineSegments, [Style.POINTS]: THREE.Points};
  const material = texture ? makeMaterial(style, texture) : plainMaterials[style];
  const part = new (types[style] || THREE.Mesh)(geometry, material);
  part.renderOrder = style;
  return part;
}

export function readParts(buffer) {
  let offset = 0;
  const take = (Type, count) => {
    const array = new Type(buffer, offset, count);
    offset += array.byteLength;
    return array;
  };
  const parts = [];
  while (offset < buffer.byteLength) {
    const [style, vertexCount, indexCount, width, height] = take(Uint32Array, 5);
    parts.push(makePart({
      style,
      positions: take(Float32Array, 3 * vertexCount),
      colors: take(Uint8Array, 4 * vertexCount),
      uvs: take(Float32Array, width ? 2 * vertexCount : 0),
      indices: take(Uint32Array, indexCount),
      texture: width ? makeTexture(take(Uint8Array, 4 * width * height), width, height) : null,
    }));
  }
  return parts;
}

// Takes a group's meshes out of it, and off the graphics card.
export function emptyGroup(group) {
  for (const part of [...group.children]) {
    const texture = part.material.uniforms && part.material.uniforms.texels.value;
    const material = !plainMaterials.includes(part.material) && part.material;
    [part.geometry, material, texture].forEach((held) => held && held.dispose());
    group.remove(part);
  }
}
