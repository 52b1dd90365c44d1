import type { DebugProtocol } from "@vscode/debugprotocol";

export const CAPABILITIES: DebugProtocol.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  supportsHitConditionalBreakpoints: true,
  supportsLogPoints: true,
  supportsEvaluateForHovers: true,
  supportsStepBack: true,
  supportsRestartRequest: true,
  supportsTerminateRequest: true,
  supportsExceptionInfoRequest: true,
  supportsExceptionFilterOptions: true,
  supportsLoadedSourcesRequest: true,
  exceptionBreakpointFilters: [
    {
      filter: "fault",
      label: "Faults",
      description: "Stop at the line that makes a chip fault: an uncaught error or an exceeded quota.",
      default: true,
    },
    {
      filter: "signal",
      label: "Signal condition",
      description: "Stop between two ticks, when a condition on signals becomes true.",
      supportsCondition: true,
      conditionDescription: "Such as base.pos.z < 10. Separate several conditions with semicolons.",
    },
  ],
};
