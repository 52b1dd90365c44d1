/**
 * The scene's top-level keys that hold entities. This file imports nothing, so the editor's page can use it cheaply.
 */

/** The kinds that remain after shorthand is expanded, in the order in which they are built. */
export const FLAT_KINDS = ["bodies", "parts", "joints", "chips"] as const;

export const KINDS = [...FLAT_KINDS, "ragdolls", "instances"] as const;

export type FlatKind = (typeof FLAT_KINDS)[number];
export type Kind = (typeof KINDS)[number];

export const isKind = (key: unknown): key is Kind => KINDS.includes(key as Kind);
