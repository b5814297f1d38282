import { chooseFiles } from "../../files/Intake";
import { readFile } from "../../files/open";
import { open } from "../../state/session";
import { Button } from "../../ui/Button";
import { Prose } from "../../ui/Prose";
import type { Input, JobFault, Source } from "../../wasm/run";
import { byName, Choice } from "../Choice";
import { job } from "../entry";
import { offerUndo, showData } from "../files";
import { editJob, pathOf, setInJob } from "../form";
import { ExtentField, Reset, Row, reportingFailure, TextField } from "./Fields";

const SOURCES: Partial<Record<Source, string>> = { sample: "Sample", zeros: "Zeros", ramp: "Ramp", random: "Random" };
const SAMPLER = { filter: byName(["linear", "nearest"]), address: byName(["clamp", "repeat", "mirror", "border"]) };

function pickFile(key: string): void {
  chooseFiles(([file]) => file && open(file.name, async () => showData(await readFile(file), key)));
}

function Contents({ input, source, label }: { input: Input; source: Source; label: string }) {
  const { key, image, options, values } = input;
  const choices = { ...SOURCES, ...((!image || source === "values") && { values: "Values" }) };
  const choose = async (chosen: Source) => {
    if (chosen === "file") return;
    const previous = job.value;
    await editJob({ kind: "source", key, source: chosen });
    if (source === "values" || source === "file") offerUndo(previous, `The contents of ${label} were replaced`);
  };
  const set = (name: string) => (text: string) => setInJob([...pathOf(key), name], text);
  return (
    <>
      <Choice
        label={`Contents of ${label}`}
        value={source}
        choices={source === "file" ? { ...choices, file: "File" } : choices}
        onChoose={(chosen) => reportingFailure(choose(chosen))}
      />
      {options.map(([name, text]) => (
        <TextField key={name} label={`${label} ${name}`} caption={name} value={text} onCommit={set(name)} />
      ))}
      {image && source !== "file" && source !== "values" && (
        <ExtentField
          label={`${label} size`}
          value={image.size}
          axes={image.size[2] > 1 ? 3 : 2}
          onCommit={set("size")}
        />
      )}
      <Button
        variant="quiet"
        small
        aria-label={`File for ${label}`}
        title="PNG, CSV or binary"
        onClick={() => pickFile(key)}
      >
        File…
      </Button>
      {source === "values" && (
        <TextField
          multiline
          label={`Values of ${label}`}
          value={values ?? ""}
          placeholder={values === undefined ? "Too many to show. Typing or pasting here replaces them." : "1, 2, 3"}
          onCommit={(text) => editJob({ kind: "values", key, text })}
        />
      )}
    </>
  );
}

export function InputRow({ input, faults }: { input: Input; faults: JobFault[] }) {
  const { key, name, shape, access, source, members, sampler, isGiven } = input;
  const label = key === "push" ? "push constants" : name || key;
  const title = key === "push" ? "Push constants" : <code title={name}>{label}</code>;
  const hint = [name && key, members.length > 1 ? "" : shape, source && access].filter(Boolean).join(" · ");
  return (
    <Row title={title} hint={key === "push" ? undefined : hint}>
      {source && <Contents input={input} source={source} label={label} />}
      {members.map((member, index) => (
        <TextField
          key={`${index} ${member.name}`}
          label={member.name || label}
          caption={<code title={member.scalar}>{member.name}</code>}
          value={member.text}
          onCommit={(text) => editJob({ kind: "member", key, index, text })}
        />
      ))}
      {sampler && (
        <span class="run-field">
          <span>sampler</span>
          {(["filter", "address"] as const).map((part) => (
            <Choice
              key={part}
              label={`${label} ${part}`}
              value={sampler[part]}
              choices={SAMPLER[part]}
              onChoose={(chosen) => reportingFailure(setInJob(["samplers", key, part], chosen))}
            />
          ))}
        </span>
      )}
      {isGiven && (!source || faults.length > 0) && <Reset path={pathOf(key)} what={label} />}
      {faults.map(({ message }) => (
        <span key={message} class="fault" role="alert">
          <Prose text={message} />
        </span>
      ))}
    </Row>
  );
}
