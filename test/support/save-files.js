/** Reads and forges saves from the layout in docs/saves.md, with Node's own zlib and SHA-256. */
import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";

const HEADER_BYTES = 40;

/** The three sections, decompressed. */
export function sectionsOf(save) {
  const bytes = Buffer.from(save);
  let end = HEADER_BYTES;
  return [0, 1, 2].map((i) => {
    const start = end;
    end += bytes.readUInt32LE(16 + 8 * i);
    return inflateRawSync(bytes.subarray(start, end));
  });
}

/** Replaces the checksum with a correct one. */
export function withChecksum(save) {
  const body = Buffer.from(save.subarray(0, -32));
  return Buffer.concat([body, createHash("sha256").update(body).digest()]);
}

/** `sizes` are the sizes that the header states for the decompressed sections. */
export function saveFrom(sections, { version = 1, sizes = sections.map(({ length }) => length) } = {}) {
  const compressed = sections.map((section) => deflateRawSync(section, { level: 1 }));
  const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), ...compressed, Buffer.alloc(32)]);
  bytes.write("\x89TCS\r\n\x1a\n", "latin1");
  bytes.writeUInt32LE(version, 8);
  bytes.writeUInt32LE(bytes.length, 12);
  for (const [i, { length }] of compressed.entries()) {
    bytes.writeUInt32LE(length, 16 + 8 * i);
    bytes.writeUInt32LE(sizes[i], 20 + 8 * i);
  }
  return withChecksum(bytes);
}

export const portableOf = (save) => JSON.parse(sectionsOf(save)[0]);

/** A well-formed save whose portable layer `change` has edited in place. */
export function withPortable(save, change) {
  const [portable, ...rest] = sectionsOf(save);
  const layer = JSON.parse(portable);
  change(layer);
  return saveFrom([Buffer.from(JSON.stringify(layer)), ...rest]);
}

/** A well-formed save in which `change` has edited the image of the first chip. */
export function withImage(save, change) {
  const [portable, exact, binary] = sectionsOf(save);
  // The exact layer is in devalue's form: one flat list, in which a value refers to others by their indices.
  const values = JSON.parse(exact);
  const image = values.find((value) => value?.patchBytes !== undefined);
  const bytesAt = (index) => binary.subarray(...values[values[index][1]].map((end) => values[end]));
  const setNumber = (key, value) => Object.assign(image, { [key]: values.push(value) - 1 });
  change({
    base: bytesAt(values[image.base].deltas),
    patches: bytesAt(image.bytes),
    size: values[image.size],
    setNumber,
  });
  return saveFrom([portable, Buffer.from(JSON.stringify(values)), binary]);
}
