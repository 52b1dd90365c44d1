import { expose } from "comlink";
import { MachineService } from "./service";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

expose(new MachineService((blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob))));
