// Makes a stored notebook's outputs fit to show.
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

export function tidyOutputs(notebook) {
  dropDeadWidgets(notebook);
  joinLines(notebook);
}

// Python starts anew with each page, so these would say "Loading widget..." for good.
function dropDeadWidgets({ cells, metadata }) {
  const savedWidgets = metadata.widgets?.["application/vnd.jupyter.widget-state+json"]?.state ?? {};
  const isDead = ({ data }) => data?.[WIDGET_VIEW] && !savedWidgets[data[WIDGET_VIEW].model_id];
  for (const cell of cells) if (cell.outputs) cell.outputs = cell.outputs.filter((output) => !isDead(output));
}

// A file has each text as a list of lines. A Jupyter server joins them; JupyterLite shows commas.
function joinLines({ cells }) {
  const join = (holder, key) => Array.isArray(holder[key]) && (holder[key] = holder[key].join(""));
  for (const output of cells.flatMap((cell) => cell.outputs ?? [])) {
    join(output, "text");
    for (const type of Object.keys(output.data ?? {})) if (!type.endsWith("json")) join(output.data, type);
  }
}
