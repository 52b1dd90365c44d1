import { expose } from "comlink";
import { e2Service } from "./service";

expose(e2Service);
