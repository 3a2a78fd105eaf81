import { type LaunchView, Mark, type RunState } from "../protocol";
import { choices, listen, loader, Mover, request } from "./bridge";
import { element, labelled } from "./dom";
import { Picture } from "./picture";

let state: RunState = { phase: "running" };
/** What the picture shows, if it shows anything. */
let caption = "";
let range = { offset: [0], globalSize: [1] };

/** The map numbers work-items with x fastest, from the range's offset. */
function workItemAt(index: number): number[] {
  let rest = index;
  return range.globalSize.map((size, dimension) => {
    const coordinate = rest % size;
    rest = Math.floor(rest / size);
    return coordinate + (range.offset[dimension] ?? 0);
  });
}

function indexOf({ workItem, offset, globalSize }: LaunchView): number {
  return globalSize.reduceRight(
    (index, size, i) => index * size + (workItem[i] ?? 0) - (offset[i] ?? 0),
    0,
  );
}

const status = element("p", { className: "status", role: "status" });
const mover = new Mover();
const expression = element("input", {
  value: choices.get("expression") ?? "",
  placeholder: "who reaches this line",
  spellcheck: false,
});
const picture = new Picture({
  label: "The work-items of the launch",
  marks: [
    [Mark.Absent, "not at this line"],
    [Mark.NotFinite, "NaN or infinite"],
    [Mark.Fault, "faulted"],
  ],
  name: (index) => `work-item (${workItemAt(index).join(", ")})`,
  choose: (index) => mover.move("cldb/goTo", { workItem: workItemAt(index) }),
  reload: () => reload(),
});

const reload = loader(status, async () => {
  picture.root.hidden = !caption;
  if (state.phase === "running") {
    return;
  }
  const shown = state.phase === "stopped" && state.launch;
  if (!shown) {
    const why = state.phase === "ended" ? "The run has ended." : "The stop is in the host.";
    status.textContent = `${why} ${caption ? `This was ${caption}.` : "The map appears when a kernel stops."}`;
    return;
  }
  if (shown.globalSize.join() !== range.globalSize.join()) {
    picture.window = undefined;
  }
  caption = "";
  const raster = await request("cldb/map", {
    expression: expression.value.trim() || "1",
    window: picture.window,
  });
  picture.root.hidden = false;
  range = shown;
  const [across = 1, down] = shown.localSize;
  picture.tile = down === undefined ? undefined : [across, down];
  picture.show(raster, [raster.low, raster.high], indexOf(shown));
  caption = `${expression.value.trim() || "who reached the line"} in ${shown.kernel}, launch ${shown.number}`;
  status.textContent = `${shown.kernel}, launch ${shown.number}: ${shown.globalSize.join(" × ")} work-items. Click one to focus it.`;
});

expression.onchange = () => {
  choices.set("expression", expression.value);
  reload();
};
const field = labelled("Colour by", expression);
field.className = "wide";
document.body.append(element("div", { className: "bar" }, field), status, picture.root, mover.note);

listen((notice) => {
  if (notice.kind === "state") {
    state = notice.state;
    document.body.classList.toggle("stale", state.phase === "running");
    if (state.phase === "running") {
      mover.running();
    }
    reload();
  }
});
