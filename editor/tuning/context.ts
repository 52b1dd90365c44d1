import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Tuner } from "./tuner";

export const TunerContext = createContext<Tuner>(undefined as never);

export const useTuner = (): Tuner => useContext(TunerContext);
