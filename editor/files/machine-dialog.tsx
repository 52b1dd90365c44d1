import { Download, FolderUp } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { countOf } from "../project/name-list";
import { folderNameFor } from "../project/paths";
import { download } from "../transfer/download";
import { chooseFolder } from "../transfer/dropped-files";
import { reportLines, sectionsOf } from "../transfer/machines/report";
import { Button, Dialog } from "../widgets/widgets";
import { type Base, currentImport, type MachineImport, type Step } from "./machine-import";

/** The most rows that the list of machines shows without scrolling. */
const MAX_ROWS = 10;

const BASES: Record<"robot" | "dupe", { legend: string; choices: [Base, string][] }> = {
  robot: {
    legend: "The robot's base",
    choices: [
      [undefined, "Decide from the file"],
      ["fixed", "Fixed to the world, as an arm is"],
      ["free", "Free, as a walker or a car is"],
    ],
  },
  dupe: {
    legend: "The dupe's frozen props",
    choices: [
      [undefined, "Decide from the file"],
      ["fixed", "Fixed: keep them frozen"],
      ["free", "Free: unfreeze them all"],
    ],
  },
};

const countOrNone = (count: number, noun: string): string => (count ? countOf(count, noun) : `no ${noun}s`);

/** The dialog's default button, which takes the focus so that Enter presses it. */
function DefaultButton({ label, onClick }: { label: string; onClick: () => void }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // The dialog opens after its content has been mounted, and moves the focus as it does.
    const timer = setTimeout(() => button.current?.focus({ preventScroll: true }));
    return () => clearTimeout(timer);
  }, []);
  return (
    <button type="button" class="primary" ref={button} onClick={onClick}>
      {label}
    </button>
  );
}

function Choices({ current, error }: { current: MachineImport; error?: string }): JSX.Element {
  const { path, base, machine } = current;
  const { machines, hasProject, meshCount, phyCount } = current.contents.value;
  const rows = machines.length + Number(hasProject);
  return (
    <>
      {rows === 1 ? (
        <p>{path.value}</p>
      ) : (
        <select
          aria-label="File to import"
          size={Math.min(rows, MAX_ROWS)}
          value={path.value}
          onChange={({ currentTarget }) => {
            path.value = currentTarget.value;
          }}
        >
          {hasProject && <option value="">The scenes and scripts, without any robot or dupe</option>}
          {machines.map((each) => (
            <option key={each.path} value={each.path} title={each.path}>
              {each.path}
            </option>
          ))}
        </select>
      )}
      {machine && machine.kind !== "other" && (
        <fieldset>
          <legend>{BASES[machine.kind].legend}</legend>
          {BASES[machine.kind].choices.map(([value, label]) => (
            <label key={label}>
              <input
                type="radio"
                name="base"
                checked={base.value === value}
                onChange={() => {
                  base.value = value;
                }}
              />
              {label}
            </label>
          ))}
        </fieldset>
      )}
      {machine && (
        <p>
          {machine.kind === "dupe"
            ? `The files include ${countOrNone(phyCount, ".phy file")}. A dupe has no geometry, so add the folder of your models to get their true shapes.`
            : `The files include ${countOrNone(meshCount, "mesh file")}. If the robot's meshes are elsewhere, add their folder.`}{" "}
          You can also drop more files here.
        </p>
      )}
      {error && <p class="error">{error}</p>}
      <div class="buttons">
        <Button
          icon={FolderUp}
          label="Add a folder…"
          text
          onClick={() => chooseFolder((files) => current.add(files))}
        />
        <span class="grow" />
        <DefaultButton label="Import" onClick={() => current.run()} />
      </div>
    </>
  );
}

function Outcome({ current, step }: { current: MachineImport; step: Step & { is: "done" | "failed" } }): JSX.Element {
  const chooseAgain = (): void => {
    current.step.value = { is: "choosing" };
  };
  return (
    <>
      {step.is === "failed" ? (
        <p class="error">Nothing was imported. {step.error}</p>
      ) : (
        <>
          <p>{step.summary} This report is also a comment at the end of the scene.</p>
          <div class="scroll report">
            {sectionsOf(step).map(([heading, lines]) => (
              <section key={heading} aria-label={heading}>
                <h3>{heading}</h3>
                <ul>
                  {lines.map((line) => (
                    <li key={line}>{line}</li>
                  ))}
                </ul>
              </section>
            ))}
          </div>
        </>
      )}
      <div class="buttons">
        {step.is === "done" && (
          <Button
            icon={Download}
            label="Download the report"
            text
            onClick={() => download(`${folderNameFor(step.scene)}-report.md`, `${reportLines(step).join("\n")}\n`)}
          />
        )}
        <button type="button" onClick={chooseAgain}>
          Import again…
        </button>
        <span class="grow" />
        <DefaultButton label="Done" onClick={current.close} />
      </div>
    </>
  );
}

/** The dialog of the import that is under way, if there is one. */
export function MachineDialog(): JSX.Element | null {
  const current = currentImport.value;
  if (!current) return null;
  const step = current.step.value;
  return (
    <Dialog title="Import a robot or a dupe" onClose={current.close}>
      <div id="machine-import" aria-live="polite">
        {step.is === "choosing" && <Choices current={current} error={step.error} />}
        {step.is === "working" && <p>{step.text}</p>}
        {(step.is === "done" || step.is === "failed") && <Outcome current={current} step={step} />}
      </div>
    </Dialog>
  );
}
