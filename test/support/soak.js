/** Whether this is `npm run test:soak`, which runs every test file that imports this module. */
export const IS_SOAK = import.meta.env.MODE === "soak";

/** The length of a long run: `quick` in `npm test`, and `soak` in `npm run test:soak`. */
export const runLength = ({ quick, soak }) => (IS_SOAK ? soak : quick);
