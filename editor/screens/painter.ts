/** Draws screens' display lists on a canvas. */
import { type DisplayItem, displayList, type ScreenCamera, type ScreenContents } from "../../runtime/screens/index";
import { changeDetector } from "../scheduling/change-detector";

function drawItem(context: CanvasRenderingContext2D, item: DisplayItem): void {
  context.globalAlpha = item.opacity;
  context.fillStyle = item.color;
  if (item.type === "text") {
    context.save();
    context.translate(item.x, item.y);
    context.rotate((-item.angle * Math.PI) / 180);
    context.font = `bold ${item.size}px ${item.font}`;
    context.textAlign = ({ start: "left", middle: "center", end: "right" } as const)[item.anchor];
    context.fillText(item.text, 0, 0);
    context.restore();
    return;
  }
  const { points } = item;
  context.beginPath();
  for (let i = 0; i < points.length; i += 2) context.lineTo(points[i], points[i + 1]);
  if (item.type === "polygon") context.fill();
  else {
    if (item.closed) context.closePath();
    context.strokeStyle = item.color;
    context.lineWidth = item.width;
    context.stroke();
  }
}

/** The values that a screen's picture depends on. Only a tracker depends on the camera and on the screen's pose. */
function inputsOf(screen: ScreenContents, camera: ScreenCamera): unknown[] {
  const { objects, isStretched, cursor, targets, pos, quat, size } = screen;
  const isTracking = Object.keys(targets).length > 0;
  return [objects, isStretched, String(cursor), isTracking && JSON.stringify([targets, camera, pos, quat, size])];
}

export class Painter {
  readonly #hasNewInputs = changeDetector();

  constructor(readonly canvas: HTMLCanvasElement) {}

  /**
   * Draws the screens over each other, each as large as fits and centred. Returns false, and does nothing, if the canvas
   * already shows that picture.
   */
  paint(
    screens: readonly ScreenContents[],
    cameraFor: (screen: ScreenContents) => ScreenCamera,
    background?: string,
  ): boolean {
    const { width, height } = this.canvas;
    const inputs = [width, height, ...screens.flatMap((screen) => inputsOf(screen, cameraFor(screen)))];
    if (!this.#hasNewInputs(inputs)) return false;
    const context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.miterLimit = 2;
    if (background) {
      context.globalAlpha = 1;
      context.fillStyle = background;
      context.fillRect(0, 0, width, height);
    }
    for (const screen of screens) {
      const scale = Math.min(width / screen.width, height / screen.height);
      context.setTransform(
        scale,
        0,
        0,
        scale,
        (width - screen.width * scale) / 2,
        (height - screen.height * scale) / 2,
      );
      for (const item of displayList(screen, cameraFor(screen))) drawItem(context, item);
    }
    return true;
  }
}
