import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";

/** 64 bits of SHA-256, in hex. JSON encodes every finite double exactly, in the same digits on every JavaScript engine. */
export const digest = (value: unknown): string => bytesToHex(sha256(JSON.stringify(value)).subarray(0, 8));
