/** A script with everything that it imports, gzipped and in base64. `build/embedded-editor.ts` makes these modules. */
declare module "*?packed" {
  const base64: string;
  export default base64;
}
