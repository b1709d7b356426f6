// Jupyter's menus run the item that the pointer last moved over, and a tap has no move.
export function tapMenus() {
  const moveFirst = (event) => event.target.closest?.(".lm-Menu")?.dispatchEvent(new PointerEvent("pointermove", event));
  addEventListener("pointerdown", moveFirst, { capture: true });
}
