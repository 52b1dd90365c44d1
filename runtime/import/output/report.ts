/** The most places that one line lists. The rest are counted. */
const MAX_PLACES = 20;

/** Control characters, line separators and bidirectional marks, with which a name could forge a line of text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Makes a text from a foreign file safe to put on one line of a report, or in a line comment. */
export const singleLine = (text: string): string => text.replace(UNPRINTABLE, " ");

const PLURALS = { "link ": "links ", "joint ": "joints ", "mesh ": "meshes ", "line ": "lines " };

/** Places of one kind share their noun, as in `links "a", "b"`. */
function listed(places: readonly string[]): string {
  const shared = Object.entries(PLURALS).find(([noun]) => places.every((place) => place.startsWith(noun)));
  if (!shared || places.length === 1) return places.join(", ");
  return shared[1] + places.map((place) => place.slice(shared[0].length)).join(", ");
}

/** Lines of the form `PLACE, PLACE: CAUSE`. The places that share a cause share a line. */
class Findings {
  readonly #placesByCause = new Map<string, Set<string>>();

  add(place: string, cause: string): void {
    this.#placesByCause.set(cause, (this.#placesByCause.get(cause) ?? new Set<string>()).add(place));
  }

  lines(): string[] {
    return Array.from(this.#placesByCause, ([cause, places]) => {
      const more = places.size > MAX_PLACES ? ` and ${places.size - MAX_PLACES} more` : "";
      return singleLine(`${listed([...places].slice(0, MAX_PLACES))}${more}: ${cause}`);
    });
  }
}

/**
 * The things that an import left out or made up. A place names one thing in the file, such as `link "base"`. A cause is
 * a sentence that fits any number of places.
 */
export class ImportReport {
  readonly #dropped = new Findings();
  readonly #guessed = new Findings();

  /** Records something that the file has and the scene lacks. */
  drop(place: string, cause: string): void {
    this.#dropped.add(place, cause);
  }

  /** Records a value that the scene has and the file did not give. */
  guess(place: string, cause: string): void {
    this.#guessed.add(place, cause);
  }

  get dropped(): string[] {
    return this.#dropped.lines();
  }

  get guessed(): string[] {
    return this.#guessed.lines();
  }
}
