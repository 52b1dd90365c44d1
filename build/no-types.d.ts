/** Stands in for the libraries that tsconfig.declarations.json leaves out. */
export {};
