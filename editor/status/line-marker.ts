/** An error that the code pane underlines on a whole line. */
export interface LineMarker {
  readonly path: string;
  readonly line: number;
  readonly message: string;
}
