import { expose } from "comlink";
import { e2Service } from "./e2-service";

expose(e2Service);
