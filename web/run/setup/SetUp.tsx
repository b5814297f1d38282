import { FileDown, RotateCcw } from "lucide-preact";
import { Button } from "../../ui/Button";
import { Prose } from "../../ui/Prose";
import { count } from "../../ui/wording";
import type { Form, JobFault } from "../../wasm/run";
import { byName, Choice } from "../Choice";
import { LONGEST_SECONDS } from "../client";
import { job } from "../entry";
import { downloadJob, replaceJob } from "../files";
import { pathOf, replacements, setInJob, setup } from "../form";
import { Placed, Report } from "../Reports";
import { checkRaces, timeLimit } from "../settings";
import { describeExtent, volume } from "../wording";
import { ExtentField, Reset, Row, reportingFailure, TextField } from "./Fields";
import { InputRow } from "./InputRow";
import "./setup.css";

const setter = (path: string[]) => (text: string) => setInJob(path, text);

function Dispatch({ form }: { form: Form }) {
  const { entries, entry, workgroups, workgroupSize } = form;
  const chooseEntry = (name: string) => reportingFailure(setInJob(["entry"], JSON.stringify(name)));
  return (
    <>
      {entries.length > 1 && (
        <Row title="Entry point">
          <Choice label="Entry point" value={entry} choices={byName(entries)} onChoose={chooseEntry} />
        </Row>
      )}
      <Row title="Workgroups">
        <ExtentField label="Workgroups" value={workgroups} onCommit={setter(["workgroups"])} />
        {form.declaresWorkgroupSize && <small>each of size {describeExtent(workgroupSize)}</small>}
        {form.hasWorkgroups && <Reset path={["workgroups"]} what="the workgroups, to fit the data" />}
      </Row>
      {!form.declaresWorkgroupSize && (
        <Row title="Workgroup size">
          <ExtentField label="Workgroup size" value={workgroupSize} onCommit={setter(["workgroup_size"])} />
        </Row>
      )}
      {form.spec.length > 0 && (
        <Row title="Spec constants">
          {form.spec.map(({ id, field: { name, scalar, text } }) => (
            <TextField
              key={id}
              label={name || `SpecId ${id}`}
              caption={<code title={`${scalar}, SpecId ${id}`}>{name || `#${id}`}</code>}
              value={text}
              onCommit={setter(["spec", id])}
            />
          ))}
          {form.spec.some(({ isGiven }) => isGiven) && <Reset path={["spec"]} what="the spec constants" />}
        </Row>
      )}
    </>
  );
}

async function setTimeLimit(text: string): Promise<void> {
  const seconds = Number(text);
  if (!Number.isInteger(seconds) || seconds < 1 || seconds > LONGEST_SECONDS) {
    throw new Error(`expected whole seconds from 1 to ${LONGEST_SECONDS}`);
  }
  timeLimit.value = seconds;
}

function Options({ form: { usesSubgroups, subgroupSize, expected } }: { form: Form }) {
  const toggleRaces = () => {
    checkRaces.value = !checkRaces.value;
  };
  return (
    <>
      {expected.length > 0 && (
        <Row title="Expected">
          <small>Results for {expected.join(", ")}</small>
          <Reset path={["expect"]} what="what is expected" />
        </Row>
      )}
      <Row title="Devices">
        <TextField
          label="GPU time limit"
          caption="GPU limit (s)"
          value={`${timeLimit.value}`}
          onCommit={setTimeLimit}
        />
        <label class="run-field">
          <input type="checkbox" checked={checkRaces.value} onChange={toggleRaces} />
          <span>CPU looks for races</span>
        </label>
        {usesSubgroups && (
          <TextField
            label="CPU subgroup size"
            caption="CPU subgroup size"
            value={`${subgroupSize ?? ""}`}
            placeholder="auto"
            onCommit={setter(["subgroup_size"])}
          />
        )}
      </Row>
    </>
  );
}

function Rows({ form }: { form: Form }) {
  const isOf = (key: string) => (fault: JobFault) => pathOf(key).every((step, at) => fault.path[at] === step);
  const elsewhere = form.faults.filter((fault) => !form.inputs.some(({ key }) => isOf(key)(fault)));
  const report = (tone: "error" | "warning") => (fault: JobFault) => (
    <Report key={fault} tone={tone}>
      <code>{fault.path.join("/")}</code>: <Prose text={fault.message} />{" "}
      <Button small onClick={() => reportingFailure(setInJob(fault.path.slice(0, 2)))}>
        Remove
      </Button>
    </Report>
  );
  return (
    <>
      {elsewhere.map(report("error"))}
      {form.warnings.map(report("warning"))}
      <Dispatch form={form} />
      {form.inputs.map((input) => (
        <InputRow key={input.key} input={input} faults={form.faults.filter(isOf(input.key))} />
      ))}
      <Options form={form} />
    </>
  );
}

export function SetUp() {
  const { form, failure, subject } = setup.value ?? {};
  const invocations = form && count(volume(form.workgroups) * volume(form.workgroupSize), "invocation");
  const reset = () => replaceJob(undefined, "The set-up is back to sample data");
  return (
    <details class="run-section run-setup" open>
      <summary>
        Set-up{" "}
        <small>{subject ? [invocations, !subject.job && "sample data"].filter(Boolean).join(", ") : "Loading…"}</small>
      </summary>
      <div class="run-rows">
        {failure && subject && (!form || failure.cause !== "module") && (
          <Report tone="warning">
            <Placed problem={failure.problem} text={subject.text} />
          </Report>
        )}
        {form && (
          <fieldset disabled={failure?.cause === "module"}>
            <Rows key={replacements.value} form={form} />
          </fieldset>
        )}
        {subject && (
          <Row title="Job file">
            <Button small icon={FileDown} disabled={failure !== undefined} onClick={downloadJob}>
              Save
            </Button>
            <Button small icon={RotateCcw} disabled={!job.value} onClick={reset}>
              Reset
            </Button>
            <small>or drop one on the page</small>
          </Row>
        )}
      </div>
    </details>
  );
}
