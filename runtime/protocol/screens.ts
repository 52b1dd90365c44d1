/** The numbers by which the guest names a screen's objects and their properties. */

// biome-ignore-all lint/suspicious/noDuplicateEnumValues: different limits may be equal.

export const enum ScreenObjectType {
  Box,
  BoxOutline,
  RoundedBox,
  RoundedBoxOutline,
  Circle,
  CircleOutline,
  Wedge,
  WedgeOutline,
  Line,
  LineStrip,
  Poly,
  PolyOutline,
  Text,
  TextLayout,
  Tracker,
}

/** An edit is a list of properties, each followed by its value. */
export const enum ScreenProperty {
  X,
  Y,
  Angle,
  Width,
  Height,
  Size,
  Radius,
  Fidelity,
  Red,
  Green,
  Blue,
  Alpha,
  HorizontalAlign,
  VerticalAlign,
  TargetX,
  TargetY,
  TargetZ,
  Directionality,
  Body,
  /** A line's second end. */
  X2,
  Y2,
  /** The values of these three are byte strings, as JSON. */
  Text,
  Font,
  Material,
  /** The value is a count of coordinates, and then the coordinates. */
  Vertices,
  /** An edit cannot set the rest. */
  Index,
  Type,
  Parent,
  Order,
}

/** The values of an object's parent that are not an object's index. */
export const enum ScreenParent {
  Cursor = -1,
  None = 0,
}

export const enum ScreenLimit {
  /** The objects on a screen, and so the largest index. */
  Objects = 300,
  /** The vertices of one object. */
  Vertices = 1024,
  /** The vertices of all the objects on a screen. */
  ScreenVertices = 16_384,
  /** These four are in bytes. */
  Text = 512,
  Font = 30,
  Material = 128,
  FrameName = 64,
  /** The frames that were saved from one screen, and the objects and the vertices in all of them. */
  Frames = 256,
  FrameObjects = 6000,
  FrameVertices = 65_536,
}

/** Sizes in pixels. Every player has the same monitor, so that a simulation does not depend on a window's size. */
export const enum ScreenSize {
  Side = 512,
  MonitorWidth = 1920,
  MonitorHeight = 1080,
}

export interface ScreenInfo {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** The coordinates of the left, right, top and bottom edges. */
  readonly area: readonly number[];
  /** The ids of the players who have the screen as a HUD. 0 is the stand-in for an owner who has no player. */
  readonly viewers: readonly number[];
  /** The id of the player who used the screen in the last tick, or 0. */
  readonly user: number;
}
