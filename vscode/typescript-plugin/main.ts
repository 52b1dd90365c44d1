/**
 * A plugin for VS Code's TypeScript server. It checks chip scripts as `tickchip check` does, with the script API's
 * types. A project that has a tsconfig.json or a jsconfig.json chooses its own types, so the plugin leaves it alone.
 */
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type ts from "typescript";
import { IGNORED_DIAGNOSTICS, SCRIPT_COMPILER_OPTIONS } from "../../runtime/languages/typescript/index";
import { isChipScript } from "./chip-scripts";

const API_FILE = "tickchip.d.ts";

const plugin: ts.server.PluginModuleFactory = ({ typescript }) => ({
  create({ project, languageService }) {
    if (project.projectKind !== typescript.server.ProjectKind.Inferred) return languageService;
    const apiPath = typescript.server.toNormalizedPath(fileURLToPath(new URL(API_FILE, import.meta.url)));
    const ownFiles = project.getScriptFileNames.bind(project);
    const ownOptions = project.getCompilationSettings.bind(project);
    const chipOptions: ts.CompilerOptions = { ...SCRIPT_COMPILER_OPTIONS };

    // All the open files without a tsconfig.json share one project, so the answer is the same for all of them.
    let last = { version: "", hasChips: false };
    function hasChips(): boolean {
      const version = project.getProjectVersion();
      if (version !== last.version) {
        // Reading a script may ask for the project's options, which must not start this search again.
        last = { ...last, version };
        last.hasChips = ownFiles().some((file) => isChipScript(typescript, project, file));
      }
      return last.hasChips;
    }

    project.getCompilationSettings = () => (hasChips() ? chipOptions : ownOptions());
    project.getScriptFileNames = () => {
      const files = ownFiles();
      return hasChips() && !files.some((file) => basename(file) === API_FILE) ? [...files, apiPath] : files;
    };
    return {
      ...languageService,
      getSemanticDiagnostics: (file) =>
        languageService
          .getSemanticDiagnostics(file)
          .filter(({ code }) => !(hasChips() && IGNORED_DIAGNOSTICS.includes(code))),
    };
  },
});

export default plugin;
