/** The types of `defineApi`'s argument and result. They infer each implementation's types from its declaration. */
import type { ApiFields, ApiSchema } from "../protocol/index";

/** The chip that called a function. */
export interface ApiCaller {
  readonly chip: string;
  readonly owner: string;
}

type Triple = [number, number, number];

/** The object that each handle type stands for, which its `find` returns. */
type ObjectOf<Finds, Name> = Name extends keyof Finds
  ? Finds[Name] extends (...args: never[]) => infer Found
    ? NonNullable<Found>
    : never
  : never;

interface Received {
  number: number;
  boolean: boolean;
  string: string;
  vector: Triple;
  angle: Triple;
  /** The body's name, or "" for none. */
  body: string;
}

interface Supplied {
  number: number;
  boolean: boolean;
  string: string;
  vector: Readonly<Triple> | { readonly x: number; readonly y: number; readonly z: number };
  angle: Readonly<Triple> | { readonly pitch: number; readonly yaw: number; readonly roll: number };
  body: string | null;
}

/** The type in which the game receives a value. */
type FromChip<Type, Finds> = Type extends keyof Received
  ? Received[Type]
  : Type extends `${infer Name}?`
    ? ObjectOf<Finds, Name> | null
    : Type extends string
      ? ObjectOf<Finds, Type>
      : Type extends readonly [infer Item]
        ? FromChip<Item, Finds>[]
        : { -readonly [Key in keyof Type]: FromChip<Type[Key], Finds> };

/** The type in which the game supplies a value. */
type ToChip<Type, Finds> = Type extends keyof Supplied
  ? Supplied[Type]
  : Type extends `${infer Name}?`
    ? ObjectOf<Finds, Name> | null | undefined
    : Type extends string
      ? ObjectOf<Finds, Type>
      : Type extends readonly [infer Item]
        ? readonly ToChip<Item, Finds>[]
        : { readonly [Key in keyof Type]: ToChip<Type[Key], Finds> };

type Lookup<Table, Key> = Key extends keyof Table ? Table[Key] : unknown;

/** A function, or with a `Receiver` a method. It has either `query` or `command`. */
interface FunctionDeclaration<Params, Returns, Finds, Receiver extends unknown[]> {
  /** The type of each parameter. A script passes the arguments in this order. */
  readonly params?: Params;
  /** The fuel that a call costs, on top of the fixed price of any call. One unit is about 5 ns of work. The default is 0. */
  readonly fuel?: number;
  /** The help text that a script's author sees. */
  readonly description?: string;
  /** Answers at once. A query must have no side effects, because its run may be dropped or repeated. */
  readonly query?: (
    ...args: [...Receiver, args: FromChip<NoInfer<Params>, NoInfer<Finds>>, caller: ApiCaller]
  ) => ToChip<NoInfer<Returns>, NoInfer<Finds>>;
  /** Is called when the script's run commits, and never for a run that faults or is a trial. */
  readonly command?: (
    ...args: [...Receiver, args: FromChip<NoInfer<Params>, NoInfer<Finds>>, caller: ApiCaller]
  ) => unknown;
}

/** TypeScript infers one type for each key of a mapped type, so parameters and results each have a mapped type. */
type FunctionDeclarations<Params, Returns, Finds, Receiver extends unknown[] = []> = {
  readonly [Name in keyof Params]: FunctionDeclaration<Params[Name], Lookup<Returns, Name>, Finds, Receiver>;
} & ResultDeclarations<Returns>;

type ResultDeclarations<Returns> = {
  readonly [Name in keyof Returns]: {
    /** The type of a query's result. */
    readonly returns?: Returns[Name];
  };
};

type HandleDeclarations<Finds, Params, Returns> = {
  readonly [Name in keyof Finds]: {
    /** The help text that a script's author sees. */
    readonly description?: string;
    /**
     * Returns the object that has an id, or undefined, which makes the handle stale. The second argument is the caller.
     * Annotate the parameters, so that TypeScript can infer the object's type.
     */
    readonly find: Finds[Name];
    /** Returns an object's id: a number, or a string of up to 256 characters. Saves and recordings store it. */
    readonly id: (object: ObjectOf<NoInfer<Finds>, Name>) => string | number;
  };
} & {
  readonly [Name in keyof Params]: {
    readonly methods?: {
      readonly [Method in keyof Params[Name]]: FunctionDeclaration<
        Params[Name][Method],
        Lookup<Lookup<Returns, Name>, Method>,
        Finds,
        [object: ObjectOf<NoInfer<Finds>, Name>]
      >;
    };
  };
} & { readonly [Name in keyof Returns]: { readonly methods?: ResultDeclarations<Returns[Name]> } };

export interface ApiDeclaration<Params, Returns, Events, Finds, MethodParams, MethodReturns> {
  /** The functions that scripts call as globals. */
  readonly functions?: FunctionDeclarations<Params, Returns, Finds>;
  /** The type of each field of each event. */
  readonly events?: Events & Readonly<Record<string, ApiFields>>;
  /** The help text of each event. */
  readonly eventDescriptions?: { readonly [Name in keyof NoInfer<Events>]?: string };
  /** The types of the game's objects that scripts can refer to. Each name starts with a capital letter. */
  readonly handles?: HandleDeclarations<Finds, MethodParams, MethodReturns>;
}

/** The fields that `emit` takes for each event. */
export type EventTypes<Events, Finds> = { readonly [Name in keyof Events]: ToChip<Events[Name], Finds> };

/** The default where an API's events are not known. */
// biome-ignore lint/suspicious/noExplicitAny: a runtime with any API must be assignable to the plain type.
export type AnyEvents = any;

/** The last arguments of `emit`. An event that has no fields needs none. */
export type EventArguments<Fields> = Record<never, never> extends Fields ? [fields?: Fields] : [fields: Fields];

/** A game's functions, events and handle types, as `defineApi` returns them. */
export interface Api<Events = AnyEvents> {
  /** The API without its implementations. It is plain JSON, so a server can send it to a page that only edits scripts. */
  readonly schema: ApiSchema;
  /** This property only carries the types for `emit`. It is always absent. */
  readonly eventTypes?: Events;
}

type Implementation = (...args: unknown[]) => unknown;

export interface CheckedFunction {
  readonly query?: Implementation;
  readonly command?: Implementation;
}

export interface CheckedHandle {
  readonly find: Implementation;
  readonly id: Implementation;
  readonly methods?: Readonly<Record<string, CheckedFunction>>;
}

/** A declaration that `defineApi` has checked, without its inferred types. */
export interface CheckedDeclaration {
  readonly functions?: Readonly<Record<string, CheckedFunction>>;
  readonly handles?: Readonly<Record<string, CheckedHandle>>;
}
