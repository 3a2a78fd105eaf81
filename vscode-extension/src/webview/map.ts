import { type LaunchView, Mark } from "../protocol";
import { choices, listen, loader, post, request } from "./bridge";
import { element, labelled } from "./dom";
import { Picture } from "./picture";

let launch: LaunchView | undefined;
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
  choose: (index) => post({ kind: "focus", workItem: workItemAt(index) }),
  reload: () => reload(),
});

const reload = loader(status, async () => {
  const shown = launch;
  if (!shown) {
    return;
  }
  if (shown.globalSize.join() !== range.globalSize.join()) {
    picture.window = undefined;
  }
  const raster = await request("cldb/map", {
    expression: expression.value.trim() || "1",
    window: picture.window,
  });
  range = shown;
  const [across = 1, down] = shown.localSize;
  picture.tile = down === undefined ? undefined : [across, down];
  picture.show(raster, [raster.low, raster.high], indexOf(shown));
  status.textContent = `${shown.kernel}, launch ${shown.number}: ${shown.globalSize.join(" × ")} work-items. Click one to focus it.`;
});

expression.onchange = () => {
  choices.set("expression", expression.value);
  reload();
};
const field = labelled("Colour by", expression);
field.className = "wide";
document.body.append(element("div", { className: "bar" }, field), status, picture.root);

listen((notice) => {
  if (notice.kind === "launch") {
    launch = notice.launch;
    document.body.classList.toggle("stale", !launch);
    if (!launch && !status.textContent) {
      status.textContent = "The map appears when a kernel stops.";
    }
    reload();
  }
});
