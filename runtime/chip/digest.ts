import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { fromPortText } from "../../engine/math/port-text";
import type { Port } from "../../engine/math/ports";
import type { Chip } from "./chip";

/** 64 bits of SHA-256, in hex. JSON encodes every finite double exactly, in the same digits on every JavaScript engine. */
export const digest = (value: unknown): string => bytesToHex(sha256(JSON.stringify(value)).subarray(0, 8));

/** A port's part of a state hash. */
export const observablePort = ({ name, value }: Port): unknown => [
  name,
  typeof value === "object" ? [value.x, value.y, value.z] : typeof value === "string" ? fromPortText(value) : value,
];

/** A chip's part of a state hash. Its image and its fuel are left out, because they change with QuickJS's version. */
export const observableChip = ({ name, fault, ports }: Chip): unknown => [
  name,
  fault !== undefined,
  ports.list.map(observablePort),
];
