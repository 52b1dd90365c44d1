import { Flame, X } from "lucide-preact";
import type { JSX } from "preact";
import type { ChipProfile } from "../../runtime/debug/index";
import { Button } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import type { SourcedProfile } from "../worker/debug-messages";
import { formatFuel, ticksOf } from "./fuel-text";
import { showLine } from "./show-line";

const MAX_CHIPS = 10;
const MAX_FUNCTIONS = 20;

function ChipTable({ profile, chip }: { profile: SourcedProfile; chip: ChipProfile }): JSX.Element {
  const workbench = useWorkbench();
  const perTick = (amount: number): string => formatFuel(amount / ticksOf(profile));
  return (
    <table aria-label={`Fuel of ${chip.chip}`}>
      <thead>
        <tr>
          <th>{chip.chip}</th>
          <th>Calls</th>
          <th title="The fuel of the function's own lines">Self</th>
          <th title="Includes the script's functions that this one calls">Total</th>
        </tr>
      </thead>
      <tbody>
        {chip.functions.slice(0, MAX_FUNCTIONS).map(({ name, file, line, calls, selfFuel, totalFuel }) => {
          const show = (): void =>
            showLine(workbench, { path: workbench.debugging.pathOf(file), line }, profile.sources[file]);
          return (
            <tr key={`${line} ${name} ${file}`}>
              <td>
                <button type="button" class="link" title={`${file}:${line}`} onClick={show}>
                  {name} <small>{line}</small>
                </button>
              </td>
              <td>{perTick(calls)}</td>
              <td>{perTick(selfFuel)}</td>
              <td>{perTick(totalFuel)}</td>
            </tr>
          );
        })}
        <tr title="The fuel outside the script's lines, such as that of delivering events">
          <td>Overhead, and all</td>
          <td />
          <td>{perTick(chip.overhead)}</td>
          <td>{perTick(chip.fuel)}</td>
        </tr>
      </tbody>
    </table>
  );
}

export function ProfileTable(): JSX.Element {
  const { debugging, worker } = useWorkbench();
  const profile = debugging.profile.value;
  const measure = async (): Promise<void> => {
    const measured = await worker.call((service) => service.profile());
    debugging.profile.value = measured && { ...measured, folder: debugging.pathOf("") };
  };
  const clear = (): void => {
    debugging.profile.value = undefined;
  };
  const chips = (profile?.chips ?? []).filter(({ fuel }) => fuel > 0).sort((a, b) => b.fuel - a.fuel);
  return (
    <section class="card" aria-label="Profile">
      <div class="buttons">
        <Button icon={Flame} label="Profile the last second" text disabled={!debugging.state.value} onClick={measure} />
        <span class="grow" />
        {profile && <Button icon={X} label="Clear the profile" onClick={clear} />}
      </div>
      {profile && (
        <p>
          {chips.length
            ? `Fuel per tick, over ticks ${profile.from} to ${profile.to - 1}.`
            : `No chip ran in the second before tick ${profile.to}. Let the simulation run first.`}
        </p>
      )}
      {profile && chips.slice(0, MAX_CHIPS).map((chip) => <ChipTable key={chip.chip} {...{ profile, chip }} />)}
      {chips.length > MAX_CHIPS && <p>{chips.length - MAX_CHIPS} more chips used less fuel.</p>}
    </section>
  );
}
