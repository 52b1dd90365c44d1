/** The prices that several of the world's calls share. */

/** The fixed fuel for an edit. The rebuild that it causes is charged separately. */
export const EDIT_FUEL = 12_000;

/** The fuel for a query: a fixed part, a part for each body that it filters, and one for each item that it measures. */
export const QUERY_FUEL = { base: 500, perFiltered: 100, perMeasured: 300 };
